//! What a unit can pay for in one move.

use crate::base::{Ap, COST_ONE, Cell, Cost, Refusal, Result, UnitId, cost_to_ap};
use crate::settings::{LastStep, MoveRules};
use crate::units::Unit;

/// The price of a path for a unit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Price {
    pub cost: Cost,
    pub required_ap: Ap,
}

/// The cost of a move, split into the last step and the steps before.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PathCost {
    /// The cost of the steps before the last.
    pub spent: Cost,
    pub step: Cost,
    /// Whether the last step leaves the cell on which the move began.
    pub is_from_start: bool,
}

impl PathCost {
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

/// The action points that a move may spend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    ap: Ap,
    /// See [`Unit::prepaid`].
    prepaid: Cost,
    /// The last-step rule that applies to this unit now.
    last_step: LastStep,
}

impl Budget {
    /// What `unit` could spend with `ap` action points, after paying the cost `prepaid` in advance.
    pub fn new(ap: Ap, prepaid: Cost, unit: &Unit, rules: &MoveRules) -> Self {
        let is_fresh = ap >= unit.max_ap.max(1);
        let last_step = match rules.last_step {
            LastStep::OneStep if !is_fresh => LastStep::Strict,
            rule => rule,
        };
        Self {
            ap,
            prepaid,
            last_step,
        }
    }

    /// Whether every step must be paid for in full.
    pub fn is_strict(self) -> bool {
        self.last_step == LastStep::Strict
    }

    /// The highest cost that the unit can pay in full.
    pub fn limit(self) -> Cost {
        self.ap * COST_ONE + self.prepaid
    }

    /// The whole action points that a cost takes, once the prepaid part has been spent.
    fn ap_for(self, cost: Cost) -> Ap {
        cost_to_ap(cost.saturating_sub(self.prepaid))
    }

    /// The part of an action point that a move pays for and does not use.
    pub fn unused(self, cost: Cost) -> Cost {
        self.limit().saturating_sub(cost) % COST_ONE
    }

    #[inline]
    pub fn covers(self, cost: Cost) -> bool {
        cost <= self.limit()
    }

    /// Whether the unit can afford a move. If so, the unit can also afford any first part of the
    /// move.
    #[inline]
    pub fn allows(self, path_cost: PathCost) -> bool {
        self.covers(path_cost.cost())
            || match self.last_step {
                LastStep::Strict => false,
                LastStep::Overdraft => path_cost.spent < self.limit(),
                LastStep::OneStep => path_cost.spent == 0 && path_cost.is_from_start,
            }
    }

    /// The most by which an allowed move can pass the limit, if no step costs more than
    /// `highest_step_cost`.
    pub fn most_overdrawn(self, highest_step_cost: Cost) -> Cost {
        match self.last_step {
            LastStep::Strict => 0,
            LastStep::Overdraft => highest_step_cost,
            LastStep::OneStep => highest_step_cost.saturating_sub(self.limit()),
        }
    }

    /// The action points left after an affordable move. With `exhausts`, the move takes every
    /// point.
    pub fn left_after(self, cost: Cost, exhausts: bool) -> Ap {
        if exhausts {
            0
        } else {
            self.ap.saturating_sub(self.ap_for(cost))
        }
    }

    /// The price for a move, affordable or not.
    pub fn price(self, path_cost: PathCost, exhausts: bool) -> Price {
        let cost = path_cost.cost();
        let required_ap = if self.allows(path_cost) {
            self.ap - self.left_after(cost, exhausts)
        } else {
            self.ap_for(cost)
        };
        Price { cost, required_ap }
    }

    /// Refuses a price that cannot be paid.
    pub fn pay(self, id: UnitId, price: Price, path: &[Cell]) -> Result<Price> {
        if price.required_ap <= self.ap {
            return Ok(price);
        }
        Err(Refusal::InsufficientAp {
            id,
            required: price.required_ap,
            available: self.ap,
            cost: price.cost,
            path: path.to_vec(),
        })
    }
}
