//! Which custom data or metadata a mapping reads on a layer, and what a tile has there.

use tactical_move_core::{EntryCost, Height, Refusal, Result, TerrainName};

use crate::mapping::{Mapping, TerrainFrom};
use crate::scene::{Layer, Scene, Tile, find};
use crate::value::Value;

/// The names of the data fields to read on a layer.
pub struct Fields {
    pub terrain: Option<String>,
    pub cost: Option<String>,
    pub walkable: Option<String>,
    pub blocked: Option<String>,
    pub height: Option<String>,
}

/// What a tile's data says. Godot reads an unset value as zero, so a zero alone says nothing.
#[derive(Default)]
pub struct TileValues {
    pub terrain: TerrainName,
    /// Whether the terrain differs from the unset value. An enum's 0 has a name but is not set.
    pub has_terrain: bool,
    pub cost: Option<EntryCost>,
    pub is_closed_by_flag: bool,
    pub height: Height,
}

/// The names of the custom data of all the layers, each once.
pub fn custom_data<'a>(layers: impl Iterator<Item = &'a Layer>) -> Vec<String> {
    let mut names: Vec<_> = layers.flat_map(|layer| layer.custom_data.clone()).collect();
    names.sort();
    names.dedup();
    names
}

impl Fields {
    /// Finds the fields of `layer`. A name in the mapping must exist on some layer of the scene,
    /// but may be missing from this layer.
    pub fn on(layer: &Layer, scene: &Scene, mapping: &Mapping) -> Result<Self> {
        let own = |names: &[String], wanted: &str| find(names, wanted, String::as_str).cloned();
        let named = |key| {
            let Some(wanted) = mapping.field(key)? else {
                return Ok(None);
            };
            let on =
                |layer: &Layer| own(&layer.custom_data, &wanted).or(own(&layer.metadata, &wanted));
            if scene.layers.iter().all(|layer| on(layer).is_none()) {
                let available = custom_data(scene.layers.iter());
                let message = format!(
                    "No custom data layer is named \"{wanted:.80}\"; the TileSet has {available:?}"
                );
                return Err(Refusal::UnknownLayer { message, available });
            }
            Ok(on(layer))
        };
        let named_or = |key, usual| match mapping.has(key) {
            true => named(key),
            false => Ok(own(&layer.custom_data, usual)),
        };
        let reads_terrain = mapping.terrain_from == TerrainFrom::CustomData;
        Ok(Self {
            terrain: named_or("terrain_layer", "terrain")?.filter(|_| reads_terrain),
            cost: named_or("cost_layer", "move_cost")?,
            walkable: named("walkable_layer")?,
            blocked: named("blocked_layer")?,
            height: named("height_layer")?,
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &String> {
        [
            &self.terrain,
            &self.cost,
            &self.walkable,
            &self.blocked,
            &self.height,
        ]
        .into_iter()
        .flatten()
    }

    pub fn has_flag(&self) -> bool {
        self.walkable.is_some() || self.blocked.is_some()
    }

    /// Reads a tile. `place` says where the tile is painted, for a refusal's message.
    pub fn read(&self, tile: &Tile, terrain_from: TerrainFrom, place: &str) -> Result<TileValues> {
        if tile.is_blank {
            return Ok(TileValues::default());
        }
        let (x, y) = (tile.atlas_coords.x, tile.atlas_coords.y);
        let terrain = match terrain_from {
            TerrainFrom::CustomData => self
                .terrain
                .as_ref()
                .and_then(|field| tile.value(field))
                .cloned(),
            TerrainFrom::TerrainSet => Some(tile.autotile_terrain.as_str().into()),
            TerrainFrom::AtlasCoords => Some(Value::Text(format!("{x},{y}"))),
            TerrainFrom::Tile => Some(Value::Text(format!("{}:{x},{y}", tile.source))),
            TerrainFrom::Nothing => None,
        };
        let terrain = terrain.unwrap_or("".into());
        let is_walkable = parse(tile, &self.walkable, place, Value::flag)? == Some(true);
        let is_blocked = parse(tile, &self.blocked, place, Value::flag)? == Some(true);
        Ok(TileValues {
            terrain: terrain.terrain(&format!("the terrain of the tile at {place}"))?,
            has_terrain: terrain.is_set(),
            cost: parse(tile, &self.cost, place, Value::cost)?,
            is_closed_by_flag: is_blocked || (self.walkable.is_some() && !is_walkable),
            height: parse(tile, &self.height, place, Value::height)?.unwrap_or_default(),
        })
    }
}

/// A tile's value for a field, or None if the field or the value is missing. Empty text is unset.
fn parse<T>(
    tile: &Tile,
    field: &Option<String>,
    place: &str,
    read: fn(&Value, &str) -> Result<T>,
) -> Result<Option<T>> {
    let Some(field) = field else { return Ok(None) };
    let value = tile
        .value(field)
        .filter(|value| value.as_text().is_none() || value.is_set());
    value
        .map(|value| read(value, &format!("\"{field}\" of the tile at {place}")))
        .transpose()
}
