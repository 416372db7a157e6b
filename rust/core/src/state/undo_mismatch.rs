//! Whether an entry of the history can be undone from under later entries.
//!
//! An entry can be undone only if no later entry shares a subject with the entry: a unit, cell or
//! corner changed by both. Neither entry then relied on the other, so the later writes could also
//! have been made on the board without the undone entry.

use rustc_hash::FxHashSet;

use super::bounds::Bounds;
use super::change::{Change, Edit};
use super::history::Entry;
use crate::base::{Cell, UnitId};
use crate::data::{DataKey, Owner};
use crate::grid::{Grid, Size};
use crate::units::Unit;

/// Something that two writes cannot both change and still be undone out of order.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    Unit(UnitId),
    /// Whether a unit is on the board, and on which team.
    Membership(UnitId),
    Hidden(UnitId, i64),
    Cell(Cell),
    /// Whether a cell is on the map.
    Painted(Cell),
    Corner(Cell),
    Data(Owner, DataKey),
    Rules,
    Teams((i64, i64)),
    Bounds,
    HighestId,
}

/// A unit's place, claim and route, each as a list of anchors with the size that they hold.
fn holdings(unit: Option<&Unit>) -> [(&[Cell], Size); 3] {
    unit.map_or([(&[], Size::ONE); 3], |unit| {
        [
            std::slice::from_ref(&unit.cell),
            unit.claim.as_slice(),
            unit.route(),
        ]
        .map(|anchors| (anchors, unit.size()))
    })
}

fn subjects_of_unit(
    grid: &Grid,
    id: UnitId,
    old: Option<&Unit>,
    new: Option<&Unit>,
) -> Vec<Subject> {
    let mut subjects = vec![Subject::Unit(id)];
    if old.map(|unit| unit.team) != new.map(|unit| unit.team) {
        subjects.push(Subject::Membership(id));
    }
    let pairs = holdings(old).into_iter().zip(holdings(new));
    let changed = pairs.filter(|(old, new)| old != new);
    for (anchors, size) in changed.flat_map(|(old, new)| [old, new]) {
        let cells = anchors
            .iter()
            .flat_map(|&anchor| grid.footprint(anchor, size));
        let corners = anchors
            .windows(2)
            .flat_map(|step| grid.corners_crossed(step[0], step[1], size));
        subjects.extend(cells.map(Subject::Cell).chain(corners.map(Subject::Corner)));
    }
    subjects
}

/// What an edit changed.
fn subjects(grid: &Grid, edit: &Edit) -> Vec<Subject> {
    match (&edit.before, &edit.after) {
        (Change::Unit(id, old), Change::Unit(_, new)) => {
            subjects_of_unit(grid, *id, old.as_ref(), new.as_ref())
        }
        (&Change::Hidden(id, team, _), _) => vec![Subject::Hidden(id, team)],
        (Change::Rules(_), _) => vec![Subject::Rules],
        (&Change::Relation(teams, _), _) => vec![Subject::Teams(teams)],
        (Change::HighestId(_), _) => vec![Subject::HighestId],
        (Change::Bounds(_), _) => vec![Subject::Bounds],
        (Change::Data(owner, key, _) | Change::Patch(owner, key, _), _) => {
            vec![Subject::Data(*owner, key.clone())]
        }
        (&Change::Ground(cell, None), _) | (_, &Change::Ground(cell, None)) => {
            vec![Subject::Cell(cell), Subject::Painted(cell)]
        }
        (change, _) => {
            let cells = change.map_cells(grid).into_iter();
            cells.map(Subject::Cell).collect()
        }
    }
}

/// What an edit left unchanged but depends on.
fn relies_on(edit: &Edit) -> Option<Subject> {
    match edit.after {
        Change::Hidden(id, ..)
        | Change::Data(Owner::Unit(id), ..)
        | Change::Patch(Owner::Unit(id), ..) => Some(Subject::Membership(id)),
        Change::Data(Owner::Cell(cell), ..) | Change::Patch(Owner::Cell(cell), ..) => {
            Some(Subject::Painted(cell))
        }
        _ => None,
    }
}

/// Whether any of the `later` edits stands in the way of reverting `entry`.
pub(super) fn is_mismatched<'e>(
    grid: &Grid,
    entry: &Entry,
    mut later: impl Iterator<Item = &'e Edit>,
) -> bool {
    let edits = entry.edits();
    let changed: FxHashSet<_> = edits
        .clone()
        .flat_map(|edit| subjects(grid, edit))
        .collect();
    let relied_on: FxHashSet<_> = edits.filter_map(relies_on).collect();
    let clashes = |subject: &Subject| {
        // The old bounds may not hold a cell that has been taken since.
        let may_be_outside =
            matches!(subject, Subject::Cell(_)) && changed.contains(&Subject::Bounds);
        changed.contains(subject) || relied_on.contains(subject) || may_be_outside
    };
    let shuts_out_the_move = |edit: &Edit| match edit.after {
        Change::Bounds(Bounds::Rect(rect)) => changed
            .iter()
            .any(|subject| matches!(subject, Subject::Cell(cell) if !rect.contains(*cell))),
        _ => false,
    };
    later.any(|edit| {
        subjects(grid, edit).iter().any(clashes)
            || relies_on(edit).is_some_and(|subject| changed.contains(&subject))
            || shuts_out_the_move(edit)
    })
}
