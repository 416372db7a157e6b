//! Queued destinations. Others may pass through a claim, but not stop on it.

use crate::board::Change;
use crate::{Board, Cell, Refusal, Result, Unit, UnitId};

impl Board {
    /// The unit whose claim covers a cell.
    pub fn claimed_by(&self, cell: Cell) -> Option<UnitId> {
        self.state().roster.claimant(cell)
    }

    /// Claims the first of `cells` that is free, in place of any earlier claim, and returns it.
    ///
    /// If none is free, the refusal is the first cell's.
    pub fn claim(&mut self, id: UnitId, cells: &[Cell]) -> Result<Cell> {
        let (state, unit) = (self.state(), self.agent(id)?);
        let check = |cell| {
            state.check_unowned(cell, unit.size(), |other| other == id)?;
            state.check_claim(id, unit.size(), cell).map(|()| cell)
        };
        let &first = cells.first().ok_or(Refusal::NO_CELLS)?;
        let cell = cells.iter().find_map(|&cell| check(cell).ok()).map_or_else(|| check(first), Ok)?;
        self.store(id, Unit { claim: Some(cell), ..unit.clone() })?;
        Ok(cell)
    }

    /// Ends a unit's claim, if it has one.
    pub fn release_claim(&mut self, id: UnitId) -> Result<()> {
        let unit = self.agent(id)?.clone();
        self.store(id, Unit { claim: None, ..unit })
    }

    /// Ends every claim, and returns how many there were.
    pub fn clear_claims(&mut self) -> usize {
        let claimants = self.state().roster.select(|unit| unit.claim.is_some()).into_iter();
        let changes: Vec<_> = claimants
            .map(|(id, unit)| Change::Unit(id, Some(Unit { claim: None, ..unit.clone() })))
            .collect();
        let count = changes.len();
        self.commit(changes, Vec::new());
        count
    }
}
