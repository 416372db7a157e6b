//! How a painted map marks its walls, terrain and costs.

use std::collections::BTreeMap;

use godot::prelude::*;
use tactical_move_core::{
    EntryCost, Height, Rect, Refusal, Result, Stacking, TerrainName, WallHabits,
};

use super::layer::Layer;
use crate::args::{self, Arg, OtherKeys, Record};
use crate::key::Key;
use crate::resources::TerrainMapping;
use crate::settings;

const KEYS: &[Key] = &[
    Key::terrain_layer,
    Key::cost_layer,
    Key::walkable_layer,
    Key::blocked_layer,
    Key::blocked_at_cost,
    Key::zero_is_blocked,
    Key::stacking,
    Key::terrain_from,
    Key::terrain_costs,
    Key::wall_layers,
    Key::ignored_layers,
    Key::region,
    Key::collision_blocks,
    Key::needs_navigation,
    Key::cover_big_tiles,
    Key::height_layer,
    Key::layer_heights,
];
const STACKINGS: &[(&str, Stacking)] = &[
    ("top", Stacking::Top),
    ("top_painted", Stacking::TopPainted),
    ("highest", Stacking::Highest),
    ("lowest", Stacking::Lowest),
];
const TERRAIN_SOURCES: &[(&str, TerrainFrom)] = &[
    ("custom_data", TerrainFrom::CustomData),
    ("terrain_set", TerrainFrom::TerrainSet),
    ("atlas_coords", TerrainFrom::AtlasCoords),
    ("nothing", TerrainFrom::Nothing),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TerrainFrom {
    CustomData,
    TerrainSet,
    AtlasCoords,
    Nothing,
}

/// How a mapping points at one of the source's layers.
pub enum LayerChoice {
    Index(i64),
    Name(String),
}

/// A data layer that is not named is guessed or unused.
pub struct Mapping {
    pub terrain_layer: Option<String>,
    pub cost_layer: Option<String>,
    pub walkable_layer: Option<String>,
    pub blocked_layer: Option<String>,
    pub habits: WallHabits,
    pub stacking: Stacking,
    pub terrain_from: TerrainFrom,
    pub terrain_costs: BTreeMap<TerrainName, EntryCost>,
    pub wall_layers: Vec<LayerChoice>,
    pub ignored_layers: Vec<LayerChoice>,
    pub region: Option<Rect>,
    pub collision_blocks: bool,
    pub needs_navigation: bool,
    pub cover_big_tiles: bool,
    pub height_layer: Option<String>,
    /// One for each layer of the source, or none at all.
    pub layer_heights: Vec<Height>,
}

impl Mapping {
    /// Reads a Dictionary, a `TerrainMapping` or null.
    pub fn read(value: &Variant) -> Result<Self> {
        let mapping = with_keys(value, KEYS, "tiles", Self::from_record)?;
        if mapping.terrain_layer.is_some() && mapping.terrain_from != TerrainFrom::CustomData {
            return Err(Refusal::invalid(
                "mapping.terrain_layer is read only while mapping.terrain_from is \"custom_data\"",
            ));
        }
        Ok(mapping)
    }

    fn from_record(record: Record) -> Result<Self> {
        let given = |key| record.get(key).filter(|arg| !arg.value.is_nil());
        let data_layer = |key| {
            Ok(given(key)
                .map(Arg::text)
                .transpose()?
                .filter(|name| !name.is_empty()))
        };
        let layers = |key| given(key).map_or(Ok(Vec::new()), layer_choices);
        let flag = |key| record.or(key, false, Arg::bool);
        // The Resource's way to say "none" is 0. Costs of a million and up block anyway.
        let threshold = given(Key::blocked_at_cost).filter(|arg| {
            !arg.number()
                .is_ok_and(|at| at == 0.0 || at >= crate::args::UNBOUNDED)
        });
        Ok(Self {
            terrain_layer: data_layer(Key::terrain_layer)?,
            cost_layer: data_layer(Key::cost_layer)?,
            walkable_layer: data_layer(Key::walkable_layer)?,
            blocked_layer: data_layer(Key::blocked_layer)?,
            habits: WallHabits {
                blocked_at_cost: threshold.map(Arg::decimal).transpose()?,
                zero_is_blocked: flag(Key::zero_is_blocked)?,
            },
            stacking: record.or(Key::stacking, Stacking::Top, |arg| arg.choice(STACKINGS))?,
            terrain_from: record.or(Key::terrain_from, TerrainFrom::CustomData, |arg| {
                arg.choice(TERRAIN_SOURCES)
            })?,
            terrain_costs: given(Key::terrain_costs)
                .map_or(Ok(BTreeMap::new()), Arg::terrain_costs)?,
            wall_layers: layers(Key::wall_layers)?,
            ignored_layers: layers(Key::ignored_layers)?,
            region: given(Key::region).map_or(Ok(None), region)?,
            collision_blocks: flag(Key::collision_blocks)?,
            needs_navigation: flag(Key::needs_navigation)?,
            cover_big_tiles: flag(Key::cover_big_tiles)?,
            height_layer: data_layer(Key::height_layer)?,
            layer_heights: given(Key::layer_heights)
                .map_or(Ok(Vec::new()), |arg| arg.list(|item| item.height()))?,
        })
    }

    /// Whether the mapping can describe a map by something other than its tiles' data.
    pub fn works_without_data(&self) -> bool {
        !self.wall_layers.is_empty()
            || self.region.is_some()
            || self.collision_blocks
            || self.needs_navigation
            || !self.layer_heights.is_empty()
            || self.terrain_from != TerrainFrom::CustomData
    }

    pub fn height_of(&self, layer: &Layer) -> Height {
        self.layer_heights
            .get(layer.index)
            .copied()
            .unwrap_or_default()
    }
}

/// Reads a Dictionary, a `TerrainMapping` or null, for a `source` that can use only some keys.
pub fn with_keys<T>(
    value: &Variant,
    usable: &[Key],
    source: &str,
    read: impl FnOnce(Record) -> Result<T>,
) -> Result<T> {
    let all = [KEYS, &[Key::ignored_terrains, Key::terrain_heights]].concat();
    let names = || all.iter().map(|key| key.name()).collect();
    let dictionary = settings::as_dictionary::<TerrainMapping>(Arg::new(value, "mapping"), names)?;
    let record = Arg::new(&dictionary, "mapping").record(&all, OtherKeys::Refused)?;
    let unset = TerrainMapping::new_gd().upcast::<Object>();
    for &key in all.iter().filter(|key| !usable.contains(key)) {
        if record
            .get(key)
            .is_some_and(|arg| *arg.value != unset.get(key.name()))
        {
            return Err(Refusal::invalid(format!(
                "mapping.{} cannot be used with {source}; leave it unset",
                key.name()
            )));
        }
    }
    read(record)
}

/// A list of layers, or just one.
fn layer_choices(arg: Arg) -> Result<Vec<LayerChoice>> {
    let one = |arg: Arg| {
        let choice = arg
            .text()
            .map(LayerChoice::Name)
            .or_else(|_| arg.int().map(LayerChoice::Index));
        choice.map_err(|_| arg.expected("a layer's name or index"))
    };
    let mut choices = one(arg).map_or_else(|_| arg.list(one), |choice| Ok(vec![choice]))?;
    // The inspector starts each new item empty.
    choices.retain(|choice| !matches!(choice, LayerChoice::Name(name) if name.is_empty()));
    Ok(choices)
}

/// The Resource's way to say "none" is a size of zero.
fn region(arg: Arg) -> Result<Option<Rect>> {
    let rect: Rect2i = arg.value.try_to().map_err(|_| arg.expected("a Rect2i"))?;
    if rect.size == Vector2i::ZERO {
        return Ok(None);
    }
    args::rect(rect, arg.name).map(Some)
}
