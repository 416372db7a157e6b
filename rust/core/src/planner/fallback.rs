//! What to try when routing in turn has failed, so that hopeless orders do not sink the others.
//!
//! A quick search for all agents at once solves most crowds. If the search fails, the stuck agents
//! are split into deadlock groups, whose lone routes touch. A group that is not solved even alone
//! on the map is unlikely to be solved among the others. Such a group is left standing, and the
//! search is run again for the rest.

use rustc_hash::{FxHashMap, FxHashSet};

use super::agent::{Agent, total_lone_steps};
use super::feasibility;
use super::lacam::{self, Failure};
use super::order::Errand;
use super::prioritised::{complete, salvage};
use super::schedule::Schedule;
use crate::base::UnitId;
use crate::map::Map;

/// The work for each agent in a first try with all agents. This is enough for most crowds.
const QUICK_WORK_PER_AGENT: u64 = 3_000;
/// Work for finding out whether a deadlock group could be solved even by itself.
const DEADLOCK_WORK: u64 = 200_000;
/// The least and the most work for a last try.
const LAST_WORK: (u64, u64) = (40_000, 4_000_000);
/// A first try gets at least this for each step of the lone routes, up to the most that memory
/// allows.
const QUICK_WORK_PER_STEP: u64 = 150;
const MAX_WORK: u64 = 12_000_000;

/// Returns the schedule with the most arrivals that can be found, with every agent booked.
///
/// `best` holds the paths booked before routing in turn gave up.
pub(super) fn rescue<'a>(map: &'a Map, mut best: Schedule<'a>) -> Schedule<'a> {
    let agents = best.agents;
    let attempt = |left_out: &FxHashSet<UnitId>, work| {
        let paths = together(map, agents, left_out, work).ok()?;
        Some(complete(Schedule::new(map, agents), paths))
    };
    let steps = total_lone_steps(agents);
    let full_work = last_work(agents.len());
    let quick_work = full_work
        .min(QUICK_WORK_PER_AGENT * agents.len() as u64)
        .max(QUICK_WORK_PER_STEP * steps);
    let quick = attempt(&FxHashSet::default(), quick_work.min(MAX_WORK));
    if let Some(quick) = quick {
        if quick.arrivals() == agents.len() {
            return quick;
        }
        salvage(&mut best);
        return best.or_better(quick);
    }

    salvage(&mut best);
    let mut hopeless = FxHashSet::default();
    let mut doubtful = FxHashSet::default();
    let deadlocks = deadlocks(&best);
    for deadlock in &deadlocks {
        let members: Vec<_> = deadlock.iter().map(|&agent| &agents[agent]).collect();
        let ids = members.iter().map(|agent| agent.id);
        match lacam::search(
            map,
            &members,
            DEADLOCK_WORK.min(full_work / deadlocks.len() as u64),
        ) {
            Ok(_) => {}
            Err(Failure::Exhausted) => hopeless.extend(ids),
            Err(Failure::OutOfWork) => doubtful.extend(ids),
        }
    }
    let is_worth_it = |best: &Schedule, left_out: &FxHashSet<UnitId>| {
        let has_been_tried = left_out.is_empty() && quick_work >= full_work;
        !has_been_tried && best.arrivals() + left_out.len() < agents.len()
    };
    let without_either = &hopeless | &doubtful;
    for left_out in [
        Some(hopeless),
        (!doubtful.is_empty()).then_some(without_either),
    ]
    .iter()
    .flatten()
    {
        if is_worth_it(&best, left_out)
            && let Some(found) = attempt(left_out, full_work)
        {
            return best.or_better(found);
        }
    }
    best
}

/// The work for a last try with `agents` agents. The work grows with the number of pairs that can
/// block each other. A few agents are solved early or not at all, and proving "not at all" would
/// take a search of every configuration.
fn last_work(agents: usize) -> u64 {
    let (least, most) = LAST_WORK;
    (1_000 * (agents as u64).pow(2)).clamp(least, most)
}

/// Searches for all single-cell agents at once. Large agents and the agents in `left_out` stand
/// still, and so does any agent whose way they block.
fn together(
    map: &Map,
    agents: &[Agent],
    left_out: &FxHashSet<UnitId>,
    work: u64,
) -> Result<lacam::Paths, Failure> {
    let takes_part = |agent: &&Agent| {
        agent.errand.actor.unit.size().is_single() && !left_out.contains(&agent.id)
    };
    let mut errands: Vec<Errand> = agents
        .iter()
        .filter(takes_part)
        .map(|agent| agent.errand.clone())
        .collect();
    let moving = loop {
        let moving: FxHashSet<_> = errands.iter().map(|errand| errand.order.id).collect();
        errands.retain_mut(|errand| feasibility::route_alone(errand, &moving).is_ok());
        if errands.len() == moving.len() {
            break moving;
        }
    };
    let agents: Vec<_> = errands
        .iter()
        .map(|errand| Agent::new(errand, &moving))
        .collect();
    lacam::search(map, &agents.iter().collect::<Vec<_>>(), work)
}

/// The single-cell agents that have not arrived, in groups whose lone routes touch.
fn deadlocks(schedule: &Schedule) -> Vec<Vec<usize>> {
    let agents = schedule.agents;
    let is_stuck = |&agent: &usize| {
        !schedule.has_arrived(agent) && agents[agent].errand.actor.unit.size().is_single()
    };
    let stuck: Vec<_> = (0..agents.len()).filter(is_stuck).collect();
    let mut users = FxHashMap::<_, Vec<_>>::default();
    for &agent in &stuck {
        agents[agent]
            .errand
            .lone_path
            .iter()
            .for_each(|&cell| users.entry(cell).or_default().push(agent));
    }
    let mut deadlocks = Vec::new();
    let mut seen = FxHashSet::default();
    for &first in &stuck {
        let mut deadlock = Vec::new();
        let mut waiting = vec![first];
        while let Some(agent) = waiting.pop() {
            if seen.insert(agent) {
                deadlock.push(agent);
                waiting.extend(
                    agents[agent]
                        .errand
                        .lone_path
                        .iter()
                        .filter_map(|cell| users.remove(cell))
                        .flatten(),
                );
            }
        }
        deadlocks.extend((deadlock.len() > 1).then_some(deadlock));
    }
    deadlocks
}
