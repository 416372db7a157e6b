//! What can be seen and struck.

use std::collections::BTreeMap;

use super::Board;
use crate::base::{Cell, Result, UnitId};
use crate::queries::{self, Approach, Threats};
use crate::sight::{Attack, Sight};

impl Board {
    /// Whether `to` can be seen from `from`. Between cells that are not opaque, it is symmetric.
    pub fn has_sight(&self, from: Cell, to: Cell) -> bool {
        Sight::new(&self.state.whole()).sees(from, to)
    }

    /// The cells in sight within `radius` grid steps, opaque ones included, in order.
    pub fn visible_cells(&self, from: Cell, radius: u64) -> Vec<Cell> {
        queries::visible_cells(self.state.whole(), from, radius)
    }

    /// The cells that the unit could strike with the action points that it has, in order.
    pub fn attack_cells(&self, id: UnitId, attack: &Attack) -> Result<Vec<Cell>> {
        queries::attack_cells(&self.actor(id)?, attack)
    }

    /// The cells of its range from which it could strike `target`, cheapest first.
    pub fn attack_origins(&self, id: UnitId, target: Cell, attack: &Attack) -> Result<Vec<Cell>> {
        queries::attack_origins(&self.actor(id)?, target, attack)
    }

    /// This turn's move of the best trip to a cell from which the unit could strike `target`.
    pub fn quote_approach(&self, id: UnitId, target: Cell, attack: &Attack) -> Result<Approach> {
        queries::quote_approach(&self.actor(id)?, target, attack)
    }

    /// What some units could strike on their next turn, once `viewer` has moved, as far as its team
    /// knows. Known enemies that are not in `attacks` have the attack `for_other_enemies`, if any.
    pub fn threats(
        &self,
        viewer: UnitId,
        attacks: &BTreeMap<UnitId, Attack>,
        for_other_enemies: Option<&Attack>,
    ) -> Result<Threats> {
        queries::threats(&self.actor(viewer)?, attacks, for_other_enemies)
    }
}
