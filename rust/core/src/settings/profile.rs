//! How a kind of unit moves over the map.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::keys::settings;
use crate::base::{Decimal, EntryCost, Radius, Refusal, Result};
use crate::grid::{Grid, Size};
use crate::map::{Ground, Map, TerrainName};

settings! {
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
    #[serde(deny_unknown_fields)]
    pub struct Profile {
        /// Terrains that the unit cannot enter, whatever their override.
        blocked_terrains: BTreeSet<TerrainName> = BTreeSet::new(),
        /// Costs that replace the authored costs. An override can open a wall, unless the wall is
        /// solid.
        cost_overrides: BTreeMap<TerrainName, EntryCost> = BTreeMap::new(),
        /// Scales every step. Above zero.
        cost_multiplier: Decimal = Decimal::ONE,
        /// The footprint.
        size: Size = Size::ONE,
        /// Whether the unit may walk through units of its own team and of allied teams.
        pass_allies: bool = true,
        /// Whether the unit may walk through the units of enemy teams.
        pass_enemies: bool = false,
        /// Whether the cells beside the unit are a zone of control for enemies.
        exerts_zoc: bool = true,
        /// Whether the unit ignores enemy zones of control, which then neither halt nor charge the
        /// unit.
        ignores_zoc: bool = false,
        /// The most that a step may rise, or none for no limit.
        max_climb: Option<Decimal> = Some(Decimal::ONE),
        /// The most that a step may fall, or none for no limit.
        max_drop: Option<Decimal> = Some(Decimal::ONE),
        /// The action points paid for each unit of height climbed.
        climb_cost: Decimal = Decimal::ZERO,
        /// The action points paid for each unit of height dropped.
        drop_cost: Decimal = Decimal::ZERO,
        /// The lowest opening between two floors that the unit fits through.
        headroom: Decimal = Decimal::ZERO,
        /// Terrains that the unit may pass over but not end a move on.
        no_stop_terrains: BTreeSet<TerrainName> = BTreeSet::new(),
        /// Terrains that end the unit's move on entry.
        halt_terrains: BTreeSet<TerrainName> = BTreeSet::new(),
        /// How far the unit sees. With none, the rule `vision` applies.
        vision: Option<Radius> = None,
    }
}

impl Profile {
    /// This profile in the form for storage. Refuses a profile that is not valid on `grid`.
    pub(crate) fn on(self, grid: &Grid) -> Result<Arc<Self>> {
        if self.cost_multiplier == Decimal::ZERO {
            return Err(Refusal::invalid("cost_multiplier must be above 0"));
        }
        Ok(Arc::new(Self {
            size: self.size.on(grid)?,
            ..self
        }))
    }

    /// What the unit pays for a cell or an edge of `map` with this ground.
    pub(crate) fn entry_cost(&self, map: &Map, ground: &Ground) -> EntryCost {
        if ground.is_solid || map.lists(&self.blocked_terrains, &ground.terrain) {
            return EntryCost::Blocked;
        }
        *map.look_up(&self.cost_overrides, &ground.terrain)
            .unwrap_or(&ground.cost)
    }

    /// The same for a link. A profile has no say about a link with no terrain.
    pub(crate) fn link_cost(&self, map: &Map, link: &Ground) -> EntryCost {
        match link.terrain.as_str() {
            "" => link.cost,
            _ => self.entry_cost(map, link),
        }
    }

    /// The lowest opening that the unit passes, in millionths.
    pub(crate) fn least_opening(&self) -> i64 {
        (self.headroom.millionths() as i64).max(1)
    }

    /// The changes of height allowed in a step, in millionths.
    pub(crate) fn rises(&self) -> RangeInclusive<i64> {
        let most =
            |limit: Option<Decimal>| limit.map_or(i64::MAX, |limit| limit.millionths() as i64);
        -most(self.max_drop)..=most(self.max_climb)
    }
}
