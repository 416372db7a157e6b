//! Reading and editing the map and the rules.

use std::collections::BTreeSet;

use super::Board;
use crate::base::{Cell, EntryCost, Height, Refusal, Result};
use crate::commands;
use crate::grid::Grid;
use crate::map::{Edge, Ground, TerrainName};
use crate::settings::Rules;

impl Board {
    /// The shape and numbering of the cells.
    pub fn grid(&self) -> &Grid {
        self.state.grid()
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.state.rules
    }

    /// Replaces the rules.
    pub fn set_rules(&mut self, rules: Rules) -> Result<()> {
        self.commit(commands::set_rules(rules)?)
    }

    /// How many cells are painted.
    pub fn cell_count(&self) -> usize {
        self.state.map.painted()
    }

    /// The painted cells, by row and then by column.
    pub fn cells(&self) -> Vec<Cell> {
        self.state.map.cells().map(|(cell, _)| cell).collect()
    }

    /// A number that changes whenever the map does, for a caller that keeps something made from it.
    /// It differs from run to run.
    pub fn map_version(&self) -> u64 {
        self.state.map.version
    }

    /// The terrains of the painted cells.
    pub fn terrains(&self) -> BTreeSet<TerrainName> {
        self.state.map.palette.terrains().cloned().collect()
    }

    /// The terrain and the authored cost of a painted cell.
    pub fn ground(&self, cell: Cell) -> Result<&Ground> {
        let ground = self.state.map.ground(cell);
        ground.ok_or(Refusal::OutOfBounds(cell))
    }

    /// Whether [`Self::set_blocked`] has closed a cell.
    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.state.map.tile(cell).is_blocked()
    }

    /// Repaints a cell, or adds it to the map.
    pub fn set_cell(&mut self, cell: Cell, ground: Ground) -> Result<()> {
        self.commit(commands::set_cell(&self.state, cell, ground)?)
    }

    /// The cells that only one of two boards has, or that differ in ground or height, in order.
    pub fn cells_unlike(&self, other: &Self) -> Vec<Cell> {
        commands::cells_unlike(&self.state.map, &other.state.map)
    }

    /// Gives some cells the ground and the height that they have on `source`, as one entry. A cell
    /// that `source` lacks leaves the map. If nothing differs, nothing is written.
    pub fn repaint(&mut self, source: &Self, cells: &[Cell]) -> Result<()> {
        let commit = commands::repaint(&self.state, &source.state.map, cells)?;
        commit.map_or(Ok(()), |commit| self.commit(commit))
    }

    /// The river or road between two cells, if they are neighbours and have one.
    pub fn edge(&self, a: Cell, b: Cell) -> Option<&Edge> {
        let (map, grid) = (&self.state.map, self.grid());
        let direction = grid.direction(a, b, grid.directions(true))?;
        map.edges()
            .between(map.locate(a)?.index, map.locate(b)?.index, direction)
    }

    /// The height of a painted cell.
    pub fn height(&self, cell: Cell) -> Result<Height> {
        self.state
            .map
            .require(cell)
            .map(|_| self.state.map.height(cell))
    }

    /// The lowest and the highest that any cell is, widened to take in zero.
    pub fn height_range(&self) -> (Height, Height) {
        self.state.map.heights().range()
    }

    /// Raises or lowers a painted cell.
    pub fn set_height(&mut self, cell: Cell, height: Height) -> Result<()> {
        self.commit(commands::set_height(&self.state, cell, height)?)
    }

    /// Closes or opens a cell for every profile. Its terrain stays.
    pub fn set_blocked(&mut self, cell: Cell, blocked: bool) -> Result<()> {
        self.commit(commands::set_blocked(&self.state, cell, blocked)?)
    }

    /// Raises or removes a thin wall between two cells that share a side.
    pub fn set_wall(&mut self, a: Cell, b: Cell, blocked: bool) -> Result<()> {
        self.commit(commands::set_wall(&self.state, a, b, blocked)?)
    }

    /// Prices the edge between two neighbours, diagonal ones included, or clears it.
    pub fn set_edge(&mut self, a: Cell, b: Cell, edge: Option<Edge>) -> Result<()> {
        self.commit(commands::set_edge(&self.state, a, b, edge)?)
    }

    /// Adds or, given no cost, removes a one-way link. Between neighbours it replaces the step.
    pub fn set_link(&mut self, from: Cell, to: Cell, cost: Option<EntryCost>) -> Result<()> {
        self.commit(commands::set_link(&self.state, from, to, cost)?)
    }
}
