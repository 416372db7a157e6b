//! The arithmetic of a step, worked out once for each kind of ground.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::{Memo, Table};
use crate::board::Terrain;
use crate::{COST_ONE, Cost, Decimal, EntryCost, Profile, Rules};

/// The cost of a step that cannot be taken. Adding it to any real total cannot overflow.
pub(crate) const NO_STEP: Cost = 1 << 63;
/// More than any unit can pay, and small enough that the longest path's total cannot overflow.
pub(super) const MAX_STEP: Cost = 1 << 41;

/// floor(1024 x (entry x diagonal + zone) x multiplier), and at least 1 unless exactly free.
pub(super) fn step_cost(entry: Decimal, diagonal: Decimal, zone: Decimal, multiplier: Decimal) -> Cost {
    let [entry, diagonal, zone, multiplier] =
        [entry, diagonal, zone, multiplier].map(|value| u128::from(value.millionths()));
    let scale = u128::from(Decimal::SCALE);
    let exact = ((entry * diagonal + zone * scale) * multiplier).saturating_mul(COST_ONE.into());
    (exact / scale.pow(3)).clamp(exact.min(1), MAX_STEP.into()) as Cost
}

/// What a profile pays to enter one kind of ground, outside any zone of control.
#[derive(Clone, Copy, Debug)]
pub(super) struct Price {
    pub entry: Decimal,
    /// For a straight and for a diagonal step.
    pub step: [Cost; 2],
}

impl Price {
    pub const BLOCKED: Self = Self { entry: Decimal::ZERO, step: [NO_STEP; 2] };

    pub fn new(cost: EntryCost, profile: &Profile, rules: &Rules) -> Self {
        match if rules.free_zero_cost { cost } else { cost.never_free() } {
            EntryCost::Open(entry) => {
                let step = [Decimal::ONE, rules.diagonal_cost]
                    .map(|diagonal| step_cost(entry, diagonal, Decimal::ZERO, profile.cost_multiplier));
                Self { entry, step }
            }
            EntryCost::Blocked => Self::BLOCKED,
        }
    }

    #[inline]
    pub fn is_blocked(&self) -> bool {
        self.step[0] == NO_STEP
    }
}

/// A profile's prices for a palette.
#[derive(Clone, Debug)]
pub(super) struct Prices {
    /// Indexed by [`Tile::kind_and_door`](crate::board::Tile::kind_and_door).
    pub by_tile: Vec<Price>,
    /// No straight or diagonal step costs less than this.
    pub cheapest: [Cost; 2],
    /// No step that can be taken costs more than this.
    pub dearest: [Cost; 2],
}

impl Default for Prices {
    fn default() -> Self {
        Self { by_tile: vec![Price::BLOCKED; 2], cheapest: [MAX_STEP; 2], dearest: [0; 2] }
    }
}

impl Table for Rc<Prices> {
    fn bytes(&self) -> usize {
        size_of_val(self.by_tile.as_slice())
    }
}

thread_local! {
    static PRICES: RefCell<Memo<Rc<Prices>>> = RefCell::default();
}

impl Prices {
    pub fn of(terrain: &Terrain, profile: &Arc<Profile>, rules: &Rules) -> Rc<Self> {
        PRICES.with_borrow_mut(|memo| {
            let prices = memo.table(&terrain.palette.stamp, profile, rules);
            for ground in &terrain.palette.grounds()[prices.by_tile.len() / 2 - 1..] {
                let price = Price::new(profile.entry_cost(ground), profile, rules);
                let prices = Rc::make_mut(prices);
                if !price.is_blocked() {
                    prices.cheapest = [0, 1].map(|slant| prices.cheapest[slant].min(price.step[slant]));
                    prices.dearest = [0, 1].map(|slant| prices.dearest[slant].max(price.step[slant]));
                }
                prices.by_tile.extend([price, Price::BLOCKED]);
            }
            prices.clone()
        })
    }
}
