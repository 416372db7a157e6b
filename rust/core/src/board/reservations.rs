//! The board as a reservation table, which reads no terrain and charges no action points.

use super::Board;
use crate::base::{Cell, Rect, Result, UnitId};
use crate::grid::Size;
use crate::simultaneous::Request;
use crate::state::Move;
use crate::units::{FOREVER, check_agent_id};
use crate::{commands, queries, simultaneous};

impl Board {
    /// Confines a standalone table to a rectangle that holds everything reserved so far.
    pub fn set_bounds(&mut self, rect: Rect) -> Result<()> {
        self.commit(commands::set_bounds(&self.state, rect)?)
    }

    /// The cells held by every unit other than `except`, by row and then by column.
    pub fn reserved_cells(&self, except: UnitId) -> Vec<Cell> {
        let held = self
            .state
            .roster
            .owners()
            .iter()
            .filter(|&(_, &id)| id != except);
        let mut cells: Vec<_> = held.map(|(&cell, _)| cell).collect();
        cells.sort_unstable();
        cells
    }

    /// Places an agent with no action points. Repeating the same start changes nothing.
    pub fn reserve_start(&mut self, id: UnitId, cell: Cell, size: Size) -> Result<()> {
        let placed = commands::reserve_start(&self.state, id, cell, size)?;
        placed.map_or(Ok(()), |placed| self.commit(placed))
    }

    /// Removes an agent, if placed, and returns the number of cells freed.
    pub fn release_agent(&mut self, id: UnitId) -> Result<usize> {
        check_agent_id(id, None)?;
        let Ok(cells) = self.cells_of(id) else {
            return Ok(0);
        };
        self.remove_unit(id)?;
        Ok(cells.len())
    }

    /// Checks that an agent anchored on `from` could be moved to `to`.
    pub fn preview_jump(&self, id: UnitId, from: Cell, to: Cell) -> Result<()> {
        commands::check_jump(&self.state, id, from, to).map(drop)
    }

    /// Moves an agent's whole footprint, free of charge.
    pub fn confirm_jump(&mut self, id: UnitId, from: Cell, to: Cell) -> Result<&Move> {
        let agent = commands::check_jump(&self.state, id, from, to)?;
        Ok(&self.commit_moves(vec![commands::jump_to(&agent, to)])?[0])
    }

    /// The unit whose claim covers a cell. Other units may pass through a claimed cell, but may not
    /// stop there.
    pub fn claimed_by(&self, cell: Cell) -> Option<UnitId> {
        self.state.roster.claimant(cell)
    }

    /// Claims the first free cell of `cells`, in place of any earlier claim, and returns the
    /// claimed cell.
    ///
    /// If none is free, the refusal is the first cell's.
    pub fn claim(&mut self, id: UnitId, cells: &[Cell]) -> Result<Cell> {
        let (cell, change) = commands::claim(&self.state, id, cells)?;
        self.commit(change)?;
        Ok(cell)
    }

    /// Ends a unit's claim, if any.
    pub fn release_claim(&mut self, id: UnitId) -> Result<()> {
        self.commit(commands::release_claim(&self.state, id)?)
    }

    /// Ends every claim, and returns how many there were.
    pub fn clear_claims(&mut self) -> Result<usize> {
        let commit = commands::clear_claims(&self.state);
        let count = commit.changes.len();
        self.commit(commit)?;
        Ok(count)
    }

    /// Which of these requests would win: the lowest id for each cell, and each agent only once.
    ///
    /// The agents need not be placed. No agent is assumed to leave its present cell.
    pub fn resolve_single_cells(&self, requests: &[(UnitId, Cell)]) -> Vec<bool> {
        simultaneous::resolve_single_cells(&self.state, requests)
    }

    /// Each request's move or refusal, in input order. Input order never affects them.
    pub fn resolve_requests(
        &self,
        requests: &[Request],
        allow_swap: bool,
    ) -> Result<Vec<Result<Move>>> {
        simultaneous::resolve_requests(&self.state, requests, allow_swap)
    }

    /// Resolves requests and commits the winners as one entry. If nobody moves, nothing is written.
    ///
    /// Returns each request's result.
    pub fn confirm_requests(
        &mut self,
        requests: &[Request],
        allow_swap: bool,
    ) -> Result<Vec<Result<Move>>> {
        let results = self.resolve_requests(requests, allow_swap)?;
        let winners = results.iter().flatten();
        self.commit_moves(
            winners
                .filter(|made| made.from() != made.to())
                .cloned()
                .collect(),
        )?;
        Ok(results)
    }

    /// Checks a route that waits until `start_tick`, then holds one cell of `path` per tick.
    ///
    /// Like any move of the reservation table, the route may cross any terrain, and the caller
    /// chooses the steps.
    pub fn preview_route(&self, id: UnitId, path: &[Cell], start_tick: u64) -> Result<()> {
        commands::reserve_route(&self.state, id, path, start_tick).map(drop)
    }

    /// Reserves a route as checked by [`Self::preview_route`], in place of the unit's earlier
    /// route.
    pub fn reserve_route(&mut self, id: UnitId, path: &[Cell], start_tick: u64) -> Result<()> {
        self.commit(commands::reserve_route(&self.state, id, path, start_tick)?)
    }

    /// Ends a unit's route, unless the unit would then be standing in another unit's way.
    pub fn release_route(&mut self, id: UnitId) -> Result<()> {
        let cell = self.state.roster.agent(id)?.cell;
        self.reserve_route(id, &[cell], 0)
    }

    /// The unit that holds a cell some ticks from now.
    pub fn reserved_at(&self, cell: Cell, tick: u64) -> Option<UnitId> {
        let roster = &self.state.roster;
        roster.standing(cell).or_else(|| {
            roster
                .routes()
                .holder(cell, tick.min(FOREVER.into()) as u32)
        })
    }

    /// Moves every unit along its route and drops the past.
    pub fn advance(&mut self, ticks: u64) -> Result<()> {
        self.commit(commands::advance(&self.state, ticks))
    }

    /// The units whose reserved route covers `cell` now or later, by ascending id.
    pub fn routes_through(&self, cell: Cell) -> Vec<UnitId> {
        queries::routes_through(self.state.whole(), cell)
    }

    /// The units whose reserved route a thin wall between two neighbours would stop, by ascending
    /// id.
    pub fn routes_across(&self, a: Cell, b: Cell) -> Vec<UnitId> {
        queries::routes_across(self.state.whole(), a, b)
    }

    /// The units whose reserved route moves any cell of the footprint between the neighbours `a`
    /// and `b`, by ascending id.
    pub fn routes_between(&self, a: Cell, b: Cell) -> Vec<UnitId> {
        queries::routes_between(self.state.whole(), a, b)
    }

    /// The units whose reserved route steps straight from `from` to `to`, by ascending id.
    pub fn routes_along(&self, from: Cell, to: Cell) -> Vec<UnitId> {
        queries::routes_along(self.state.whole(), from, to)
    }
}
