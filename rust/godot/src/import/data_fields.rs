//! Which custom data or metadata a mapping reads, and what a tile's values there mean.

use tactical_move_core::{EntryCost, Height, Refusal, Result, TerrainName, TileValues};

use super::layer::Layer;
use super::mapping::{Mapping, TerrainFrom};
use super::tile::{DataField, Tile};
use super::words::folded;
use crate::args::Arg;

/// The ways to describe a map, for the messages that find none in use.
pub const OTHER_WAYS: &str = "Say how walls are marked with a mapping's wall_layers, region, \
                              collision_blocks, needs_navigation, or terrain_from and \
                              terrain_costs. suggest_mapping() offers one";

/// The fields that are read on one layer.
pub struct DataFields {
    pub terrain: Option<DataField>,
    pub cost: Option<DataField>,
    walkable: Option<DataField>,
    blocked: Option<DataField>,
    height: Option<DataField>,
}

/// The custom data that is read under a default name, if it holds a type that could be meant.
pub fn usual(layer: &Layer, name: &str) -> Option<DataField> {
    find(&layer.tile_set.custom_data, name).filter(DataField::holds_text_or_numbers)
}

pub fn find(fields: &[DataField], name: &str) -> Option<DataField> {
    let exact = fields.iter().find(|field| field.name == name);
    exact
        .or_else(|| {
            fields
                .iter()
                .find(|field| folded(&field.name) == folded(name))
        })
        .cloned()
}

impl DataFields {
    /// The fields to read on each layer. A name need only be in one of their TileSets.
    pub fn choose(layers: &[&Layer], mapping: &Mapping) -> Result<Vec<Self>> {
        let mut available: Vec<String> = Vec::new();
        for field in layers.iter().flat_map(|layer| &layer.tile_set.custom_data) {
            if !available.contains(&field.name) {
                available.push(field.name.clone());
            }
        }
        let named = |name: &Option<String>| match name {
            None => Ok(vec![None; layers.len()]),
            Some(name) => find_named(layers, name).ok_or_else(|| Refusal::UnknownLayer {
                wanted: format!("\"{name}\""),
                available: available.clone(),
            }),
        };
        let terrain = named(&mapping.terrain_layer)?;
        let cost = named(&mapping.cost_layer)?;
        let walkable = named(&mapping.walkable_layer)?;
        let blocked = named(&mapping.blocked_layer)?;
        let height = named(&mapping.height_layer)?;

        let guesses_terrain =
            mapping.terrain_layer.is_none() && mapping.terrain_from == TerrainFrom::CustomData;
        let on_layer = |(position, layer): (usize, &&Layer)| {
            let usual = |name| usual(layer, name);
            Self {
                terrain: if guesses_terrain {
                    usual("terrain")
                } else {
                    terrain[position].clone()
                },
                cost: if mapping.cost_layer.is_none() {
                    usual("move_cost")
                } else {
                    cost[position].clone()
                },
                walkable: walkable[position].clone(),
                blocked: blocked[position].clone(),
                height: height[position].clone(),
            }
        };
        let chosen: Vec<_> = layers.iter().enumerate().map(on_layer).collect();
        if !available.is_empty()
            && chosen.iter().all(Self::is_empty)
            && !mapping.works_without_data()
        {
            let message = format!(
                "No custom data layer is named \"terrain\" or \"move_cost\" with text or numbers \
                 in it; the TileSet has {available:?}. Name one as a mapping's terrain_layer, \
                 cost_layer, walkable_layer or blocked_layer, or do without them. {OTHER_WAYS}"
            );
            return Err(Refusal::UnfitMapping { message, available });
        }
        Ok(chosen)
    }

