//! When a cache or a fast path may stand in for the whole rule.
//!
//! Each function here names every field of [`Profile`] and [`Rules`], with `_` for those that do
//! not matter to it. A new field therefore fails to compile until each shortcut has decided about
//! it. `fast_path_tests` holds the shortcuts equal to the rule on random boards.

use std::sync::Arc;

use crate::base::Decimal;
use crate::map::Map;
use crate::state::{Rules, ZoneOfControl};
use crate::units::Profile;

/// What a table of prices or of lower bounds was built for.
#[derive(Clone)]
pub(crate) struct CacheKey {
    profile: Arc<Profile>,
    rules: Rules,
}

impl CacheKey {
    pub fn new(profile: &Arc<Profile>, rules: &Rules) -> Self {
        Self {
            profile: profile.clone(),
            rules: *rules,
        }
    }

    /// Whether these would take the same steps at the same prices, on a board with no other units.
    pub fn matches(&self, profile: &Arc<Profile>, rules: &Rules) -> bool {
        let Rules {
            diagonals,
            diagonal_cost,
            free_zero_cost,
            zone_of_control: _,
            zoc_cost,
            last_step: _,
            ambush: _,
        } = self.rules;
        let Profile {
            blocked_terrains,
            cost_overrides,
            cost_multiplier,
            size,
            pass_allies: _,
            pass_enemies: _,
            exerts_zoc: _,
            ignores_zoc: _,
            max_climb,
            max_drop,
            climb_cost,
            drop_cost,
            no_stop_terrains: _,
            halt_terrains: _,
        } = &*self.profile;
        let has_same_profile = || {
            *size == profile.size
                && *cost_multiplier == profile.cost_multiplier
                && *blocked_terrains == profile.blocked_terrains
                && *cost_overrides == profile.cost_overrides
                && *max_climb == profile.max_climb
                && *max_drop == profile.max_drop
                && *climb_cost == profile.climb_cost
                && *drop_cost == profile.drop_cost
        };
        diagonals == rules.diagonals
            && diagonal_cost == rules.diagonal_cost
            && free_zero_cost == rules.free_zero_cost
            && zoc_cost == rules.zoc_cost
            && (Arc::ptr_eq(&self.profile, profile) || has_same_profile())
    }
}

/// Whether the map alone decides the cost of a step, as the fast paths assume.
pub(super) fn pays_no_toll(profile: &Profile, rules: &Rules, has_company: bool) -> bool {
    let Rules {
        zoc_cost,
        diagonals: _,
        diagonal_cost: _,
        free_zero_cost: _,
        zone_of_control: _,
        last_step: _,
        ambush: _,
    } = *rules;
    let Profile {
        ignores_zoc,
        size: _,
        blocked_terrains: _,
        cost_overrides: _,
        cost_multiplier: _,
        pass_allies: _,
        pass_enemies: _,
        exerts_zoc: _,
        max_climb: _,
        max_drop: _,
        climb_cost: _,
        drop_cost: _,
        no_stop_terrains: _,
        halt_terrains: _,
    } = *profile;
    !has_company || ignores_zoc || zoc_cost == Decimal::ZERO
}

/// Whether other units can halt or charge this one only by standing in its way.
pub(super) fn minds_only_bodies(profile: &Profile, rules: &Rules) -> bool {
    let Rules {
        zone_of_control,
        zoc_cost,
        diagonals: _,
        diagonal_cost: _,
        free_zero_cost: _,
        last_step: _,
        ambush: _,
    } = *rules;
    let Profile {
        ignores_zoc,
        size: _,
        blocked_terrains: _,
        cost_overrides: _,
        cost_multiplier: _,
        pass_allies: _,
        pass_enemies: _,
        exerts_zoc: _,
        max_climb: _,
        max_drop: _,
        climb_cost: _,
        drop_cost: _,
        no_stop_terrains: _,
        halt_terrains: _,
    } = *profile;
    ignores_zoc || (zone_of_control == ZoneOfControl::Off && zoc_cost == Decimal::ZERO)
}

/// Whether no other unit can halt this one, except by standing on the very cell that it enters.
pub(super) fn halts_only_on_bodies(profile: &Profile, rules: &Rules) -> bool {
    let Rules {
        zone_of_control,
        zoc_cost: _,
        diagonals: _,
        diagonal_cost: _,
        free_zero_cost: _,
        last_step: _,
        ambush: _,
    } = *rules;
    let Profile {
        size,
        ignores_zoc,
        blocked_terrains: _,
        cost_overrides: _,
        cost_multiplier: _,
        pass_allies: _,
        pass_enemies: _,
        exerts_zoc: _,
        max_climb: _,
        max_drop: _,
        climb_cost: _,
        drop_cost: _,
        no_stop_terrains: _,
        halt_terrains: _,
    } = *profile;
    size.is_single() && (ignores_zoc || zone_of_control == ZoneOfControl::Off)
}

/// Whether every step can be taken backwards, and costs only what the cell that it enters does.
pub(super) fn is_reversible(map: &Map, profile: &Profile, rules: &Rules) -> bool {
    let Rules {
        diagonals: _,
        diagonal_cost: _,
        free_zero_cost: _,
        zone_of_control: _,
        zoc_cost: _,
        last_step: _,
        ambush: _,
    } = *rules;
    let Profile {
        size,
        blocked_terrains: _,
        cost_overrides: _,
        cost_multiplier: _,
        pass_allies: _,
        pass_enemies: _,
        exerts_zoc: _,
        ignores_zoc: _,
        max_climb: _,
        max_drop: _,
        climb_cost: _,
        drop_cost: _,
        no_stop_terrains: _,
        halt_terrains: _,
    } = *profile;
    size.is_single() && !is_rough(map, profile) && map.links().next().is_none()
}

/// Whether a step can depend on more than the ground that it enters and the walls that it meets.
pub(super) fn is_rough(map: &Map, profile: &Profile) -> bool {
    let Profile {
        max_climb,
        max_drop,
        climb_cost,
        drop_cost,
        size: _,
        blocked_terrains: _,
        cost_overrides: _,
        cost_multiplier: _,
        pass_allies: _,
        pass_enemies: _,
        exerts_zoc: _,
        ignores_zoc: _,
        no_stop_terrains: _,
        halt_terrains: _,
    } = *profile;
    let minds_heights =
        max_climb.or(max_drop).is_some() || climb_cost.max(drop_cost) > Decimal::ZERO;
    (minds_heights && !map.heights().is_flat()) || !map.edges().as_slice().is_empty()
}
