//! When a cache or a fast path may stand in for the whole step rule.
//!
//! [`Needs::of`] names every field of the profile and of the rules, so a new field does not compile
//! until the function uses or ignores the field. `fast_path_tests` holds the shortcuts equal to the
//! whole rule on random boards.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::base::{Decimal, EntryCost};
use crate::grid::Size;
use crate::map::{Map, TerrainName};
use crate::settings::{Diagonals, MoveRules, Profile, ZoneOfControl};

/// Which parts of the step rule a unit needs.
pub(super) struct Needs<'a> {
    /// Whether the unit covers several cells.
    pub footprint: bool,
    /// Whether a change of height can forbid a step, or add to a step's cost.
    heights: bool,
    /// Whether a zone of control can end the unit's move.
    pub zone_halts: bool,
    /// Whether a zone of control can add to the cost of a step.
    pub zone_tolls: bool,
    step_costs: StepCosts<'a>,
}

/// Everything that decides the cost of a step. Units that agree in this can share their caches.
#[derive(PartialEq)]
struct StepCosts<'a> {
    diagonals: Diagonals,
    free_zero_cost: bool,
    size: Size,
    amounts: [Decimal; 6],
    limits: [Option<Decimal>; 2],
    blocked_terrains: &'a BTreeSet<TerrainName>,
    cost_overrides: &'a BTreeMap<TerrainName, EntryCost>,
}

impl<'a> Needs<'a> {
    #[inline]
    pub fn of(profile: &'a Profile, rules: &MoveRules) -> Self {
        // The ignored fields decide where a move may end, or whom the unit may pass. No shortcut
        // skips the tests of these fields.
        let MoveRules {
            diagonals,
            diagonal_cost,
            free_zero_cost,
            zone_of_control,
            zoc_cost,
            last_step: _,
        } = *rules;
        let Profile {
            ref blocked_terrains,
            ref cost_overrides,
            cost_multiplier,
            size,
            ignores_zoc,
            max_climb,
            max_drop,
            climb_cost,
            drop_cost,
            headroom,
            pass_allies: _,
            pass_enemies: _,
            exerts_zoc: _,
            no_stop_terrains: _,
            halt_terrains: _,
            vision: _,
        } = *profile;
        Self {
            footprint: !size.is_single(),
            heights: max_climb.or(max_drop).is_some() || climb_cost.max(drop_cost) > Decimal::ZERO,
            zone_halts: !ignores_zoc && zone_of_control != ZoneOfControl::Off,
            zone_tolls: !ignores_zoc && zoc_cost != Decimal::ZERO,
            step_costs: StepCosts {
                diagonals,
                free_zero_cost,
                size,
                amounts: [
                    diagonal_cost,
                    zoc_cost,
                    cost_multiplier,
                    climb_cost,
                    drop_cost,
                    headroom,
                ],
                limits: [max_climb, max_drop],
                blocked_terrains,
                cost_overrides,
            },
        }
    }

    /// Whether heights or edges matter on this map. If not, a step depends only on the ground
    /// entered and the thin walls crossed.
    pub fn has_heights_or_edges(&self, map: &Map) -> bool {
        (self.heights && !map.heights().is_flat()) || !map.edges().as_slice().is_empty()
    }
}

/// The profile and the rules that a cache was built for.
#[derive(Clone)]
pub(crate) struct CacheKey {
    profile: Arc<Profile>,
    rules: MoveRules,
}

impl CacheKey {
    pub fn new(profile: &Arc<Profile>, rules: &MoveRules) -> Self {
        Self {
            profile: profile.clone(),
            rules: *rules,
        }
    }

    /// Whether these would take the same steps at the same costs, on a board with no other units.
    pub fn matches(&self, profile: &Arc<Profile>, rules: &MoveRules) -> bool {
        (Arc::ptr_eq(&self.profile, profile) && self.rules == *rules)
            || Needs::of(&self.profile, &self.rules).step_costs
                == Needs::of(profile, rules).step_costs
    }
}
