//! Lowering the total by routing small groups again (large-neighbourhood search).
//!
//! Each round takes a delayed agent and some agents in the way, cancels their paths, and routes
//! them in a new order around everyone else. The new paths are kept only if all arrive and their
//! total is no higher. So the schedule is free of collisions after every round, and never gets
//! worse.

use smallvec::SmallVec;

use super::agent::total_lone_steps;
use super::effort::Effort;
use super::schedule::Schedule;
use super::seeded_rng::SeededRng;
use super::sipp::{Guide, Limits};
use crate::base::Cost;
use crate::units::FOREVER;

/// The total is good enough within this many thousandths of the lone routes' sum.
const CLOSE_ENOUGH: Cost = 35;
/// A player notices every wait in a small squad, so a small squad gets this much work even if the
/// total is good enough.
const POLISH_WORK: u64 = 2_000;
/// The most agents in a small squad.
const SMALL_SQUAD: usize = 24;
/// The work for each step of the lone routes, and the least and most for a plan.
const WORK_PER_STEP: u64 = 25;
const MIN_WORK: u64 = 50_000;
const MAX_WORK: u64 = 300_000;
/// Fruitless rounds in a row before giving up, for each delayed agent.
const PATIENCE: u64 = 40;
/// The most agents that are routed again together, at the default effort and at any.
const MAX_GROUP: usize = 8;
const LARGEST_GROUP: usize = 24;

type Group = SmallVec<[usize; MAX_GROUP]>;

/// Runs rounds until the total is good enough, nothing has helped for a while, or the work is
/// spent.
pub(super) fn improve(schedule: &mut Schedule, effort: &Effort) {
    let agents = schedule.agents;
    let arrived: Vec<_> = (0..agents.len())
        .filter(|&agent| schedule.has_arrived(agent))
        .collect();
    let ideal = arrived.iter().fold(0, |sum: Cost, &agent| {
        sum.saturating_add(agents[agent].errand.lone_cost)
    });
    let steps = total_lone_steps(agents);
    let most_work = (WORK_PER_STEP * steps).clamp(MIN_WORK, MAX_WORK);
    let most_members = (effort.of(MAX_GROUP as u64) as usize).clamp(MAX_GROUP, LARGEST_GROUP);
    let mut rng = SeededRng::default();
    let first_work = schedule.sipp.work;
    let mut fruitless = 0;
    while effort.check().is_ok() {
        let delayed: Vec<_> = arrived
            .iter()
            .copied()
            .filter(|&agent| delay(schedule, agent) > 0)
            .collect();
        let total_delay: Cost = delayed.iter().map(|&agent| delay(schedule, agent)).sum();
        let polish = if agents.len() <= SMALL_SQUAD {
            POLISH_WORK
        } else {
            0
        };
        let allowed = if total_delay <= ideal / 1000 * effort.narrow(CLOSE_ENOUGH) {
            polish
        } else {
            most_work
        };
        if fruitless >= effort.of(PATIENCE * delayed.len() as u64)
            || schedule.sipp.work - first_work >= effort.of(allowed)
        {
            return;
        }
        // A round counts as work even if nobody is routed, so the loop always ends.
        schedule.sipp.work += 1 + arrived.len() as u64 / 16;
        // The worse of two random picks favours long delays, and needs no sorting.
        let picks = [0; 2].map(|_| delayed[rng.below(delayed.len())]);
        let worse = if delay(schedule, picks[0]) >= delay(schedule, picks[1]) {
            picks[0]
        } else {
            picks[1]
        };
        let group = group_around(schedule, worse, 2 + rng.below(most_members - 1), &mut rng);
        fruitless = if reroute(schedule, group, &mut rng) {
            0
        } else {
            fruitless + 1
        };
    }
}

/// How much the agent's booked score exceeds the cost of the agent's lone route.
fn delay(schedule: &Schedule, agent: usize) -> Cost {
    schedule.booking(agent).map_or(0, |booking| {
        booking
            .score
            .saturating_sub(schedule.agents[agent].errand.lone_cost)
    })
}

