//! How one kind of unit reads the map.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Ground, TerrainName};
use crate::{Decimal, EntryCost, Grid, Refusal, Result, Size};

/// How a unit moves. The default is one cell in size and pays what the map says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// Terrains that the unit cannot enter, whatever their override.
    pub blocked_terrains: BTreeSet<TerrainName>,
    /// Costs that replace the authored ones. They can open blocked terrain.
    pub cost_overrides: BTreeMap<TerrainName, EntryCost>,
    /// Scales every step. Above zero.
    pub cost_multiplier: Decimal,
    /// The footprint.
    pub size: Size,
    /// Whether it may walk through units of its own team.
    pub pass_allies: bool,
    /// Whether it may walk through units of other teams.
    pub pass_enemies: bool,
    /// Whether the cells beside it are a zone of control for enemies.
    pub exerts_zoc: bool,
    /// Whether enemy zones of control neither stop it nor cost it anything.
    pub ignores_zoc: bool,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            blocked_terrains: BTreeSet::new(),
            cost_overrides: BTreeMap::new(),
            cost_multiplier: Decimal::ONE,
            size: Size::ONE,
            pass_allies: true,
            pass_enemies: false,
            exerts_zoc: true,
            ignores_zoc: false,
        }
    }
}

impl Profile {
    /// This profile as it is stored, if it is valid on `grid`.
    pub(crate) fn on(self, grid: &Grid) -> Result<Arc<Self>> {
        if self.cost_multiplier == Decimal::ZERO {
            return Err(Refusal::invalid("cost_multiplier must be above 0"));
        }
        Ok(Arc::new(Self { size: self.size.on(grid)?, ..self }))
    }

    /// Whether both pay the same for every step on a board with no other units.
    pub(crate) fn prices_like(&self, other: &Self) -> bool {
        (self.size, self.cost_multiplier) == (other.size, other.cost_multiplier)
            && self.blocked_terrains == other.blocked_terrains
            && self.cost_overrides == other.cost_overrides
    }

    pub(crate) fn entry_cost(&self, ground: &Ground) -> EntryCost {
        if self.blocked_terrains.contains(&ground.terrain) {
            return EntryCost::Blocked;
        }
        *self.cost_overrides.get(&ground.terrain).unwrap_or(&ground.cost)
    }
}
