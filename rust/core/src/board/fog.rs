//! What each team sees and knows.

use super::Board;
use crate::base::{Cell, Radius, Result, UnitId};
use crate::commands;
use crate::data::DataStore;
use crate::state::{Eyes, Viewer};

impl Board {
    /// Hides a unit from another team, or shows the unit again. Queries about that team's units
    /// ignore a hidden unit.
    pub fn set_hidden(&mut self, id: UnitId, team: i64, hidden: bool) -> Result<()> {
        self.commit(commands::set_hidden(&self.state, id, team, hidden)?)
    }

    /// Whether a unit is hidden from a team, by [`Self::set_hidden`] or by the fog.
    pub fn is_hidden(&self, id: UnitId, team: i64) -> Result<bool> {
        self.unit(id).map(|_| self.state.is_hidden(id, team))
    }

    /// The teams from which [`Self::set_hidden`] hides a unit, in ascending order.
    pub fn hidden_from(&self, id: UnitId) -> &[i64] {
        self.state.hiding.teams(id)
    }

    /// Gives a unit its own radius of vision. If `radius` is none, the profile's radius applies, or
    /// else the radius in the rules.
    pub fn set_vision(&mut self, id: UnitId, radius: Option<Radius>) -> Result<()> {
        self.commit(commands::set_vision(&self.state, id, radius)?)
    }

    /// The cells seen by the units of a team and its allies, in order, whether or not `fog` is on.
    pub fn seen_cells(&self, team: i64) -> Vec<Cell> {
        Eyes::new(&self.state).seen_cells(team)
    }

    /// The cells that a team has seen while `fog` was on, in order. An erased cell is among them
    /// until the team has seen the gap.
    pub fn explored_cells(&self, team: i64) -> Vec<Cell> {
        let map = self.state.known_to(team).map();
        let cells = self.state.explored.cells(team);
        cells.filter(|&cell| map.locate(cell).is_some()).collect()
    }

    /// Gives a team and its allies a look at some cells. Under fog the cells are explored and known
    /// as they are, and the units on them are known until they move.
    pub fn reveal(&mut self, team: i64, cells: &[Cell]) -> Result<()> {
        self.commit(commands::reveal(&self.state, team, cells))
    }

    /// Each unit that a team has lost sight of, with the anchor on which the team last saw the unit,
    /// by ascending id.
    pub fn last_seen(&self, team: i64) -> Vec<(UnitId, Cell)> {
        let entries = self.state.last_seen.of(team);
        entries.map(|(id, entry)| (id, entry.unit.cell)).collect()
    }

    /// The enemy units that are not hidden from a team, by ascending id.
    pub fn known_enemies(&self, team: i64) -> Vec<UnitId> {
        let enemies = self.state.known_to(team).enemies_of(team);
        enemies.into_iter().map(|(id, _)| id).collect()
    }

    /// The unit whose footprint covers a cell, unless the unit is hidden from `team`.
    pub fn known_unit_at(&self, cell: Cell, team: i64) -> Option<UnitId> {
        self.state.known_to(team).owner(cell)
    }

    /// [`Self::duplicate`] with only what a team knows.
    ///
    /// Units hidden from the team are removed, with their claims and routes. Only the team's own
    /// units still say whom they are hidden from. Each cell is as the team last saw it. The units
    /// on the team's side keep their data. Of all other data, only the `public_keys` stay.
    pub fn duplicate_for(&self, team: i64, public_keys: &[String]) -> Self {
        let viewer = Viewer {
            team: Some(team),
            public_keys: Some(public_keys.to_vec()),
        };
        self.with_state(self.state.copy_for(&viewer))
    }

    /// [`Self::duplicate_for`] with no data and no explored cells. No range or route depends on
    /// either, and filtering them for a team takes time.
    pub fn duplicate_to_draw(&self, team: i64) -> Self {
        let mut copy = self.duplicate();
        copy.state.data = DataStore::default();
        copy.state.explored = Default::default();
        copy.duplicate_for(team, &[])
    }
}
