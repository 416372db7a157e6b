//! What holds for all the steps of a mover, such as the least and the greatest cost. Searches take
//! their bounds from these answers.

use super::budget::Budget;
use super::cost_table::GroundCost;
use super::exact_cost::MAX_STEP;
use super::step::Mover;
use crate::base::{Cell, Cost, EntryCost};

impl Mover<'_> {
    /// Whether the unit can step diagonally. The rules must allow diagonals, and the grid must have
    /// them.
    pub fn has_diagonals(&self) -> bool {
        self.directions > self.map.grid.side_count()
    }

    /// Lower bounds on the cost of a straight and of a diagonal step.
    pub fn cheapest_steps(&self) -> [Cost; 2] {
        self.cheapest
    }

    /// An upper bound on the cost of a step. On a map with links, the bound is too high to be
    /// useful.
    pub fn highest_step_cost(&self) -> Cost {
        if !self.map.links().is_empty() {
            return MAX_STEP;
        }
        let (lowest, highest) = self.map.heights().range();
        self.costs
            .highest_step_cost(self.has_diagonals(), lowest.rise_to(highest))
    }

    /// No move within `budget` ends further than this from the start, along either axis of the
    /// grid. None if links or free steps could take the unit anywhere.
    pub fn farthest_move(&self, budget: Budget) -> Option<u64> {
        let [straight, diagonal] = self.cheapest;
        let paid_steps = budget.limit().checked_div(straight.min(diagonal))?;
        self.map
            .links()
            .is_empty()
            .then_some(paid_steps + u64::from(!budget.is_strict()))
    }

    /// Each link that the unit could ever take, with the link's cost before any toll.
    pub fn link_costs(&self) -> impl Iterator<Item = (Cell, Cell, Cost)> {
        self.map.links().iter().filter_map(|(from, to, link)| {
            let cost = self.profile.link_cost(self.map, link);
            let price = GroundCost::new(cost, self.profile, self.rules);
            (!price.is_blocked()).then_some((from, to, price.step[0]))
        })
    }

    /// Whether a link may cost the unit nothing.
    pub fn may_have_free_links(&self) -> bool {
        let (links, mut overrides) = (self.map.links(), self.profile.cost_overrides.values());
        links.has_free() || (!links.is_empty() && overrides.any(|&cost| cost == EntryCost::ZERO))
    }

    /// What a single cell pays to enter the slot `index` with a straight step and no toll.
    #[inline]
    pub fn cell_cost(&self, index: usize) -> Cost {
        self.cell_rule().price(index).step[0]
    }

    /// Whether every route can be walked backwards, with a difference in cost that depends only on
    /// the two end cells.
    pub fn is_reversible(&self) -> bool {
        let has_one_price = self.costs.dearest == self.costs.cheapest;
        // Walking backwards, the unit enters a cell by the step that originally left the cell. That
        // step may be diagonal where the original entering step was straight.
        (has_one_price || !self.has_diagonals())
            && !self.is_large
            && !self.has_heights_or_edges
            && self.map.links().is_empty()
            && !self.map.has_levels()
    }
}
