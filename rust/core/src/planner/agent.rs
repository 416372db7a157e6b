//! The planner's view of a unit that has an order.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashSet;

use super::distance_table::Distance;
use super::order::{Errand, Order};
use super::remaining::Remaining;
use crate::base::{COST_ONE, Cell, Cost, UnitId};
use crate::grid::IndexedCell;
use crate::rules::{GoalBudget, Mover, OtherUnits};
use crate::search::{CostsToward, Geometry};
use crate::units::{Timeline, Track};

/// The most true distances to store, over all agents. This bounds the memory and the search time.
const DISTANCE_CELLS: usize = 6_000_000;

pub(super) struct Agent<'a> {
    pub id: UnitId,
    pub errand: &'a Errand<'a>,
    /// Treats the units that stand still as walls.
    pub mover: Mover<'a>,
    pub start: IndexedCell,
    pub goal: IndexedCell,
    pub budget: GoalBudget,
    /// What a tick of waiting adds to the total that the planner minimises. No step adds less.
    /// Otherwise the agent would pace about, and pay for the steps, rather than wait.
    pub wait: Cost,
    pub geometry: Geometry<'a>,
    /// The agent's share of [`DISTANCE_CELLS`].
    memory: usize,
    remaining: OnceCell<RefCell<Remaining<'a>>>,
}

impl<'a> Agent<'a> {
    pub fn new(errand: &'a Errand<'a>, moving: &'a FxHashSet<UnitId>) -> Self {
        let Order { id, target, .. } = errand.order;
        let actor = &errand.actor;
        let mover = Mover::among(OtherUnits::around(actor).without(moving).passable(false))
            .with_repeatable_bounds();
        let [start, goal] = [actor.unit.cell, target]
            .map(|cell| mover.map.locate(cell).expect("a lone route joins the two"));
        let budget = GoalBudget::new(&mover, actor.budget(), start, goal);
        let geometry = Geometry::toward(&mover, target);
        Self {
            id,
            errand,
            wait: mover.cheapest_steps()[0].min(COST_ONE),
            mover,
            start,
            goal,
            budget,
            geometry,
            memory: DISTANCE_CELLS / moving.len(),
            remaining: OnceCell::new(),
        }
    }

    pub fn lone_steps(&self) -> u64 {
        self.errand.lone_path.len() as u64 - 1
    }

    pub fn is_cancelled(&self) -> bool {
        self.errand.effort.check().is_err()
    }

    /// The reserved routes that the agent's team knows of.
    #[inline]
    pub fn reserved(&self) -> &'a Timeline {
        self.errand.reserved
    }

    pub fn track<'p>(&'p self, path: &'p [Cell]) -> Track<'p> {
        Track {
            grid: &self.mover.map.grid,
            id: self.id,
            size: self.errand.actor.unit.size(),
            path,
        }
    }

    /// Whether the agent's move would end on entering `place`.
    #[inline]
    pub fn halts_on(&self, place: IndexedCell) -> bool {
        self.mover.after_entering(place.cell).is_some()
    }

    /// Whether a step may enter `place` on the way to the goal. Only the goal may be a dead stop.
    #[inline]
    pub fn may_enter(&self, place: IndexedCell) -> bool {
        place == self.goal || !self.halts_on(place)
    }

    /// The true distance from `place` to the goal, with the other moving units ignored. None if the
    /// agent cannot afford the goal from there.
    ///
    /// The distance is computed on demand, and the cells settled are added to `work`. Once the
    /// agent's memory is used up, the result is only a lower bound.
    #[inline]
    pub fn distance(&self, place: IndexedCell, work: &mut u64) -> Option<Distance> {
        let remaining = self.remaining.get_or_init(|| {
            RefCell::new(Remaining::new(
                &self.mover,
                self.start,
                self.goal,
                self.budget.most,
                self.memory,
            ))
        });
        let is_usable = |place| {
            let has_room = self.mover.fits(place) || self.mover.is_shut_in(self.start);
            place == self.start || (has_room && self.may_enter(place))
        };
        remaining
            .borrow_mut()
            .from(place, &self.mover, is_usable, work)
    }

    /// True costs to the goal, if searching by geometry alone looks dearer than finding them.
    pub fn flood_if_worthwhile(&self, work: &mut u64) -> Option<CostsToward> {
        let errand = self.errand;
        let cells = self.mover.map.painted() as u64;
        // The more geometry underestimates, the wider a search fans out. A searched cell costs as
        // much as many flooded cells.
        let width = errand
            .lone_cost
            .saturating_sub(self.geometry.cost(self.start.cell))
            / self.mover.cheapest_steps()[0].max(1);
        let is_wide = width.saturating_mul(4 * errand.lone_path.len() as u64) > cells;
        (is_wide && !self.mover.is_shut_in(self.start)).then(|| {
            *work += cells / 16;
            CostsToward::new(
                &self.mover,
                self.goal,
                errand
                    .lone_cost
                    .saturating_add(errand.lone_cost / 4 + 8 * COST_ONE),
            )
        })
    }

    /// The cost of a timed path's steps and waits. None if the agent may not walk the path.
    pub fn score(&self, path: &[Cell]) -> Option<Cost> {
        let cost = self
            .mover
            .affordable_price(&self.errand.actor, path, true)
            .ok()?
            .cost;
        let waits = path.windows(2).filter(|pair| pair[0] == pair[1]).count() as Cost;
        Some(cost + waits * self.wait)
    }
}

/// The steps that the agents would take in all, if each were alone.
pub(super) fn total_lone_steps(agents: &[Agent]) -> u64 {
    agents.iter().map(Agent::lone_steps).sum()
}
