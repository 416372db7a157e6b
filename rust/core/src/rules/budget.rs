//! What a unit can pay for in one move.

use crate::base::{Ap, COST_ONE, Cell, Cost, Refusal, Result, UnitId, cost_to_ap};
use crate::units::Unit;

/// The price of a path for a unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fare {
    pub cost: Cost,
    pub required_ap: Ap,
}

/// The action points that one move may spend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    ap: Ap,
}

impl Budget {
    /// More than any route costs.
    pub const UNLIMITED: Self = Self {
        ap: Cost::MAX / COST_ONE,
    };

    /// What the unit has now.
    pub fn of(unit: &Unit) -> Self {
        Self { ap: unit.ap }
    }

    /// What the unit has at the start of a turn.
    pub fn refreshed(unit: &Unit) -> Self {
        Self { ap: unit.max_ap }
    }

    /// The most that a move may cost.
    pub fn limit(self) -> Cost {
        self.ap * COST_ONE
    }

    #[inline]
    pub fn covers(self, cost: Cost) -> bool {
        cost <= self.limit()
    }

    /// The fare for a move of this cost. One that `exhausts` takes every point there is.
    pub fn fare(self, cost: Cost, exhausts: bool) -> Fare {
        let least = if exhausts { self.ap } else { 0 };
        Fare {
            cost,
            required_ap: cost_to_ap(cost).max(least),
        }
    }

    /// Refuses a fare that cannot be paid.
    pub fn pay(self, id: UnitId, fare: Fare, path: &[Cell]) -> Result<Fare> {
        if fare.required_ap <= self.ap {
            return Ok(fare);
        }
        Err(Refusal::InsufficientAp {
            id,
            required: fare.required_ap,
            available: self.ap,
            cost: fare.cost,
            path: path.to_vec(),
        })
    }
}
