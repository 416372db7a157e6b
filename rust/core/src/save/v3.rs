//! Version 3 of the save format, which is only read.
//!
//! Version 4 adds only keys that have defaults, so a save of version 3 is read as version 4. The
//! only difference is that version 3 lists every rule and every key of a profile. A missing key is
//! damage there, and must not quietly take a default.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

pub const VERSION: u64 = 3;

const RULE_KEYS: &str = "diagonals diagonal_cost free_zero_cost zone_of_control zoc_cost last_step \
    ambush opaque_terrains clear_terrains eye_height obstacle_heights sight_distance fog vision \
    concealing_terrains stop_on_sighting free_scouting";
const PROFILE_KEYS: &str = "blocked_terrains cost_overrides cost_multiplier size pass_allies \
    pass_enemies exerts_zoc ignores_zoc max_climb max_drop climb_cost drop_cost no_stop_terrains \
    halt_terrains";

type Keys = BTreeMap<String, IgnoredAny>;

/// The keys of a save's rules and profiles.
#[derive(Deserialize)]
pub struct Settings {
    rules: Keys,
    units: Vec<Unit>,
}

#[derive(Deserialize)]
struct Unit {
    profile: Keys,
}

impl Settings {
    pub fn first_missing_key(&self) -> Option<&'static str> {
        let profiles = self.units.iter().map(|unit| (&unit.profile, PROFILE_KEYS));
        let mut lists = [(&self.rules, RULE_KEYS)].into_iter().chain(profiles);
        lists.find_map(|(found, keys)| keys.split(' ').find(|&key| !found.contains_key(key)))
    }
}
