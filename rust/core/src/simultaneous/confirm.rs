//! Committing a plan, all of it or none.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::plan::{EVERYBODY, PlanTerms, check_among_standing, checksum, timed_mover};
use super::resolve::{Walker, walk_together};
use crate::base::{Refusal, Result, UnitId, limits};
use crate::commands::{check_revision, move_along, move_interrupted, quoted_unit, verify};
use crate::rules::{Budget, NOBODY, Surprise, first_surprise, up_to_last_stop};
use crate::state::{Change, Move, State};
use crate::units::{FOREVER, Timeline, Track, trimmed};

/// Checks a plan again, and returns the moves of those who take a step.
pub(crate) fn confirm_plan(state: &State, plan: &PlanTerms) -> Result<Vec<(Change, Move)>> {
    check_revision(state, plan.revision)?;
    let mut moving = FxHashSet::default();
    let mut movers = Vec::new();
    for terms in plan.moves.iter().filter(|terms| !terms.path.is_empty()) {
        let unit = quoted_unit(state, terms.unit, terms)?;
        let only_waits = terms.path.iter().all(|&cell| cell == unit.cell);
        if terms.path.len() > 1 && !only_waits {
            if !moving.insert(terms.unit) {
                return Err(Refusal::InvalidQuote(format!(
                    "The plan moves unit {} twice",
                    terms.unit
                )));
            }
            movers.push((terms, unit));
        }
    }

    let mut timeline = Timeline::default();
    let mut batch = Vec::new();
    let mut known_by_team = BTreeMap::new();
    for (terms, unit) in movers {
        let id = terms.unit;
        let path = terms.path.as_slice();
        limits::TICKS.check(path.len() as u64 - 1)?;
        let fare = verify(state, &timed_mover(state, id, unit), unit, terms, true)?;
        Budget::of(unit, &state.rules).pay(id, fare, path)?;
        let known = known_by_team
            .entry(unit.team)
            .or_insert_with(|| state.known_to(unit.team));
        check_among_standing(known, id, unit, path, &moving)?;
        let track = Track {
            grid: state.grid(),
            id,
            size: unit.size(),
            path,
        };
        timeline.check(track, |_| None)?;
        timeline.insert(track, FOREVER);
        batch.push(move_along(id, unit, path.to_vec(), fare));
    }
    let listed = plan
        .moves
        .iter()
        .map(|terms| (terms.unit, terms.path.as_slice()));
    if plan
        .checksum
        .is_some_and(|expected| expected != checksum(listed))
    {
        return Err(Refusal::InvalidQuote(
            "The plan's moves were edited after it was made".into(),
        ));
    }
    if state.roster.has_hidden() {
        walk_the_true_board(state, batch, &moving)
    } else {
        Ok(batch)
    }
}

/// Cuts each move short where it meets a hidden unit, and then those that the stopped units are in
/// the way of.
fn walk_the_true_board(
    state: &State,
    mut batch: Vec<(Change, Move)>,
    moving: &FxHashSet<UnitId>,
) -> Result<Vec<(Change, Move)>> {
    batch.sort_unstable_by_key(|(_, made)| made.unit);
    let mut walkers = Vec::new();
    let mut surprises = Vec::new();
    for (_, made) in &batch {
        let id = made.unit;
        let unit = state.roster.require(id)?;
        let mut path = trimmed(&made.path);
        let surprise = first_surprise(state, unit, path, |other| !moving.contains(&other), NOBODY);
        if let Some(Surprise { reached, .. }) = surprise {
            path = trimmed(up_to_last_stop(
                state,
                (id, unit),
                &path[..=reached],
                EVERYBODY,
            ));
        }
        walkers.push(Walker {
            id,
            unit,
            path,
            blocked_by: None,
        });
        surprises.push((surprise, path.len()));
    }
    let walked = walk_together(state, walkers)
        .into_iter()
        .zip(surprises)
        .zip(&batch);
    walked
        .map(
            |(
                (
                    Walker {
                        id,
                        unit,
                        path,
                        blocked_by,
                    },
                    (mut surprise, length),
                ),
                planned,
            )| {
                if path.len() < length {
                    // Something stopped it before it came to any surprise of its own.
                    let hidden =
                        blocked_by.filter(|&other| state.roster.is_hidden(other, unit.team));
                    surprise = hidden.map(|other| Surprise {
                        reached: path.len() - 1,
                        revealed: vec![other],
                        is_ambush: false,
                    });
                } else if surprise.is_none() {
                    return Ok(planned.clone());
                }
                let fare = timed_mover(state, id, unit).affordable_fare(id, unit, path, true)?;
                Ok(move_interrupted(id, unit, path.to_vec(), fare, surprise))
            },
        )
        .collect()
}
