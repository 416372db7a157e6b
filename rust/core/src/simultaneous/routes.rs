//! Routes reserved in space and time.

use crate::board::{Change, FOREVER, Route};
use crate::{Board, Cell, Refusal, Replay, Result, Unit, UnitId, limits};

impl Board {
    /// Checks a route that waits until `start_tick`, then holds one cell of `path` per tick.
    ///
    /// Like any move of the table it may cross any terrain, and its steps are the caller's to choose.
    pub fn preview_route(&self, id: UnitId, path: &[Cell], start_tick: u64) -> Result<()> {
        self.routed(id, path, start_tick).map(drop)
    }

    /// Reserves such a route, in place of any that the unit had.
    pub fn reserve_route(&mut self, id: UnitId, path: &[Cell], start_tick: u64) -> Result<()> {
        let unit = self.routed(id, path, start_tick)?;
        self.store(id, unit)
    }

    /// Ends a unit's route, unless that would leave it standing in another's way.
    pub fn release_route(&mut self, id: UnitId) -> Result<()> {
        let cell = self.agent(id)?.cell;
        self.reserve_route(id, &[cell], 0)
    }

    fn routed(&self, id: UnitId, path: &[Cell], start_tick: u64) -> Result<Unit> {
        self.agent(id)?;
        let &start = path.first().ok_or(Refusal::NO_CELLS)?;
        let (state, unit) = (self.state(), self.agent_at(id, start)?);
        limits::TICKS.check(start_tick.saturating_add(path.len() as u64 - 1))?;
        let cells: Vec<_> =
            std::iter::repeat_n(start, start_tick as usize).chain(path.iter().copied()).collect();
        let routed = Unit { route: Route::new(&cells), ..unit.clone() };
        state.roster.check_room(self.grid(), id, &routed)?;
        state.check_route(id, unit.size(), &cells, |cell| state.roster.standing(cell))?;
        Ok(routed)
    }

    /// The unit that holds a cell some ticks from now.
    pub fn reserved_at(&self, cell: Cell, tick: u64) -> Option<UnitId> {
        let roster = &self.state().roster;
        roster.standing(cell).or_else(|| roster.routes().holder(cell, tick.min(FOREVER.into()) as u32))
    }

    /// Moves every unit along its route and drops the past.
    pub fn advance(&mut self, ticks: u64) -> Replay {
        let ticks = usize::try_from(ticks).unwrap_or(usize::MAX);
        let routed = self.state().roster.select(|unit| unit.route.is_some());
        let changes = routed.into_iter().filter_map(|(id, unit)| {
            let (cell, route) = unit.route.as_ref()?.advanced(ticks);
            let claim =
                unit.claim.filter(|_| unit.route().iter().skip(1).take(ticks).all(|&at| at == unit.cell));
            Some(Change::Unit(id, Some(Unit { cell, route, claim, ..unit.clone() })))
        });
        self.commit_and_report(changes.collect())
    }
}
