//! Turning a quote into a move.
//!
//! A quote is a Dictionary that a script can edit, keep for too long or receive from a peer, so
//! nothing in a quote is trusted. The path is priced again by the same rule as for the quote, so
//! the price quoted and the action points charged cannot disagree.
//!
//! The check uses the board as known to the unit's team, because otherwise a refusal would give a
//! hidden unit away. Only then is the path walked on the true board, where a hidden unit or a
//! changed cell may cut the move short.

use super::surprise::{Surprise, first_changed_step, first_surprise};
use super::turns::{check_turn, facing_after};
use crate::base::{Cause, Cell, Refusal, Result, UnitId};
use crate::queries::Terms;
use crate::rules::{Actor, Mover, OtherUnits, Price};
use crate::state::{Action, Bounds, Change, Commit, Move, State, View};
use crate::units::Unit;

/// A move along a path that has been checked and priced.
pub(crate) fn move_along(actor: &Actor, path: &[Cell], price: Price) -> Move {
    Move {
        unit: actor.id,
        path: path.to_vec(),
        cost: price.cost,
        spent_ap: price.required_ap,
        remaining_ap: actor.unit.ap - price.required_ap,
        prepaid: 0,
        interrupted: false,
        revealed: Vec::new(),
        discovery: Default::default(),
    }
}

/// A free move straight to `target`.
pub(crate) fn jump_to(actor: &Actor, target: Cell) -> Move {
    let mut path = vec![actor.unit.cell, target];
    path.dedup();
    move_along(actor, &path, Price::default())
}

/// A move that was cut short, perhaps by a surprise. The unit keeps any movement paid for but not
/// used, so going on later costs no more than the whole move would have.
pub(crate) fn interrupted(
    actor: &Actor,
    path: &[Cell],
    price: Price,
    surprise: Option<Surprise>,
) -> Move {
    let mut made = move_along(actor, path, price);
    made.interrupted = true;
    if surprise.as_ref().is_some_and(|surprise| surprise.is_ambush) {
        made.spent_ap += std::mem::take(&mut made.remaining_ap);
    } else {
        made.prepaid = actor.budget().unused(price.cost);
    }
    made.discovery = surprise
        .map(|surprise| surprise.discovery)
        .unwrap_or_default();
    made.revealed = made.discovery.units.clone();
    made
}

/// Checks a quote against the board as known to the unit's team, and then walks the path on the
/// true board. With `steps`, the unit walks at most so many steps.
pub(crate) fn confirm(
    state: &State,
    id: UnitId,
    terms: &Terms,
    steps: Option<usize>,
) -> Result<Move> {
    check_turn(state, id, state.roster.require(id)?)?;
    let actor = quoted_actor(state.seen_by(id)?, id, terms)?;
    let mover = Mover::for_unit(&actor);
    let price = verify(&actor, &mover, terms, false)?;
    if steps.is_none() {
        actor.may_stop(terms.target)?;
    }
    actor.budget().pay(id, price, &terms.path)?;

    let mut path = terms.path.as_slice();
    if let Some(steps) = steps {
        path = actor.up_to_last_stop(&path[..=steps.min(path.len() - 1)], |_| false);
    }
    let in_truth = actor.in_view(state.whole());
    let look_for_surprise = || {
        let changed = first_changed_step(state, &actor, Mover::for_unit, path);
        first_surprise(
            state,
            &OtherUnits::around(&in_truth),
            path,
            |_| true,
            changed,
        )
    };
    let surprise = state.has_secrets().then(look_for_surprise).flatten();
    if let Some(Surprise { reached, .. }) = surprise {
        // The unit may have been stopped on an ally's cell, so fall back to the last cell where the
        // unit may rest.
        path = in_truth.up_to_last_stop(&path[..=reached], |_| false);
    } else if path.len() == terms.path.len() {
        return Ok(move_along(&actor, path, price));
    }
    // Both maps price these steps alike, but only the true map says where the unit may rest.
    let actor = actor.in_view(actor.view.on_true_map());
    let price = Mover::for_unit(&actor).affordable_price(&actor, path, false)?;
    Ok(interrupted(&actor, path, price, surprise))
}

/// A single write that makes some moves, and reveals the units the movers ran into.
pub(crate) fn commit_of(state: &State, mut moves: Vec<Move>) -> Result<Commit> {
    // The order of the input must leave no trace.
    moves.sort_unstable_by_key(|made| made.unit);
    let mut changes = Vec::with_capacity(moves.len());
    for made in &moves {
        let unit = state.roster.require(made.unit)?;
        check_turn(state, made.unit, unit)?;
        let moved = Unit {
            facing: facing_after(state, unit, &made.path),
            ap: made.remaining_ap,
            prepaid: made.prepaid,
            // A standalone table has no turns, so nothing would ever clear the flag there.
            has_moved: unit.has_moved || (state.bounds == Bounds::Map && made.takes_a_step()),
            ..unit.moved_to(made.to())
        };
        changes.push(Change::Unit(made.unit, Some(moved)));
        let reveal = |&found: &UnitId| Change::Hidden(found, unit.team, false);
        changes.extend(made.revealed.iter().map(reveal));
    }
    Ok(Commit {
        action: Action::Moves(moves),
        changes,
    })
}

/// The unit for which `terms` were quoted, if neither the unit nor the board has changed since.
pub(crate) fn quoted_actor<'a>(view: View<'a>, id: UnitId, terms: &Terms) -> Result<Actor<'a>> {
    let actor = Actor::new(view, id)?;
    if terms.unit != id {
        return Err(Refusal::WrongUnit {
            id,
            quoted: terms.unit,
        });
    }
    if actor.unit.cell != terms.from {
        return Err(Refusal::UnitMoved {
            id,
            expected: terms.from,
            actual: actor.unit.cell,
        });
    }
    check_revision(view.revision(), terms.revision)?;
    Ok(actor)
}

/// Any write makes every earlier quote stale, even a write far from the quote's path.
pub(crate) fn check_revision(current: u64, quoted: i64) -> Result<()> {
    if quoted != current as i64 {
        return Err(Refusal::StalePreview { quoted, current });
    }
    Ok(())
}

/// Prices the quoted path again, and refuses terms that disagree with the path or the price.
///
/// With `waits`, a repeated cell is a tick of waiting, as in a plan.
pub(crate) fn verify(actor: &Actor, mover: &Mover, terms: &Terms, waits: bool) -> Result<Price> {
    let disagrees =
        |what: String| Refusal::InvalidQuote(format!("The quote for unit {} {what}", terms.unit));
    let stale = Refusal::StalePreview {
        quoted: terms.revision,
        current: actor.view.revision(),
    };
    let price = match mover.price(actor, &terms.path, waits) {
        Ok(price) if terms.cost == price.cost as i64 => price,
        Err(
            broken @ (Refusal::NoPath { .. }
            | Refusal::TerrainForbidden {
                cause: Cause::NotAdjacent | Cause::OffMap,
                ..
            }),
        ) => return Err(disagrees(format!("has a broken path. {broken}"))),
        // A different price, or something in the way, means the quote came from a different board.
        _ => return Err(stale),
    };
    if terms.path.last() != Some(&terms.target) {
        return Err(disagrees(format!(
            "has the target {}, where its path does not end",
            terms.target
        )));
    }
    if terms.required_ap != price.required_ap as i64 {
        return Err(disagrees(format!(
            "asks {} AP for a path that needs {}",
            terms.required_ap, price.required_ap
        )));
    }
    Ok(price)
}
