//! Direct questions to the step rule.

use crate::base::{Cell, Cost, Result};
use crate::rules::{Actor, Mover, OtherUnits};

pub(crate) fn steps(actor: &Actor, cell: Cell) -> Result<Vec<(Cell, Cost)>> {
    let mover = Mover::for_unit(actor);
    let mut steps = Vec::new();
    mover.steps_from(mover.map.require(cell)?, |to, cost| {
        steps.push((to.cell, cost))
    });
    steps.sort_unstable();
    Ok(steps)
}

pub(crate) fn zone_cells(actor: &Actor) -> Vec<Cell> {
    let others = OtherUnits::around(actor);
    let mover = Mover::among(others);
    let grid = actor.view.grid();
    let units = actor.view.units(|other| other.team != actor.unit.team);
    let beside_units = units
        .into_iter()
        .flat_map(|(_, other)| grid.footprint(other.cell, other.size()))
        .flat_map(|cell| grid.around(cell, true))
        .flat_map(|cell| mover.map.column(cell).map(|place| place.cell));
    let mut anchors: Vec<_> = beside_units
        .flat_map(|cell| grid.anchors_covering(cell, actor.unit.size()))
        .collect();
    anchors.sort_unstable();
    anchors.dedup();
    anchors.retain(|&anchor| others.holder(anchor).is_some() && mover.entry_cost(anchor).is_ok());
    anchors
}
