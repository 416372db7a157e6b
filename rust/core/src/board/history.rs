//! Undo, redo and groups.

use std::collections::VecDeque;

use super::change::Edit;
use super::{Board, Change, Move, Replay};
use crate::{Refusal, Result};

/// What one undo reverses.
#[derive(Clone, Debug, Default)]
pub(super) struct Entry {
    pub edits: Vec<Edit>,
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug)]
pub(super) struct History {
    /// Oldest first.
    pub done: VecDeque<Entry>,
    /// The next to redo is last.
    pub undone: VecDeque<Entry>,
    /// The writes made in open groups, one entry each.
    pending: Vec<Entry>,
    /// Where each open group starts in `pending`.
    groups: Vec<usize>,
    limit: usize,
}

impl Default for History {
    fn default() -> Self {
        Self::with_limit(1024)
    }
}

impl History {
    fn with_limit(limit: usize) -> Self {
        let (done, undone, pending, groups) = Default::default();
        Self { done, undone, pending, groups, limit }
    }

    pub fn emptied(&self) -> Self {
        Self::with_limit(self.limit)
    }

    pub fn record(&mut self, edits: Vec<Edit>, moves: Vec<Move>) {
        let entry = Entry { edits, moves };
        if self.groups.is_empty() {
            self.undone.clear();
            self.done.push_back(entry);
            self.trim();
        } else {
            self.pending.push(entry);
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
        let start = self.groups.pop().ok_or(Refusal::NoOpenGroup)?;
        Ok(self.pending.drain(start..).reduce(|mut group, write| {
            group.edits.extend(write.edits);
            group.moves.extend(write.moves);
            group
        }))
    }
}

impl Board {
    /// Whether [`Self::undo`] would succeed.
    pub fn can_undo(&self) -> bool {
        self.history.groups.is_empty() && !self.history.done.is_empty()
    }

    /// Whether [`Self::redo`] would succeed.
    pub fn can_redo(&self) -> bool {
        self.history.groups.is_empty() && !self.history.undone.is_empty()
    }

    /// Reverses the latest entry.
    pub fn undo(&mut self) -> Result<Replay> {
        self.history.require_no_group()?;
        let entry = self.history.done.pop_back().ok_or(Refusal::NothingToUndo)?;
        let replay = self.revert(&entry);
        self.history.undone.push_back(entry);
        Ok(replay)
    }

    /// Repeats the entry last undone.
    pub fn redo(&mut self) -> Result<Replay> {
        self.history.require_no_group()?;
        let entry = self.history.undone.pop_back().ok_or(Refusal::NothingToRedo)?;
        let edits = self.apply(entry.edits.iter().map(|edit| edit.after.clone()));
        let replay = Replay::of(self.grid(), &edits, entry.moves.clone());
        self.history.done.push_back(entry);
        Ok(replay)
    }

    pub(super) fn revert(&mut self, entry: &Entry) -> Replay {
        let edits = self.apply(entry.edits.iter().rev().map(|edit| edit.before.clone()));
        Replay::of(self.grid(), &edits, entry.moves.iter().rev().cloned().collect())
    }

    /// Commits changes that are not moves, and reports what they did.
    pub(crate) fn commit_and_report(&mut self, changes: Vec<Change>) -> Replay {
        let edits = self.apply(changes);
        let replay = Replay::of(self.grid(), &edits, Vec::new());
        self.history.record(edits, Vec::new());
        replay
    }

    /// Starts gathering writes into one entry. Groups nest.
    pub fn begin_group(&mut self) {
        self.history.groups.push(self.history.pending.len());
    }

    /// Closes the innermost group and keeps its writes. An empty group leaves no entry.
    pub fn end_group(&mut self) -> Result<()> {
        if let Some(Entry { edits, moves }) = self.history.close_group()? {
            self.history.record(edits, moves);
        }
        Ok(())
    }

    /// Closes the innermost group and rolls its writes back.
    pub fn cancel_group(&mut self) -> Result<Replay> {
        Ok(self.history.close_group()?.map(|entry| self.revert(&entry)).unwrap_or_default())
    }

    /// Makes everything so far permanent. Open groups stay open and start again from here.
    pub fn clear_history(&mut self) {
        let groups = vec![0; self.history.groups.len()];
        self.history = History { groups, ..self.history.emptied() };
    }

    /// How many entries are kept.
    pub fn history_limit(&self) -> usize {
        self.history.limit
    }

    /// Sets how many entries are kept, dropping the oldest at once. Zero keeps none.
    pub fn set_history_limit(&mut self, limit: usize) {
        self.history.limit = limit;
        self.history.trim();
    }
}
