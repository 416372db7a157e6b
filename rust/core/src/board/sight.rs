//! What can be seen and struck.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::whole::Board;
use crate::base::{Cell, Result, UnitId};
use crate::map::TerrainName;
use crate::queries::{Approach, Threats};
use crate::sight::{Attack, Sight};
use crate::state::{Change, Commit, Rules};
use crate::{commands, queries};

impl Board {
    /// The terrains that block sight.
    pub fn opaque_terrains(&self) -> &BTreeSet<TerrainName> {
        &self.state.opaque
    }

    /// Replaces the rules and the terrains that block sight, as one entry.
    pub fn set_rules_and_opaque_terrains(
        &mut self,
        rules: Rules,
        opaque: BTreeSet<TerrainName>,
    ) -> Result<()> {
        self.commit(Commit::from_iter([
            commands::set_rules(rules)?,
            Change::Opaque(Arc::new(opaque)),
        ]));
        Ok(())
    }

    /// Whether `to` can be seen from `from`. Between cells that are not opaque, it is symmetric.
    pub fn has_sight(&self, from: Cell, to: Cell) -> bool {
        Sight::new(&self.state).sees(from, to)
    }

    /// The cells in sight within `radius` grid steps, opaque ones included, in order.
    pub fn visible_cells(&self, from: Cell, radius: u64) -> Vec<Cell> {
        queries::visible_cells(&self.state, from, radius)
    }

    /// The cells that the unit could strike with the action points that it has, in order.
    pub fn attack_cells(&self, id: UnitId, attack: Attack) -> Result<Vec<Cell>> {
        queries::attack_cells(&self.state.seen_by(id), id, attack)
    }

    /// The cells of its range from which it could strike `target`, cheapest first.
    pub fn attack_origins(&self, id: UnitId, target: Cell, attack: Attack) -> Result<Vec<Cell>> {
        queries::attack_origins(&self.state.seen_by(id), id, target, attack)
    }

    /// This turn's move of the best trip to a cell from which the unit could strike `target`.
    pub fn quote_approach(&self, id: UnitId, target: Cell, attack: Attack) -> Result<Approach> {
        queries::quote_approach(&self.state.seen_by(id), id, target, attack)
    }

    /// What some units could strike at full action points, as far as any viewer's team knows.
    pub fn threats(
        &self,
        attacks: &BTreeMap<UnitId, Attack>,
        viewer: Option<UnitId>,
    ) -> Result<Threats> {
        match viewer {
            Some(id) => queries::threats(&self.state.known_to(self.unit(id)?.team), attacks),
            None => queries::threats(&self.state, attacks),
        }
    }
}
