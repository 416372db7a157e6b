//! Making cells of the map what they are on another map, while the units stay.

use std::collections::BTreeSet;

use super::data_edits::erase_data;
use super::map_edits::{set_edge, set_wall};
use crate::base::{Cell, Height, Rect, Refusal, Result};
use crate::data::Owner;
use crate::grid::Frame;
use crate::map::Map;
use crate::state::{Action, Change, Commit, Fact, State};

fn differs(a: &Map, b: &Map, cell: Cell) -> bool {
    (a.ground(cell), a.height(cell)) != (b.ground(cell), b.height(cell))
}

/// The cells that only one of two maps has, or that differ in ground or height, in order.
pub(crate) fn cells_unlike(a: &Map, b: &Map) -> Vec<Cell> {
    let everywhere = a.cells().chain(b.cells()).map(|(cell, _)| cell);
    let unlike: BTreeSet<_> = everywhere.filter(|&cell| differs(a, b, cell)).collect();
    unlike.into_iter().collect()
}

/// None if the cells are as `source` has them, and every team knows that.
pub(crate) fn repaint(state: &State, source: &Map, chosen: &[Cell]) -> Result<Option<Commit>> {
    let map = &state.map;
    if source.grid != map.grid {
        return Err(Refusal::invalid(
            "the tiles have another shape or layout than the board; rebuild it",
        ));
    }
    let everywhere = || map.cells().chain(source.cells()).map(|(cell, _)| cell);
    let cells = chosen
        .iter()
        .copied()
        .filter(|&cell| differs(map, source, cell));
    let cells: BTreeSet<_> = cells.collect();
    if cells.iter().any(|&cell| map.frame.locate(cell).is_none()) {
        Rect::around(everywhere()).map(Frame::new).transpose()?;
    }
    // Cells are erased last, since taking a thin wall away needs the cells on both of its sides.
    let mut changes = Vec::new();
    let mut erased = Vec::new();
    for &cell in &cells {
        if let Some(ground) = source.ground(cell) {
            changes.push(Change::Ground(cell, Some(ground.clone())));
            changes.push(Change::Height(cell, source.height(cell)));
        } else {
            changes.extend(clear_cell(state, cell)?);
            erased.push(Change::Ground(cell, None));
        }
    }
    let is_secret = |&cell: &Cell| {
        [Fact::Ground(cell), Fact::Height(cell)]
            .iter()
            .any(|fact| state.beliefs.get(fact).is_some())
    };
    let read = Vec::from_iter(
        cells
            .into_iter()
            .chain(chosen.iter().copied().filter(is_secret)),
    );
    changes.extend(erased);
    Ok((!read.is_empty()).then(|| Commit::new(Action::Repaint(read), changes)))
}

/// Takes everything off a cell that is about to leave the map.
pub(crate) fn clear_cell(state: &State, cell: Cell) -> Result<Vec<Change>> {
    let (map, view) = (&state.map, state.whole());
    let owner = view.owner(cell);
    if let Some(by) = owner.or_else(|| view.reservers(cell).next()) {
        let claimed = owner.is_none();
        return Err(Refusal::TargetOccupied {
            target: cell,
            at: cell,
            by,
            claimed,
        });
    }
    let mut changes = vec![
        Change::Height(cell, Height::ZERO),
        Change::Blocked(cell, false),
    ];
    changes.extend(erase_data(state, Owner::Cell(cell)));
    for beside in map.grid.around(cell, true) {
        changes.extend(set_wall(state, cell, beside, false));
        changes.extend(set_edge(state, cell, beside, None));
    }
    changes.extend(map.links_from(cell).map(|to| Change::Link(cell, to, None)));
    changes.extend(
        map.links_into(cell)
            .map(|from| Change::Link(from, cell, None)),
    );
    Ok(changes)
}
