//! Prices, routes and moves, for one unit or for many at once.

use super::Board;
use crate::base::{Cause, Cell, Cost, Refusal, Result, UnitId};
use crate::planner::{Effort, Order};
use crate::queries::{Field, Quote, Terms, Trip};
use crate::settings::Profile;
use crate::simultaneous::{Plan, PlanTerms, Walk};
use crate::state::Move;
use crate::{commands, planner, queries, simultaneous};

impl Board {
    /// The cost of entering one cell with a straight step, or none if the profile cannot.
    ///
    /// For a large profile this is the dearest cell of the footprint anchored there.
    pub fn entry_cost(&self, cell: Cell, profile: Profile) -> Result<Option<Cost>> {
        queries::with_lone_mover(self.state.whole(), profile, |mover| {
            mover.entry_cost(cell).ok()
        })
    }

    /// Whether a profile could enter each of some cells.
    pub fn open_among(&self, cells: &[Cell], profile: Profile) -> Result<Vec<bool>> {
        queries::with_lone_mover(self.state.whole(), profile, |mover| {
            cells
                .iter()
                .map(|&cell| mover.entry_cost(cell).is_ok())
                .collect()
        })
    }

    /// The cost of a path with units ignored, or none if the profile cannot walk it.
    pub fn path_cost(&self, path: &[Cell], profile: Profile) -> Result<Option<Cost>> {
        queries::with_lone_mover(self.state.whole(), profile, |mover| {
            mover
                .path_cost(path, false)
                .ok()
                .map(|path_cost| path_cost.cost())
        })
    }

    /// Prices a path that starts where the unit stands.
    pub fn quote(&self, id: UnitId, path: Vec<Cell>) -> Result<Quote> {
        let actor = self.actor(id).map_err(|_| Refusal::NoPath {
            cause: Cause::UnknownUnit,
            at: None,
        })?;
        queries::quote(&actor, path)
    }

    /// The quote for the cheapest legal route to `target`.
    pub fn quote_to(&self, id: UnitId, target: Cell) -> Result<Quote> {
        queries::quote_to(&self.actor(id)?, target)
    }

    /// This turn's move of the best trip to `target`.
    ///
    /// With no such trip, it heads for the cell fewest grid steps from `target` that has one.
    pub fn quote_toward(&self, id: UnitId, target: Cell) -> Result<Quote> {
        queries::quote_toward(&self.actor(id)?, target)
    }

    /// The way to `target` in the fewest turns, and with the most action points left on arrival.
    pub fn quote_trip(&self, id: UnitId, target: Cell) -> Result<Trip> {
        queries::quote_trip(&self.actor(id)?, target)
    }

    /// The quote for the affordable route that enters the least `danger`, and then the cheapest,
    /// with that total.
    pub fn quote_safest(
        &self,
        id: UnitId,
        target: Cell,
        danger: impl Fn(Cell) -> u32,
    ) -> Result<(Quote, u64)> {
        queries::quote_safest(&self.actor(id)?, target, danger)
    }

    /// Each cell that the unit could step to from `cell`, with the step's cost, in order.
    pub fn steps(&self, id: UnitId, cell: Cell) -> Result<Vec<(Cell, Cost)>> {
        queries::steps(&self.actor(id)?, cell)
    }

    /// The places that the unit could enter where an enemy's zone of control holds or charges it.
    pub fn zone_cells(&self, id: UnitId) -> Result<Vec<Cell>> {
        Ok(queries::zone_cells(&self.actor(id)?))
    }

    /// The cheapest route for a unit or, without one, for the default profile with units ignored.
    ///
    /// Action points play no part. Empty if there is no route.
    pub fn find_path(&self, from: Cell, to: Cell, id: Option<UnitId>) -> Result<Vec<Cell>> {
        Ok(match id {
            Some(id) => queries::find_path(&self.actor(id)?, from, to),
            None => queries::find_lone_path(self.state.whole(), from, to),
        })
    }

    /// Everywhere a unit can stop with its action points, its own cell included.
    pub fn movement_range(&self, id: UnitId) -> Result<Field> {
        queries::movement_range(&self.actor(id)?)
    }

    /// The cost from every cell that the profile can enter to the nearest such goal, units ignored.
    pub fn distance_field(&self, goals: &[Cell], profile: Profile) -> Result<Field> {
        queries::distance_field(self.state.whole(), goals, profile)
    }

    /// Prices a quote again and, if it still holds, moves the unit and charges it.
    pub fn confirm(&mut self, id: UnitId, terms: &Terms) -> Result<&Move> {
        self.unit(id).map_err(|_| Refusal::WrongUnit {
            id,
            quoted: terms.unit,
        })?;
        let made = commands::confirm(&self.state, id, terms, None)?;
        Ok(&self.commit_moves(vec![made])?[0])
    }

    /// Confirms at most `steps` steps, back to the last cell where the unit may stop, and charges
    /// for those.
    pub fn confirm_until(&mut self, id: UnitId, terms: &Terms, steps: usize) -> Result<&Move> {
        let made = commands::confirm(&self.state, id, terms, Some(steps))?;
        Ok(&self.commit_moves(vec![made])?[0])
    }

    /// Walks every path at once. A unit that loses a cell stops on the last one that it can hold.
    pub fn resolve_moves(&self, orders: &[Walk]) -> Result<Plan> {
        simultaneous::resolve_moves(self.state.whole(), orders)
    }

    /// Finds routes that keep the sum of terrain cost, plus the ticks waited, low. A tick counts as
    /// one action point, or as the unit's cheapest step if that is less.
    ///
    /// An order that cannot be met fails alone, and its unit stays where it is.
    pub fn plan_moves(&self, orders: &[Order], effort: &Effort) -> Result<Plan> {
        planner::plan_moves(&self.state, orders, effort)
    }

    /// A plan that takes each unit as far as its action points allow toward a cell of its own, as
    /// near `target` as can be walked. Repeated each turn, it gathers them all there.
    pub fn plan_group_move(&self, ids: &[UnitId], target: Cell, effort: &Effort) -> Result<Plan> {
        planner::plan_group_move(&self.state, ids, target, effort)
    }

    /// Checks a plan again, then commits every position and all action points as one entry.
    ///
    /// Returns the moves by ascending id. If nobody takes a step, nothing is written.
    pub fn confirm_plan(&mut self, plan: &PlanTerms) -> Result<&[Move]> {
        self.commit_moves(simultaneous::confirm_plan(&self.state, plan)?)
    }
}
