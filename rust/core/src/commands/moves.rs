//! Turning a quote into a move.

use crate::base::{Cause, Cell, Refusal, Result, UnitId};
use crate::queries::Terms;
use crate::rules::{Budget, Fare, Mover, NOBODY, may_stop, up_to_last_stop};
use crate::state::{Change, Move, State};
use crate::units::Unit;

/// The change and the record for a checked move along `path`.
pub(crate) fn move_along(id: UnitId, unit: &Unit, path: Vec<Cell>, fare: Fare) -> (Change, Move) {
    let made = Move {
        unit: id,
        path,
        cost: fare.cost,
        spent_ap: fare.required_ap,
        remaining_ap: unit.ap - fare.required_ap,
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

pub(crate) fn confirm(state: &State, id: UnitId, terms: &Terms) -> Result<(Change, Move)> {
    let unit = quoted_unit(state, id, terms)?;
    let fare = verify(state, &Mover::for_unit(state, id, unit), unit, terms, false)?;
    may_stop(state, (id, unit), terms.target, NOBODY)?;
    Budget::of(unit, &state.rules).pay(id, fare, &terms.path)?;
    Ok(move_along(id, unit, terms.path.clone(), fare))
}

pub(crate) fn confirm_until(
    state: &State,
    id: UnitId,
    terms: &Terms,
    steps: usize,
) -> Result<(Change, Move)> {
    let unit = quoted_unit(state, id, terms)?;
    let mover = Mover::for_unit(state, id, unit);
    Budget::of(unit, &state.rules).pay(
        id,
        verify(state, &mover, unit, terms, false)?,
        &terms.path,
    )?;
    let allowed = &terms.path[..=steps.min(terms.path.len() - 1)];
    let path = up_to_last_stop(state, (id, unit), allowed, NOBODY);
    let fare = mover.affordable_fare(id, unit, path, false)?;
    Ok(move_along(id, unit, path.to_vec(), fare))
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
