//! Reading and editing units.

use super::Board;
use crate::base::{Cell, Result, UnitId, limits};
use crate::commands::{self, UnitRecord};
use crate::grid::Size;
use crate::settings::{Profile, Relation};
use crate::units::Unit;

impl Board {
    /// A unit's state.
    pub fn unit(&self, id: UnitId) -> Result<&Unit> {
        self.state.roster.require(id)
    }

    /// The ids of all units, ascending.
    pub fn unit_ids(&self) -> Vec<UnitId> {
        self.state
            .roster
            .select(|_| true)
            .into_iter()
            .map(|(id, _)| id)
            .collect()
    }

    /// The ids of a team's units, ascending.
    pub fn team_units(&self, team: i64) -> Vec<UnitId> {
        let units = self.state.roster.select(|unit| unit.team == team);
        units.into_iter().map(|(id, _)| id).collect()
    }

    /// The unit whose footprint covers a cell.
    pub fn unit_at(&self, cell: Cell) -> Option<UnitId> {
        self.state.roster.owner(cell)
    }

    /// The cells that a unit of `size` would cover from `anchor`, by row and then by column.
    pub fn footprint(&self, anchor: Cell, size: Size) -> Result<Vec<Cell>> {
        limits::check_cell(anchor)?;
        let mut cells = self
            .grid()
            .footprint(anchor, size.on(self.grid())?)
            .into_vec();
        cells.sort_unstable();
        Ok(cells)
    }

    /// The cells that a unit covers, by row and then by column.
    pub fn cells_of(&self, id: UnitId) -> Result<Vec<Cell>> {
        let unit = self.unit(id)?;
        self.footprint(unit.cell, unit.size())
    }

    /// Adds a unit at full action points. The unit must be able to enter the cells of its
    /// footprint.
    pub fn add_unit(
        &mut self,
        id: UnitId,
        cell: Cell,
        max_ap: i64,
        profile: Profile,
        team: i64,
    ) -> Result<()> {
        let record = UnitRecord::new(cell, max_ap, profile, team);
        self.add_unit_from(Some(id), record, false).map(drop)
    }

    /// Adds a whole unit as one write, and returns its id. Without an `id`, the unit gets an id
    /// above every id the board has ever had. With `anywhere`, the unit may stand on any terrain.
    pub fn add_unit_from(
        &mut self,
        id: Option<UnitId>,
        record: UnitRecord,
        anywhere: bool,
    ) -> Result<UnitId> {
        let id = id.map_or_else(|| commands::next_id(&self.state), Ok)?;
        let mut added = commands::add_unit(&self.state, id, record)?;
        if !anywhere {
            added = commands::on_open_ground(&self.state, added)?;
        }
        self.commit(added).map(|()| id)
    }

    /// Takes a unit off the board, with its claim, route and data.
    pub fn remove_unit(&mut self, id: UnitId) -> Result<()> {
        self.commit(commands::remove_unit(&self.state, id)?)
    }

    /// Spends action points on something other than a move.
    pub fn spend_ap(&mut self, id: UnitId, amount: i64) -> Result<()> {
        self.commit(commands::spend_ap(&self.state, id, amount)?)
    }

    /// Sets the action points, which may pass the maximum.
    pub fn set_ap(&mut self, id: UnitId, ap: i64) -> Result<()> {
        self.commit(commands::set_ap(&self.state, id, ap)?)
    }

    /// Sets the action points to the maximum.
    pub fn refresh_ap(&mut self, id: UnitId) -> Result<()> {
        self.commit(commands::refresh_ap(&self.state, id)?)
    }

    /// [`Self::refresh_ap`] for each unit of a team, as one entry.
    pub fn refresh_team(&mut self, team: i64) -> Result<()> {
        self.commit(commands::refresh_team(&self.state, team))
    }

    /// Sets the maximum, leaving the present action points alone.
    pub fn set_max_ap(&mut self, id: UnitId, max_ap: i64) -> Result<()> {
        self.commit(commands::set_max_ap(&self.state, id, max_ap)?)
    }

    /// Moves a unit to another team.
    pub fn set_team(&mut self, id: UnitId, team: i64) -> Result<()> {
        self.commit(commands::set_team(&self.state, id, team)?)
    }

    /// How two teams stand toward each other. A team is its own ally.
    pub fn relation(&self, a: i64, b: i64) -> Relation {
        self.state.relation(a, b)
    }

    /// Sets how two teams stand, both ways. An ally's ally is not thereby an ally.
    pub fn set_relation(&mut self, a: i64, b: i64, relation: Relation) -> Result<()> {
        self.commit(commands::set_relation(a, b, relation)?)
    }

    /// Replaces a profile. A new size must fit where the unit stands, and ends the unit's claim and
    /// route.
    pub fn set_profile(&mut self, id: UnitId, profile: Profile) -> Result<()> {
        self.commit(commands::set_profile(&self.state, id, profile)?)
    }

    /// Teleports a unit, free of charge. The unit must be able to enter the new cells, and no other
    /// unit may hold them.
    pub fn place_unit(&mut self, id: UnitId, cell: Cell) -> Result<()> {
        let placed = commands::place_unit(&self.state, id, cell)?;
        self.commit(commands::on_open_ground(&self.state, placed)?)
    }

    /// [`Self::place_unit`] on any terrain.
    pub fn place_unit_anywhere(&mut self, id: UnitId, cell: Cell) -> Result<()> {
        self.commit(commands::place_unit(&self.state, id, cell)?)
    }

    /// Exchanges the anchors of two units.
    pub fn swap_units(&mut self, a: UnitId, b: UnitId) -> Result<()> {
        self.commit(commands::swap_units(&self.state, a, b)?)
    }
}
