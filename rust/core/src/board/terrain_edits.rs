//! Reading and editing the map one cell at a time.

use super::{Board, Change, Ground};
use crate::{Cell, EntryCost, Grid, Refusal, Result};

/// What the map holds for one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellInfo {
    /// The terrain and its authored cost.
    pub ground: Ground,
    /// Whether [`Board::set_blocked`] has closed it.
    pub blocked: bool,
}

impl Board {
    /// The shape and numbering of the cells.
    pub fn grid(&self) -> &Grid {
        self.state.grid()
    }

    /// How many cells are painted.
    pub fn cell_count(&self) -> usize {
        self.state.terrain.painted()
    }

    /// The painted cells, by row and then by column.
    pub fn cells(&self) -> Vec<Cell> {
        self.state.terrain.cells().map(|(cell, _)| cell).collect()
    }

    /// What a painted cell holds.
    pub fn cell(&self, cell: Cell) -> Result<CellInfo> {
        let terrain = &self.state.terrain;
        let ground = terrain.ground(cell).ok_or(Refusal::OutOfBounds(cell))?.clone();
        Ok(CellInfo { ground, blocked: terrain.tile(cell).is_blocked() })
    }

    /// Repaints a cell, or adds it to the map.
    pub fn set_cell(&mut self, cell: Cell, ground: Ground) -> Result<()> {
        self.state.terrain.frame_to_add(cell)?;
        self.commit([Change::Ground(cell, Some(ground))], Vec::new());
        Ok(())
    }

    /// Closes or opens a cell for every profile. Its terrain stays.
    pub fn set_blocked(&mut self, cell: Cell, blocked: bool) -> Result<()> {
        self.state.terrain.require(cell)?;
        self.commit([Change::Blocked(cell, blocked)], Vec::new());
        Ok(())
    }

    /// Raises or removes a thin wall between two cells that share a side.
    pub fn set_wall(&mut self, a: Cell, b: Cell, blocked: bool) -> Result<()> {
        self.require_cells(a, b)?;
        let (first, second) = (a.min(b), a.max(b));
        let edge = self.grid().direction(first, second, self.grid().edges()).ok_or_else(|| {
            Refusal::invalid(format!("a thin wall needs cells that share a side, not {a} and {b}"))
        })?;
        self.commit([Change::Wall(first, edge, blocked)], Vec::new());
        Ok(())
    }

    /// Adds or, given no cost, removes a one-way link. Between neighbours it replaces the step.
    pub fn set_link(&mut self, from: Cell, to: Cell, cost: Option<EntryCost>) -> Result<()> {
        self.require_cells(from, to)?;
        if from == to {
            return Err(Refusal::invalid(format!("a link cannot lead from {from} to itself")));
        }
        self.commit([Change::Link(from, to, cost)], Vec::new());
        Ok(())
    }

    fn require_cells(&self, a: Cell, b: Cell) -> Result<()> {
        self.state.terrain.require(a)?;
        self.state.terrain.require(b)?;
        Ok(())
    }
}
