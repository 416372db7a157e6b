//! Turning a quote into a move.

use crate::base::{Cause, Cell, Refusal, Result, UnitId};
use crate::queries::Terms;
use crate::rules::{
    Budget, Fare, Mover, NOBODY, OtherUnits, Surprise, first_surprise, may_stop, up_to_last_stop,
};
use crate::state::{Change, Commit, Move, State};
use crate::units::Unit;

/// The change and the record for a checked move along `path`.
pub(crate) fn move_along(id: UnitId, unit: &Unit, path: Vec<Cell>, fare: Fare) -> (Change, Move) {
    let made = Move {
        unit: id,
        path,
        cost: fare.cost,
        spent_ap: fare.required_ap,
        remaining_ap: unit.ap - fare.required_ap,
        interrupted: false,
        revealed: Vec::new(),
    };
    let moved = Unit {
        ap: made.remaining_ap,
        ..unit.moved_to(made.to())
    };
    (Change::Unit(id, Some(moved)), made)
}

/// [`move_along`] for a free move straight to `target`.
pub(crate) fn jump_to(id: UnitId, unit: &Unit, target: Cell) -> (Change, Move) {
    let mut path = vec![unit.cell, target];
    path.dedup();
    move_along(
        id,
        unit,
        path,
        Fare {
            cost: 0,
            required_ap: 0,
        },
    )
}

/// [`move_along`] for a move that was cut short, perhaps by a surprise.
pub(crate) fn move_interrupted(
    id: UnitId,
    unit: &Unit,
    path: Vec<Cell>,
    mut fare: Fare,
    surprise: Option<Surprise>,
) -> (Change, Move) {
    if surprise.as_ref().is_some_and(|surprise| surprise.is_ambush) {
        fare = fare.exhausting(unit);
    }
    let (change, made) = move_along(id, unit, path, fare);
    let revealed = surprise
        .map(|surprise| surprise.revealed)
        .unwrap_or_default();
    (
        change,
        Move {
            interrupted: true,
            revealed,
            ..made
        },
    )
}

/// Checks a quote as the unit's team knows the board, and then walks the true one, for at most
/// `steps` steps if that is given.
pub(crate) fn confirm(
    state: &State,
    id: UnitId,
    terms: &Terms,
    steps: Option<usize>,
) -> Result<(Change, Move)> {
    let known = &*state.seen_by(id);
    let unit = quoted_unit(known, id, terms)?;
    let mover = Mover::for_unit(known, id, unit);
    let fare = verify(known, &mover, unit, terms, false)?;
    if steps.is_none() {
        may_stop(known, (id, unit), terms.target, NOBODY)?;
    }
    Budget::of(unit, &state.rules).pay(id, fare, &terms.path)?;

    let mut path = terms.path.as_slice();
    if let Some(steps) = steps {
        path = up_to_last_stop(
            known,
            (id, unit),
            &path[..=steps.min(path.len() - 1)],
            NOBODY,
        );
    }
    let others = OtherUnits::around(state, id, unit);
    let surprise = first_surprise(state, unit, path, |_| true, |other| others.may_pass(other));
    if let Some(Surprise { reached, .. }) = surprise {
        path = up_to_last_stop(state, (id, unit), &path[..=reached], NOBODY);
    } else if path.len() == terms.path.len() {
        return Ok(move_along(id, unit, path.to_vec(), fare));
    }
    let fare = mover.affordable_fare(id, unit, path, false)?;
    Ok(move_interrupted(id, unit, path.to_vec(), fare, surprise))
}

/// One history entry for some moves, and for the revealing of the units that they ran into.
pub(crate) fn commit_of(state: &State, batch: impl IntoIterator<Item = (Change, Move)>) -> Commit {
    let (mut changes, moves): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
    for made in &moves {
        for &id in &made.revealed {
            let latest = changes.iter().rev().find_map(|change| match change {
                Change::Unit(changed, unit) if *changed == id => unit.as_ref(),
                _ => None,
            });
            let mut found = latest.or(state.roster.get(id)).cloned();
            if let Some((found, mover)) = found.as_mut().zip(state.roster.get(made.unit)) {
                found.hidden_from.remove(&mover.team);
            }
            changes.push(Change::Unit(id, found));
        }
    }
    Commit { changes, moves }
}

/// The unit that `terms` were quoted for, if neither it nor the board has changed since.
pub(crate) fn quoted_unit<'a>(state: &'a State, id: UnitId, terms: &Terms) -> Result<&'a Unit> {
    let unit = state
        .roster
        .get(id)
        .filter(|_| terms.unit == id)
        .ok_or(Refusal::WrongUnit {
            id,
            quoted: terms.unit,
        })?;
    if unit.cell != terms.from {
        return Err(Refusal::UnitMoved {
            id,
            expected: terms.from,
            actual: unit.cell,
        });
    }
    check_revision(state, terms.revision)?;
    Ok(unit)
}

pub(crate) fn check_revision(state: &State, quoted: i64) -> Result<()> {
    if quoted != state.revision as i64 {
        return Err(Refusal::StalePreview {
            quoted,
            current: state.revision,
        });
    }
    Ok(())
}

/// Prices the quoted path afresh and refuses terms that disagree with it.
pub(crate) fn verify(
    state: &State,
    mover: &Mover,
    unit: &Unit,
    terms: &Terms,
    waits: bool,
) -> Result<Fare> {
    let disagrees =
        |what: String| Refusal::InvalidQuote(format!("The quote for unit {} {what}", terms.unit));
    let stale = Refusal::StalePreview {
        quoted: terms.revision,
        current: state.revision,
    };
    let fare = match mover.fare(unit, &terms.path, waits) {
        Ok(fare) if terms.cost == fare.cost as i64 => fare,
        Err(
            broken @ (Refusal::NoPath { .. }
            | Refusal::TerrainForbidden {
                cause: Cause::NotAdjacent | Cause::OffMap,
                ..
            }),
        ) => return Err(disagrees(format!("has a broken path. {broken}"))),
        // Another price, or something in the way: it was quoted on a board that differs.
        _ => return Err(stale),
    };
    if terms.path.last() != Some(&terms.target) {
        return Err(disagrees(format!(
            "has the target {}, where its path does not end",
            terms.target
        )));
    }
    if terms.required_ap != fare.required_ap as i64 {
        return Err(disagrees(format!(
            "asks {} AP for a path that needs {}",
            terms.required_ap, fare.required_ap
        )));
    }
    Ok(fare)
}
