//! The quantity that searches minimise: the cost, then the number of free steps.

use crate::base::Cost;
use crate::rules::{Mover, NO_STEP, StepScan};

/// A cost in the high bits and a count of free steps in the low bits.
///
/// Every step weighs something, so routes through free regions are direct and searches end.
pub(super) type Weight = u64;

/// Converts between costs and weights on one board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    shift: u32,
}

impl Scale {
    /// Searches give up past this weight, so two weights can always be added.
    pub const CEILING: Weight = NO_STEP - 1;

    pub fn of(mover: &Mover) -> Self {
        let room_for_free_steps = mover.map.painted().max(2).next_power_of_two().ilog2();
        let has_free_steps = mover.rules.free_zero_cost
            || mover.cheapest_steps()[0] == 0
            || mover.may_have_free_links();
        Self {
            shift: if has_free_steps {
                room_for_free_steps
            } else {
                0
            },
        }
    }

    /// Runs a flood, with separately compiled code for the usual cases: weights are just costs, and
    /// the map does not have both heights and edges. Specialising saves a tenth to a fifth of a
    /// flood's time. A* would gain too little to be worth specialising.
    #[inline(always)]
    pub fn specialise<'a, T>(mover: &'a Mover, search: impl FnOnce(Self, StepScan<'a>) -> T) -> T {
        #[inline(never)]
        fn usual<'a, const HEIGHTS: bool, const EDGES: bool, T>(
            mover: &'a Mover,
            search: impl FnOnce(Scale, StepScan<'a>) -> T,
        ) -> T {
            search(Scale { shift: 0 }, mover.scan().narrowed((HEIGHTS, EDGES)))
        }
        let scale = Self::of(mover);
        match (scale.shift, mover.scan().needs()) {
            (0, (false, false)) => usual::<false, false, T>(mover, search),
            (0, (true, false)) => usual::<true, false, T>(mover, search),
            (0, (false, true)) => usual::<false, true, T>(mover, search),
            _ => search(scale, mover.scan()),
        }
    }

    /// The weight of a step. An impossible step weighs more than the ceiling.
    #[inline]
    pub fn step(self, cost: Cost) -> Weight {
        if self.shift == 0 {
            cost
        } else {
            (cost << self.shift).max(1) | cost & NO_STEP
        }
    }

    /// The least weight of a route that costs `cost`.
    #[inline]
    pub fn at_least(self, cost: Cost) -> Weight {
        cost.min(Self::CEILING >> self.shift) << self.shift
    }

    /// The greatest weight of a route that costs `cost`.
    pub fn at_most(self, cost: Cost) -> Weight {
        self.at_least(cost) | ((1 << self.shift) - 1)
    }

    #[inline]
    pub fn cost(self, weight: Weight) -> Cost {
        weight >> self.shift
    }
}
