//! Taking turns, and turning units to face a side.

use super::unit_edits::edit_unit;
use crate::base::{Cell, Refusal, Result, UnitId, limits};
use crate::grid::{Facing, Size};
use crate::state::{Action, Bounds, Change, Commit, State};
use crate::units::Unit;

/// Begins the next turn. Only the changed units are written, so a single unit's turn is usually a
/// small write.
pub(crate) fn next_turn(state: &State, cost: i64) -> Result<Commit> {
    limits::INITIATIVE.check(limits::count(cost, "cost")?)?;
    let mut queue = state.whole().queue();
    let nobody = || Refusal::invalid("A turn cannot begin, because no unit is on the board");
    let turn = queue.advance(cost).ok_or_else(nobody)?;
    // The queue lists the units in the roster's order, or lists none if teams take turns.
    let mut paces = queue.units.into_iter().map(|(.., pace)| pace);
    let mut edited = Vec::new();
    for (id, old) in state.roster.unordered() {
        let pace = paces.next().unwrap_or(old.pace);
        let is_refreshed = turn.belongs_to(id, old.team) && !old.is_fresh();
        if is_refreshed || pace != old.pace {
            edited.push((id, old, pace, is_refreshed));
        }
    }
    edited.sort_unstable_by_key(|&(id, ..)| id);
    let units = edited.into_iter().map(|(id, old, pace, is_refreshed)| {
        let unit = if is_refreshed {
            old.refreshed()
        } else {
            old.clone()
        };
        Change::Unit(id, Some(Unit { pace, ..unit }))
    });
    Ok(Commit::new(
        Action::Turn(state.turn, turn),
        units.chain([Change::Turn(turn)]),
    ))
}

/// Refuses a move by a unit out of turn. Before the first turn, any unit may move.
pub(crate) fn check_turn(state: &State, id: UnitId, unit: &Unit) -> Result<()> {
    match state.turn.has_begun() && !state.turn.belongs_to(id, unit.team) {
        true => Err(Refusal::OutOfTurn(id)),
        false => Ok(()),
    }
}

pub(crate) fn set_initiative(state: &State, id: UnitId, initiative: i64) -> Result<Change> {
    edit_unit(state, id, |unit| {
        unit.pace.initiative = initiative;
        limits::INITIATIVE.check(initiative.unsigned_abs())
    })
}

/// Turns a unit toward a cell. A unit told to face its own middle keeps its facing.
pub(crate) fn face(state: &State, id: UnitId, toward: Cell) -> Result<Commit> {
    let change = edit_unit(state, id, |unit| {
        let facing = state.grid().facing_toward(unit.cell, unit.size(), toward);
        unit.facing = facing.unwrap_or(unit.facing);
        limits::check_cell(toward)
    })?;
    Ok(Commit::new(Action::Face(id), [change]))
}

/// The facing of the last step of a path that is neither a wait, a link nor a jump.
pub(super) fn facing_after(state: &State, unit: &Unit, path: &[Cell]) -> Facing {
    let grid = state.grid();
    let is_step = |step: &&[Cell]| {
        grid.direction(step[0], step[1], grid.directions(true))
            .is_some()
            && state.map.links().get(step[0], step[1]).is_none()
    };
    // A standalone table has no facing.
    let last = path
        .windows(2)
        .rfind(is_step)
        .filter(|_| state.bounds == Bounds::Map);
    last.and_then(|step| grid.facing_toward(step[0], Size::ONE, step[1]))
        .unwrap_or(unit.facing)
}
