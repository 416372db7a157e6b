//! Editing units, and changing their places other than by moves.
//!
//! These commands see the true board. A game that places a unit on a hidden unit is told so, since
//! the game is acting as the referee and not as a team.
//!
//! An edit that could make an undo unfair says so through its [`Action`]. The other edits are plain
//! changes.

use crate::base::{Ap, Cell, Radius, Refusal, Result, UnitId, limits};
use crate::rules::{Actor, Mover, Price, Push, Slide};
use crate::settings::Profile;
use crate::state::{Action, Change, Commit, How, State, Travel};
use crate::units::Unit;

/// Reads the amount of action points called `name`.
pub(super) fn action_points(amount: i64, name: &str) -> Result<Ap> {
    let amount = limits::count(amount, name)?;
    limits::AP.check(amount)?;
    Ok(amount)
}

/// The change that stores a unit whose place has been checked.
pub(crate) fn store(state: &State, id: UnitId, unit: Unit) -> Result<Change> {
    state.roster.check_room(state.grid(), id, &unit)?;
    Ok(Change::Unit(id, Some(unit)))
}

/// The change that stores a unit after applying `edit` to the unit.
pub(super) fn edit_unit(
    state: &State,
    id: UnitId,
    edit: impl FnOnce(&mut Unit) -> Result<()>,
) -> Result<Change> {
    let mut unit = state.roster.require(id)?.clone();
    edit(&mut unit)?;
    store(state, id, unit)
}

/// Refuses a commit that would put a unit on a cell the unit could not enter. For a unit whose
/// anchor stays the same, only the newly covered cells are checked.
pub(crate) fn on_open_ground(state: &State, commit: Commit) -> Result<Commit> {
    for change in &commit.changes {
        if let Change::Unit(id, Some(new)) = change {
            let unmoved = state.roster.get(*id).filter(|old| old.cell == new.cell);
            let was_covered =
                |cell| unmoved.is_some_and(|old| state.grid().covers(old.cell, old.size(), cell));
            Mover::alone(&state.map, &state.rules.movement, &new.profile)
                .check_entry(new.cell, |cell| !was_covered(cell))?;
        }
    }
    Ok(commit)
}

/// Spends action points through the budget, so a refusal has the same wording as for a move.
pub(crate) fn spend_ap(state: &State, id: UnitId, amount: i64) -> Result<Commit> {
    let actor = Actor::new(state.whole(), id)?;
    let price = Price {
        cost: 0,
        required_ap: action_points(amount, "amount")?,
    };
    actor.budget().pay(id, price, &[])?;
    set_ap(state, id, (actor.unit.ap - price.required_ap) as i64)
}

/// Action points may be set above the maximum, as by a haste spell.
pub(crate) fn set_ap(state: &State, id: UnitId, ap: i64) -> Result<Commit> {
    let change = edit_unit(state, id, |unit| {
        action_points(ap, "ap").map(|ap| *unit = unit.with_ap(ap))
    })?;
    Ok(Commit::new(Action::Ap(vec![id]), [change]))
}

pub(crate) fn refresh_ap(state: &State, id: UnitId) -> Result<Commit> {
    Ok(refresh(&[(id, state.roster.require(id)?)]))
}

pub(crate) fn refresh_team(state: &State, team: i64) -> Commit {
    refresh(&state.roster.select(|unit| unit.team == team))
}

/// Units with full action points are listed too, since a new turn must bar undoing the previous
/// turn.
fn refresh(units: &[(UnitId, &Unit)]) -> Commit {
    let refreshed = |&(id, unit): &(UnitId, &Unit)| Change::Unit(id, Some(unit.refreshed()));
    let ids = units.iter().map(|&(id, _)| id).collect();
    Commit::new(Action::Ap(ids), units.iter().map(refreshed))
}

pub(crate) fn set_vision(state: &State, id: UnitId, vision: Option<Radius>) -> Result<Change> {
    let unit = state.roster.require(id)?.clone();
    Ok(Change::Unit(id, Some(Unit { vision, ..unit })))
}

pub(crate) fn set_max_ap(state: &State, id: UnitId, max_ap: i64) -> Result<Change> {
    edit_unit(state, id, |unit| {
        action_points(max_ap, "max_ap").map(|max_ap| unit.max_ap = max_ap)
    })
}

