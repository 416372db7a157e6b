//! Undo, redo and groups.
//!
//! Every edit keeps the value that it replaced, so an entry is undone by applying those values in
//! reverse order. Nothing is validated again: the state goes back to one that was valid before.

use std::collections::VecDeque;

use super::change::{Edit, Move};
use super::contents::State;
use super::replay::Replay;
use crate::base::{Refusal, Result};

/// What one undo reverses.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub edits: Vec<Edit>,
    pub moves: Vec<Move>,
}

impl Entry {
    pub fn revert(&self, state: &mut State) -> Replay {
        let edits = state.apply(self.edits.iter().rev().map(|edit| edit.before.clone()));
        Replay::of(
            state.grid(),
            &edits,
            self.moves.iter().rev().cloned().collect(),
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct History {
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
        Self {
            done: VecDeque::new(),
            undone: VecDeque::new(),
            pending: Vec::new(),
            groups: Vec::new(),
            limit,
        }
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

    pub fn can_undo(&self) -> bool {
        self.groups.is_empty() && !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        self.groups.is_empty() && !self.undone.is_empty()
    }

    pub fn undo(&mut self, state: &mut State) -> Result<Replay> {
        self.require_no_group()?;
        let entry = self.done.pop_back().ok_or(Refusal::NothingToUndo)?;
        let replay = entry.revert(state);
        self.undone.push_back(entry);
        Ok(replay)
    }

    pub fn redo(&mut self, state: &mut State) -> Result<Replay> {
        self.require_no_group()?;
        let entry = self.undone.pop_back().ok_or(Refusal::NothingToRedo)?;
        let edits = state.apply(entry.edits.iter().map(|edit| edit.after.clone()));
        let replay = Replay::of(state.grid(), &edits, entry.moves.clone());
        self.done.push_back(entry);
        Ok(replay)
    }

    pub fn begin_group(&mut self) {
        self.groups.push(self.pending.len());
    }

    pub fn end_group(&mut self) -> Result<()> {
        if let Some(Entry { edits, moves }) = self.close_group()? {
            self.record(edits, moves);
        }
        Ok(())
    }

    pub fn cancel_group(&mut self, state: &mut State) -> Result<Replay> {
        Ok(self
            .close_group()?
            .map(|entry| entry.revert(state))
            .unwrap_or_default())
    }

    /// Forgets every entry. Open groups stay open, and start again from here.
    pub fn clear(&mut self) {
        *self = Self {
            groups: vec![0; self.groups.len()],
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
