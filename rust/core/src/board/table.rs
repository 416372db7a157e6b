//! The board as a reservation table: who holds which cell, with no terrain and no action points.

use super::{Board, Bounds, Change, Move, Profile, Unit, UnitId};
use crate::{Cell, Rect, Refusal, Result, Size};

impl Board {
    /// Confines a standalone table to a rectangle that holds everything reserved so far.
    pub fn set_bounds(&mut self, rect: Rect) -> Result<()> {
        if self.state.bounds == Bounds::Map {
            return Err(Refusal::invalid("rect cannot be set: this table's bounds are its board's map"));
        }
        let bounds = Bounds::Rect(rect);
        for (_, unit) in self.state.roster.select(|_| true) {
            for &anchor in [&unit.cell].into_iter().chain(&unit.claim).chain(unit.route()) {
                self.state.check_within(bounds, anchor, unit.size())?;
            }
        }
        self.commit([Change::Bounds(bounds)], Vec::new());
        Ok(())
    }

    /// The cells that a unit of `size` would cover from `anchor`, by row and then by column.
    pub fn footprint(&self, anchor: Cell, size: Size) -> Result<Vec<Cell>> {
        anchor.check_range()?;
        let mut cells = self.grid().footprint(anchor, size.on(self.grid())?).into_vec();
        cells.sort_unstable();
        Ok(cells)
    }

    /// The cells that a unit covers, by row and then by column.
    pub fn cells_of(&self, id: UnitId) -> Result<Vec<Cell>> {
        let unit = self.unit(id)?;
        self.footprint(unit.cell, unit.size())
    }

    /// The cells held by every unit but one, by row and then by column.
    pub fn reserved_cells(&self, except: UnitId) -> Vec<Cell> {
        let held = self.state.roster.owners().filter(|&(_, id)| id != except);
        let mut cells: Vec<_> = held.map(|(cell, _)| cell).collect();
        cells.sort_unstable();
        cells
    }

    /// Places an agent with no action points. Repeating the same start changes nothing.
    pub fn reserve_start(&mut self, id: UnitId, cell: Cell, size: Size) -> Result<()> {
        check_agent_id(id, Some(cell))?;
        let size = size.on(self.grid())?;
        if self.state.roster.get(id).is_some_and(|unit| (unit.cell, unit.size()) == (cell, size)) {
            return Ok(());
        }
        self.add_unit(id, cell, 0, Profile { size, ..Profile::default() }, 0)
    }

    /// Removes an agent if it is placed, and returns how many cells that freed.
    pub fn release_agent(&mut self, id: UnitId) -> Result<usize> {
        check_agent_id(id, None)?;
        let Ok(cells) = self.cells_of(id) else { return Ok(0) };
        self.remove_unit(id)?;
        Ok(cells.len())
    }

    /// Checks that an agent anchored on `from` could be moved to `to`.
    pub fn preview_jump(&self, id: UnitId, from: Cell, to: Cell) -> Result<()> {
        self.state.check_stop(id, self.agent_at(id, from)?, to)
    }

    /// Moves an agent's whole footprint, free of charge.
    pub fn confirm_jump(&mut self, id: UnitId, from: Cell, to: Cell) -> Result<Move> {
        self.preview_jump(id, from, to)?;
        let (change, made) = self.unit(id)?.jump(id, to);
        self.commit([change], vec![made.clone()]);
        Ok(made)
    }

    /// A placed agent, telling an impossible id from an unknown one.
    pub(crate) fn agent(&self, id: UnitId) -> Result<&Unit> {
        check_agent_id(id, None)?;
        self.unit(id)
    }

    pub(crate) fn agent_at(&self, id: UnitId, at: Cell) -> Result<&Unit> {
        check_agent_id(id, Some(at))?;
        let agent = self.state.roster.get(id).filter(|unit| unit.cell == at);
        agent.ok_or_else(|| Refusal::InvalidStart { id, at, owner: self.unit_at(at) })
    }
}

fn check_agent_id(id: UnitId, at: Option<Cell>) -> Result<()> {
    if id.0 <= 0 {
        return Err(Refusal::InvalidAgent { id, at });
    }
    Ok(())
}
