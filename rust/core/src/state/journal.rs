//! The single record of what each write did, and why.
//!
//! A [`Write`] pairs a command's edits with the command's [`Action`]. Every description of a write
//! is derived from this pair: a call's result, the signals, the events, and whether an earlier move
//! may still be undone.

use std::collections::BTreeMap;
use std::sync::Arc;

use smallvec::SmallVec;

use super::action::{Action, Move};
use super::change::{Change, Edit};
use super::knowledge::{Sighting, Teams};
use super::report::Report;
use crate::base::UnitId;
use crate::units::Unit;

/// What a command has validated: an action, and the changes that carry out the action.
#[derive(Debug)]
pub(crate) struct Commit {
    pub action: Action,
    pub changes: Vec<Change>,
}

impl Commit {
    pub fn new(action: Action, changes: impl IntoIterator<Item = Change>) -> Self {
        Self {
            action,
            changes: changes.into_iter().collect(),
        }
    }
}

impl From<Change> for Commit {
    fn from(change: Change) -> Self {
        Self::new(Action::Edit, [change])
    }
}

/// A [`Commit`] that has been applied.
#[derive(Debug)]
pub(crate) struct Write {
    pub action: Action,
    pub edits: Vec<Edit>,
    pub seen_in_write: SeenInWrite,
}

impl Write {
    /// The commit that makes this write anew. What the teams learnt is left out, and learnt anew.
    pub fn as_commit(&self) -> Commit {
        let changes = self.edits.iter().map(|edit| edit.after.clone());
        let commanded = changes.filter(|change| !change.is_learnt());
        Commit::new(self.action.clone(), commanded)
    }
    /// The same write, with its edits in another form.
    pub fn with_edits(&self, edits: Vec<Edit>) -> Arc<Self> {
        Arc::new(Self {
            action: self.action.clone(),
            edits,
            seen_in_write: self.seen_in_write.clone(),
        })
    }
}

/// Who saw what while a write was made.
#[derive(Clone, Debug, Default)]
pub(crate) struct SeenInWrite {
    /// The teams to which the write showed a hidden unit, if only for a step.
    pub units_shown_to: Teams,
    /// The teams for which the write's moves brought a cell into view, unless scouting is free.
    pub cells_shown_to: Teams,
    /// The teams whose view the write may have changed in any other way, as by opening a door.
    /// Whether they saw a new cell is worked out only if an undo depends on the answer.
    pub views_changed: Teams,
    /// Under fog, for each unit that took a step: the ticks on which each other team saw the unit.
    pub seen_steps: BTreeMap<UnitId, BTreeMap<i64, Vec<usize>>>,
    /// For a team and a unit, the last tick on which a moving unit showed the unit to the team.
    pub glimpsed: BTreeMap<(i64, UnitId), usize>,
    /// Set if the write was not made on this board, but came from a feed.
    pub report: Option<Arc<Report>>,
}

/// A write that has just been made, undone or redone.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub write: Arc<Write>,
    /// The units shown and hidden as a result.
    pub sightings: Vec<Sighting>,
}

/// What a call did to a board: the writes the call made, or the writes the call undid.
///
/// ```
/// # use tactical_move_core::*;
/// # let mut board = Board::default();
/// # (0..3).try_for_each(|x| board.set_cell(Cell::new(x, 0), Ground::new("grass", 1.0)?))?;
/// # board.add_unit(UnitId(1), Cell::new(0, 0), 5, Profile::default(), 0)?;
/// let quote = board.quote_to(UnitId(1), Cell::new(2, 0))?;
/// board.confirm(UnitId(1), &quote.terms)?;
/// let record = board.undo()?;
/// assert!(record.is_undo());
/// assert_eq!(record.moves()[0].path, quote.terms.path);
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// The writes in the order of play, so an undo has the latest write first.
    pub(super) played: SmallVec<[Played; 1]>,
    pub(super) is_undo: bool,
    pub(super) is_reset: bool,
    /// The team that asked for an undo. Descriptions of the undo name only this team's units.
    pub(super) asked_by: Option<i64>,
}

impl Record {
    /// The record of a setup or a load, after which anything may differ.
    pub(crate) fn reset() -> Self {
        Self {
            is_reset: true,
            ..Self::default()
        }
    }

    /// The record of an undo that says only which parts of the board may have changed.
    pub(super) fn of_leftovers(mut edits: Vec<Edit>, sightings: Vec<Sighting>) -> Self {
        // A unit that was taken off and put back has not arrived.
        edits
            .iter_mut()
            .for_each(|edit| edit.before = edit.after.clone());
        let write = Arc::new(Write {
            action: Action::Edit,
            edits,
            seen_in_write: SeenInWrite::default(),
        });
        Self {
            played: [Played { write, sightings }].into(),
            is_undo: true,
            ..Self::default()
        }
    }

