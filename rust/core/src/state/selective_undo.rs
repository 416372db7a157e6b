//! Undoing the latest move while later, unrelated writes stay in place.
//!
//! Two entries can be undone out of order if they have no subject in common: no unit, cell or
//! corner that both changed. Neither then relied on what the other did, so the state without the
//! move is one that the later writes could have been made on.

use rustc_hash::FxHashSet;

use super::change::{Change, Edit};
use super::contents::{Bounds, State};
use super::history::{Entry, History};
use super::replay::Replay;
use crate::base::{Cell, Refusal, Result, UnitId, limits};
use crate::grid::{Grid, Size};
use crate::units::{Unit, reserved_cells};

/// Something that two writes cannot both change and still be undone out of order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Unit(UnitId),
    Cell(Cell),
    Corner(Cell),
    Rules,
    Teams((i64, i64)),
    Bounds,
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

fn subjects(grid: &Grid, edit: &Edit) -> Vec<Subject> {
    match (&edit.before, &edit.after) {
        (Change::Unit(id, before), Change::Unit(_, after)) => {
            let before = holdings(before.as_ref());
            let after = holdings(after.as_ref());
            let changed = before
                .into_iter()
                .zip(after)
                .filter(|(old, new)| old != new);
            let mut subjects = vec![Subject::Unit(*id)];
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
        (Change::Rules(_) | Change::Opaque(_), _) => vec![Subject::Rules],
        (&Change::Relation(teams, _), _) => vec![Subject::Teams(teams)],
        (Change::Bounds(_), _) => vec![Subject::Bounds],
        (change, _) => change
            .map_cells(grid)
            .into_iter()
            .map(Subject::Cell)
            .collect(),
    }
}

/// Whether `edit` sets bounds that shut out a cell among `subjects`.
fn shuts_out(edit: &Edit, subjects: &FxHashSet<Subject>) -> bool {
    let Change::Bounds(Bounds::Rect(rect)) = edit.after else {
        return false;
    };
    subjects
        .iter()
        .any(|subject| matches!(subject, Subject::Cell(cell) if !rect.contains(*cell)))
}

/// How many fewer cells were reserved after an entry than before it.
fn freed(grid: &Grid, entry: &Entry) -> i64 {
    let count = |change: &Change| match change {
        Change::Unit(_, Some(unit)) => reserved_cells(grid, unit) as i64,
        _ => 0,
    };
    entry
        .edits
        .iter()
        .map(|edit| count(&edit.before) - count(&edit.after))
        .sum()
}

impl History {
    /// Reverses the latest entry that holds a move, unless a later one depends on it.
    pub fn undo_last_move(&mut self, state: &mut State) -> Result<Replay> {
        self.require_no_group()?;
        let done = &self.done;
        let mut latest_first = done.iter().enumerate().rev();
        let (position, last) = latest_first
            .find_map(|(position, entry)| Some((position, entry.moves.last()?)))
            .ok_or(Refusal::NothingToUndo)?;
        if let Some(made) = done[position]
            .moves
            .iter()
            .find(|made| !made.revealed.is_empty())
        {
            return Err(Refusal::UndoBarred(made.unit));
        }
        if position + 1 == done.len() {
            return self.undo(state);
        }

        let grid = state.grid();
        let changed: FxHashSet<_> = done[position]
            .edits
            .iter()
            .flat_map(|edit| subjects(grid, edit))
            .collect();
        let later = || done.range(position + 1..).flat_map(|entry| &entry.edits);
        let bounds_changed = changed.contains(&Subject::Bounds);
        let depends = |edit: &Edit| {
            shuts_out(edit, &changed)
                || subjects(grid, edit).iter().any(|subject| {
                    changed.contains(subject)
                        || (bounds_changed && matches!(subject, Subject::Cell(_)))
                })
        };
        if later().any(depends) {
            let actual = state.roster.get(last.unit).map(|unit| unit.cell);
            return Err(Refusal::UndoStateMismatch {
                id: last.unit,
                expected: last.to(),
                actual,
            });
        }

        // What the move freed is reserved again, now and in every state that undo can go back to.
        let mut reserved = state
            .roster
            .reserved_cells()
            .saturating_add_signed(freed(grid, &done[position]));
        limits::RESERVED_CELLS.check(reserved)?;
        for entry in done.range(position + 1..).rev() {
            reserved = reserved.saturating_add_signed(freed(grid, entry));
            limits::RESERVED_CELLS.check(reserved)?;
        }

        self.undone.clear();
        let entry = self.done.remove(position).unwrap_or_default();
        Ok(entry.revert(state))
    }
}
