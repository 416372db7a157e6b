//! Undo, redo and groups.
//!
//! Every edit keeps the replaced value, so an entry is undone by applying the replaced values in
//! reverse order. Nothing is validated again, because the state returns to an earlier, valid state.
//!
//! The history has two limits: a number of entries chosen by the game, and
//! [`limits::HISTORY_BYTES`]. Past either limit, the oldest entries are dropped.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::action::Action;
use super::change::{Change, Edit};
use super::feed::Feeds;
use super::journal::{Commit, Played, Record, Write};
use super::knowledge::Sighting;
use super::packing::play_all;
use super::state::State;
use crate::base::{Refusal, Result, limits};

/// What one undo reverses: a single write, or a group.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    /// The writes, oldest first and packed. Records share these writes.
    pub writes: SmallVec<[Arc<Write>; 1]>,
    /// Whether the player's undo button takes this entry back.
    pub is_move: bool,
    /// Whether a turn began in the entry.
    pub begins_turn: bool,
    /// An upper bound on the memory of the writes.
    bytes: u64,
}

impl Entry {
    fn of(write: &Arc<Write>) -> Self {
        let write = write.packed();
        Self {
            is_move: !write.action.moves().is_empty(),
            begins_turn: matches!(write.action, Action::Turn(..)),
            bytes: write.memory(),
            writes: smallvec![write],
        }
    }

    /// Adds the writes of a later entry.
    fn extend(&mut self, later: Self) {
        self.writes.extend(later.writes);
        self.is_move |= later.is_move;
        self.begins_turn |= later.begins_turn;
        self.bytes += later.bytes;
    }

    /// Whether this entry only changes the facing of a unit edited by the move `made`. Such an
    /// entry is undone together with the move.
    pub fn is_facing_after(&self, made: &Self) -> bool {
        let is_changed = |id| {
            made.edits()
                .any(|edit| matches!(edit.after, Change::Unit(own, _) if own == id))
        };
        let mut actions = self.writes.iter().map(|write| &write.action);
        actions.all(|action| matches!(*action, Action::Face(id) if is_changed(id)))
    }
    pub fn edits(&self) -> impl DoubleEndedIterator<Item = &Edit> + Clone {
        self.writes.iter().flat_map(|write| &write.edits)
    }

    pub fn revert(&self, state: &mut State) -> Record {
        let played = play_all(self.writes.iter().rev(), true, |write| state.revert(write));
        finish(state, played, true)
    }

    fn repeat(&self, state: &mut State, feeds: &Feeds) -> Record {
        let played = play_all(self.writes.iter(), false, |write| {
            let played = state.repeat(write);
            feeds.follow(state, played, false)
        });
        finish(state, played, false)
    }
}

/// Raises the revision and builds the record, after some writes have been applied or undone.
fn finish(state: &mut State, played: SmallVec<[Played; 1]>, is_undo: bool) -> Record {
    state.count_write(played.iter().flat_map(|played| &played.write.edits));
    Record {
        played,
        is_undo,
        ..Record::default()
    }
}

/// The entries that can be undone and redone. The history is not part of the state, so it is never
/// saved, hashed or copied with a board.
#[derive(Clone, Debug)]
pub(crate) struct History {
    /// Oldest first.
    done: VecDeque<Entry>,
    /// The next to redo is last.
    undone: VecDeque<Entry>,
    /// What each open group has gathered so far, outermost first.
    groups: Vec<Entry>,
    limit: usize,
    /// The total bytes of all entries, and the part of the total held by open groups.
    bytes: u64,
    bytes_in_groups: u64,
    /// Whether a limit has dropped an undoable entry, and whether any dropped entry was a move.
    has_dropped_an_entry: bool,
    has_dropped_a_move: bool,
    /// Whether undoing every entry would return to the start of a turn.
    starts_with_a_turn: bool,
}

impl Default for History {
    fn default() -> Self {
        Self::with_limit(1024)
    }
}

impl History {
    fn with_limit(limit: usize) -> Self {
        Self {
            done: VecDeque::new(),
            undone: VecDeque::new(),
            groups: Vec::new(),
            limit,
            bytes: 0,
            bytes_in_groups: 0,
            has_dropped_an_entry: false,
            has_dropped_a_move: false,
            starts_with_a_turn: false,
        }
    }

