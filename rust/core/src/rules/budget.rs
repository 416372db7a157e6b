//! What a unit can pay for in one move.

use crate::base::{Ap, COST_ONE, Cell, Cost, Refusal, Result, UnitId, cost_to_ap};
use crate::state::{LastStep, Rules};
use crate::units::Unit;

/// The price of a path for a unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fare {
    pub cost: Cost,
    pub required_ap: Ap,
}

impl Fare {
    /// The same path, for every point that `unit` has.
    pub fn exhausting(self, unit: &Unit) -> Self {
        Self {
            required_ap: unit.ap,
            ..self
        }
    }
}

/// A move, seen from its last step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// The cost of the steps before the last.
    pub spent: Cost,
    pub step: Cost,
    /// Whether the last step leaves the cell on which the move began.
    pub is_from_start: bool,
}

impl Tally {
    #[inline]
    pub fn cost(self) -> Cost {
        self.spent + self.step
    }

    /// The same move, one step longer.
    pub fn then(self, step: Cost, is_from_start: bool) -> Self {
        Self {
            spent: self.cost(),
            step,
            is_from_start,
        }
    }
}

/// The action points that one move may spend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    ap: Ap,
    /// The rule as it applies to this unit now.
    last_step: LastStep,
}

impl Budget {
    /// More than any route costs.
    pub const UNLIMITED: Self = Self {
        ap: Cost::MAX / COST_ONE,
        last_step: LastStep::Strict,
    };

    /// What the unit has now.
    pub fn of(unit: &Unit, rules: &Rules) -> Self {
        Self::new(unit.ap, unit, rules)
    }

    /// What the unit has at the start of a turn.
    pub fn refreshed(unit: &Unit, rules: &Rules) -> Self {
        Self::new(unit.max_ap, unit, rules)
    }

    fn new(ap: Ap, unit: &Unit, rules: &Rules) -> Self {
        let is_fresh = ap >= unit.max_ap.max(1);
        let last_step = match rules.last_step {
            LastStep::OneStep if !is_fresh => LastStep::Strict,
            rule => rule,
        };
        Self { ap, last_step }
    }

    /// Whether every step must be paid for in full.
    pub fn is_strict(self) -> bool {
        self.last_step == LastStep::Strict
    }

    /// The most that can be paid for in full.
    pub fn limit(self) -> Cost {
        self.ap * COST_ONE
    }

    #[inline]
    pub fn covers(self, cost: Cost) -> bool {
        cost <= self.limit()
    }

    /// Whether the unit can afford a move. If so, it can afford any first part of it too.
    #[inline]
    pub fn allows(self, tally: Tally) -> bool {
        self.covers(tally.cost())
            || match self.last_step {
                LastStep::Strict => false,
                LastStep::Overdraft => tally.spent < self.limit(),
                LastStep::OneStep => tally.spent == 0 && tally.is_from_start,
            }
    }

    /// What an affordable move leaves. One that `exhausts` takes every point there is.
    pub fn left_after(self, cost: Cost, exhausts: bool) -> Ap {
        if exhausts {
            0
        } else {
            self.ap.saturating_sub(cost_to_ap(cost))
        }
    }

    /// The fare for a move, affordable or not.
    pub fn fare(self, tally: Tally, exhausts: bool) -> Fare {
        let cost = tally.cost();
        let required_ap = if self.allows(tally) {
            self.ap - self.left_after(cost, exhausts)
        } else {
            cost_to_ap(cost)
        };
        Fare { cost, required_ap }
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
