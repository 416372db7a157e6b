//! Undoing the latest move while later, unrelated writes stay in place.

use rustc_hash::FxHashSet;

use super::change::Edit;
use super::history::Entry;
use super::roster::reserved_cells;
use super::{Board, Bounds, Change, Replay, Unit, UnitId};
use crate::{Cell, Grid, Refusal, Result, Size, limits};

/// Something that two writes cannot both change and still be undone out of order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Unit(UnitId),
    Cell(Cell),
    Corner(Cell),
    Rules,
    Bounds,
}

/// A unit's place, claim and route, each as a list of anchors with the size that they hold.
fn holdings(unit: Option<&Unit>) -> [(&[Cell], Size); 3] {
    unit.map_or([(&[], Size::ONE); 3], |unit| {
        [std::slice::from_ref(&unit.cell), unit.claim.as_slice(), unit.route()]
            .map(|anchors| (anchors, unit.size()))
    })
}

fn subjects(grid: &Grid, edit: &Edit) -> Vec<Subject> {
    match (&edit.before, &edit.after) {
        (Change::Unit(id, before), Change::Unit(_, after)) => {
            let (before, after) = (holdings(before.as_ref()), holdings(after.as_ref()));
            let changed = before.into_iter().zip(after).filter(|(old, new)| old != new);
            let mut subjects = vec![Subject::Unit(*id)];
            for (anchors, size) in changed.flat_map(|(old, new)| [old, new]) {
                let cells = anchors.iter().flat_map(|&anchor| grid.footprint(anchor, size));
                let corners =
                    anchors.windows(2).flat_map(|step| grid.corners_crossed(step[0], step[1], size));
                subjects.extend(cells.map(Subject::Cell).chain(corners.map(Subject::Corner)));
            }
            subjects
        }
        (Change::Rules(_), _) => vec![Subject::Rules],
        (Change::Bounds(_), _) => vec![Subject::Bounds],
        (change, _) => change.map_cells(grid).into_iter().map(Subject::Cell).collect(),
    }
}

/// Whether `edit` sets bounds that shut out a cell among `subjects`.
fn shuts_out(edit: &Edit, subjects: &FxHashSet<Subject>) -> bool {
    let Change::Bounds(Bounds::Rect(rect)) = edit.after else { return false };
    subjects.iter().any(|subject| matches!(subject, Subject::Cell(cell) if !rect.contains(*cell)))
}

/// How many fewer cells were reserved after an entry than before it.
fn freed(grid: &Grid, entry: &Entry) -> i64 {
    let count = |change: &Change| match change {
        Change::Unit(_, Some(unit)) => reserved_cells(grid, unit) as i64,
        _ => 0,
    };
    entry.edits.iter().map(|edit| count(&edit.before) - count(&edit.after)).sum()
}

impl Board {
    /// Reverses the latest move, with its whole group or batch.
    ///
    /// Later writes stay in place, unless one of them changed something that the move changed,
    /// which refuses the undo. A move undone from under later writes cannot be redone.
    pub fn undo_last_move(&mut self) -> Result<Replay> {
        self.history.require_no_group()?;
        let done = &self.history.done;
        let mut latest_first = done.iter().enumerate().rev();
        let (position, last) = latest_first
            .find_map(|(position, entry)| Some((position, entry.moves.last()?)))
            .ok_or(Refusal::NothingToUndo)?;
        if position + 1 == done.len() {
            return self.undo();
        }

        let grid = self.grid();
        let changed: FxHashSet<_> =
            done[position].edits.iter().flat_map(|edit| subjects(grid, edit)).collect();
        let later = || done.range(position + 1..).flat_map(|entry| &entry.edits);
        let bounds_changed = changed.contains(&Subject::Bounds);
        let depends = |edit: &Edit| {
            shuts_out(edit, &changed)
                || subjects(grid, edit).iter().any(|subject| {
                    changed.contains(subject) || (bounds_changed && matches!(subject, Subject::Cell(_)))
                })
        };
        if later().any(depends) {
            let actual = self.state.roster.get(last.unit).map(|unit| unit.cell);
            return Err(Refusal::UndoStateMismatch { id: last.unit, expected: last.to(), actual });
        }

        // What the move freed is reserved again, now and in every state that undo can go back to.
        let mut reserved =
            self.state.roster.reserved_cells().saturating_add_signed(freed(grid, &done[position]));
        limits::RESERVED_CELLS.check(reserved)?;
        for entry in done.range(position + 1..).rev() {
            reserved = reserved.saturating_add_signed(freed(grid, entry));
            limits::RESERVED_CELLS.check(reserved)?;
        }

        self.history.undone.clear();
        let entry = self.history.done.remove(position).unwrap_or_default();
        Ok(self.revert(&entry))
    }
}
