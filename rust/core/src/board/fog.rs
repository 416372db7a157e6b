//! Hiding units from teams.

use super::whole::Board;
use crate::base::{Result, UnitId};
use crate::commands;

impl Board {
    /// Hides a unit from another team, or shows it. Queries about that team's units then ignore it.
    pub fn set_hidden(&mut self, id: UnitId, team: i64, hidden: bool) -> Result<()> {
        self.run(commands::set_hidden(&self.state, id, team, hidden))
    }

    /// [`Self::duplicate`] without the units hidden from a team, or their claims and routes.
    pub fn duplicate_for(&self, team: i64) -> Self {
        let mut copy = self.duplicate();
        copy.state = self.state.known_to(team).into_owned();
        copy
    }
}
