//! The paths chosen so far. They never collide.

use rustc_hash::FxHashMap;

use super::agent::Agent;
use super::booking::Booking;
use super::sipp::{Guide, Sipp};
use crate::base::{Cell, Cost, UnitId};
use crate::state::State;
use crate::units::Timeline;

pub(super) struct Schedule<'a> {
    pub agents: &'a [Agent<'a>],
    pub sipp: Sipp,
    booked: Timeline,
    bookings: Vec<Option<Booking>>,
    by_id: FxHashMap<UnitId, usize>,
}

impl<'a> Schedule<'a> {
    pub fn new(state: &'a State, agents: &'a [Agent<'a>]) -> Self {
        let lone_steps: usize = agents
            .iter()
            .map(|agent| agent.errand.lone_path.len())
            .sum();
        Self {
            agents,
            sipp: Sipp::default(),
            booked: Timeline::with_capacity(lone_steps.min(state.map.painted())),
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

    /// This schedule, unless more arrive in the other.
    pub fn or_better(self, other: Self) -> Self {
        if other.arrivals() > self.arrivals() {
            other
        } else {
            self
        }
    }

    /// Books a path that is known to be clear.
    pub fn book(&mut self, agent: usize, booking: Booking) {
        self.booked.insert(self.agents[agent].track(&booking.path));
        self.bookings[agent] = Some(booking);
    }

    pub fn cancel(&mut self, agent: usize) -> Option<Booking> {
        let booking = self.bookings[agent].take()?;
        self.booked.remove(self.agents[agent].track(&booking.path));
        Some(booking)
    }

    /// Whether a path meets no booking and no reserved route.
    pub fn is_clear(&self, agent: usize, path: &[Cell]) -> bool {
        let track = self.agents[agent].track(path);
        [&self.booked, self.agents[agent].reserved()]
            .iter()
            .all(|timeline| timeline.is_empty() || timeline.check(track, |_| None).is_ok())
    }

    /// Books a path, cancelling the bookings in its way, and returns whose they were.
    pub fn force(&mut self, agent: usize, booking: Booking) -> Vec<usize> {
        let mut displaced = Vec::new();
        while let Err(refusal) = self
            .booked
            .check(self.agents[agent].track(&booking.path), |_| None)
            && let Some(other) = refusal.blocker().map(|id| self.by_id[&id])
        {
            self.cancel(other);
            displaced.push(other);
        }
        self.book(agent, booking);
        displaced
    }

    /// Finds and books the agent's best clear path that scores under `bound`, and returns its
    /// score.
    pub fn route(&mut self, agent: usize, guide: Guide, bound: Cost) -> Option<Cost> {
        let errand = self.agents[agent].errand;
        let booking = if errand.lone_cost < bound && self.is_clear(agent, &errand.lone_path) {
            Booking {
                path: errand.lone_path.clone(),
                score: errand.lone_cost,
            }
        } else {
            self.sipp
                .search(&self.agents[agent], &self.booked, guide, bound)?
        };
        let score = booking.score;
        self.book(agent, booking);
        Some(score)
    }

    /// The agents that hold `cell` at some tick from `first` to `last`.
    pub fn holders(&self, cell: Cell, first: u32, last: u32) -> impl Iterator<Item = usize> {
        let spans = self.booked.spans_from(cell, first).iter();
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
