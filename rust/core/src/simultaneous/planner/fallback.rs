//! What to try when routing in turn has failed, so that hopeless orders do not sink the others.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lacam::{self, Failure};
use super::prioritised::{complete, salvage};
use super::{Agent, Schedule, Trip, screen};
use crate::{Board, UnitId};

/// Work for a first try with everybody, for each agent. It is enough for most crowds.
const QUICK_WORK_PER_AGENT: u64 = 3_000;
/// Work for finding out whether a knot of stuck agents could be solved even by itself.
const KNOT_WORK: u64 = 200_000;
const FULL_WORK: u64 = 4_000_000;

/// The schedule with the most arrivals that can be found. Every agent in it is booked.
pub(super) fn rescue<'a>(board: &'a Board, mut best: Schedule<'a>) -> Schedule<'a> {
    let agents = best.agents;
    let attempt = |left_out: &FxHashSet<UnitId>, work| {
        let paths = together(board, agents, left_out, work).ok()?;
        Some(complete(Schedule::new(board, agents), paths))
    };
    let quick = attempt(&FxHashSet::default(), FULL_WORK.min(QUICK_WORK_PER_AGENT * agents.len() as u64));
    if let Some(quick) = quick {
        if quick.arrivals() == agents.len() {
            return quick;
        }
        salvage(&mut best);
        return best.or_better(quick);
    }

    salvage(&mut best);
    let (mut impossible, mut doubtful) = (FxHashSet::default(), FxHashSet::default());
    let knots = knots(&best);
    for knot in &knots {
        let members: Vec<_> = knot.iter().map(|&agent| &agents[agent]).collect();
        let ids = members.iter().map(|agent| agent.id);
        match lacam::search(board, &members, KNOT_WORK.min(FULL_WORK / knots.len() as u64)) {
            Ok(_) => {}
            Err(Failure::Impossible) => impossible.extend(ids),
            Err(Failure::OutOfWork) => doubtful.extend(ids),
        }
    }
    let is_worth_it =
        |best: &Schedule, left_out: &FxHashSet<UnitId>| best.arrivals() + left_out.len() < agents.len();
    let without_either = &impossible | &doubtful;
    for left_out in [Some(impossible), (!doubtful.is_empty()).then_some(without_either)].iter().flatten() {
        if is_worth_it(&best, left_out)
            && let Some(found) = attempt(left_out, FULL_WORK)
        {
            return best.or_better(found);
        }
    }
    best
}

/// Searches for all single-cell agents at once. The rest, and those that they shut in, stand still.
fn together(
    board: &Board,
    agents: &[Agent],
    left_out: &FxHashSet<UnitId>,
    work: u64,
) -> Result<lacam::Paths, Failure> {
    let takes_part = |agent: &&Agent| agent.trip.unit.size().is_single() && !left_out.contains(&agent.id);
    let mut trips: Vec<Trip> = agents.iter().filter(takes_part).map(|agent| agent.trip.clone()).collect();
    let moving = loop {
        let moving: FxHashSet<_> = trips.iter().map(|trip| trip.order.id).collect();
        trips.retain_mut(|trip| screen::route_alone(board, trip, &moving).is_ok());
        if trips.len() == moving.len() {
            break moving;
        }
    };
    let agents: Vec<_> = trips.iter().map(|trip| Agent::new(board, trip, &moving)).collect();
    lacam::search(board, &agents.iter().collect::<Vec<_>>(), work)
}

/// The single-cell agents that have not arrived, in groups whose lone routes touch.
fn knots(schedule: &Schedule) -> Vec<Vec<usize>> {
    let agents = schedule.agents;
    let is_stuck =
        |&agent: &usize| !schedule.has_arrived(agent) && agents[agent].trip.unit.size().is_single();
    let stuck: Vec<_> = (0..agents.len()).filter(is_stuck).collect();
    let mut users = FxHashMap::<_, Vec<_>>::default();
    for &agent in &stuck {
        agents[agent].trip.lone_path.iter().for_each(|&cell| users.entry(cell).or_default().push(agent));
    }
    let (mut knots, mut seen) = (Vec::new(), FxHashSet::default());
    for &first in &stuck {
        let mut knot = Vec::new();
        let mut waiting = vec![first];
        while let Some(agent) = waiting.pop() {
            if seen.insert(agent) {
                knot.push(agent);
                waiting.extend(
                    agents[agent].trip.lone_path.iter().filter_map(|cell| users.remove(cell)).flatten(),
                );
            }
        }
        knots.extend((knot.len() > 1).then_some(knot));
    }
    knots
}
