//! Editing the map and the rules.
//!
//! No edit looks at the units. A door may close on a unit, and a wall may be painted under a unit.
//! The step rule lets such a unit leave.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::{Cell, Decimal, Height, Refusal, Result};
use crate::grid::Grid;
use crate::map::{Edge, Ground};
use crate::settings::{Relation, Rules};
use crate::state::{Action, Bounds, Change, Commit, State};

pub(crate) fn set_rules(rules: Rules) -> Result<Change> {
    if rules.movement.diagonal_cost == Decimal::ZERO {
        return Err(Refusal::invalid("diagonal_cost must be above 0"));
    }
    Ok(Change::Rules(Arc::new(rules)))
}

/// A relation holds both ways, so each relation is stored once, with the lower team first.
pub(crate) fn set_relation(a: i64, b: i64, relation: Relation) -> Result<Change> {
    if a == b {
        return Err(Refusal::invalid(format!(
            "a relation needs two teams, and team {a} is always its own ally"
        )));
    }
    Ok(Change::Relation((a.min(b), a.max(b)), relation))
}

/// Paints a cell. The cell may be outside the map, so long as the enlarged map is within the
/// limits. On a board with levels, a new cell gets the height and the base of its level.
pub(crate) fn paint_cell(state: &State, cell: Cell, ground: Ground) -> Result<Commit> {
    if state.bounds != Bounds::Map {
        return Err(Refusal::invalid("a standalone table has no map to paint"));
    }
    state.map.frame_to_add(cell)?;
    let mut changes = vec![Change::Ground(cell, Some(ground))];
    if state.map.has_levels() && state.map.locate(cell).is_none() {
        let [base, height] = [cell.level - 1, cell.level].map(Height::of_level);
        state.map.check_slab(cell, base, height)?;
        changes.extend([Change::Height(cell, height), Change::Base(cell, base)]);
    }
    Ok(Commit::new(Action::Edit, changes))
}

/// A cell that sinks below its base takes the base down too.
pub(crate) fn set_height(state: &State, cell: Cell, height: Height) -> Result<Commit> {
    let map = &state.map;
    map.require(cell)?;
    let base = map.base(cell).min(height);
    map.check_slab(cell, base, height)?;
    let sunk = (map.has_levels() && base != map.base(cell)).then_some(Change::Base(cell, base));
    Ok(Commit::new(
        Action::Edit,
        sunk.into_iter().chain([Change::Height(cell, height)]),
    ))
}

pub(crate) fn set_blocked(state: &State, cell: Cell, blocked: bool) -> Result<Change> {
    state.map.require(cell)?;
    Ok(Change::Blocked(cell, blocked))
}

pub(crate) fn set_wall(state: &State, a: Cell, b: Cell, blocked: bool) -> Result<Change> {
    require_cells(state, a, b)?;
    wall_between(state.grid(), a, b, blocked)
}

pub(crate) fn set_edge(state: &State, a: Cell, b: Cell, edge: Option<Edge>) -> Result<Change> {
    require_cells(state, a, b)?;
    edge_between(state.grid(), a, b, edge)
}

/// Sets a link, or removes the link if `link` is none. The two ends may be any distance apart.
pub(crate) fn set_link(
    state: &State,
    from: Cell,
    to: Cell,
    link: Option<Ground>,
) -> Result<Change> {
    require_cells(state, from, to)?;
    link_between(from, to, link)
}

/// A thin wall belongs to the level of the higher cell. The wall is named from the lesser of the
/// two slots on this level, so both orders of `a` and `b` give the same change.
pub(crate) fn wall_between(grid: &Grid, a: Cell, b: Cell, blocked: bool) -> Result<Change> {
    let [one, other] = [a, b].map(|cell| cell.on_level(a.level.max(b.level)));
    let side = grid.direction(one.min(other), one.max(other), grid.side_count());
    let side = side.ok_or_else(|| {
        Refusal::invalid(format!(
            "a thin wall needs cells that share a side, not {a} and {b}"
        ))
    })?;
    Ok(Change::Wall(one.min(other), side, blocked))
}

/// Like a thin wall, an edge belongs to the level of the higher cell. The edge is stored on the
/// slot from which the edge's direction is even.
pub(crate) fn edge_between(grid: &Grid, a: Cell, b: Cell, edge: Option<Edge>) -> Result<Change> {
    if edge.as_ref().is_some_and(|edge| edge.ground.is_solid) {
        return Err(Refusal::invalid("only a cell can be solid, not an edge"));
    }
    let direction = grid.direction(a, b, grid.directions(true)).ok_or_else(|| {
        Refusal::invalid(format!(
            "an edge needs cells that are neighbours, not {a} and {b}"
        ))
    })?;
    let level = a.level.max(b.level);
    Ok(if direction.is_multiple_of(2) {
        Change::Edge(a.on_level(level), direction, edge)
    } else {
        Change::Edge(b.on_level(level), direction ^ 1, edge)
    })
}

pub(crate) fn link_between(from: Cell, to: Cell, link: Option<Ground>) -> Result<Change> {
    if from == to {
        return Err(Refusal::invalid(format!(
            "a link cannot lead from {from} to itself"
        )));
    }
    if link.as_ref().is_some_and(|link| link.is_solid) {
        return Err(Refusal::invalid("only a cell can be solid, not a link"));
    }
    Ok(Change::Link(from, to, link))
}

/// Reveals some cells to a team. Cells off the map are skipped, as a blast may reach there. An
/// erased cell counts while the team believes in the cell, so the team notices the gap.
pub(crate) fn reveal(state: &State, team: i64, cells: &[Cell]) -> Commit {
    let maps = [&state.map, state.known_to(team).map()];
    let painted = cells
        .iter()
        .copied()
        .filter(|&cell| maps.iter().any(|map| map.locate(cell).is_some()));
    let cells = BTreeSet::from_iter(painted).into_iter().collect();
    Commit::new(Action::Reveal(team, cells), [])
}

fn require_cells(state: &State, a: Cell, b: Cell) -> Result<()> {
    state.map.require(a)?;
    state.map.require(b)?;
    Ok(())
}
