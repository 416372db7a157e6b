//! The player's undo button, which takes back the latest move and leaves later writes in place.
//!
//! Two things can stop it, and they are tested in this order.
//!
//! **A mismatch.** An entry can be undone out of order only if no later entry has a subject in
//! common with it: no unit, cell or corner that both changed. Neither then relied on what the other
//! did, so the board without the move is one on which the later writes could have been made.
//!
//! **A bar.** Some undos are possible but unfair, because the player would keep what the move won:
//! a kill, a hit, the sight of a hidden unit or of new cells, or a turn that has since ended.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::action::Action;
use super::change::{Change, Edit};
use super::contents::{Bounds, State};
use super::history::{Entry, History};
use super::journal::{Commit, Record, Write};
use super::vision::Sighting;
use crate::base::{Bar, Cell, Refusal, Result, UnitId, limits};
use crate::data::{DataKey, Owner};
use crate::grid::{Grid, Size};
use crate::units::{Unit, reserved_cells};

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
        (Change::Bounds(_), _) => vec![Subject::Bounds],
        (Change::Data(owner, key, _), _) => vec![Subject::Data(*owner, key.clone())],
        (&Change::Ground(cell, None), _) | (_, &Change::Ground(cell, None)) => {
            vec![Subject::Cell(cell), Subject::Painted(cell)]
        }
        (change, _) => {
            let cells = change.map_cells(grid).into_iter();
            cells.map(Subject::Cell).collect()
        }
    }
}

/// What an edit left unchanged, but would make no sense without.
fn relies_on(edit: &Edit) -> Option<Subject> {
    match edit.after {
        Change::Hidden(id, ..) | Change::Data(Owner::Unit(id), ..) => Some(Subject::Membership(id)),
        Change::Data(Owner::Cell(cell), ..) => Some(Subject::Painted(cell)),
        _ => None,
    }
}

/// Whether any of the `later` edits stands in the way of reverting `entry`.
fn is_mismatched<'e>(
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

/// The units that acted in an entry: those that moved or, if none did, those that paid.
fn actors(entry: &Entry) -> Vec<UnitId> {
    let moves = entry.writes.iter().flat_map(|write| write.action.moves());
    let payers = entry.writes.iter().flat_map(|write| match &write.action {
        Action::Ap(ids) => ids.as_slice(),
        _ => &[],
    });
    let movers: Vec<_> = moves.map(|made| made.unit).collect();
    if movers.is_empty() {
        payers.copied().collect()
    } else {
        movers
    }
}

/// The teams that some units had in an entry, or have now.
fn teams_of(state: &State, entry: &Entry, units: &[UnitId]) -> FxHashSet<i64> {
    let units: FxHashSet<_> = units.iter().copied().collect();
    let then = entry.edits().filter_map(|edit| match &edit.before {
        Change::Unit(id, unit) if units.contains(id) => unit.as_ref(),
        _ => None,
    });
    let now = units.iter().filter_map(|&id| state.roster.get(id));
    then.chain(now).map(|unit| unit.team).collect()
}

/// The bar that a write puts on the moves before it, by what it did.
fn bar_of_action(write: &Write) -> Option<Bar> {
    match write.action {
        Action::Ap(_) => Some(Bar::Ap),
        Action::Add | Action::Shift(..) => Some(Bar::Placed),
        Action::Data => Some(Bar::Data),
        Action::Remove => Some(Bar::Removed),
        Action::Moves(_) | Action::Edit => None,
    }
}

/// Rebuilds the commit of a write. Explored cells are left out, since vision adds those.
fn as_commit(write: &Write) -> Commit {
    let changes = write.edits.iter().map(|edit| edit.after.clone());
    let commanded = changes.filter(|change| !matches!(change, Change::Explored(..)));
    Commit::new(write.action.clone(), commanded)
}

/// What a series of sightings comes to, for the units that are on the board.
fn net_effect(state: &State, sightings: Vec<Sighting>) -> Vec<Sighting> {
    let mut net = BTreeMap::new();
    for sighting in sightings {
        let pair = (sighting.unit, sighting.team);
        // Being shown and being hidden cancel each other.
        let earlier: Option<Sighting> = net.remove(&pair);
        if earlier.is_none_or(|earlier| earlier.is_shown == sighting.is_shown) {
            net.insert(pair, sighting);
        }
    }
    net.into_values()
        .filter(|sighting| state.roster.get(sighting.unit).is_some())
        .collect()
}

/// How many fewer cells were reserved after an entry than before it.
fn freed(grid: &Grid, entry: &Entry) -> i64 {
    let count = |change: &Change| match change {
        Change::Unit(_, Some(unit)) => reserved_cells(grid, unit) as i64,
        _ => 0,
    };
    let edits = entry.edits();
    edits
        .map(|edit| count(&edit.before) - count(&edit.after))
        .sum()
}

