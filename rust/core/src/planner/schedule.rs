//! The paths that the planner has chosen so far. They never collide.
//!
//! Each path is booked in a [`Timeline`], which tells a search when a cell is free. An agent holds
//! the last cell of the path for ever. Agents are named by their positions in `agents`.

use rustc_hash::FxHashMap;

use super::agent::{Agent, total_lone_steps};
use super::booking::Booking;
use super::sipp::{Guide, Limits, Sipp};
use crate::base::{Cell, Cost, UnitId, limits};
use crate::grid::IndexedCell;
use crate::map::Map;
use crate::search::is_in_pocket;
use crate::units::{FOREVER, Timeline, Track};

pub(super) struct Schedule<'a> {
    pub agents: &'a [Agent<'a>],
    /// The search's working memory, and the count of all the work done on this schedule.
    pub sipp: Sipp,
    booked: Timeline,
    /// Each agent's path. None for an agent that is waiting to be routed.
    bookings: Vec<Option<Booking>>,
    by_id: FxHashMap<UnitId, usize>,
}

impl<'a> Schedule<'a> {
    pub fn new(map: &Map, agents: &'a [Agent<'a>]) -> Self {
        let lone_cells = total_lone_steps(agents) as usize + agents.len();
        Self {
            agents,
            sipp: Sipp::default(),
            booked: Timeline::with_capacity(lone_cells.min(map.painted())),
            bookings: vec![None; agents.len()],
            by_id: agents
                .iter()
                .enumerate()
                .map(|(index, agent)| (agent.id, index))
                .collect(),
        }
    }

    pub fn booking(&self, agent: usize) -> Option<&Booking> {
        self.bookings[agent].as_ref()
    }

    pub fn has_arrived(&self, agent: usize) -> bool {
        self.booking(agent)
            .is_some_and(|booking| booking.path.last() == Some(&self.agents[agent].goal.cell))
    }

    pub fn arrivals(&self) -> usize {
        (0..self.agents.len())
            .filter(|&agent| self.has_arrived(agent))
            .count()
    }

    /// Returns the schedule with more arrivals, or `self` on a tie.
    pub fn or_better(self, other: Self) -> Self {
        if other.arrivals() > self.arrivals() {
            other
        } else {
            self
        }
    }

    /// Books a path that is known to be clear.
    pub fn book(&mut self, agent: usize, booking: Booking) {
        self.booked
            .insert(self.agents[agent].track(&booking.path), FOREVER);
        self.bookings[agent] = Some(booking);
    }

    /// Takes an agent's path out of the timeline, and returns the booking so the caller can restore
    /// it.
    pub fn cancel(&mut self, agent: usize) -> Option<Booking> {
        let booking = self.bookings[agent].take()?;
        self.booked
            .remove(self.agents[agent].track(&booking.path), FOREVER);
        Some(booking)
    }

    /// Whether a path meets no booking and no reserved route.
    pub fn is_clear(&self, agent: usize, path: &[Cell]) -> bool {
        let track = self.agents[agent].track(path);
        [&self.booked, self.agents[agent].reserved()]
            .iter()
            .all(|timeline| timeline.is_empty() || timeline.check(track).is_ok())
    }

    /// Books a path and cancels every booking in the way. Returns the displaced agents.
    pub fn force(&mut self, agent: usize, booking: Booking) -> Vec<usize> {
        let mut displaced = Vec::new();
        while let Err(refusal) = self.booked.check(self.agents[agent].track(&booking.path))
            && let Some(other) = refusal.blocker().map(|id| self.by_id[&id])
        {
            self.cancel(other);
            displaced.push(other);
        }
        self.book(agent, booking);
        displaced
    }

    /// Finds and books the agent's best clear path within `limits`, and returns the path's score.
    pub fn route(&mut self, agent: usize, guide: Guide, limits: Limits) -> Option<Cost> {
        let errand = self.agents[agent].errand;
        // No path beats the lone route, so no search is needed if the lone route is clear.
        let booking = if errand.lone_cost < limits.score && self.is_clear(agent, &errand.lone_path)
        {
            Booking {
                path: errand.lone_path.clone(),
                score: errand.lone_cost,
            }
        } else {
            self.sipp
                .search(&self.agents[agent], &self.booked, guide, limits)?
        };
        let score = booking.score;
        self.book(agent, booking);
        Some(score)
    }

    /// The agent's best path with all bookings ignored. The path starts with a wait of `ticks`, if
    /// such a wait is possible.
    pub fn path_regardless(&mut self, agent: usize, ticks: usize) -> Option<Booking> {
        let agent = &self.agents[agent];
        let is_open = |path: &[Cell]| agent.reserved().check(agent.track(path)).is_ok();
        let mut path = agent.errand.lone_path.clone();
        if !is_open(&path) {
            let limits = Limits {
                score: Cost::MAX,
                work: u64::MAX,
            };
            path = self
                .sipp
                .search(agent, &Timeline::default(), Guide::Approximate, limits)?
                .path;
        }
        let later = [&vec![agent.start.cell; ticks], &path[..]].concat();
        if path.len() > 1 && limits::TICKS.check(later.len() as u64 - 1).is_ok() && is_open(&later)
        {
            path = later;
        }
        Some(Booking {
            score: agent.score(&path)?,
            path,
        })
    }

    /// The agent that has come to rest in the way of another's footprint at `anchor`.
    fn parked_at(&self, agent: usize, anchor: Cell) -> Option<usize> {
        let Track { grid, size, .. } = self.agents[agent].track(&[]);
        let id = grid
            .footprint(anchor, size)
            .iter()
            .find_map(|&cell| self.booked.holder(cell, FOREVER))?;
        Some(self.by_id[&id])
    }

    /// The agents that come to rest on this agent's lone route, nearest the goal first.
    pub fn parked_along(&self, agent: usize) -> impl Iterator<Item = usize> {
        self.agents[agent]
            .errand
            .lone_path
            .iter()
            .rev()
            .filter_map(move |&cell| self.parked_at(agent, cell))
    }

    /// Whether the agent's goal is in a small pocket that others close by coming to rest.
    pub fn is_shut_out(&self, agent: usize) -> bool {
        let Agent {
            mover, start, goal, ..
        } = &self.agents[agent];
        let is_open = |place: IndexedCell| self.parked_at(agent, place.cell).is_none();
        self.parked_along(agent).next().is_some()
            && is_in_pocket(mover, *start, &[*goal], 32, is_open)
    }

    /// The agents that hold `cell` at some tick from `first` to `last`.
    pub fn holders(&self, cell: Cell, first: u32, last: u32) -> impl Iterator<Item = usize> {
        let spans = self.booked.spans_from(cell, first);
        spans
            .take_while(move |span| span.first <= last)
            .map(|span| self.by_id[&span.id])
    }

    /// Every agent's path. All have been booked by now, if only to stand still.
    pub fn into_paths(self) -> impl Iterator<Item = Vec<Cell>> {
        self.bookings
            .into_iter()
            .map(|booking| booking.unwrap_or_default().path)
    }
}
