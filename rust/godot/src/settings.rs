//! Profiles and rules, to and from GDScript.
//!
//! The core's tables list the keys, and this file knows how each kind of
//! value looks in GDScript.

use std::collections::BTreeMap;

use godot::prelude::*;
use tactical_move_core::{
    Decimal, Profile, Radius, Refusal, Result, Setting, Settings, Size, TerrainName,
};

use crate::args::{Arg, NO_LIMIT, OtherKeys};
use crate::key::Key;
use crate::payload::Value;
use crate::raw::FreshDictionary;
use crate::resources::MovementProfile;

/// Settings as a Dictionary. `arg` is a Dictionary, null for an empty Dictionary, or a Resource of
/// class `R` with the properties `keys`.
///
/// A Resource's script may run here, so the board must not be locked.
pub fn as_dictionary<R>(arg: Arg, keys: impl FnOnce() -> Vec<&'static str>) -> Result<Variant>
where
    R: GodotClass + Inherits<Object>,
{
    if let Some(resource) = arg.object::<R>() {
        let resource = resource.upcast::<Object>();
        let property = |key: &str| (key.to_variant(), resource.get(key));
        Ok(VarDictionary::from_iter(keys().into_iter().map(property)).to_variant())
    } else if arg.value.is_nil() {
        Ok(VarDictionary::new().to_variant())
    } else {
        arg.dictionary()
            .map_err(|_| arg.expected(&format!("a Dictionary or a {}", R::class_id())))?;
        Ok(arg.value.clone())
    }
}

pub fn keys<S: Settings>() -> Vec<&'static str> {
    let mut settings = S::default();
    settings.entries().into_iter().map(|(key, _)| key).collect()
}

/// `settings` with the values that a Dictionary gives. All other settings keep their values.
pub fn read<S: Settings>(dictionary: Arg, mut settings: S, other_keys: OtherKeys) -> Result<S> {
    if dictionary.dictionary()?.is_empty() {
        return Ok(settings);
    }
    let mut entries = settings.entries();
    let known: Vec<_> = entries.iter().map(|&(key, _)| key).collect();
    dictionary.entries(|key, value| {
        let text = key.text().unwrap_or_default();
        match entries.iter_mut().find(|(known, _)| *known == text) {
            Some((key, setting)) => read_one(dictionary.member(key, value.value), setting),
            None => dictionary.check_other_key(key.value, &known, other_keys),
        }
    })?;
    drop(entries);
    Ok(settings)
}

fn read_one(arg: Arg, setting: &mut Setting) -> Result<()> {
    match setting {
        Setting::Flag(value) => **value = arg.bool()?,
        Setting::Amount(value) => **value = arg.decimal()?,
        Setting::Limit(value) => **value = arg.limit()?,
        Setting::Radius(value) => **value = Radius::new(arg.int()?, &arg.name.to_string())?,
        Setting::OwnRadius(value) => **value = arg.own_radius()?,
        Setting::Amounts(value) => **value = arg.by_terrain(|amount| amount.decimal())?,
        Setting::Choice(value) => value.choose(arg.position_among(value.names())?),
        Setting::Size(value) => **value = arg.size()?,
        Setting::Terrains(value) => **value = arg.terrains()?,
        Setting::Costs(value) => **value = arg.terrain_costs()?,
    }
    Ok(())
}

/// Settings as a Dictionary that [`read`] accepts.
pub fn describe<S: Settings>(settings: &S) -> VarDictionary {
    let mut described = FreshDictionary::default();
    for (key, setting) in settings.clone().entries() {
        described.set(&key.to_variant(), describe_one(setting));
    }
    described.finish()
}

fn describe_one(setting: Setting) -> Variant {
    match setting {
        Setting::Flag(value) => value.variant(),
        Setting::Amount(value) => value.to_f64().variant(),
        Setting::Limit(value) => value.map_or(NO_LIMIT, Decimal::to_f64).variant(),
        Setting::Radius(value) => value.get().variant(),
        Setting::OwnRadius(value) => value.variant(),
        Setting::Choice(value) => value.name().variant(),
        Setting::Size(value) => describe_size(*value),
        Setting::Terrains(names) => {
            let names = names.iter().map(|name| GString::from(name.as_str()));
            names.collect::<Array<GString>>().to_variant()
        }
        Setting::Costs(costs) => describe_table(costs, |cost| cost.to_f64()),
        Setting::Amounts(amounts) => describe_table(amounts, |amount| amount.to_f64()),
    }
}

fn describe_table<T>(table: &BTreeMap<TerrainName, T>, number: impl Fn(&T) -> f64) -> Variant {
    let entry =
        |(name, value): (&TerrainName, &T)| (name.as_str().variant(), number(value).variant());
    VarDictionary::from_iter(table.iter().map(entry)).to_variant()
}

pub fn describe_size(size: Size) -> Variant {
    match size.sides() {
        (width, height) if width == height => width.to_variant(),
        (width, height) => Vector2i::new(width.into(), height.into()).to_variant(),
    }
}

/// Reads a profile, which may also hold the game's own keys.
pub fn profile(value: &Variant) -> Result<Profile> {
    let dictionary = as_dictionary::<MovementProfile>(Arg::new(value, "profile"), keys::<Profile>)?;
    let dictionary = Arg::new(&dictionary, "profile");
    read(
        dictionary,
        Profile::default(),
        OtherKeys::DroppedUnless(key_of_a_mapping),
    )
}

/// Advice for a key of an import's mapping, which a game may expect a profile to read too.
fn key_of_a_mapping(key: &str) -> Option<&'static str> {
    if !tactical_move_import::keys().any(|known| known == key) {
        None
    } else if key.ends_with("_costs") {
        Some("that is a key of a mapping. A unit's own costs go under \"cost_overrides\"")
    } else {
        Some("that is a key of a mapping, so give it to the import or to the board node")
    }
}

/// Refuses a profile whose `team` differs from the unit's team. Silently dropping the key would
/// leave an enemy on the player's side.
pub fn check_team(profile: &Variant, team: i64) -> Result<()> {
    let Ok(record) = Arg::new(profile, "profile").record(&[Key::team], OtherKeys::Ignored) else {
        return Ok(());
    };
    match record.get(Key::team) {
        Some(named) if named.int() != Ok(team) => Err(Refusal::invalid(format!(
            "{}. A profile does not set the team: give it as the argument of add_unit() after the \
             profile, or call set_team()",
            named.expected(&format!("the unit's team, {team}"))
        ))),
        _ => Ok(()),
    }
}