/// Moves a unit to another team, which also shows the unit to the new team.
pub(crate) fn set_team(state: &State, id: UnitId, team: i64) -> Result<Commit> {
    let joined = Unit {
        team,
        ..state.roster.require(id)?.clone()
    };
    let changes = [Change::Hidden(id, team, false), store(state, id, joined)?];
    Ok(Commit::new(Action::Edit, changes))
}

pub(crate) fn set_hidden(state: &State, id: UnitId, team: i64, hidden: bool) -> Result<Change> {
    hiding(id, state.roster.require(id)?.team, team, hidden)
}

/// The change that hides a unit of the team `own` from another team, or shows the unit.
pub(super) fn hiding(id: UnitId, own: i64, team: i64, hidden: bool) -> Result<Change> {
    if own == team && hidden {
        return Err(Refusal::invalid(format!(
            "unit {id} cannot be hidden from its own team, {team}"
        )));
    }
    Ok(Change::Hidden(id, team, hidden))
}

/// A claim and a route are held for one footprint, so a change of size ends both.
pub(crate) fn set_profile(state: &State, id: UnitId, profile: Profile) -> Result<Commit> {
    let change = edit_unit(state, id, |unit| {
        let profile = profile.on(state.grid())?;
        if profile.size != unit.size() {
            state
                .whole()
                .check_free(unit.cell, profile.size, |other| other == id)?;
            unit.claim = None;
            unit.route = None;
        }
        unit.profile = profile;
        Ok(())
    })?;
    on_open_ground(state, change.into())
}

/// A teleport. Terrain is left to [`on_open_ground`].
pub(crate) fn place_unit(state: &State, id: UnitId, cell: Cell) -> Result<Commit> {
    let actor = Actor::new(state.whole(), id)?;
    actor.may_jump(cell, |_| false)?;
    let change = store(state, id, actor.unit.moved_to(cell))?;
    let travel = Travel::new(id, &[actor.unit.cell, cell]);
    Ok(Commit::new(
        Action::Shift(How::Place, vec![travel]),
        [change],
    ))
}

/// A push that moves nobody is still a write, since the attempt may have told the player something.
pub(crate) fn push_unit(state: &State, id: UnitId, push: &Push) -> Result<(Slide, Commit)> {
    let actor = Actor::new(state.whole(), id)?;
    let slide = actor.slide(push)?;
    let end = slide.path[1..].last();
    let change = end.map(|&cell| Change::Unit(id, Some(actor.unit.moved_to(cell))));
    let action = Action::Shift(How::Push, vec![Travel::new(id, &slide.path)]);
    Ok((slide, Commit::new(action, change)))
}

/// Each unit takes the other's anchor. If their sizes differ, the new footprints may not fit, or
/// may overlap each other.
pub(crate) fn swap_units(state: &State, a: UnitId, b: UnitId) -> Result<Commit> {
    let old_first = state.roster.require(a)?;
    let old_second = state.roster.require(b)?;
    if a == b {
        return Err(Refusal::invalid(format!(
            "unit {a} cannot swap with itself"
        )));
    }
    let first = old_first.moved_to(old_second.cell);
    let second = old_second.moved_to(old_first.cell);
    for unit in [&first, &second] {
        state
            .whole()
            .check_free(unit.cell, unit.size(), |other| other == a || other == b)?;
    }
    let under_second = |cell| {
        state
            .grid()
            .covers(second.cell, second.size(), cell)
            .then_some(b)
    };
    if let Some((at, by)) = state
        .whole()
        .first_in(first.cell, first.size(), under_second)
    {
        return Err(Refusal::TargetOccupied {
            target: first.cell,
            at,
            by,
            claimed: false,
        });
    }
    let travels = vec![
        Travel::new(a, &[second.cell, first.cell]),
        Travel::new(b, &[first.cell, second.cell]),
    ];
    let changes = [Change::Unit(a, Some(first)), Change::Unit(b, Some(second))];
    on_open_ground(
        state,
        Commit::new(Action::Shift(How::Place, travels), changes),
    )
}
