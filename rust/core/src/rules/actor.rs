//! A unit, together with its team's view of the board.

use super::budget::Budget;
use super::cost_table::CostTable;
use crate::base::{Result, UnitId};
use crate::state::View;
use crate::units::Unit;

/// The unit that a query is about, and the view of the board that the query may use.
#[derive(Clone, Copy)]
pub(crate) struct Actor<'a> {
    pub view: View<'a>,
    pub id: UnitId,
    pub unit: &'a Unit,
    /// Whether the unit is large, and may be standing on a closed cell, by a thin wall or under a
    /// low ceiling. Only such a unit can step to a place where its footprint still does not fit.
    pub(super) may_be_shut_in: bool,
}

impl<'a> Actor<'a> {
    pub fn new(view: View<'a>, id: UnitId) -> Result<Self> {
        let unit = view.unit(id)?;
        let map = view.map();
        let may_be_shut_in = !unit.size().is_single() && {
            let is_tall = unit.profile.least_opening() > map.least_opening();
            let costs = CostTable::of(map, &unit.profile, &view.rules().movement);
            let cells = map.grid.footprint(unit.cell, unit.size());
            let mut tiles = cells.iter().map(|&cell| map.tile(cell));
            is_tall
                || tiles.any(|tile| {
                    tile.has_walls() || costs.by_tile[tile.kind_and_door()].is_blocked()
                })
        };
        Ok(Self {
            view,
            id,
            unit,
            may_be_shut_in,
        })
    }

    /// The same unit in another view of the same board.
    pub fn in_view(&self, view: View<'a>) -> Self {
        Self { view, ..*self }
    }

    /// What the unit can spend now.
    pub fn budget(&self) -> Budget {
        let unit = self.unit;
        Budget::new(unit.ap, unit.prepaid, unit, &self.view.rules().movement)
    }

    /// What the unit could spend after a refresh.
    pub fn full_budget(&self) -> Budget {
        Budget::new(self.unit.max_ap, 0, self.unit, &self.view.rules().movement)
    }

    /// The larger of the present budget and the full budget. A unit can have more action points
    /// than its maximum.
    pub fn best_budget(&self) -> Budget {
        std::cmp::max_by_key(self.budget(), self.full_budget(), |budget| budget.limit())
    }
}
