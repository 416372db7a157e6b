//! Committing a plan: either every move is made, or none.
//!
//! As with a single quote, nothing in the plan is trusted. Each path is priced again and checked
//! against the others. Then the paths are walked on the true board, where hidden units may stop the
//! walkers.

use rustc_hash::FxHashSet;

use super::plan::{PlanTerms, check_among_standing, checksum, timed_mover};
use super::resolve::{Walker, walk_together};
use crate::base::{Refusal, Result, UnitId, limits};
use crate::commands::{
    Surprise, check_revision, first_changed_step, first_surprise, interrupted, move_along,
    quoted_actor, verify,
};
use crate::rules::{Actor, EVERYBODY, OtherUnits};
use crate::state::{Discovery, Move, State};
use crate::units::{FOREVER, Timeline, Track, trimmed};

/// Checks a plan again, and returns the moves of the units that take a step.
///
/// The checksum is tested last, so an illegal plan is refused with the broken rule as the reason.
pub(crate) fn confirm_plan(state: &State, plan: &PlanTerms) -> Result<Vec<Move>> {
    check_revision(state.revision, plan.revision)?;
    let mut moving = FxHashSet::default();
    let mut movers = Vec::new();
    for terms in plan.moves.iter().filter(|terms| !terms.path.is_empty()) {
        let actor = quoted_actor(state.seen_by(terms.unit)?, terms.unit, terms)?;
        if terms.path.iter().any(|&cell| cell != actor.unit.cell) {
            if !moving.insert(terms.unit) {
                return Err(Refusal::InvalidQuote(format!(
                    "The plan moves unit {} twice",
                    terms.unit
                )));
            }
            movers.push((terms, actor));
        }
    }

    // Each path is checked against the earlier paths, and then added to the timeline.
    let mut timeline = Timeline::default();
    let mut moves = Vec::new();
    for (terms, actor) in movers {
        let path = terms.path.as_slice();
        limits::TICKS.check(path.len() as u64 - 1)?;
        let price = verify(&actor, &timed_mover(&actor), terms, true)?;
        actor.budget().pay(actor.id, price, path)?;
        check_among_standing(&actor, path, &moving)?;
        let track = Track {
            grid: state.grid(),
            id: actor.id,
            size: actor.unit.size(),
            path,
        };
        timeline.check(track)?;
        timeline.insert(track, FOREVER);
        moves.push(move_along(&actor, path, price));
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
    if state.has_secrets() {
        walk_the_true_board(state, moves, &moving)
    } else {
        Ok(moves)
    }
}

/// Cuts each move short at the first hidden unit. Then cuts short the moves that the stopped units
/// block.
fn walk_the_true_board(
    state: &State,
    mut planned: Vec<Move>,
    moving: &FxHashSet<UnitId>,
) -> Result<Vec<Move>> {
    planned.sort_unstable_by_key(|made| made.unit);
    let mut walkers = Vec::new();
    let mut surprises = Vec::new();
    // First each path is cut at the first hidden unit that stands still.
    for made in &planned {
        let actor = Actor::new(state.whole(), made.unit)?;
        let mut path = trimmed(&made.path);
        let quoted = Actor::new(state.seen_by(made.unit)?, made.unit)?;
        let changed = first_changed_step(state, &quoted, timed_mover, path);
        let surprise = first_surprise(
            state,
            &OtherUnits::around(&actor).passable(false),
            path,
            |other| !moving.contains(&other),
            changed,
        );
        if let Some(Surprise { reached, .. }) = surprise {
            path = trimmed(actor.up_to_last_stop(&path[..=reached], EVERYBODY));
        }
        walkers.push(Walker::new(actor, path));
        surprises.push((surprise, path.len()));
    }

    let mut moves = Vec::new();
    // Then all paths are walked together, since a stopped unit now blocks the units behind.
    let walked = walk_together(state.whole(), walkers);
    for ((walker, (mut surprise, length)), made) in walked.iter().zip(surprises).zip(&planned) {
        let Walker { actor, path, .. } = walker;
        if path.len() < length {
            // The walker was stopped before reaching any surprise found above.
            let is_hidden = |other: &UnitId| state.is_hidden(*other, actor.unit.team);
            surprise = walker.blocked_by.filter(is_hidden).map(|other| Surprise {
                reached: path.len() - 1,
                discovery: Discovery {
                    units: vec![other],
                    cells: Vec::new(),
                },
                is_ambush: false,
            });
        } else if surprise.is_none() {
            moves.push(made.clone());
            continue;
        }
        let price = timed_mover(actor).affordable_price(actor, path, true)?;
        moves.push(interrupted(actor, path, price, surprise));
    }
    Ok(moves)
}
