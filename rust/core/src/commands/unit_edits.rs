//! Adding, removing and editing units.

use crate::base::{Ap, Cell, Refusal, Result, UnitId, limits};
use crate::rules::{Budget, Fare, NOBODY, may_jump};
use crate::state::{Change, Commit, State};
use crate::units::{Profile, Unit};

/// Reads the amount of action points called `name`.
pub(crate) fn action_points(amount: i64, name: &str) -> Result<Ap> {
    let amount = limits::count(amount, name)?;
    limits::AP.check(amount)?;
    Ok(amount)
}

/// The change that stores a unit whose place has been checked.
pub(crate) fn store(state: &State, id: UnitId, unit: Unit) -> Result<Change> {
    state.roster.check_room(state.grid(), id, &unit)?;
    Ok(Change::Unit(id, Some(unit)))
}

/// The change that stores a unit once `edit` has been made to it.
pub(crate) fn edit_unit(
    state: &State,
    id: UnitId,
    edit: impl FnOnce(&mut Unit) -> Result<()>,
) -> Result<Change> {
    let mut unit = state.roster.require(id)?.clone();
    edit(&mut unit)?;
    store(state, id, unit)
}

pub(crate) fn add_unit(
    state: &State,
    id: UnitId,
    cell: Cell,
    max_ap: i64,
    profile: Profile,
    team: i64,
) -> Result<Change> {
    if id.0 <= 0 {
        return Err(Refusal::invalid(format!("unit_id {}", id.why_invalid())));
    }
    let max_ap = action_points(max_ap, "max_ap")?;
    let profile = profile.on(state.grid())?;
    if let Some(placed) = state.roster.get(id) {
        return Err(Refusal::AlreadyPlaced {
            id,
            at: placed.cell,
        });
    }
    state.check_free(cell, profile.size, NOBODY)?;
    store(
        state,
        id,
        Unit {
            cell,
            ap: max_ap,
            max_ap,
            team,
            profile,
            claim: None,
            route: None,
            hidden_from: Default::default(),
        },
    )
}

pub(crate) fn remove_unit(state: &State, id: UnitId) -> Result<Change> {
    state.roster.require(id)?;
    Ok(Change::Unit(id, None))
}

pub(crate) fn spend_ap(state: &State, id: UnitId, amount: i64) -> Result<Change> {
    edit_unit(state, id, |unit| {
        let fare = Fare {
            cost: 0,
            required_ap: action_points(amount, "amount")?,
        };
        unit.ap -= Budget::of(unit, &state.rules)
            .pay(id, fare, &[])?
            .required_ap;
        Ok(())
    })
}

pub(crate) fn set_ap(state: &State, id: UnitId, ap: i64) -> Result<Change> {
    edit_unit(state, id, |unit| {
        action_points(ap, "ap").map(|ap| unit.ap = ap)
    })
}

pub(crate) fn refresh_ap(state: &State, id: UnitId) -> Result<Change> {
    let unit = state.roster.require(id)?;
    store(
        state,
        id,
        Unit {
            ap: unit.max_ap,
            ..unit.clone()
        },
    )
}

pub(crate) fn set_max_ap(state: &State, id: UnitId, max_ap: i64) -> Result<Change> {
    edit_unit(state, id, |unit| {
        action_points(max_ap, "max_ap").map(|max_ap| unit.max_ap = max_ap)
    })
}

pub(crate) fn set_team(state: &State, id: UnitId, team: i64) -> Result<Change> {
    edit_unit(state, id, |unit| {
        unit.team = team;
        unit.hidden_from.remove(&team);
        Ok(())
    })
}

pub(crate) fn set_hidden(state: &State, id: UnitId, team: i64, hidden: bool) -> Result<Change> {
    edit_unit(state, id, |unit| {
        if hidden {
            return hide_from(id, unit, vec![team]);
        }
        unit.hidden_from.remove(&team);
        Ok(())
    })
}

pub(crate) fn hide_from(id: UnitId, unit: &mut Unit, teams: Vec<i64>) -> Result<()> {
    if teams.contains(&unit.team) {
        return Err(Refusal::invalid(format!(
            "unit {id} cannot be hidden from its own team, {}",
            unit.team
        )));
    }
    unit.hidden_from.extend(teams);
    Ok(())
}

pub(crate) fn set_profile(state: &State, id: UnitId, profile: Profile) -> Result<Change> {
    edit_unit(state, id, |unit| {
        let profile = profile.on(state.grid())?;
        if profile.size != unit.size() {
            state.check_free(unit.cell, profile.size, |other| other == id)?;
            unit.claim = None;
            unit.route = None;
        }
        unit.profile = profile;
        Ok(())
    })
}

pub(crate) fn place_unit(state: &State, id: UnitId, cell: Cell) -> Result<Change> {
    let unit = state.roster.require(id)?;
    may_jump(state, (id, unit), cell, NOBODY)?;
    store(state, id, unit.moved_to(cell))
}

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
        state.check_free(unit.cell, unit.size(), |other| other == a || other == b)?;
    }
    let under_second = |cell| {
        state
            .grid()
            .covers(second.cell, second.size(), cell)
            .then_some(b)
    };
    if let Some((at, by)) = state.first_in(first.cell, first.size(), under_second) {
        return Err(Refusal::TargetOccupied {
            target: first.cell,
            at,
            by,
            claimed: false,
        });
    }
    Ok(Commit::from_iter([
        Change::Unit(a, Some(first)),
        Change::Unit(b, Some(second)),
    ]))
}
