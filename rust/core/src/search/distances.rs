//! The lightest route between every cell and the nearest of a few, with no halts.
//!
//! One flood runs backwards from the goals. No routes are stored: from any cell, a step to a
//! lighter cell is progress, and the step whose weight plus that cell's is least lies on a lightest
//! route.

use std::sync::Arc;

use super::explore::Scratch;
use super::flood::{EXACT, UNREACHED, flood};
use super::weight::{Scale, Weight};
use crate::base::{Cell, Cost};
use crate::grid::IndexedCell;
use crate::map::Map;
use crate::rules::Mover;
use crate::state::{Rules, State};
use crate::units::Profile;

/// The cost from each cell to one goal, exact up to a limit and that limit beyond it.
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
                (scale.at_most(limit), EXACT),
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

/// A distance field. It keeps the map that it was made on, and reads its routes from the step rule.
#[derive(Clone, Debug)]
pub(crate) struct Distances {
    map: Arc<Map>,
    rules: Rules,
    profile: Arc<Profile>,
    scale: Scale,
    weights: Vec<Weight>,
}

impl Distances {
    pub fn new(state: &State, goals: &[Cell], profile: Arc<Profile>) -> Self {
        let mover = Mover::alone(&state.map, &state.rules, &profile);
        let goals: Vec<_> = goals
            .iter()
            .filter_map(|&goal| state.map.locate(goal))
            .collect();
        let weights = Scratch::with(mover.map, |scratch| {
            flood::<true>(&mover, &mut scratch.queue, &goals, (Scale::CEILING, EXACT))
        });
        let scale = Scale::of(&mover);
        Self {
            map: state.map.clone(),
            rules: state.rules,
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
    pub fn next_cells(&self, cell: Cell) -> Vec<Cell> {
        let Some(here) = self.locate(cell) else {
            return Vec::new();
        };
        let mut nearer = Vec::new();
        Mover::alone(&self.map, &self.rules, &self.profile).steps_from(here, |to, cost| {
            if self.weights[to.index] < self.weights[here.index] {
                nearer.push((self.weights[to.index] + self.scale.step(cost), to.cell));
            }
        });
        nearer.sort_by_key(|&(weight, _)| weight);
        nearer.into_iter().map(|(_, cell)| cell).collect()
    }

    pub fn path(&self, cell: Cell) -> Vec<Cell> {
        let start = self.locate(cell).map(|place| place.cell);
        std::iter::successors(start, |&cell| self.next_cells(cell).first().copied()).collect()
    }
}