impl History {
    /// Reverses the latest entry that counts as a move.
    pub fn undo_last_move(&mut self, state: &mut State) -> Result<Record> {
        let position = self.undoable_move(state)?;
        if position + 1 == self.done.len() {
            return self.undo(state);
        }
        // The later entries are taken back too, and then made anew. Their edits are the same, but
        // under fog they may explore other cells now that the unit stands elsewhere.
        let later = self.done.split_off(position + 1);
        let mut sightings = Vec::new();
        for write in later
            .iter()
            .rev()
            .flat_map(|entry| entry.writes.iter().rev())
        {
            sightings.extend(state.revert(write).sightings);
        }
        let mut record = self.undo(state)?;
        self.undone.clear();
        for played in &mut record.played {
            sightings.append(&mut played.sightings);
        }
        for mut entry in later {
            for write in &mut entry.writes {
                let played = state.write(as_commit(write));
                sightings.extend(played.sightings);
                *write = played.write;
            }
            self.done.push_back(entry);
        }
        if let Some(last) = record.played.last_mut() {
            last.sightings = net_effect(state, sightings);
        }
        Ok(record)
    }

    /// The position of the latest entry that counts as a move, or why it may not be undone.
    pub fn undoable_move(&self, state: &State) -> Result<usize> {
        self.require_no_group()?;
        let position = self.done.iter().rposition(|entry| entry.is_move);
        let position = position.ok_or(Refusal::NothingToUndo)?;
        if position + 1 < self.done.len() {
            self.check_for_mismatch(state, position)?;
            self.check_limits(state, position)?;
        }
        // A ReservationTable with no map has no action points and no secrets, so nothing bars it.
        if state.bounds == Bounds::Map {
            self.check_for_bar(state, position)?;
        }
        Ok(position)
    }

    /// Refuses if a later entry changed a unit, cell or corner that the move also changed.
    fn check_for_mismatch(&self, state: &State, position: usize) -> Result<()> {
        let entry = &self.done[position];
        let later = self.done.range(position + 1..).flat_map(Entry::edits);
        if !is_mismatched(state.grid(), entry, later) {
            return Ok(());
        }
        let id = actors(entry).pop().unwrap_or(UnitId(0));
        let actual = state.roster.get(id).map(|unit| unit.cell);
        let left_on = entry.edits().rev().find_map(|edit| match &edit.after {
            Change::Unit(edited, Some(unit)) if *edited == id => Some(unit.cell),
            _ => None,
        });
        let moves = entry.writes.iter().flat_map(|write| write.action.moves());
        let expected = moves.last().map(|made| made.to()).or(left_on).or(actual);
        Err(Refusal::UndoStateMismatch {
            id,
            expected: expected.unwrap_or_default(),
            actual,
        })
    }

    /// Refuses if the move or a later write taught or won the player something that an undo would
    /// let them keep.
    fn check_for_bar(&self, state: &State, position: usize) -> Result<()> {
        let entry = &self.done[position];
        let later = self.done.range(position + 1..);
        let later = later.flat_map(|entry| &entry.writes);
        // If nobody moved or paid, there is no telling whose action it was.
        let is_ours = |team| {
            let actors = actors(entry);
            actors.is_empty() || teams_of(state, entry, &actors).contains(&team)
        };
        let mut since = entry.writes.iter().chain(later.clone());
        let shows_a_cell = |write: &Write| write.witnessed.cells_shown_to.iter().any(is_ours);
        let bar = if since.any(|write| write.witnessed.units_shown_to.iter().any(is_ours)) {
            Some(Bar::Revealed)
        } else if entry.writes.iter().any(|write| shows_a_cell(write)) {
            Some(Bar::Scouted)
        } else {
            later.into_iter().find_map(|write| bar_of_action(write))
        };
        bar.map_or(Ok(()), |bar| {
            let id = actors(entry).pop().unwrap_or(UnitId(0));
            Err(Refusal::UndoBarred { id, bar })
        })
    }

    /// Refuses if restoring the cells that the move released would pass a limit, either now or
    /// after further undos.
    fn check_limits(&self, state: &State, position: usize) -> Result<()> {
        let entry = &self.done[position];
        let mut reserved = state.roster.reserved_cells();
        for entry in [entry]
            .into_iter()
            .chain(self.done.range(position + 1..).rev())
        {
            reserved = reserved.saturating_add_signed(freed(state.grid(), entry));
            limits::RESERVED_CELLS.check(reserved)?;
        }
        state.check_growth(entry.edits().map(|edit| &edit.before))
    }
}
