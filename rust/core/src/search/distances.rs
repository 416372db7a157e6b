//! The lightest route from every cell to the nearest of a few goals, with no halts.
//!
//! A single flood runs backwards from the goals. No routes are stored, since the weights are
//! enough. From any cell, a step to a lighter cell is progress. The step with the least sum of step
//! weight and cell weight lies on a lightest route.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::explore::Scratch;
use super::flood::{EXACT, UNREACHED, flood};
use super::weight::{Scale, Weight};
use crate::base::{Cell, Cost};
use crate::grid::IndexedCell;
use crate::map::Map;
use crate::rules::Mover;
use crate::settings::{MoveRules, Profile};
use crate::state::View;

/// The cost from each cell to a goal. Costs are exact up to a limit, and capped at the limit.
pub(crate) struct CostsToward {
    weights: Vec<Weight>,
    scale: Scale,
    limit: Cost,
}

impl CostsToward {
    pub fn new(mover: &Mover, goal: IndexedCell, limit: Cost) -> Self {
        let scale = Scale::of(mover);
        let weights = Scratch::with(mover.map, |scratch| {
            flood::<true>(
                mover,
                &mut scratch.queue,
                &[goal],
                scale.at_most(limit),
                EXACT,
            )
        });
        Self {
            weights,
            scale,
            limit,
        }
    }

    #[inline]
    pub fn from(&self, place: IndexedCell) -> Cost {
        self.scale.cost(self.weights[place.index]).min(self.limit)
    }
}

/// A distance field. The field keeps the original map, and derives routes from the step rule.
#[derive(Clone, Debug)]
pub(crate) struct Distances {
    map: Arc<Map>,
    rules: MoveRules,
    profile: Arc<Profile>,
    scale: Scale,
    weights: Vec<Weight>,
}

impl Distances {
    pub fn new(view: View, goals: &[Cell], profile: Arc<Profile>) -> Self {
        let mover = Mover::alone(view.map(), &view.rules().movement, &profile);
        let goals: Vec<_> = goals
            .iter()
            .filter_map(|&goal| view.map().locate(goal))
            .collect();
        let weights = Scratch::with(mover.map, |scratch| {
            flood::<true>(&mover, &mut scratch.queue, &goals, Scale::CEILING, EXACT)
        });
        let scale = Scale::of(&mover);
        Self {
            map: view.map().clone(),
            rules: view.rules().movement,
            profile,
            scale,
            weights,
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (Cell, Cost)> {
        let reached = self
            .weights
            .iter()
            .enumerate()
            .filter(|&(_, &weight)| weight != UNREACHED);
        reached.map(|(index, &weight)| (self.map.frame.at(index).cell, self.scale.cost(weight)))
    }

    fn locate(&self, cell: Cell) -> Option<IndexedCell> {
        self.map
            .locate(cell)
            .filter(|place| self.weights[place.index] != UNREACHED)
    }

    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        self.locate(cell)
            .map(|place| self.scale.cost(self.weights[place.index]))
    }

    /// The steps that lead nearer a goal, by the weight of the whole route and then by rank.
    ///
    /// This also works from a cell that has closed under the unit, and so is not in the field.
    pub fn next_cells(&self, cell: Cell) -> Vec<Cell> {
        let Some(here) = self.map.locate(cell) else {
            return Vec::new();
        };
        let mover = Mover::alone(&self.map, &self.rules, &self.profile);
        let from_here = self.weight_from(&mover, here);
        let mut nearer = Vec::new();
        mover.steps_from(here, |to, cost| {
            let from_there = self.weight_from(&mover, to);
            if from_there < from_here {
                nearer.push((from_there + self.scale.step(cost), to.cell));
            }
        });
        nearer.sort_by_key(|&(weight, _)| weight);
        nearer.into_iter().map(|(_, cell)| cell).collect()
    }

    /// The weight of the lightest route from `start` to a goal.
    ///
    /// The flood covers only the places where the unit fits. From any other place, a small Dijkstra
    /// search finds the way out to a flooded place. A large unit may need several steps to get out.
    fn weight_from(&self, mover: &Mover, start: IndexedCell) -> Weight {
        if mover.fits(start) {
            return self.weights[start.index];
        }
        let mut lightest = UNREACHED;
        let mut settled = FxHashSet::default();
        let mut queue = BinaryHeap::from([Reverse((0, start.index))]);
        while let Some(Reverse((so_far, index))) = queue.pop() {
            let here = self.map.frame.at(index);
            if mover.fits(here) {
                lightest = lightest.min(self.weights[index].saturating_add(so_far));
            } else if settled.insert(index) {
                mover.steps_from(here, |to, cost| {
                    queue.push(Reverse((so_far + self.scale.step(cost), to.index)));
                });
            }
        }
        lightest
    }

    pub fn path(&self, cell: Cell) -> Vec<Cell> {
        let start = self.locate(cell).map(|place| place.cell);
        std::iter::successors(start, |&cell| self.next_cells(cell).first().copied()).collect()
    }
}
