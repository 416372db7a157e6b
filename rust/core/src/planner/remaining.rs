//! An agent's true distance to the goal, found by a backward search that runs only on demand.
//!
//! The search is an A* from the goal toward the start, resumed whenever a new cell is asked about.
//! The estimate is consistent, so every settled cell has the true distance, even though the search
//! aims at the start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::distance_table::{Distance, DistanceTable};
use crate::base::Cost;
use crate::grid::IndexedCell;
use crate::rules::Mover;
use crate::search::Geometry;

pub(super) struct Remaining<'a> {
    from_start: Geometry<'a>,
    to_goal: Geometry<'a>,
    /// The most that the whole errand may cost.
    most: Cost,
    /// The most cells that the search may settle.
    memory: usize,
    settled: DistanceTable,
    /// The estimated cost of the whole errand, the steps so far, the cell and the cost so far.
    open: BinaryHeap<Reverse<(Cost, u32, u32, Cost)>>,
}

impl<'a> Remaining<'a> {
    pub fn new(
        mover: &Mover<'a>,
        start: IndexedCell,
        goal: IndexedCell,
        most: Cost,
        memory: usize,
    ) -> Self {
        Self {
            from_start: Geometry::away_from(mover, start.cell),
            to_goal: Geometry::toward(mover, goal.cell),
            most,
            memory,
            settled: DistanceTable::default(),
            open: BinaryHeap::from([Reverse((0, 0, goal.index as u32, 0))]),
        }
    }

    /// The distance from `place`, through the cells that `usable` accepts.
    #[inline]
    pub fn from(
        &mut self,
        place: IndexedCell,
        mover: &Mover,
        usable: impl Fn(IndexedCell) -> bool,
        work: &mut u64,
    ) -> Option<Distance> {
        let known = self.settled.get(place.cell);
        known.or_else(|| self.resume(place, mover, usable, work))
    }

    /// Resumes the search until `wanted` is settled. Returns a lower bound instead if the memory is
    /// full.
    fn resume(
        &mut self,
        wanted: IndexedCell,
        mover: &Mover,
        usable: impl Fn(IndexedCell) -> bool,
        work: &mut u64,
    ) -> Option<Distance> {
        if !usable(wanted) {
            return None;
        }
        while let Some(&Reverse((whole, steps, index, cost))) = self.open.peek() {
            if self.settled.len() >= self.memory {
                let beyond_the_search = whole.saturating_sub(self.from_start.cost(wanted.cell));
                return Some(Distance {
                    cost: beyond_the_search.max(self.to_goal.cost(wanted.cell)),
                    steps,
                });
            }
            self.open.pop();
            let place = mover.map.frame.at(index as usize);
            let distance = Distance { cost, steps };
            if !self.settled.insert(place.cell, distance) {
                continue;
            }
            *work += 1;
            mover.steps_into(place, |from, step| {
                let whole = cost + step + self.from_start.cost(from.cell);
                if whole <= self.most && self.settled.get(from.cell).is_none() && usable(from) {
                    self.open
                        .push(Reverse((whole, steps + 1, from.index as u32, cost + step)));
                }
            });
            if index as usize == wanted.index {
                return Some(distance);
            }
        }
        None
    }
}
