//! Editing the map and the rules.

use std::sync::Arc;

use crate::base::{Cell, Decimal, EntryCost, Height, Refusal, Result};
use crate::map::{Edge, Ground};
use crate::settings::{Relation, Rules};
use crate::state::{Bounds, Change, State};

pub(crate) fn set_rules(rules: Rules) -> Result<Change> {
    if rules.movement.diagonal_cost == Decimal::ZERO {
        return Err(Refusal::invalid("diagonal_cost must be above 0"));
    }
    Ok(Change::Rules(Arc::new(rules)))
}

pub(crate) fn set_relation(a: i64, b: i64, relation: Relation) -> Result<Change> {
    if a == b {
        return Err(Refusal::invalid(format!(
            "a relation needs two teams, and team {a} is always its own ally"
        )));
    }
    Ok(Change::Relation((a.min(b), a.max(b)), relation))
}

pub(crate) fn set_cell(state: &State, cell: Cell, ground: Ground) -> Result<Change> {
    if state.bounds != Bounds::Map {
        return Err(Refusal::invalid("a standalone table has no map to paint"));
    }
    state.map.frame_to_add(cell)?;
    Ok(Change::Ground(cell, Some(ground)))
}

pub(crate) fn set_height(state: &State, cell: Cell, height: Height) -> Result<Change> {
    state.map.require(cell)?;
    Ok(Change::Height(cell, height))
}

pub(crate) fn set_blocked(state: &State, cell: Cell, blocked: bool) -> Result<Change> {
    state.map.require(cell)?;
    Ok(Change::Blocked(cell, blocked))
}

pub(crate) fn set_wall(state: &State, a: Cell, b: Cell, blocked: bool) -> Result<Change> {
    require_cells(state, a, b)?;
    let grid = state.grid();
    let edge = grid
        .direction(a.min(b), a.max(b), grid.side_count())
        .ok_or_else(|| {
            Refusal::invalid(format!(
                "a thin wall needs cells that share a side, not {a} and {b}"
            ))
        })?;
    Ok(Change::Wall(a.min(b), edge, blocked))
}

pub(crate) fn set_edge(state: &State, a: Cell, b: Cell, edge: Option<Edge>) -> Result<Change> {
    require_cells(state, a, b)?;
    if edge.as_ref().is_some_and(|edge| edge.ground.is_solid) {
        return Err(Refusal::invalid("only a cell can be solid, not an edge"));
    }
    let grid = state.grid();
    let direction = grid.direction(a, b, grid.directions(true)).ok_or_else(|| {
        Refusal::invalid(format!(
            "an edge needs cells that are neighbours, not {a} and {b}"
        ))
    })?;
    Ok(if direction.is_multiple_of(2) {
        Change::Edge(a, direction, edge)
    } else {
        Change::Edge(b, direction ^ 1, edge)
    })
}

pub(crate) fn set_link(
    state: &State,
    from: Cell,
    to: Cell,
    cost: Option<EntryCost>,
) -> Result<Change> {
    require_cells(state, from, to)?;
    if from == to {
        return Err(Refusal::invalid(format!(
            "a link cannot lead from {from} to itself"
        )));
    }
    Ok(Change::Link(from, to, cost))
}

fn require_cells(state: &State, a: Cell, b: Cell) -> Result<()> {
    state.map.require(a)?;
    state.map.require(b)?;
    Ok(())
}
