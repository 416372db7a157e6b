//! Undo, redo and groups.

use super::whole::Board;
use crate::base::Result;
use crate::state::Replay;

impl Board {
    /// Whether [`Self::undo`] would succeed.
    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Whether [`Self::redo`] would succeed.
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Reverses the latest entry.
    pub fn undo(&mut self) -> Result<Replay> {
        self.history.undo(&mut self.state)
    }

    /// Repeats the entry last undone.
    pub fn redo(&mut self) -> Result<Replay> {
        self.history.redo(&mut self.state)
    }

    /// Reverses the latest move, with its whole group or batch.
    ///
    /// Later writes stay in place, unless one of them changed something that the move changed,
    /// which refuses the undo. So does a move that revealed a unit. A move undone from under later
    /// writes cannot be redone.
    pub fn undo_last_move(&mut self) -> Result<Replay> {
        self.history.undo_last_move(&mut self.state)
    }

    /// Starts gathering writes into one entry. Groups nest.
    pub fn begin_group(&mut self) {
        self.history.begin_group();
    }

    /// Closes the innermost group and keeps its writes. An empty group leaves no entry.
    pub fn end_group(&mut self) -> Result<()> {
        self.history.end_group()
    }

    /// Closes the innermost group and rolls its writes back.
    pub fn cancel_group(&mut self) -> Result<Replay> {
        self.history.cancel_group(&mut self.state)
    }

    /// Forgets every undo and redo. Open groups stay open, and start again from here.
    ///
    /// Call it after a random result, such as an attack roll, so that players cannot undo and try
    /// again.
    pub fn clear_history(&mut self) {
        self.history.clear();
    }

    /// How many entries are kept.
    pub fn history_limit(&self) -> usize {
        self.history.limit()
    }

    /// Sets how many entries are kept, dropping the oldest at once. Zero keeps none.
    pub fn set_history_limit(&mut self, limit: usize) {
        self.history.set_limit(limit);
    }
}
