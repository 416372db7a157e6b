//! Editing the map and the rules.
//!
//! No edit looks at the units. A door may close on a unit, and a wall may be painted under one; the
//! step rule lets it leave.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::{Cell, Decimal, EntryCost, Height, Refusal, Result};
use crate::map::{Edge, Ground};
use crate::settings::{Relation, Rules};
use crate::state::{Action, Bounds, Change, Commit, State};

pub(crate) fn set_rules(rules: Rules) -> Result<Change> {
    if rules.movement.diagonal_cost == Decimal::ZERO {
        return Err(Refusal::invalid("diagonal_cost must be above 0"));
    }
    Ok(Change::Rules(Arc::new(rules)))
}

/// A relation holds both ways, so it is stored once, with the lower team first.
pub(crate) fn set_relation(a: i64, b: i64, relation: Relation) -> Result<Change> {
    if a == b {
        return Err(Refusal::invalid(format!(
            "a relation needs two teams, and team {a} is always its own ally"
        )));
    }
    Ok(Change::Relation((a.min(b), a.max(b)), relation))
}

/// The cell may be outside the map, so long as the map that then holds it is within the limits.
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

/// A thin wall is named from the lesser of its two cells, so that either order gives one change.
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

/// An edge is stored on the cell from which its direction is even, whichever cell is given first.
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

/// A cost of none removes the link. The two ends may be any distance apart.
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

/// A look at some cells. The cells that are off the map are passed over, as a blast may reach there.
pub(crate) fn reveal(state: &State, team: i64, cells: &[Cell]) -> Commit {
    let painted = cells
        .iter()
        .copied()
        .filter(|&cell| state.map.locate(cell).is_some());
    let cells = BTreeSet::from_iter(painted).into_iter().collect();
    Commit::new(Action::Reveal(team, cells), [])
}

fn require_cells(state: &State, a: Cell, b: Cell) -> Result<()> {
    state.map.require(a)?;
    state.map.require(b)?;
    Ok(())
}
