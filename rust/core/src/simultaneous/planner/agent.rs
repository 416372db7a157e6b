//! One unit as the planner sees it.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashSet;

use super::Order;
use super::remaining::{Distance, Remaining};
use crate::board::Track;
use crate::grid::Spot;
use crate::movement::{Crowd, Mover};
use crate::search::{CostsToward, Geometry};
use crate::{Board, COST_ONE, Cell, Cost, Unit, UnitId};

/// What a tick of waiting adds to the total that the planner keeps low.
pub(super) const WAIT: Cost = COST_ONE;

/// True distances kept over all agents, which bounds their memory and the time to find them.
const DISTANCE_CELLS: usize = 2_000_000;

/// An order that its unit could meet if it were the only one to move.
#[derive(Clone)]
pub(super) struct Trip<'a> {
    pub order: Order,
    pub unit: &'a Unit,
    pub lone_path: Vec<Cell>,
    pub lone_cost: Cost,
}

pub(super) struct Agent<'a> {
    pub id: UnitId,
    pub trip: &'a Trip<'a>,
    /// Treats the units that stand still as walls.
    pub mover: Mover<'a>,
    pub start: Spot,
    pub goal: Spot,
    /// The most that its steps may cost.
    pub budget: Cost,
    pub geometry: Geometry<'a>,
    /// Its share of the cells that true distances may be kept for.
    pub memory: usize,
    remaining: OnceCell<RefCell<Remaining<'a>>>,
}

impl<'a> Agent<'a> {
    pub fn new(board: &'a Board, trip: &'a Trip<'a>, moving: &'a FxHashSet<UnitId>) -> Self {
        let (Order { id, target, .. }, unit) = (trip.order, trip.unit);
        let mover = Mover::among(Crowd::around(board.state(), id, unit).without(moving).passable(false))
            .with_repeatable_bounds();
        let [start, goal] =
            [unit.cell, target].map(|cell| mover.terrain.spot(cell).expect("a lone route joins the two"));
        let geometry = Geometry::toward(&mover, target);
        Self {
            id,
            trip,
            mover,
            start,
            goal,
            budget: unit.ap * COST_ONE,
            geometry,
            memory: DISTANCE_CELLS / moving.len(),
            remaining: OnceCell::new(),
        }
    }

    pub fn track<'p>(&'p self, path: &'p [Cell]) -> Track<'p> {
        Track { grid: &self.mover.terrain.grid, id: self.id, size: self.trip.unit.size(), path }
    }

    /// Whether a step may enter `spot` on the way to the goal. Only the goal may be a dead stop.
    #[inline]
    pub fn may_enter(&self, spot: Spot) -> bool {
        spot == self.goal || self.mover.halt_at(spot.cell).is_none()
    }

    /// The true distance to the goal with the other movers gone, if it is affordable from `spot`.
    ///
    /// It is worked out on demand, and the cells that takes are added to `work`. Once the agent's
    /// memory is used up, it is a lower bound.
    #[inline]
    pub fn distance(&self, spot: Spot, work: &mut u64) -> Option<Distance> {
        self.remaining.get_or_init(|| RefCell::new(Remaining::new(self))).borrow_mut().from(self, spot, work)
    }

    /// True costs to the goal, if searching by geometry alone looks dearer than finding them.
    pub fn flood_if_worthwhile(&self, work: &mut u64) -> Option<CostsToward> {
        let (trip, cells) = (self.trip, self.mover.terrain.painted() as u64);
        // A search fans out as wide as geometry falls short, and each of its cells costs many of a flood's.
        let width = trip.lone_cost.saturating_sub(self.geometry.cost(self.start.cell))
            / self.mover.cheapest_steps()[0].max(1);
        (width.saturating_mul(4 * trip.lone_path.len() as u64) > cells).then(|| {
            *work += cells / 16;
            CostsToward::new(
                &self.mover,
                self.goal,
                trip.lone_cost.saturating_add(trip.lone_cost / 4 + 8 * WAIT),
            )
        })
    }

    /// The cost of a timed path's steps and waits. None if the agent may not walk it.
    pub fn score(&self, path: &[Cell]) -> Option<Cost> {
        let cost = self.mover.fare(self.trip.unit, path, true).ok()?.cost;
        let waits = path.windows(2).filter(|pair| pair[0] == pair[1]).count() as Cost;
        (cost <= self.budget).then_some(cost + waits * WAIT)
    }
}
