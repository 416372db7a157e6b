//! The lightest route between every cell and the nearest of a few, with units ignored.

use std::sync::Arc;

use super::explore::Scratch;
use super::flood::{UNREACHED, flood};
use super::weight::{Scale, Weight};
use crate::board::{State, Terrain};
use crate::grid::Spot;
use crate::movement::Mover;
use crate::{Cell, Cost, Profile, Rules};

/// The cost from each cell to one goal, exact up to a limit and that limit beyond it.
pub(crate) struct CostsToward {
    weights: Vec<Weight>,
    scale: Scale,
    limit: Cost,
}

impl CostsToward {
    pub fn new(mover: &Mover, goal: Spot, limit: Cost) -> Self {
        let scale = Scale::of(mover);
        let weights =
            Scratch::with(|scratch| flood::<true>(mover, &mut scratch.queue, &[goal], scale.at_most(limit)));
        Self { weights, scale, limit }
    }

    #[inline]
    pub fn from(&self, spot: Spot) -> Cost {
        self.scale.cost(self.weights[spot.index]).min(self.limit)
    }
}

/// A distance field. It keeps the map that it was made on, and reads its routes from the step rule.
#[derive(Clone, Debug)]
pub(super) struct Distances {
    terrain: Arc<Terrain>,
    rules: Rules,
    profile: Arc<Profile>,
    scale: Scale,
    weights: Vec<Weight>,
}

impl Distances {
    pub fn new(state: &State, goals: &[Cell], profile: Arc<Profile>) -> Self {
        let mover = Mover::alone(&state.terrain, &state.rules, &profile);
        let goals: Vec<_> = goals.iter().filter_map(|&goal| state.terrain.spot(goal)).collect();
        let weights =
            Scratch::with(|scratch| flood::<true>(&mover, &mut scratch.queue, &goals, Scale::CEILING));
        let scale = Scale::of(&mover);
        Self { terrain: state.terrain.clone(), rules: state.rules, profile, scale, weights }
    }

    pub fn entries(&self) -> impl Iterator<Item = (Cell, Cost)> {
        let reached = self.weights.iter().enumerate().filter(|&(_, &weight)| weight != UNREACHED);
        reached.map(|(index, &weight)| (self.terrain.frame.at(index).cell, self.scale.cost(weight)))
    }

    fn spot(&self, cell: Cell) -> Option<Spot> {
        self.terrain.spot(cell).filter(|spot| self.weights[spot.index] != UNREACHED)
    }

    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        self.spot(cell).map(|spot| self.scale.cost(self.weights[spot.index]))
    }

    /// The steps that lead nearer a goal, by the weight of the whole route and then by rank.
    pub fn next_cells(&self, cell: Cell) -> Vec<Cell> {
        let Some(here) = self.spot(cell) else { return Vec::new() };
        let mut nearer = Vec::new();
        Mover::alone(&self.terrain, &self.rules, &self.profile).steps_from(here, |to, cost| {
            if self.weights[to.index] < self.weights[here.index] {
                nearer.push((self.weights[to.index] + self.scale.step(cost), to.cell));
            }
        });
        nearer.sort_by_key(|&(weight, _)| weight);
        nearer.into_iter().map(|(_, cell)| cell).collect()
    }

    pub fn path(&self, cell: Cell) -> Vec<Cell> {
        let start = self.spot(cell).map(|spot| spot.cell);
        std::iter::successors(start, |&cell| self.next_cells(cell).first().copied()).collect()
    }
}
