//! Undo, redo and groups.
//!
//! Every edit keeps the value that it replaced, so an entry is undone by applying those values in
//! reverse order. Nothing is validated again: the state goes back to one that was valid before.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::change::{Change, Edit};
use super::contents::State;
use super::journal::{Commit, Played, Record, Write};
use crate::base::{Refusal, Result};

/// What one undo reverses: a single write, or a group.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    /// Oldest first. Records share them.
    pub writes: SmallVec<[Arc<Write>; 1]>,
    /// Whether the player's undo button takes it back.
    pub is_move: bool,
}

impl Entry {
    pub fn edits(&self) -> impl DoubleEndedIterator<Item = &Edit> + Clone {
        self.writes.iter().flat_map(|write| &write.edits)
    }

    pub fn revert(&self, state: &mut State) -> Record {
        let played = self
            .writes
            .iter()
            .rev()
            .map(|write| state.revert(write))
            .collect();
        finish(state, played, true)
    }

    fn repeat(&self, state: &mut State) -> Record {
        let played = self
            .writes
            .iter()
            .map(|write| state.repeat(write))
            .collect();
        finish(state, played, false)
    }
}

/// Raises the revision, now that some writes have been applied in one direction or the other.
fn finish(state: &mut State, played: SmallVec<[Played; 1]>, is_undo: bool) -> Record {
    state.revision += 1;
    Record {
        played,
        is_undo,
        is_reset: false,
    }
}

/// The entries that can be undone and redone. It is not part of the state, so it is never saved,
/// hashed or copied with a board.
#[derive(Clone, Debug)]
pub(crate) struct History {
    /// Oldest first.
    pub done: VecDeque<Entry>,
    /// The next to redo is last.
    pub undone: VecDeque<Entry>,
    /// What each open group has gathered so far, outermost first.
    groups: Vec<Entry>,
    limit: usize,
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
        }
    }

    pub fn emptied(&self) -> Self {
        Self::with_limit(self.limit)
    }

    /// Applies what a command has validated, and keeps it for an undo.
    pub fn commit(&mut self, state: &mut State, commit: Commit) -> Result<Record> {
        state.check_growth(&commit.changes)?;
        let played = state.write(commit);
        // How much a write explores is known only once it has been made.
        let explores = |edit: &Edit| matches!(edit.before, Change::Explored(.., 0));
        if played.write.edits.iter().any(explores) {
            state
                .check_size()
                .inspect_err(|_| drop(state.revert(&played.write)))?;
        }
        self.keep(Entry {
            is_move: !played.write.action.moves().is_empty(),
            writes: smallvec![played.write.clone()],
        });
        Ok(finish(state, smallvec![played], false))
    }

    /// Adds an entry to the innermost open group or, with none, to the history. That ends any redo.
    fn keep(&mut self, entry: Entry) {
        if let Some(group) = self.groups.last_mut() {
            group.writes.extend(entry.writes);
            group.is_move |= entry.is_move;
        } else {
            self.undone.clear();
            self.done.push_back(entry);
            self.trim();
        }
    }

    /// Drops the oldest undos, then the farthest redos.
    fn trim(&mut self) {
        while self.done.len() + self.undone.len() > self.limit {
            self.done.pop_front().or_else(|| self.undone.pop_front());
        }
    }

    pub fn require_no_group(&self) -> Result<()> {
        match self.groups.len() {
            0 => Ok(()),
            open => Err(Refusal::GroupOpen(open)),
        }
    }

    /// Closes the innermost group and takes its writes as one entry, if it made any.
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

    pub fn undo(&mut self, state: &mut State) -> Result<Record> {
        self.require_no_group()?;
        let entry = self.done.pop_back().ok_or(Refusal::NothingToUndo)?;
        let record = entry.revert(state);
        self.undone.push_back(entry);
        Ok(record)
    }

    pub fn redo(&mut self, state: &mut State) -> Result<Record> {
        self.require_no_group()?;
        let entry = self.undone.pop_back().ok_or(Refusal::NothingToRedo)?;
        let record = entry.repeat(state);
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

    /// Rolls back what the innermost group has written. The record is empty if that is nothing.
    pub fn cancel_group(&mut self, state: &mut State) -> Result<Record> {
        let group = self.close_group()?;
        Ok(group.map(|group| group.revert(state)).unwrap_or_default())
    }

    /// Forgets every entry. Open groups stay open and start again from here, as plain groups.
    pub fn clear(&mut self) {
        *self = Self {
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