/// Picks a group: a delayed agent, some of the agents blocking it, and some of their blockers.
fn group_around(
    schedule: &mut Schedule,
    delayed: usize,
    size: usize,
    rng: &mut SeededRng,
) -> Group {
    let mut group = Group::from_slice(&[delayed]);
    for attempt in 0..size {
        let member = if attempt == 0 {
            delayed
        } else {
            group[rng.below(group.len())]
        };
        let mut blockers = blockers(schedule, member, rng);
        rng.shuffle(&mut blockers);
        for blocker in blockers {
            if group.len() < size && !group.contains(&blocker) && schedule.has_arrived(blocker) {
                group.push(blocker);
            }
        }
    }
    group
}

/// The agents met on a random walk. The walk leaves the agent's path at some tick, and takes only
/// steps that could still lead to a better score.
fn blockers(schedule: &mut Schedule, index: usize, rng: &mut SeededRng) -> Vec<usize> {
    let agent = &schedule.agents[index];
    let mut met = Vec::new();
    let mut work = 0;
    let Some(booking) = schedule.booking(index) else {
        return met;
    };
    // Half of the walks leave from the start, and the others from a random tick.
    let mut tick = rng.below(booking.path.len()) * rng.below(2);
    let mut score = agent.score(&booking.path[..=tick]).unwrap_or(0);
    let mut here = agent
        .mover
        .map
        .locate(booking.path[tick])
        .unwrap_or(agent.start);
    while here != agent.goal && tick < 2 * booking.path.len() {
        let mut options = SmallVec::<[_; 9]>::from_slice(&[(here, agent.wait)]);
        agent
            .mover
            .steps_from(here, |to, cost| options.push((to, cost)));
        // Only steps that could still lead to a better path are worth taking.
        options.retain(|&mut (to, cost)| {
            agent
                .distance(to, &mut work)
                .is_some_and(|rest| score + cost + rest.cost < booking.score)
        });
        let Some(&(next, cost)) = options.get(rng.below(options.len())) else {
            break;
        };
        met.extend(schedule.holders(next.cell, tick as u32, tick as u32 + 1));
        here = next;
        score += cost;
        tick += 1;
        work += 1;
    }
    // Whoever crosses the goal later also keeps the agent from resting there.
    met.extend(schedule.holders(agent.goal.cell, agent.lone_steps() as u32, FOREVER));
    schedule.sipp.work += work;
    met
}

/// Routes a group again in a random order, and returns whether the group's total fell.
fn reroute(schedule: &mut Schedule, mut group: Group, rng: &mut SeededRng) -> bool {
    let agents = schedule.agents;
    // The delayed agent is first, and usually stays there.
    let fixed = usize::from(rng.below(3) > 0);
    rng.shuffle(&mut group[fixed..]);
    let before: Cost = group.iter().map(|&agent| delay(schedule, agent)).sum();
    let old: Vec<_> = group
        .iter()
        .filter_map(|&agent| Some((agent, schedule.cancel(agent)?)))
        .collect();
    // An equal total opens new ways forward, but must not undo what priority decided.
    let equals = group.iter().all(|&agent| {
        agents[agent].errand.order.priority == agents[group[0]].errand.order.priority
    });
    // Each member may use only as much delay as the earlier members have left of the old total.
    let after = group.iter().try_fold(0, |so_far, &agent| {
        let lone = agents[agent].errand.lone_cost;
        let bound = lone + (before + Cost::from(equals)).checked_sub(so_far)?;
        Some(
            so_far
                + schedule
                    .route(
                        agent,
                        Guide::Exact,
                        Limits {
                            score: bound,
                            work: u64::MAX,
                        },
                    )?
                    .saturating_sub(lone),
        )
    });
    // Some member found no path that was good enough, so the old paths are put back.
    if after.is_none() {
        for &agent in &group {
            schedule.cancel(agent);
        }
        for (agent, booking) in old {
            schedule.book(agent, booking);
        }
    }
    after.is_some_and(|after| after < before)
}
