//! Routing agents in turn, each around the agents already routed.
//!
//! This is quick and gives short paths, but an early agent can shut a later agent out. Usually the
//! early agent has come to rest in the way, so that agent is lifted from the schedule and routed
//! again afterwards. If lifting does not help, the stuck agent waits for a seeded number of ticks,
//! takes the best path regardless, and displaces every agent in the way. Repairs can go on for
//! ever, so both the repairs and the work are counted.

use std::collections::VecDeque;

use super::agent::total_lone_steps;
use super::booking::Booking;
use super::lacam::Paths;
use super::schedule::Schedule;
use super::seeded_rng::SeededRng;
use super::sipp::{Guide, Limits};
use crate::base::Cost;

/// A search counts as stuck after expanding this many cells for each step of the lone route.
const SEARCH_WORK_PER_STEP: u64 = 400;
/// The same limit for a first try at a goal that other agents are about to shut off.
const SHUT_OUT_WORK_PER_STEP: u64 = 10;
/// Steps added to a lone route in these limits, to give a short route a fair chance.
const SPARE_STEPS: u64 = 40;
/// How many times a stuck agent has other agents lifted, before displacing them instead.
const LIFTS: usize = 3;
/// The most ticks to wait before displacing others, for each time the agent has been stuck.
const WAIT_TICKS: usize = 4;
/// What a repair costs on top of the searches, in cells expanded.
const WORK_PER_REPAIR: u64 = 8;
/// Cells expanded, within which repairs go on however many are needed.
const FREE_WORK: u64 = 10_000;
/// [`FREE_WORK`] for a plan with large units. On an open map, a single stuck search can use much of
/// this work.
const LARGE_FREE_WORK: u64 = 400_000;
/// After more repairs than this, the units are probably going round in circles.
const FEW_REPAIRS: usize = 8;
/// After [`FEW_REPAIRS`], a plan with large units gets this much free work for each step of all the
/// lone routes, so small plans give up soon.
const LARGE_FREE_WORK_PER_STEP: u64 = 600;
/// Cells expanded for each step of all the lone routes, beyond which repairs stop.
const REPAIR_WORK_PER_STEP: u64 = 40;
/// Cells expanded, beyond which the agents still without a path are left standing.
const TOTAL_WORK: u64 = 30_000_000;

fn unbooked(schedule: &Schedule) -> VecDeque<usize> {
    (0..schedule.agents.len())
        .filter(|&agent| schedule.booking(agent).is_none())
        .collect()
}

fn route(schedule: &mut Schedule, agent: usize, work: u64) -> bool {
    let limits = Limits {
        score: Cost::MAX,
        work,
    };
    schedule.sipp.work < TOTAL_WORK
        && !schedule.agents[agent].is_cancelled()
        && schedule.route(agent, Guide::Approximate, limits).is_some()
}

fn standing(schedule: &Schedule, agent: usize) -> Booking {
    Booking {
        path: vec![schedule.agents[agent].start.cell],
        score: 0,
    }
}

/// Tries to route everybody, and gives up soon in a crowd.
pub(super) fn route_all(schedule: &mut Schedule) -> bool {
    let agents = schedule.agents;
    let mut waiting = unbooked(schedule);
    let mut times_stuck = vec![0; agents.len()];
    let mut repairs = 0;
    let mut rng = SeededRng::default();
    // The fallback cannot move large units, so a plan with large units is tried for much longer.
    let has_large = agents
        .iter()
        .any(|agent| !agent.errand.actor.unit.size().is_single());
    let steps = total_lone_steps(agents);
    let free_work = |repairs: usize| match has_large {
        false => FREE_WORK,
        true if repairs <= FEW_REPAIRS => LARGE_FREE_WORK,
        true => (LARGE_FREE_WORK_PER_STEP * steps).clamp(FREE_WORK, LARGE_FREE_WORK),
    };
    let most_work = REPAIR_WORK_PER_STEP * steps;
    while let Some(agent) = waiting.pop_front() {
        let is_shut_out = times_stuck[agent] == 0 && schedule.is_shut_out(agent);
        let per_step = if is_shut_out {
            SHUT_OUT_WORK_PER_STEP
        } else {
            SEARCH_WORK_PER_STEP
        };
        if route(
            schedule,
            agent,
            per_step * (agents[agent].lone_steps() + SPARE_STEPS),
        ) {
            continue;
        }
        repairs += 1;
        let routed = agents.len() - waiting.len();
        // Each agent is harder to route than the last, so the first agents may use only a little of
        // the work.
        let percent = (100 * routed / agents.len()) as u64;
        let is_hopeless =
            repairs > 8 + routed / 6 || schedule.sipp.work > most_work * percent.pow(3) / 1_000_000;
        if agents[agent].is_cancelled() || (is_hopeless && schedule.sipp.work > free_work(repairs))
        {
            return false;
        }
        let Some(to_route) = repair(schedule, agent, times_stuck[agent], &mut rng) else {
            return false;
        };
        times_stuck[agent] += 1;
        to_route
            .into_iter()
            .rev()
            .for_each(|next| waiting.push_front(next));
    }
    true
}

/// Makes way for a stuck agent, and returns the agents to route next, in order.
fn repair(
    schedule: &mut Schedule,
    agent: usize,
    times_stuck: usize,
    rng: &mut SeededRng,
) -> Option<Vec<usize>> {
    schedule.sipp.work += WORK_PER_REPAIR + schedule.agents[agent].lone_steps();
    if times_stuck < LIFTS {
        let mut lifted: Vec<_> = schedule
            .parked_along(agent)
            .take(1 << times_stuck)
            .collect();
        lifted.retain(|&other| schedule.cancel(other).is_some());
        if !lifted.is_empty() {
            lifted.insert(0, agent);
            return Some(lifted);
        }
    }
    // Waiting for longer than all the others take to walk cannot help.
    let longest_wait = (WAIT_TICKS * times_stuck).min(total_lone_steps(schedule.agents) as usize);
    let booking = schedule.path_regardless(agent, rng.below(longest_wait + 1))?;
    schedule.sipp.work += booking.path.len() as u64;
    let mut displaced = schedule.force(agent, booking);
    rng.shuffle(&mut displaced);
    Some(displaced)
}

/// Routes whoever can be routed, and leaves the rest standing.
pub(super) fn salvage(schedule: &mut Schedule) {
    let mut waiting = unbooked(schedule);
    while let Some(agent) = waiting.pop_front() {
        // Starts never overlap, so a standing agent is never displaced, and the loop ends.
        if !route(schedule, agent, u64::MAX) {
            waiting.extend(schedule.force(agent, standing(schedule, agent)));
        }
    }
    // The agents that gave up early may find the way clear now.
    let mut progress = true;
    while std::mem::take(&mut progress) {
        for agent in 0..schedule.agents.len() {
            if !schedule.has_arrived(agent) {
                schedule.cancel(agent);
                if route(schedule, agent, u64::MAX) {
                    progress = true;
                } else {
                    schedule.book(agent, standing(schedule, agent));
                }
            }
        }
    }
}

/// Fills an empty schedule with the clear and legal `paths`, and salvages the other agents.
pub(super) fn complete(mut schedule: Schedule, mut paths: Paths) -> Schedule {
    for agent in 0..schedule.agents.len() {
        if let Some(path) = paths
            .remove(&schedule.agents[agent].id)
            .filter(|path| schedule.is_clear(agent, path))
            && let Some(score) = schedule.agents[agent].score(&path)
        {
            schedule.book(agent, Booking { path, score });
        }
    }
    salvage(&mut schedule);
    schedule
}
