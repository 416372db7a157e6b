//! Copying cells from another map onto the board's map, while the units stay.

use std::collections::BTreeSet;

use super::data_edits::erase_data;
use super::map_edits::{edge_between, wall_between};
use crate::base::{Cell, Height, Rect, Refusal, Result};
use crate::data::Owner;
use crate::grid::Frame;
use crate::map::Map;
use crate::state::{Action, Change, Commit, Fact, State};

fn differs(a: &Map, b: &Map, cell: Cell) -> bool {
    (a.ground(cell), a.height(cell), a.base(cell)) != (b.ground(cell), b.height(cell), b.base(cell))
}

/// The cells that are on only one of the two maps, or differ in ground, height or thin walls. The
/// result is sorted.
pub(crate) fn cells_unlike(a: &Map, b: &Map) -> Vec<Cell> {
    let everywhere = a.cells().chain(b.cells()).map(|(cell, _)| cell);
    let is_unlike = |&cell: &Cell| {
        differs(a, b, cell)
            || (0..6).any(|side| a.tile(cell).has_wall(side) != b.tile(cell).has_wall(side))
    };
    let unlike: BTreeSet<_> = everywhere.filter(is_unlike).collect();
    unlike.into_iter().collect()
}

/// Copies some columns from `source`. None if the cells already match `source`, and every team
/// knows their true values.
pub(crate) fn repaint(
    state: &State,
    [source, earlier]: [&Map; 2],
    columns: &[Cell],
) -> Result<Option<Commit>> {
    let map = &state.map;
    let cells_of = |&column: &Cell| {
        map.column(column)
            .chain(source.column(column))
            .map(|place| place.cell)
    };
    let chosen = &BTreeSet::from_iter(columns.iter().flat_map(cells_of));
    if (source.grid, source.has_levels()) != (map.grid, map.has_levels()) {
        return Err(Refusal::invalid(
            "the tiles have another shape or layout than the board, or only one of the two has levels; rebuild the board",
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
    // Cells are erased last, since removing a thin wall needs the cells on both sides of the wall.
    let mut changes = Vec::new();
    let mut erased = Vec::new();
    for &cell in &cells {
        if let Some(ground) = source.ground(cell) {
            changes.push(Change::Ground(cell, Some(ground.clone())));
            changes.push(Change::Height(cell, source.height(cell)));
            changes.push(Change::Base(cell, source.base(cell)));
        } else {
            changes.extend(clear_cell(state, cell)?);
            erased.push(Change::Ground(cell, None));
        }
    }
    let is_secret = |&cell: &Cell| {
        [Fact::Ground(cell), Fact::Height(cell), Fact::Base(cell)]
            .iter()
            .any(|fact| state.beliefs.get(fact).is_some())
    };
    let mut rewalled = Vec::new();
    // A thin wall may be stored on a level where only the column beside has a cell.
    let levels = [source, earlier].map(|map| map.frame.inner().levels());
    let on_every_level = |column: &Cell| {
        let (column, levels) = (*column, levels.clone().into_iter().flatten());
        levels.map(move |level| column.on_level(level))
    };
    let slots = BTreeSet::from_iter(columns.iter().flat_map(on_every_level));
    for (cell, side) in slots
        .into_iter()
        .flat_map(|cell| (0..map.grid.side_count()).map(move |side| (cell, side)))
    {
        let [wanted, was_read, is_there] =
            [source, earlier, map].map(|map| map.tile(cell).has_wall(side));
        let beside = map.grid.step(cell, side);
        let has_both_sides = [cell, beside].iter().all(|column| {
            map.column(*column).next().is_some() || cells_of(column).any(|c| chosen.contains(&c))
        });
        if wanted != was_read && wanted != is_there && has_both_sides {
            changes.push(wall_between(&map.grid, cell, beside, wanted)?);
            rewalled.push(cell);
        }
    }
    let read = Vec::from_iter(
        cells
            .into_iter()
            .chain(chosen.iter().copied().filter(is_secret))
            .chain(rewalled),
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
        Change::Base(cell, Height::ZERO),
        Change::Blocked(cell, false),
    ];
    changes.extend(erase_data(state, Owner::Cell(cell)));
    // A thin wall or an edge stays only while separating two cells, as under a gallery's rail.
    for level in cell.level..map.frame.inner().levels().end {
        let slot = cell.on_level(level);
        for (direction, beside) in map.grid.around(slot, true).enumerate() {
            if map.parts_two_cells(slot, direction, None)
                && !map.parts_two_cells(slot, direction, Some(cell))
            {
                changes.extend(wall_between(&map.grid, slot, beside, false));
                changes.extend(edge_between(&map.grid, slot, beside, None));
            }
        }
    }
    let links = map.links();
    changes.extend(links.from(cell).map(|(to, _)| Change::Link(cell, to, None)));
    changes.extend(
        links
            .leading_to(cell)
            .map(|from| Change::Link(from, cell, None)),
    );
    Ok(changes)
}

pub(crate) fn erase_cell(state: &State, cell: Cell) -> Result<Commit> {
    state.map.require(cell)?;
    let mut changes = clear_cell(state, cell)?;
    changes.push(Change::Ground(cell, None));
    Ok(Commit::new(Action::Edit, changes))
}
