//! What moves cost, in whole numbers.

/// A movement cost, where [`COST_ONE`] is one action point.
pub type Cost = u64;
/// Whole action points.
pub type Ap = u64;

/// The cost of one action point.
pub const COST_ONE: Cost = 1024;

/// The action points that pay for `cost`, rounded up.
///
/// ```
/// use tactical_move_core::{COST_ONE, cost_to_ap};
///
/// assert_eq!(cost_to_ap(COST_ONE + 1), 2);
/// ```
pub fn cost_to_ap(cost: Cost) -> Ap {
    cost.div_ceil(COST_ONE)
}
