//! Direct questions to the step rule.

use crate::base::{Cell, Cost, Result, UnitId};
use crate::rules::{Mover, OtherUnits};
use crate::state::State;

pub(crate) fn steps(state: &State, id: UnitId, cell: Cell) -> Result<Vec<(Cell, Cost)>> {
    let mover = Mover::for_unit(state, id, state.roster.require(id)?);
    let mut steps = Vec::new();
    mover.steps_from(state.map.require(cell)?, |to, cost| {
        steps.push((to.cell, cost))
    });
    steps.sort_unstable();
    Ok(steps)
}

pub(crate) fn zone_cells(state: &State, id: UnitId) -> Result<Vec<Cell>> {
    let unit = state.roster.require(id)?;
    let others = OtherUnits::around(state, id, unit);
    let mover = Mover::among(others);
    let grid = state.grid();
    let beside_units = state
        .roster
        .owners()
        .flat_map(|(cell, _)| grid.around(cell, true));
    let mut anchors: Vec<_> = beside_units
        .flat_map(|cell| grid.anchors_covering(cell, unit.size()))
        .collect();
    anchors.sort_unstable();
    anchors.dedup();
    anchors.retain(|&anchor| others.holder(anchor).is_some() && mover.entry_cost(anchor).is_ok());
    Ok(anchors)
}
