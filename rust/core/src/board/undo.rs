//! Undo, redo and groups.

use super::Board;
use crate::base::Result;
use crate::state::{Differences, Record};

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
    pub fn undo(&mut self) -> Result<Record> {
        self.history
            .undo(&mut self.state, &self.feeds)
            .map(|record| self.note(record))
    }

    /// Repeats the entry last undone.
    pub fn redo(&mut self) -> Result<Record> {
        self.history
            .redo(&mut self.state, &self.feeds)
            .map(|record| self.note(record))
    }

    /// Returns to the start of this turn or, if nothing has happened since, of the turn before.
    pub fn undo_turn(&mut self) -> Result<Record> {
        let record = self.history.undo_turn(&mut self.state, &self.feeds)?;
        Ok(self.note(record))
    }

    /// Reverses the latest move, with its whole group or batch.
    ///
    /// Later writes stay in place. The undo is refused if a later write changed something that the
    /// move changed, or if the undo would be unfair: see [`Bar`](crate::Bar). A move undone from
    /// under later writes cannot be redone.
    ///
    /// With a `team`, only that team's move is taken back, and neither the refusal nor the record's
    /// description names a unit of another team. Once turns have begun, the default is the team of
    /// the present turn.
    pub fn undo_last_move(&mut self, team: Option<i64>) -> Result<Record> {
        let team = self.asking_team(team);
        self.history
            .undo_last_move(&mut self.state, &self.feeds, team)
            .map(|record| self.note(record))
    }

    /// Whether [`Self::undo_last_move`] would succeed.
    pub fn can_undo_last_move(&self, team: Option<i64>) -> bool {
        let team = self.asking_team(team);
        self.history.undoable_move(&self.state, team).is_ok()
    }

    fn asking_team(&self, team: Option<i64>) -> Option<i64> {
        team.or(self.turn().has_begun().then_some(self.turn().team))
    }

    /// The cells and units that `record` changed. The record must be the [latest](Self::latest)
    /// record.
    pub fn differences(&self, record: &Record) -> Differences {
        Differences::of(record, &self.state)
    }

    fn note(&mut self, record: Record) -> Record {
        self.latest = record.clone();
        record
    }

    /// Starts gathering writes into one entry. Groups nest.
    ///
    /// With `is_move`, [`Self::undo_last_move`] takes the entry back even if the group holds no
    /// move.
    pub fn begin_group(&mut self, is_move: bool) {
        self.history.begin_group(is_move);
        self.feeds.each(|feed| feed.begin_group());
    }

    /// How many groups are open.
    pub fn open_groups(&self) -> usize {
        self.history.open_groups()
    }

    /// Closes the innermost group and keeps its writes. An empty group leaves no entry.
    pub fn end_group(&mut self) -> Result<()> {
        self.history.end_group()?;
        self.feeds.each(|feed| feed.end_group());
        Ok(())
    }

    /// Closes the innermost group and rolls its writes back.
    pub fn cancel_group(&mut self) -> Result<Record> {
        let record = self.history.cancel_group(&mut self.state)?;
        self.feeds.each(|feed| feed.cancel_group(&self.state));
        Ok(self.note(record))
    }

    /// Forgets every undo and redo. Open groups stay open, and start again from here.
    ///
    /// Call this method after a random result, such as an attack roll, so that players cannot undo
    /// and try again.
    pub fn clear_history(&mut self) {
        self.history.clear();
        self.feeds.each(|feed| feed.keep_open_groups());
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
