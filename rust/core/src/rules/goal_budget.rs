//! A budget on the way to one goal, for searches that prune what could not be paid for.

use super::budget::{Budget, PathCost};
use super::step::Mover;
use crate::base::Cost;
use crate::grid::IndexedCell;

#[derive(Clone, Copy)]
pub(crate) struct GoalBudget {
    budget: Budget,
    start: IndexedCell,
    goal: IndexedCell,
    /// No affordable move to the goal costs more than this.
    pub most: Cost,
}

impl GoalBudget {
    pub fn new(mover: &Mover, budget: Budget, start: IndexedCell, goal: IndexedCell) -> Self {
        let mut dearest_last_step = 0;
        if !budget.is_strict() {
            mover.steps_into(goal, |_, cost| {
                dearest_last_step = cost.max(dearest_last_step)
            });
        }
        Self {
            budget,
            start,
            goal,
            most: budget.limit() + dearest_last_step,
        }
    }

    /// Whether a step can be part of an affordable move, given a lower bound on the cost to come.
    #[inline]
    pub fn allows(
        &self,
        from: IndexedCell,
        to: IndexedCell,
        spent: Cost,
        step: Cost,
        to_come: Cost,
    ) -> bool {
        if to == self.goal {
            return self.budget.allows(PathCost {
                spent,
                step,
                is_from_start: from == self.start,
            });
        }
        self.budget.covers(spent + step) && spent + step + to_come <= self.most
    }
}
