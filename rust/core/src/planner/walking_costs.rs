//! The cost of walking from any cell to the nearest of some goals, over any number of turns.
//!
//! It is Dijkstra's search, backwards from the goals, that runs only as far as it is asked about.
//! Unlike a distance field it goes round units that stand still, and leaves out steps that the unit
//! could never pay for.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::base::{Cell, Cost};
use crate::rules::{Budget, Mover, PathCost};

pub(super) struct WalkingCosts<'a> {
    mover: Mover<'a>,
    budget: Budget,
    costs: FxHashMap<Cell, Cost>,
    /// The cells that have a cost, nearest first.
    settled: Vec<Cell>,
    queue: BinaryHeap<Reverse<(Cost, Cell)>>,
}

impl<'a> WalkingCosts<'a> {
    /// `budget` is that of a whole turn. A goal where the unit does not fit is left out.
    pub fn new(mover: Mover<'a>, budget: Budget, goals: impl IntoIterator<Item = Cell>) -> Self {
        let fits = |&goal: &Cell| mover.entry_cost(goal).is_ok();
        Self {
            queue: goals
                .into_iter()
                .filter(fits)
                .map(|goal| Reverse((0, goal)))
                .collect(),
            mover,
            budget,
            costs: FxHashMap::default(),
            settled: Vec::new(),
        }
    }

    /// None if no walk leads from the cell to a goal.
    pub fn from(&mut self, cell: Cell) -> Option<Cost> {
        while !self.costs.contains_key(&cell) {
            self.settle_next()?;
        }
        Some(self.costs[&cell])
    }

    /// The cell that has `rank` others nearer to a goal than itself.
    pub fn nth_nearest(&mut self, rank: usize) -> Option<Cell> {
        while self.settled.len() <= rank {
            self.settle_next()?;
        }
        Some(self.settled[rank])
    }

    fn settle_next(&mut self) -> Option<()> {
        let Reverse((cost, cell)) = self.queue.pop()?;
        if self.costs.contains_key(&cell) {
            return Some(());
        }
        self.costs.insert(cell, cost);
        self.settled.push(cell);
        let place = self.mover.map.frame.place(cell);
        // A goal may be walked up to even if somebody stands on it.
        if cost == 0 || (self.mover.fits(place) && self.mover.after_entering(cell).is_none()) {
            self.mover.steps_into(place, |from, step| {
                if self.budget.allows(PathCost {
                    spent: 0,
                    step,
                    is_from_start: true,
                }) {
                    // The extra 1 makes a free step count as progress too.
                    self.queue.push(Reverse((cost + step + 1, from.cell)));
                }
            });
        }
        Some(())
    }
}
