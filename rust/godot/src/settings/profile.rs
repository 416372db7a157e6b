//! A unit's profile, to and from GDScript.

use std::collections::BTreeMap;

use godot::prelude::*;
use tactical_move_core::{Profile, Result};

use super::source::settings;
use crate::args::{Arg, OtherKeys};
use crate::key::Key;
use crate::payload::Payload;
use crate::resources::MovementProfile;

pub fn read(value: &Variant) -> Result<Profile> {
    use Key::*;
    let keys = [
        blocked_terrains,
        cost_overrides,
        cost_multiplier,
        size,
        pass_allies,
        pass_enemies,
        exerts_zoc,
        ignores_zoc,
    ];
    settings::<MovementProfile, _>(value, "profile", &keys, OtherKeys::Dropped, |record| {
        let default = Profile::default();
        Ok(Profile {
            blocked_terrains: record
                .or(blocked_terrains, Vec::new(), |arg| {
                    arg.list(|item| item.terrain())
                })?
                .into_iter()
                .collect(),
            cost_overrides: record.or(cost_overrides, BTreeMap::new(), Arg::terrain_costs)?,
            cost_multiplier: record.or(cost_multiplier, default.cost_multiplier, Arg::decimal)?,
            size: record.or(size, default.size, Arg::size)?,
            pass_allies: record.or(pass_allies, default.pass_allies, Arg::bool)?,
            pass_enemies: record.or(pass_enemies, default.pass_enemies, Arg::bool)?,
            exerts_zoc: record.or(exerts_zoc, default.exerts_zoc, Arg::bool)?,
            ignores_zoc: record.or(ignores_zoc, default.ignores_zoc, Arg::bool)?,
        })
    })
}

/// A profile as a Dictionary that could be given back.
pub fn describe(profile: &Profile) -> Payload {
    let blocked: Vec<_> = profile
        .blocked_terrains
        .iter()
        .map(|name| name.as_str().to_owned())
        .collect();
    let overrides = profile
        .cost_overrides
        .iter()
        .map(|(name, cost)| (name.as_str().to_variant(), cost.to_f64().to_variant()));
    let size = match profile.size.sides() {
        (width, height) if width == height => width.to_variant(),
        (width, height) => Vector2i::new(width.into(), height.into()).to_variant(),
    };
    Payload::plain()
        .with(Key::blocked_terrains, blocked.as_slice())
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
}