    fn all(&self) -> impl Iterator<Item = &DataField> {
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

    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    pub fn has_flag(&self) -> bool {
        self.walkable.is_some() || self.blocked.is_some()
    }

    pub fn reads(&self, field: &DataField) -> bool {
        self.all().any(|read| read.name == field.name)
    }

    /// Reads a tile. `place` says where one is painted, for a refusal.
    pub fn read(
        &self,
        tile: &Tile,
        terrain_from: TerrainFrom,
        place: &dyn Fn() -> String,
    ) -> Result<TileValues> {
        if !tile.has_data {
            return Ok(TileValues::default());
        }
        let named = |name: &str| Ok((TerrainName::new(name)?, !name.is_empty()));
        let coords = tile.key.atlas_coords();
        let (terrain, terrain_is_set) = match terrain_from {
            TerrainFrom::CustomData => {
                parse(tile, &self.terrain, place, terrain)?.unwrap_or_default()
            }
            TerrainFrom::TerrainSet => named(&tile.autotile_terrain)?,
            TerrainFrom::AtlasCoords => named(&format!("{},{}", coords.x, coords.y))?,
            TerrainFrom::Nothing => Default::default(),
        };
        let is_unwalkable =
            self.walkable.is_some() && parse(tile, &self.walkable, place, flag)? != Some(true);
        let is_blocked = parse(tile, &self.blocked, place, flag)? == Some(true);
        Ok(TileValues {
            terrain,
            terrain_is_set,
            cost: parse(tile, &self.cost, place, cost)?.flatten(),
            flagged_blocked: is_unwalkable || is_blocked,
        })
    }

    /// A tile's own height, apart from its layer's.
    pub fn read_height(&self, tile: &Tile, place: &dyn Fn() -> String) -> Result<Height> {
        Ok(parse(tile, &self.height, place, height)?
            .flatten()
            .unwrap_or_default())
    }
}

/// Each layer's field of that name: custom data if any TileSet has it, and otherwise metadata.
fn find_named(layers: &[&Layer], name: &str) -> Option<Vec<Option<DataField>>> {
    let in_each = |find: &dyn Fn(&Layer) -> Option<DataField>| {
        let fields: Vec<_> = layers.iter().map(|layer| find(layer)).collect();
        fields.iter().any(Option::is_some).then_some(fields)
    };
    in_each(&|layer| find(&layer.tile_set.custom_data, name))
        .or_else(|| in_each(&|layer| layer.tile_set.find_metadata(name)))
}

/// A tile's value for a field, if both are there.
fn parse<T>(
    tile: &Tile,
    field: &Option<DataField>,
    place: &dyn Fn() -> String,
    parse: fn(Arg) -> Result<T>,
) -> Result<Option<T>> {
    let Some((field, value)) = field
        .as_ref()
        .and_then(|field| Some((field, tile.value(field)?)))
    else {
        return Ok(None);
    };
    // The value's name is spelled out only for a refusal.
    let named = |_| {
        parse(Arg::new(
            value,
            &format!("\"{}\" of the tile at {}", field.name, place()),
        ))
    };
    parse(Arg::new(value, "")).or_else(named).map(Some)
}

/// The terrain, and whether it is other than its layer's unset value.
fn terrain(arg: Arg) -> Result<(TerrainName, bool)> {
    Ok((
        arg.terrain()?,
        arg.text()
            .map_or(arg.value.booleanize(), |text| !text.is_empty()),
    ))
}

/// A bool, a number, or either as the text that Tiled gives a property with no type.
fn flag(arg: Arg) -> Result<bool> {
    match arg.text().map(|text| text.trim().to_lowercase()).as_deref() {
        Ok("true" | "1") => Ok(true),
        Ok("false" | "0" | "") => Ok(false),
        _ => arg
            .number()
            .map(|number| number != 0.0)
            .or_else(|_| arg.bool()),
    }
}

/// A number, or one written as text. Empty text is unset.
fn number(arg: Arg) -> Result<Option<f64>> {
    match arg.text().as_deref().map(str::trim) {
        Ok("") => Ok(None),
        Ok(text) => text.parse().map(Some).map_err(|_| arg.expected("a number")),
        Err(_) => arg.number().map(Some),
    }
}

fn cost(arg: Arg) -> Result<Option<EntryCost>> {
    number(arg)?
        .map(|cost| EntryCost::new(cost, &arg.name.to_string()))
        .transpose()
}

fn height(arg: Arg) -> Result<Option<Height>> {
    number(arg)?
        .map(|height| Height::new(height, &arg.name.to_string()))
        .transpose()
}
