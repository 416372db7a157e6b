//! Quotes and paths for which the board picks the route.

use std::sync::{Arc, LazyLock};

use super::cheapest_route;
use super::range::Range;
use crate::movement::Mover;
use crate::{Board, COST_ONE, Cause, Cell, Cost, Profile, Quote, Refusal, Result, UnitId};

impl Mover<'_> {
    /// The cheapest route at any price, or why there is none.
    pub fn route(&self, from: Cell, to: Cell) -> Result<Vec<Cell>> {
        let no_path = |cause, at| Refusal::NoPath { cause, at: Some(at) };
        let start = self.terrain.spot(from).ok_or(no_path(Cause::OffMap, from))?;
        let target = self.terrain.spot(to).ok_or(no_path(Cause::OffMap, to))?;
        cheapest_route(self, start, target)
            .ok_or_else(|| no_path(self.entry_cost(to).err().unwrap_or(Cause::Unreachable), to))
    }
}

impl Board {
    /// The quote for the cheapest legal route to `target`.
    pub fn quote_to(&self, id: UnitId, target: Cell) -> Result<Quote> {
        let unit = self.unit(id)?;
        self.quote(id, self.mover(id, unit).route(unit.cell, target)?)
    }

    /// The quote for as much of the cheapest route as the unit can afford and stop on.
    ///
    /// With no route, it heads for the cell fewest grid steps from `target` where it could stop.
    pub fn quote_toward(&self, id: UnitId, target: Cell) -> Result<Quote> {
        let unit = self.unit(id)?;
        let mover = self.mover(id, unit);
        let route = mover.route(unit.cell, target).or_else(|_| {
            let (grid, diagonals) = (self.grid(), self.rules().allow_diagonals());
            let everywhere = Range::new(self, id, unit, Cost::MAX)?;
            let nearest = everywhere.entries().min_by_key(|&(cell, cost)| {
                let (straight, diagonal) =
                    grid.separation(grid.lattice(cell), grid.lattice(target), diagonals);
                (straight + diagonal, cost)
            });
            Ok(everywhere.path(nearest.map_or(unit.cell, |(cell, _)| cell)))
        })?;

        let (mut here, mut left) = (mover.terrain.require(unit.cell)?, unit.ap * COST_ONE);
        let affordable = route[1..].iter().map_while(|&cell| {
            let (next, cost) = mover.step(here, cell).ok()?;
            (here, left) = (next, left.checked_sub(cost)?);
            Some(())
        });
        self.quote(id, self.up_to_last_stop(id, unit, &route[..=affordable.count()]).to_vec())
    }

    /// The cheapest route for a unit or, without one, for the default profile with units ignored.
    ///
    /// Action points play no part. Empty if there is no route.
    pub fn find_path(&self, from: Cell, to: Cell, id: Option<UnitId>) -> Result<Vec<Cell>> {
        static DEFAULT_PROFILE: LazyLock<Arc<Profile>> = LazyLock::new(Arc::default);
        let mover = match id {
            Some(id) => self.mover(id, self.unit(id)?),
            None => Mover::alone(&self.state().terrain, &self.state().rules, &DEFAULT_PROFILE),
        };
        Ok(mover.route(from, to).unwrap_or_default())
    }
}
