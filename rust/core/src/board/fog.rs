//! Hiding units from teams.

use super::Board;
use crate::base::{Result, UnitId};
use crate::commands;
use crate::state::Change;

impl Board {
    /// Hides a unit from another team, or shows it. Queries about that team's units then ignore it.
    pub fn set_hidden(&mut self, id: UnitId, team: i64, hidden: bool) -> Result<()> {
        self.commit(commands::set_hidden(&self.state, id, team, hidden)?)
    }

    /// Whether a unit is hidden from a team.
    pub fn is_hidden(&self, id: UnitId, team: i64) -> Result<bool> {
        self.unit(id).map(|_| self.state.is_hidden(id, team))
    }

    /// [`Self::duplicate`] with only what a team knows. The units hidden from it are gone, with
    /// their claims and routes, and only its own units still say whom they are hidden from.
    pub fn duplicate_for(&self, team: i64) -> Self {
        let state = &self.state;
        let mut secrets = Vec::new();
        for (id, _) in state.roster.select(|unit| unit.team != team) {
            let teams = state.hiding.teams(id).iter();
            secrets.extend(teams.map(|&other| Change::Hidden(id, other, false)));
            secrets.extend(state.is_hidden(id, team).then_some(Change::Unit(id, None)));
        }
        let mut copy = self.duplicate();
        copy.state.apply(secrets);
        copy
    }
}
