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
    /// The cost of entering a cell with a straight step, or none if the profile cannot enter the
    /// cell.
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

    /// The cost of a path with units ignored, or none if the profile cannot walk the path.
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
    /// If there is no such trip, the unit heads for the reachable cell that is the fewest grid
    /// steps from `target`.
    pub fn quote_toward(&self, id: UnitId, target: Cell) -> Result<Quote> {
        queries::quote_toward(&self.actor(id)?, target)
    }

    /// The way to `target` in the fewest turns, and with the most action points left on arrival.
    pub fn quote_trip(&self, id: UnitId, target: Cell) -> Result<Trip> {
        queries::quote_trip(&self.actor(id)?, target)
    }

    /// The quote for the affordable route with the least total `danger`, together with the total.
    /// Among equally safe routes, the cheapest wins.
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

    /// The cells that the unit could enter, but where an enemy's zone of control would halt or
    /// charge the unit.
    pub fn zone_cells(&self, id: UnitId) -> Result<Vec<Cell>> {
        Ok(queries::zone_cells(&self.actor(id)?))
    }

    /// The cheapest route for a unit. Without an `id`, the route is for the default profile, and
    /// units are ignored.
    ///
    /// Action points play no part. Empty if there is no route.
    pub fn find_path(&self, from: Cell, to: Cell, id: Option<UnitId>) -> Result<Vec<Cell>> {
        Ok(match id {
            Some(id) => queries::find_path(&self.actor(id)?, from, to),
            None => queries::find_lone_path(self.state.whole(), from, to),
        })
    }

    /// Every cell where a unit can afford to stop, including the cell where the unit stands.
    pub fn movement_range(&self, id: UnitId) -> Result<Field> {
        queries::movement_range(&self.actor(id)?)
    }

    /// The cost from every cell that the profile can enter to the nearest such goal, units ignored.
    pub fn distance_field(&self, goals: &[Cell], profile: Profile) -> Result<Field> {
        queries::distance_field(self.state.whole(), goals, profile)
    }

    /// Prices a quote again. If the quote still holds, moves the unit and charges the action
    /// points.
    pub fn confirm(&mut self, id: UnitId, terms: &Terms) -> Result<&Move> {
        self.unit(id).map_err(|_| Refusal::WrongUnit {
            id,
            quoted: terms.unit,
        })?;
        let made = commands::confirm(&self.state, id, terms, None)?;
        Ok(&self.commit_moves(vec![made])?[0])
    }

    /// Confirms at most `steps` steps of a quote, cut back to the last cell where the unit may
    /// stop. Charges only for the steps taken.
    pub fn confirm_until(&mut self, id: UnitId, terms: &Terms, steps: usize) -> Result<&Move> {
        let made = commands::confirm(&self.state, id, terms, Some(steps))?;
        Ok(&self.commit_moves(vec![made])?[0])
    }

    /// Walks every path at once. A unit that loses a contested cell stops on the last cell it can
    /// hold.
    pub fn resolve_moves(&self, orders: &[Walk]) -> Result<Plan> {
        simultaneous::resolve_moves(self.state.whole(), orders)
    }

    /// Finds routes that keep the sum of terrain cost, plus the ticks waited, low. A tick counts as
    /// one action point, or as the unit's cheapest step if the step costs less.
    ///
    /// An impossible order fails without affecting the other orders, and the order's unit does not
    /// move.
    pub fn plan_moves(&self, orders: &[Order], effort: &Effort) -> Result<Plan> {
        planner::plan_moves(&self.state, orders, effort)
    }

    /// A plan that gives each unit a separate goal, as near `target` as can be walked, and moves
    /// the unit as far toward the goal as its action points allow. Repeating the call each turn
    /// gathers all the units at `target`.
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