    pub fn emptied(&self) -> Self {
        Self::with_limit(self.limit)
    }

    /// Applies a command's validated commit, and keeps the write for an undo.
    pub fn commit(&mut self, state: &mut State, commit: Commit) -> Result<Record> {
        state.check_growth(&commit.changes)?;
        let played = state.write(commit);
        let entry = Entry::of(&played.write);
        self.check_room(state, &entry)
            .inspect_err(|_| drop(state.revert(&played.write)))?;
        self.bytes += entry.bytes;
        if !self.groups.is_empty() {
            self.bytes_in_groups += entry.bytes;
        }
        self.keep(entry);
        Ok(finish(state, smallvec![played], false))
    }

    /// Tests the limits that depend on what the teams learnt from a write and on what the history
    /// keeps. Both are known only after the write has been made.
    fn check_room(&self, state: &State, entry: &Entry) -> Result<()> {
        if entry.edits().any(|edit| edit.after.is_learnt()) {
            state.check_size()?;
        }
        if self.groups.is_empty() {
            return Ok(());
        }
        limits::HISTORY_BYTES.check(self.bytes_in_groups + entry.bytes)
    }

    /// Adds an entry to the innermost open group. With no open group, adds the entry to the history
    /// and drops every redo.
    fn keep(&mut self, entry: Entry) {
        if let Some(group) = self.groups.last_mut() {
            group.extend(entry);
        } else {
            self.bytes_in_groups = 0;
            self.forget_redos();
            self.done.push_back(entry);
        }
        self.trim();
    }

    fn forget_redos(&mut self) {
        self.bytes -= self.undone.drain(..).map(|entry| entry.bytes).sum::<u64>();
    }

    /// Drops the oldest undos, then the farthest redos.
    fn trim(&mut self) {
        while self.done.len() + self.undone.len() > self.limit
            || self.bytes > limits::HISTORY_BYTES.max
        {
            let oldest = self.done.pop_front().inspect(|entry| {
                self.has_dropped_an_entry = true;
                self.has_dropped_a_move |= entry.is_move;
                self.starts_with_a_turn = entry.begins_turn;
            });
            let Some(dropped) = oldest.or_else(|| self.undone.pop_front()) else {
                return;
            };
            self.bytes -= dropped.bytes;
        }
    }

    /// The entries that can be undone, oldest first.
    pub(super) fn done(&self) -> &VecDeque<Entry> {
        &self.done
    }

    /// The refusal for a history that holds no entry, or with `moves_only` no move.
    pub(super) fn nothing_to_undo(&self, moves_only: bool) -> Refusal {
        if self.has_dropped_a_move || (self.has_dropped_an_entry && !moves_only) {
            Refusal::Forgotten(self.limit)
        } else {
            Refusal::NothingToUndo
        }
    }

    /// Undoes an entry from under later entries, and returns the undo's record. Nothing can then be
    /// redone.
    ///
    /// The later entries are taken back too, and then made again. Their edits are the same, but
    /// under fog they may explore other cells. The units shown and hidden along the way are added
    /// to `sightings`. A later entry that only changes the moved unit's facing is not made again.
    pub(super) fn undo_from_under(
        &mut self,
        state: &mut State,
        feeds: &Feeds,
        position: usize,
        sightings: &mut Vec<Sighting>,
    ) -> Result<Record> {
        // Feeds are told at the end: first of the move, and then of all else that may differ.
        let mut touched = Vec::new();
        let mut facings = Vec::new();
        let mut later = Vec::new();
        for entry in self.done.split_off(position + 1).into_iter().rev() {
            let is_facing = entry.is_facing_after(&self.done[position]);
            for write in entry.writes.iter().rev() {
                let mut played = state.revert(write);
                sightings.append(&mut played.sightings);
                touched.extend(played.write.edits.iter().cloned());
                facings.extend(is_facing.then_some(played));
            }
            match is_facing {
                true => self.bytes -= entry.bytes,
                false => later.push(entry),
            }
        }
        let mut record = self.undo(state, &Feeds::default())?;
        self.forget_redos();
        for played in &mut record.played {
            sightings.append(&mut played.sightings);
        }
        record.played.insert_many(0, facings);
        for old in later.into_iter().rev() {
            let mut entry = Entry::default();
            for write in &old.writes {
                let played = state.write(write.as_commit());
                sightings.extend(played.sightings);
                touched.extend(played.write.edits.iter().cloned());
                entry.extend(Entry::of(&played.write));
            }
            self.bytes = self.bytes - old.bytes + entry.bytes;
            self.done.push_back(entry);
        }
        feeds.follow_record(state, &record);
        feeds.follow_record(state, &Record::of_leftovers(touched, sightings.clone()));
        self.trim();
        Ok(record)
    }

