//! The one record of what each write did, and why.
//!
//! A [`Write`] pairs the edits that a command made with the [`Action`] that it stood for.
//! Everything that tells of a write is worked out from that: a call's result, the signals, and
//! whether an earlier move may still be undone.

use std::sync::Arc;

use smallvec::SmallVec;

use super::change::{Change, Edit};
use crate::base::{Ap, Cell, Cost, UnitId};

/// A move that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Who moved.
    pub unit: UnitId,
    /// The anchors walked, from the start. Never empty.
    pub path: Vec<Cell>,
    /// What the path cost.
    pub cost: Cost,
    /// The action points charged.
    pub spent_ap: Ap,
    /// The action points left afterwards.
    pub remaining_ap: Ap,
    /// Whether it ended short of its quote, or in an ambush.
    pub interrupted: bool,
    /// The hidden units that it ran into, by ascending id.
    pub revealed: Vec<UnitId>,
}

impl Move {
    /// Where it started.
    pub fn from(&self) -> Cell {
        self.path[0]
    }

    /// Where it ended.
    pub fn to(&self) -> Cell {
        self.path[self.path.len() - 1]
    }
}

/// What a write meant, where its edits alone do not tell. Setting a unit's action points to what
/// they were edits nothing, for example, but it still ends the chance to undo a move.
#[derive(Debug)]
pub(crate) enum Action {
    /// Moves that were made at the same time, by ascending id.
    Moves(Vec<Move>),
    /// A unit's action points were spent, set or refreshed.
    Ap(UnitId),
    /// A unit was added, or put on a cell without a move.
    Place,
    Remove,
    /// Units went along their reserved routes.
    Advance,
    /// Any other edit.
    Edit,
}

/// What a command has validated: an action, and the changes that carry it out.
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
}

impl Write {
    pub fn moves(&self) -> &[Move] {
        match &self.action {
            Action::Moves(moves) => moves,
            _ => &[],
        }
    }
}

/// Some writes, oldest first. The history and the records share them.
pub(crate) type Writes = SmallVec<[Arc<Write>; 1]>;

/// What one call did to a board: the writes that it made, or those that it took back.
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
    pub(super) writes: Writes,
    pub(super) is_undo: bool,
}

impl Record {
    /// Whether the writes were taken back, by an undo or a cancelled group.
    pub fn is_undo(&self) -> bool {
        self.is_undo
    }

    /// The moves that were made or undone, in the order in which that happened.
    pub fn moves(&self) -> Vec<&Move> {
        let mut moves: Vec<_> = self.writes.iter().flat_map(|write| write.moves()).collect();
        if self.is_undo {
            moves.reverse();
        }
        moves
    }

    /// The moves of the last write.
    pub(crate) fn last_batch(&self) -> &[Move] {
        self.writes.last().map_or(&[], |write| write.moves())
    }

    /// The writes as one move, for an undo button to describe.
    ///
    /// That is all the moves of the unit that moved last, joined. If nobody moved, it is a move on
    /// the spot by the unit that last paid for something.
    pub fn as_one_move(&self) -> Option<Move> {
        let moves = self.writes.iter().flat_map(|write| write.moves());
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

    fn payment(&self) -> Option<Move> {
        let edits = self.writes.iter().flat_map(|write| &write.edits);
        let mut payments = edits.filter_map(|edit| match (&edit.before, &edit.after) {
            (Change::Unit(id, Some(old)), Change::Unit(_, Some(new))) if new.ap < old.ap => {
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
            interrupted: false,
            revealed: Vec::new(),
        })
    }

    /// Each value that was replaced and the one that replaced it, in the order that this happened.
    pub(super) fn replacements(&self) -> Vec<(&Change, &Change)> {
        let edits = self.writes.iter().flat_map(|write| &write.edits);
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