    /// The record of a write from a feed. `edits` are in the order in which they were made, and
    /// the moves of `action` run forwards even for an undo.
    pub(super) fn reported(
        action: Action,
        mut edits: Vec<Edit>,
        seen_in_write: SeenInWrite,
        report: Report,
        sightings: Vec<Sighting>,
        is_undo: bool,
    ) -> Self {
        if is_undo {
            edits = edits.into_iter().rev().map(Edit::reversed).collect();
        }
        let seen_in_write = SeenInWrite {
            report: Some(Arc::new(report)),
            ..seen_in_write
        };
        let write = Arc::new(Write {
            action,
            edits,
            seen_in_write,
        });
        Self {
            played: [Played { write, sightings }].into(),
            is_undo,
            ..Self::default()
        }
    }

    /// The parts of a record that [`Self::reported`] made: the action, the changes in the order in
    /// which they were made, and the report.
    pub(crate) fn as_reported(&self) -> Option<(&Action, Vec<&Change>, &Report)> {
        let write = &self.played.first()?.write;
        let changes = self.replacements(write).into_iter().map(|(_, new)| new);
        Some((
            &write.action,
            changes.collect(),
            write.seen_in_write.report.as_deref()?,
        ))
    }

    /// Whether the writes were taken back, by an undo or a cancelled group.
    pub fn is_undo(&self) -> bool {
        self.is_undo
    }

    /// The writes, oldest first.
    fn writes(&self) -> Vec<&Write> {
        let mut writes: Vec<_> = self.played.iter().map(|played| &*played.write).collect();
        if self.is_undo {
            writes.reverse();
        }
        writes
    }

    /// The moves that were made or undone, in the order of play.
    pub fn moves(&self) -> Vec<&Move> {
        let mut moves: Vec<_> = self
            .writes()
            .into_iter()
            .flat_map(|write| write.action.moves())
            .collect();
        if self.is_undo {
            moves.reverse();
        }
        moves
    }

    /// The moves of the last write.
    pub(crate) fn last_batch(&self) -> &[Move] {
        self.played
            .last()
            .map_or(&[], |played| played.write.action.moves())
    }

    /// The writes summed up as a single move, for an undo button to describe.
    ///
    /// The result joins all the moves of the unit that moved last. If nobody moved, the result is a
    /// move on the spot by the last unit to pay for something.
    pub fn as_one_move(&self) -> Option<Move> {
        let moves = self
            .writes()
            .into_iter()
            .flat_map(|write| write.action.moves());
        let Some(unit) = moves.clone().next_back().map(|made| made.unit) else {
            return self.payment();
        };
        let own = moves.filter(|made| made.unit == unit).cloned();
        own.reduce(|earlier, later| {
            let onward = &later.path[usize::from(earlier.to() == later.from())..];
            Move {
                path: [&earlier.path, onward].concat(),
                cost: earlier.cost.saturating_add(later.cost),
                spent_ap: earlier.spent_ap + later.spent_ap,
                ..later
            }
        })
    }

    /// Whether the answer to the call may name a unit.
    pub(super) fn may_name(&self, unit: &Unit) -> bool {
        self.asked_by.is_none_or(|team| team == unit.team)
    }

    fn payment(&self) -> Option<Move> {
        let edits = self.writes().into_iter().flat_map(|write| &write.edits);
        let mut payments = edits.filter_map(|edit| match (&edit.before, &edit.after) {
            (Change::Unit(id, Some(old)), Change::Unit(_, Some(new)))
                if new.ap < old.ap && self.may_name(old) =>
            {
                Some((*id, old, new))
            }
            _ => None,
        });
        let (unit, _, last) = payments.clone().next_back()?;
        let (_, first, _) = payments.find(|&(id, ..)| id == unit)?;
        Some(Move {
            unit,
            path: vec![first.cell],
            cost: 0,
            spent_ap: first.ap.saturating_sub(last.ap),
            remaining_ap: last.ap,
            prepaid: 0,
            interrupted: false,
            revealed: Vec::new(),
            discovery: Default::default(),
        })
    }

    /// [`Self::replacements`] of all the record's writes.
    pub(crate) fn all_replacements(&self) -> impl Iterator<Item = (&Change, &Change)> {
        self.played
            .iter()
            .flat_map(|played| self.replacements(&played.write))
    }

    /// Each old value that `write` replaced, paired with the new value, in the order of play.
    pub(super) fn replacements<'w>(&self, write: &'w Write) -> Vec<(&'w Change, &'w Change)> {
        let edits = write.edits.iter();
        if self.is_undo {
            edits
                .rev()
                .map(|edit| (&edit.after, &edit.before))
                .collect()
        } else {
            edits.map(|edit| (&edit.before, &edit.after)).collect()
        }
    }
}

/// The result of applying some changes.
pub(crate) struct Applied {
    /// The edits made, each with the old value needed to reverse the edit.
    pub edits: Vec<Edit>,
    pub sightings: Vec<Sighting>,
    /// Under fog, the units that may now see other cells than before.
    pub changed_viewers: Vec<UnitId>,
}
