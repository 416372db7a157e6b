//! A unit's profile, to and from GDScript.

use std::collections::BTreeSet;

use godot::prelude::*;
use tactical_move_core::{Decimal, Profile, Result, TerrainName};

use super::source::settings;
use crate::args::{Arg, NO_LIMIT, OtherKeys};
use crate::key::Key;
use crate::log;
use crate::payload::Payload;
use crate::resources::MovementProfile;

const KEYS: &[Key] = &[
    Key::blocked_terrains,
    Key::cost_overrides,
    Key::cost_multiplier,
    Key::size,
    Key::pass_allies,
    Key::pass_enemies,
    Key::exerts_zoc,
    Key::ignores_zoc,
    // From here on they are the LENIENT_KEYS, so a new key goes last.
    Key::max_climb,
    Key::max_drop,
    Key::climb_cost,
    Key::drop_cost,
    Key::no_stop_terrains,
    Key::halt_terrains,
];
/// The keys that release 0.1.0 took for a game's own, and that therefore never refuse a call.
const LENIENT_KEYS: &[Key] = KEYS.split_at(STRICT_KEY_COUNT).1;
const STRICT_KEY_COUNT: usize = 8;

pub fn read(value: &Variant) -> Result<Profile> {
    use Key::*;
    let other_keys = OtherKeys::DroppedOrWarned(LENIENT_KEYS);
    settings::<MovementProfile, _>(value, "profile", KEYS, other_keys, |record| {
        let default = Profile::default();
        Ok(Profile {
            blocked_terrains: record.or(
                blocked_terrains,
                default.blocked_terrains,
                Arg::terrains,
            )?,
            cost_overrides: record.or(
                cost_overrides,
                default.cost_overrides,
                Arg::terrain_costs,
            )?,
            cost_multiplier: record.or(cost_multiplier, default.cost_multiplier, Arg::decimal)?,
            size: record.or(size, default.size, Arg::size)?,
            pass_allies: record.or(pass_allies, default.pass_allies, Arg::bool)?,
            pass_enemies: record.or(pass_enemies, default.pass_enemies, Arg::bool)?,
            exerts_zoc: record.or(exerts_zoc, default.exerts_zoc, Arg::bool)?,
            ignores_zoc: record.or(ignores_zoc, default.ignores_zoc, Arg::bool)?,
            max_climb: record.or_warn(max_climb, Arg::limit),
            max_drop: record.or_warn(max_drop, Arg::limit),
            climb_cost: record.or_warn(climb_cost, Arg::decimal),
            drop_cost: record.or_warn(drop_cost, Arg::decimal),
            no_stop_terrains: record.or_warn(no_stop_terrains, Arg::terrains),
            halt_terrains: record.or_warn(halt_terrains, Arg::terrains),
        })
    })
}

/// A profile may hold a game's own keys, but one that names another team is probably a slip.
pub fn warn_of_team_key(value: &Variant, team: i64) {
    let named = Arg::new(value, "profile")
        .record(&[Key::team], OtherKeys::Ignored)
        .and_then(|record| record.or(Key::team, team, Arg::int));
    if let Ok(named) = named
        && named != team
    {
        log::warning(&format!(
            "the profile's \"team\" of {named} is not read, and {team} is used; the team \
             is the last argument of add_unit()"
        ));
    }
}

pub(super) fn names(terrains: &BTreeSet<TerrainName>) -> Vec<String> {
    terrains
        .iter()
        .map(|name| name.as_str().to_owned())
        .collect()
}

/// A profile as a Dictionary that could be given back.
pub fn describe(profile: &Profile) -> Payload {
    let limit = |limit: Option<Decimal>| limit.map_or(NO_LIMIT, Decimal::to_f64);
    let overrides = profile
        .cost_overrides
        .iter()
        .map(|(name, cost)| (name.as_str().to_variant(), cost.to_f64().to_variant()));
    let size = match profile.size.sides() {
        (width, height) if width == height => width.to_variant(),
        (width, height) => Vector2i::new(width.into(), height.into()).to_variant(),
    };
    Payload::plain()
        .with(
            Key::blocked_terrains,
            names(&profile.blocked_terrains).as_slice(),
        )
        .with(
            Key::cost_overrides,
            overrides.collect::<VarDictionary>().to_variant(),
        )
        .with(Key::cost_multiplier, profile.cost_multiplier.to_f64())
        .with(Key::size, size)
        .with(Key::pass_allies, profile.pass_allies)
        .with(Key::pass_enemies, profile.pass_enemies)
        .with(Key::exerts_zoc, profile.exerts_zoc)
        .with(Key::ignores_zoc, profile.ignores_zoc)
        .with(Key::max_climb, limit(profile.max_climb))
        .with(Key::max_drop, limit(profile.max_drop))
        .with(Key::climb_cost, profile.climb_cost.to_f64())
        .with(Key::drop_cost, profile.drop_cost.to_f64())
        .with(
            Key::no_stop_terrains,
            names(&profile.no_stop_terrains).as_slice(),
        )
        .with(Key::halt_terrains, names(&profile.halt_terrains).as_slice())
}
