//! Routing agents one after another, each around those before it.
//!
//! This is quick and gives short paths, but an early agent can shut a later one in. The one that is
//! stuck then takes its best path regardless, and those that it displaces are routed again. That
//! can go on for ever, so both the repairs and the work are counted.

use std::collections::VecDeque;

use super::booking::Booking;
use super::lacam::Paths;
use super::schedule::Schedule;
use super::sipp::Guide;
use crate::base::Cost;
use crate::units::Timeline;

/// Cells expanded, beyond which a stuck agent is no longer let ahead of the others.
const REPAIR_WORK: u64 = 300_000;
/// Cells expanded, beyond which the agents still without a path are left standing.
const TOTAL_WORK: u64 = 30_000_000;

fn unbooked(schedule: &Schedule) -> VecDeque<usize> {
    (0..schedule.agents.len())
        .filter(|&agent| schedule.booking(agent).is_none())
        .collect()
}

fn route(schedule: &mut Schedule, agent: usize) -> bool {
    schedule.sipp.work < TOTAL_WORK
        && !schedule.agents[agent].is_cancelled()
        && schedule.route(agent, Guide::Rough, Cost::MAX).is_some()
}

fn standing(schedule: &Schedule, agent: usize) -> Booking {
    Booking {
        path: vec![schedule.agents[agent].start.cell],
        score: 0,
    }
}

/// Tries to route everybody. An agent that is stuck goes first, and those it displaces go again.
pub(super) fn route_all(schedule: &mut Schedule) -> bool {
    let mut waiting = unbooked(schedule);
    let mut repairs_left = 8 + waiting.len() / 4;
    let mut first_stuck_at = None;
    while let Some(agent) = waiting.pop_front() {
        if route(schedule, agent) {
            continue;
        }
        let work = schedule.sipp.work;
        if repairs_left == 0
            || schedule.agents[agent].is_cancelled()
            || work > 2 * *first_stuck_at.get_or_insert(work) + REPAIR_WORK
        {
            return false;
        }
        repairs_left -= 1;
        let Some(booking) = schedule.sipp.search(
            &schedule.agents[agent],
            &Timeline::default(),
            Guide::Rough,
            Cost::MAX,
        ) else {
            return false;
        };
        for displaced in schedule.force(agent, booking) {
            waiting.push_front(displaced);
        }
    }
    true
}

/// Routes whoever can be routed, and leaves the rest standing.
pub(super) fn salvage(schedule: &mut Schedule) {
    let mut waiting = unbooked(schedule);
    while let Some(agent) = waiting.pop_front() {
        // Starts never overlap, so an agent that stands is never displaced, and this ends.
        if !route(schedule, agent) {
            waiting.extend(schedule.force(agent, standing(schedule, agent)));
        }
    }
    // Those who gave up early may find the way clear now.
    let mut progress = true;
    while std::mem::take(&mut progress) {
        for agent in 0..schedule.agents.len() {
            if !schedule.has_arrived(agent) {
                schedule.cancel(agent);
                if route(schedule, agent) {
                    progress = true;
                } else {
                    schedule.book(agent, standing(schedule, agent));
                }
            }
        }
    }
}

/// Fills an empty schedule with those of `paths` that hold, and salvages the rest.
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
