//! Prices, routes and moves, for one unit or for many at once.

use super::whole::Board;
use crate::base::{Cell, Cost, Result, UnitId};
use crate::planner::{Effort, Order};
use crate::queries::{Field, Quote, Terms, Trip};
use crate::simultaneous::{Plan, PlanTerms, Walk};
use crate::state::Move;
use crate::units::Profile;
use crate::{commands, planner, queries, simultaneous};

impl Board {
    /// The cost of entering one cell with a straight step, or none if the profile cannot.
    ///
    /// For a large profile this is the dearest cell of the footprint anchored there.
    pub fn entry_cost(&self, cell: Cell, profile: Profile) -> Result<Option<Cost>> {
        queries::with_lone_mover(&self.state, profile, |mover| mover.entry_cost(cell).ok())
    }

    /// The cost of a path with units ignored, or none if the profile cannot walk it.
    pub fn path_cost(&self, path: &[Cell], profile: Profile) -> Result<Option<Cost>> {
        queries::with_lone_mover(&self.state, profile, |mover| {
            mover.tally(path, false).ok().map(|tally| tally.cost())
        })
    }

    /// Prices a path that starts where the unit stands.
    pub fn quote(&self, id: UnitId, path: Vec<Cell>) -> Result<Quote> {
        queries::quote(&self.state.seen_by(id), id, path)
    }

    /// The quote for the cheapest legal route to `target`.
    pub fn quote_to(&self, id: UnitId, target: Cell) -> Result<Quote> {
        queries::quote_to(&self.state.seen_by(id), id, target)
    }

    /// The quote for as much of the cheapest route as the unit can afford and stop on.
    ///
    /// With no route, it heads for the cell fewest grid steps from `target` where it could stop.
    pub fn quote_toward(&self, id: UnitId, target: Cell) -> Result<Quote> {
        queries::quote_toward(&self.state.seen_by(id), id, target)
    }

    /// The way to `target` in the fewest turns, and with the most action points left on arrival.
    pub fn quote_trip(&self, id: UnitId, target: Cell) -> Result<Trip> {
        queries::quote_trip(&self.state.seen_by(id), id, target)
    }

    /// The quote for the affordable route that enters the least `danger`, and then the cheapest,
    /// with that total.
    pub fn quote_safest(
        &self,
        id: UnitId,
        target: Cell,
        danger: impl Fn(Cell) -> u32,
    ) -> Result<(Quote, u64)> {
        queries::quote_safest(&self.state.seen_by(id), id, target, danger)
    }

    /// Each cell that the unit could step to from `cell`, with the step's cost, in order.
    pub fn steps(&self, id: UnitId, cell: Cell) -> Result<Vec<(Cell, Cost)>> {
        queries::steps(&self.state.seen_by(id), id, cell)
    }

    /// The places that the unit could enter where an enemy's zone of control holds or charges it.
    pub fn zone_cells(&self, id: UnitId) -> Result<Vec<Cell>> {
        queries::zone_cells(&self.state.seen_by(id), id)
    }

    /// The cheapest route for a unit or, without one, for the default profile with units ignored.
    ///
    /// Action points play no part. Empty if there is no route.
    pub fn find_path(&self, from: Cell, to: Cell, id: Option<UnitId>) -> Result<Vec<Cell>> {
        queries::find_path(&self.state.seen_by(id.unwrap_or(UnitId(0))), from, to, id)
    }

    /// Everywhere a unit can stop with its action points, its own cell included.
    pub fn movement_range(&self, id: UnitId) -> Result<Field> {
        queries::movement_range(&self.state.seen_by(id), id)
    }

    /// The cost from every cell that the profile can enter to the nearest such goal, units ignored.
    pub fn distance_field(&self, goals: &[Cell], profile: Profile) -> Result<Field> {
        queries::distance_field(&self.state, goals, profile)
    }

    /// For each painted cell in order, how many of a team's units could, at full action points,
    /// stop within `attack_range` grid steps of it. Walls do not shield; zero counts are left out.
    pub fn threat_map(&self, team: i64, attack_range: u64) -> Result<Vec<(Cell, u32)>> {
        queries::threat_map(&self.state, team, attack_range)
    }

    /// Prices a quote again and, if it still holds, moves the unit and charges it.
    pub fn confirm(&mut self, id: UnitId, terms: &Terms) -> Result<Move> {
        Ok(self.commit_move(commands::confirm(&self.state, id, terms, None)?))
    }

    /// Confirms at most `steps` steps, back to the last cell where the unit may stop, and charges
    /// for those.
    pub fn confirm_until(&mut self, id: UnitId, terms: &Terms, steps: usize) -> Result<Move> {
        Ok(self.commit_move(commands::confirm(&self.state, id, terms, Some(steps))?))
    }

    /// Walks every path at once. A unit that loses a cell stops on the last one that it can hold.
    pub fn resolve_moves(&self, orders: &[Walk]) -> Result<Plan> {
        simultaneous::resolve_moves(&self.state, orders)
    }

    /// Finds routes that keep the sum of terrain cost, plus the ticks waited, low. A tick counts as
    /// one action point, or as the unit's cheapest step if that is less.
    ///
    /// An order that cannot be met fails alone, and its unit stays where it is.
    pub fn plan_moves(&self, orders: &[Order]) -> Result<Plan> {
        self.plan_moves_with(orders, &Effort::default())
    }

    /// [`Self::plan_moves`] with more or less work spent on improving the plan.
    pub fn plan_moves_with(&self, orders: &[Order], effort: &Effort) -> Result<Plan> {
        planner::plan_moves(&self.state, orders, effort)
    }

    /// Checks a plan again, then commits every position and all action points as one entry.
    ///
    /// Returns the moves by ascending id. If nobody takes a step, nothing is written.
    pub fn confirm_plan(&mut self, plan: &PlanTerms) -> Result<Vec<Move>> {
        Ok(self.commit_batch(simultaneous::confirm_plan(&self.state, plan)?))
    }
}