    pub fn open_groups(&self) -> usize {
        self.groups.len()
    }

    pub fn require_no_group(&self) -> Result<()> {
        match self.groups.len() {
            0 => Ok(()),
            open => Err(Refusal::GroupOpen(open)),
        }
    }

    /// Closes the innermost group, and returns the group's writes as a single entry. None if the
    /// group made no write.
    fn close_group(&mut self) -> Result<Option<Entry>> {
        let group = self.groups.pop().ok_or(Refusal::NoOpenGroup)?;
        Ok((!group.writes.is_empty()).then_some(group))
    }

    pub fn can_undo(&self) -> bool {
        self.groups.is_empty() && !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        self.groups.is_empty() && !self.undone.is_empty()
    }

    pub fn undo(&mut self, state: &mut State, feeds: &Feeds) -> Result<Record> {
        self.require_no_group()?;
        let kept = self.done.len().checked_sub(1);
        Ok(self.undo_back_to(
            state,
            feeds,
            kept.ok_or_else(|| self.nothing_to_undo(false))?,
        ))
    }

    /// Returns to just after the entry that began this turn or, from there, the turn before.
    pub fn undo_turn(&mut self, state: &mut State, feeds: &Feeds) -> Result<Record> {
        self.require_no_group()?;
        let is_start = |&kept: &usize| match kept {
            0 => self.starts_with_a_turn,
            _ => self.done[kept - 1].begins_turn,
        };
        let kept = (0..self.done.len()).rfind(is_start);
        Ok(self.undo_back_to(
            state,
            feeds,
            kept.ok_or_else(|| self.nothing_to_undo(false))?,
        ))
    }

    /// Undoes all entries but the first `kept`. Each undone entry can then be redone separately.
    pub(super) fn undo_back_to(&mut self, state: &mut State, feeds: &Feeds, kept: usize) -> Record {
        let entries = self.done.range(kept..).rev();
        let writes = entries.flat_map(|entry| entry.writes.iter().rev());
        let played = play_all(writes, true, |write| {
            let played = state.revert(write);
            feeds.follow(state, played, true)
        });
        self.undone.extend(self.done.drain(kept..).rev());
        finish(state, played, true)
    }

    pub fn redo(&mut self, state: &mut State, feeds: &Feeds) -> Result<Record> {
        self.require_no_group()?;
        let entry = self.undone.pop_back().ok_or(Refusal::NothingToRedo)?;
        let record = entry.repeat(state, feeds);
        self.done.push_back(entry);
        Ok(record)
    }

    pub fn begin_group(&mut self, is_move: bool) {
        self.groups.push(Entry {
            is_move,
            ..Entry::default()
        });
    }

    pub fn end_group(&mut self) -> Result<()> {
        if let Some(group) = self.close_group()? {
            self.keep(group);
        }
        Ok(())
    }

    /// Rolls back the innermost group's writes. The record is empty if the group wrote nothing.
    pub fn cancel_group(&mut self, state: &mut State) -> Result<Record> {
        let Some(group) = self.close_group()? else {
            return Ok(Record::default());
        };
        self.bytes -= group.bytes;
        self.bytes_in_groups -= group.bytes;
        Ok(group.revert(state))
    }

    /// Forgets every entry. Open groups stay open and start again from here, as plain groups.
    pub fn clear(&mut self) {
        let latest = self
            .done
            .iter()
            .chain(&self.groups)
            .rfind(|entry| !entry.writes.is_empty());
        *self = Self {
            starts_with_a_turn: latest.map_or(self.starts_with_a_turn, |entry| entry.begins_turn),
            groups: vec![Entry::default(); self.groups.len()],
            ..self.emptied()
        };
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn set_limit(&mut self, limit: usize) {
        self.limit = limit;
        self.trim();
    }
}
