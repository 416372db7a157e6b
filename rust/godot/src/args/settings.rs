//! Profiles, rules and mappings, each from a Dictionary or from its Resource.

use std::collections::BTreeMap;

use godot::prelude::*;
use tactical_move_core::{Diagonals, Profile, Result, Rules, ZoneOfControl};

use super::{Arg, OtherKeys, Record};
use crate::key::Key;
use crate::payload::Payload;
use crate::resources::{MovementProfile, MovementRules};

pub const DIAGONALS: &[(&str, Diagonals)] = &[
    ("never", Diagonals::Never),
    ("always", Diagonals::Always),
    ("no_corner_cutting", Diagonals::NoCornerCutting),
];
pub const ZONES: &[(&str, ZoneOfControl)] =
    &[("off", ZoneOfControl::Off), ("stop", ZoneOfControl::Stop), ("exhaust", ZoneOfControl::Exhaust)];

/// Settings as a Dictionary, given one, null for an empty one, or a Resource of class `R`.
///
/// A Resource's script may run here, so the board must not be locked.
fn as_dictionary<R>(value: &Variant, name: &str, keys: &[Key]) -> Result<Variant>
where
    R: GodotClass + Inherits<Object>,
{
    let arg = Arg::new(value, name);
    if let Some(resource) = arg.object::<R>() {
        let resource = resource.upcast::<Object>();
        let properties =
            keys.iter().fold(Payload::plain(), |all, &key| all.with(key, resource.get(key.name())));
        Ok(properties.into_dictionary().to_variant())
    } else if value.is_nil() {
        Ok(VarDictionary::new().to_variant())
    } else {
        arg.dictionary().map_err(|_| arg.expected(&format!("a Dictionary or a {}", R::class_id())))?;
        Ok(value.clone())
    }
}

/// Reads settings of any of those forms as a record with known keys.
pub fn settings<R, T>(
    value: &Variant,
    name: &str,
    keys: &[Key],
    other_keys: OtherKeys,
    read: impl FnOnce(Record) -> Result<T>,
) -> Result<T>
where
    R: GodotClass + Inherits<Object>,
{
    read(Arg::new(&as_dictionary::<R>(value, name, keys)?, name).record(keys, other_keys)?)
}

pub fn profile(value: &Variant) -> Result<Profile> {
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
                .or(blocked_terrains, Vec::new(), |arg| arg.list(|item| item.terrain()))?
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

const RULE_KEYS: &[Key] =
    &[Key::diagonals, Key::diagonal_cost, Key::free_zero_cost, Key::zone_of_control, Key::zoc_cost];

/// The first half of reading rules, which comes before the board is locked.
pub fn rules_dictionary(value: &Variant) -> Result<Variant> {
    if value.is_nil() {
        return Err(Arg::new(value, "rules").expected("a Dictionary or a MovementRules"));
    }
    as_dictionary::<MovementRules>(value, "rules", RULE_KEYS)
}

/// The rules in `dictionary`, with those that it leaves out taken from `old`.
pub fn rules(dictionary: &Variant, old: Rules) -> Result<Rules> {
    use Key::*;
    let record = Arg::new(dictionary, "rules").record(RULE_KEYS, OtherKeys::Refused)?;
    Ok(Rules {
        diagonals: record.or(diagonals, old.diagonals, |arg| arg.choice(DIAGONALS))?,
        diagonal_cost: record.or(diagonal_cost, old.diagonal_cost, Arg::decimal)?,
        free_zero_cost: record.or(free_zero_cost, old.free_zero_cost, Arg::bool)?,
        zone_of_control: record.or(zone_of_control, old.zone_of_control, |arg| arg.choice(ZONES))?,
        zoc_cost: record.or(zoc_cost, old.zoc_cost, Arg::decimal)?,
    })
}
