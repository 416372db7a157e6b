//! What can be painted on a cell.

use super::terrain_name::TerrainName;
use crate::base::{EntryCost, Result};

/// The terrain and the cost of a cell, or of an edge.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ground {
    /// The name that profiles refer to.
    pub terrain: TerrainName,
    /// The cost for a profile that does not override the terrain.
    pub cost: EntryCost,
    /// Whether the ground is a wall that no profile can open, such as a fence standing on grass.
    pub(crate) is_solid: bool,
}

impl Ground {
    /// Reads a name and a cost in action points.
    pub fn new(terrain: &str, cost: f64) -> Result<Self> {
        let terrain = TerrainName::new(terrain)?;
        Ok(Self::costing(terrain, EntryCost::new(cost, "move_cost")?))
    }

    /// Ground whose cost a profile can override, even if the ground is a wall.
    pub fn costing(terrain: TerrainName, cost: EntryCost) -> Self {
        Self {
            terrain,
            cost,
            is_solid: false,
        }
    }

    /// A wall on `terrain` that no profile can open.
    pub fn solid(terrain: TerrainName) -> Self {
        Self {
            terrain,
            cost: EntryCost::Blocked,
            is_solid: true,
        }
    }

    /// Whether the ground was made by [`Self::solid`].
    pub fn is_solid(&self) -> bool {
        self.is_solid
    }

    pub(crate) fn is_wall(&self) -> bool {
        self.cost == EntryCost::Blocked
    }

    /// The most bytes that the ground takes in a save.
    pub(crate) fn saved_bytes(&self) -> u64 {
        80 + self.terrain.saved_bytes()
    }

    /// Whether no profile, under any rules, could pay less for this ground than for `old`.
    pub(crate) fn is_never_cheaper_than(&self, old: &Self) -> bool {
        // Every field is named, so a new field does not compile until this comparison accounts for
        // it.
        let Self {
            terrain,
            cost,
            is_solid,
        } = self;
        let is_dearer = old.cost <= *cost && old.cost.never_free() <= *cost;
        *is_solid || (!old.is_solid && *terrain == old.terrain && is_dearer)
    }
}

impl AsRef<Self> for Ground {
    fn as_ref(&self) -> &Self {
        self
    }
}
