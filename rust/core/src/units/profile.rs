//! How one kind of unit reads the map.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::base::{Decimal, EntryCost, Refusal, Result};
use crate::grid::{Grid, Size};
use crate::map::{Ground, TerrainName};

/// How a unit moves. The default is one cell in size and pays what the map says.
///
/// ```
/// # use tactical_move_core::*;
/// let mut swimmer = Profile::default();
/// swimmer.cost_overrides.insert(TerrainName::new("water")?, EntryCost::ONE);
///
/// let mut board = Board::default();
/// board.set_cell(Cell::new(0, 0), Ground::new("water", -1.0)?)?;
/// assert_eq!(board.entry_cost(Cell::new(0, 0), Profile::default())?, None);
/// assert_eq!(board.entry_cost(Cell::new(0, 0), swimmer)?, Some(COST_ONE));
/// # Ok::<(), Refusal>(())
/// ```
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
    /// Whether it may walk through units of its own team, and its allies.
    pub pass_allies: bool,
    /// Whether it may walk through the units of enemy teams.
    pub pass_enemies: bool,
    /// Whether the cells beside it are a zone of control for enemies.
    pub exerts_zoc: bool,
    /// Whether enemy zones of control neither stop it nor cost it anything.
    pub ignores_zoc: bool,
    /// The most that one step may rise, or none for no limit.
    pub max_climb: Option<Decimal>,
    /// The most that one step may fall, or none for no limit.
    pub max_drop: Option<Decimal>,
    /// The action points for each unit of height that a step rises.
    pub climb_cost: Decimal,
    /// The action points for each unit of height that a step falls.
    pub drop_cost: Decimal,
    /// Terrains that the unit may pass over but not end a move on.
    pub no_stop_terrains: BTreeSet<TerrainName>,
    /// Terrains that end its move when it enters them.
    pub halt_terrains: BTreeSet<TerrainName>,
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
            max_climb: None,
            max_drop: None,
            climb_cost: Decimal::ZERO,
            drop_cost: Decimal::ZERO,
            no_stop_terrains: BTreeSet::new(),
            halt_terrains: BTreeSet::new(),
        }
    }
}

impl Profile {
    /// This profile as it is stored, if it is valid on `grid`.
    pub(crate) fn on(self, grid: &Grid) -> Result<Arc<Self>> {
        if self.cost_multiplier == Decimal::ZERO {
            return Err(Refusal::invalid("cost_multiplier must be above 0"));
        }
        Ok(Arc::new(Self {
            size: self.size.on(grid)?,
            ..self
        }))
    }

    pub(crate) fn entry_cost(&self, ground: &Ground) -> EntryCost {
        if self.blocked_terrains.contains(&ground.terrain) {
            return EntryCost::Blocked;
        }
        *self
            .cost_overrides
            .get(&ground.terrain)
            .unwrap_or(&ground.cost)
    }

    /// The changes of height that one step may make, in millionths.
    pub(crate) fn rises(&self) -> RangeInclusive<i64> {
        let most =
            |limit: Option<Decimal>| limit.map_or(i64::MAX, |limit| limit.millionths() as i64);
        -most(self.max_drop)..=most(self.max_climb)
    }
}
