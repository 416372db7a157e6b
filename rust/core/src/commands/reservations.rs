//! The board as a reservation table: who holds which cell, with no terrain and no action points.
//!
//! A unit can hold cells in three ways. The unit stands on its footprint. The unit may claim a
//! single destination, where no other unit may then end a move. And the unit may reserve a route,
//! which holds each cell at given ticks only. The table calls a unit an agent.

use super::turns::facing_after;
use super::unit_edits::store;
use super::whole_unit::{UnitRecord, add_unit};
use crate::base::{Cell, Rect, Refusal, Result, UnitId, limits};
use crate::grid::Size;
use crate::rules::Actor;
use crate::settings::Profile;
use crate::state::{Action, Bounds, Change, Commit, How, State, Travel};
use crate::units::{Reservation, Unit, check_agent_id};

/// Limits a standalone table to a rectangle. Every cell already held must lie inside the rectangle.
pub(crate) fn set_bounds(state: &State, rect: Rect) -> Result<Change> {
    if state.bounds == Bounds::Map {
        return Err(Refusal::invalid(
            "rect cannot be set: this table's bounds are its board's map",
        ));
    }
    let bounds = Bounds::Rect(rect);
    for (_, unit) in state.roster.select(|_| true) {
        for &anchor in [&unit.cell]
            .into_iter()
            .chain(&unit.claim)
            .chain(unit.route())
        {
            state.whole().check_within(bounds, anchor, unit.size())?;
        }
    }
    Ok(Change::Bounds(bounds))
}

/// Adds an agent on a cell. None if the agent is already there with the same size.
pub(crate) fn reserve_start(
    state: &State,
    id: UnitId,
    cell: Cell,
    size: Size,
) -> Result<Option<Commit>> {
    check_agent_id(id, Some(cell))?;
    let size = size.on(state.grid())?;
    if state
        .roster
        .get(id)
        .is_some_and(|unit| unit.cell == cell && unit.size() == size)
    {
        return Ok(None);
    }
    let profile = Profile {
        size,
        ..Profile::default()
    };
    add_unit(state, id, UnitRecord::new(cell, 0, profile, 0)).map(Some)
}

/// The agent anchored on `from`, if the agent could be moved to `to`.
pub(crate) fn check_jump(state: &State, id: UnitId, from: Cell, to: Cell) -> Result<Actor<'_>> {
    state.roster.agent_at(id, from)?;
    let agent = Actor::new(state.whole(), id)?;
    agent.may_jump(to, |_| false)?;
    Ok(agent)
}

/// The first of `cells` that the agent may claim, and the change making the claim.
pub(crate) fn claim(state: &State, id: UnitId, cells: &[Cell]) -> Result<(Cell, Change)> {
    let unit = state.roster.agent(id)?;
    let check = |cell| {
        state
            .whole()
            .check_unowned(cell, unit.size(), |other| other == id)?;
        state
            .whole()
            .check_claim(id, unit.size(), cell)
            .map(|()| cell)
    };
    let &first = cells.first().ok_or(Refusal::NO_CELLS)?;
    // If no cell is free, return the refusal for the first choice.
    let cell = cells
        .iter()
        .find_map(|&cell| check(cell).ok())
        .map_or_else(|| check(first), Ok)?;
    Ok((
        cell,
        store(
            state,
            id,
            Unit {
                claim: Some(cell),
                ..unit.clone()
            },
        )?,
    ))
}

pub(crate) fn release_claim(state: &State, id: UnitId) -> Result<Change> {
    store(
        state,
        id,
        Unit {
            claim: None,
            ..state.roster.agent(id)?.clone()
        },
    )
}

/// Ends every claim in one write. Claims are not moves, so this bars no undo.
pub(crate) fn clear_claims(state: &State) -> Commit {
    let claimants = state.roster.select(|unit| unit.claim.is_some()).into_iter();
    let changes = claimants.map(|(id, unit)| {
        Change::Unit(
            id,
            Some(Unit {
                claim: None,
                ..unit.clone()
            }),
        )
    });
    Commit::new(Action::Edit, changes)
}

/// Replaces the agent's route. The route is stored with `start_tick` waits on the first cell.
pub(crate) fn reserve_route(
    state: &State,
    id: UnitId,
    path: &[Cell],
    start_tick: u64,
) -> Result<Change> {
    state.roster.agent(id)?;
    let &start = path.first().ok_or(Refusal::NO_CELLS)?;
    let unit = state.roster.agent_at(id, start)?;
    limits::TICKS.check(start_tick.saturating_add(path.len() as u64 - 1))?;
    let cells: Vec<_> = std::iter::repeat_n(start, start_tick as usize)
        .chain(path.iter().copied())
        .collect();
    let change = store(
        state,
        id,
        Unit {
            route: Reservation::new(&cells),
            ..unit.clone()
        },
    )?;
    state
        .whole()
        .check_route(id, unit.size(), &cells, |cell| state.roster.standing(cell))?;
    Ok(change)
}

/// Moves every unit with a route along the route. The routes were checked against each other when
/// they were reserved, so advancing cannot fail.
pub(crate) fn advance(state: &State, ticks: u64) -> Commit {
    let ticks = usize::try_from(ticks).unwrap_or(usize::MAX);
    let mut changes = Vec::new();
    let mut travels = Vec::new();
    for (id, unit) in state.roster.select(|unit| unit.route.is_some()) {
        let Some((cell, route)) = unit.route.as_ref().map(|route| route.advanced(ticks)) else {
            continue;
        };
        let path = &unit.route()[..=ticks.min(unit.route().len() - 1)];
        let takes_a_step = path.iter().any(|&at| at != unit.cell);
        travels.extend(takes_a_step.then(|| Travel::new(id, path)));
        // A claim ends when its unit takes a step, and survives a wait.
        let claim = unit.claim.filter(|_| !takes_a_step);
        changes.push(Change::Unit(
            id,
            Some(Unit {
                cell,
                route,
                claim,
                facing: facing_after(state, unit, path),
                ..unit.clone()
            }),
        ));
    }
    // Time passing bars no undo. A unit changing its place does.
    let action = if travels.is_empty() {
        Action::Edit
    } else {
        Action::Shift(How::Walk, travels)
    };
    Commit { action, changes }
}
