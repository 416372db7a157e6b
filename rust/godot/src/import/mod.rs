//! From painted TileMapLayers to a map.

mod data_layers;
mod source;
mod warnings;

use godot::prelude::*;
use rustc_hash::FxHashMap;
use tactical_move_core::{EntryCost, Grid, Painting, Refusal, Result, Stacking, TileValues, WallHabits};

use crate::args;
use data_layers::DataLayers;
use source::Layer;
use warnings::{Doubt, Doubts};

/// Which custom data means what. A layer that is not named is guessed or unused.
pub struct Mapping {
    pub terrain_layer: Option<String>,
    pub cost_layer: Option<String>,
    pub walkable_layer: Option<String>,
    pub blocked_layer: Option<String>,
    pub habits: WallHabits,
    pub stacking: Stacking,
}

pub struct Import {
    pub grid: Grid,
    pub painting: Painting,
    pub warnings: Vec<String>,
}

pub fn read(source: &Variant, mapping: &Mapping) -> Result<Import> {
    let mut warnings = Vec::new();
    let layers = source::layers(source, &mut warnings)?;
    let grid = shared_grid(&layers)?;
    let tile_sets: Vec<_> = layers.iter().map(|layer| &layer.tile_set).collect();
    let data_layers = DataLayers::choose(&tile_sets, mapping, &mut warnings)?;

    let (mut painting, mut doubts) = (Painting::new(mapping.stacking), Doubts::default());
    let mut is_empty = true;
    for (layer, data_layers) in layers.iter().zip(&data_layers) {
        // Custom data is read once per distinct tile, not once per cell.
        let mut tiles = FxHashMap::default();
        for (cell, key) in layer.cells() {
            is_empty = false;
            let tile = match tiles.get(&key) {
                Some(&tile) => tile,
                None => {
                    let data = layer.tile_data(cell);
                    let place = format!("{cell} in {}", layer.name);
                    let values = data
                        .as_ref()
                        .map_or(Ok(TileValues::default()), |data| data_layers.read(data, &place))?;
                    let cost_unset =
                        data_layers.has_cost() && values.cost.is_none_or(|cost| cost == EntryCost::ZERO);
                    let blank_alternative = key.is_alternative() && !values.terrain_is_set;
                    let tile = painting.add_authored_tile(values, mapping.habits);
                    if data.is_none() {
                        doubts.add(Doubt::NoData, tile, layer, cell);
                    } else if cost_unset && !painting.blocks(tile) {
                        doubts.add(
                            if blank_alternative { Doubt::BlankAlternative } else { Doubt::UnsetCost },
                            tile,
                            layer,
                            cell,
                        );
                    }
                    *tiles.entry(key).or_insert(tile)
                }
            };
            painting.paint(cell, tile);
        }
    }
    warnings.extend(is_empty.then(|| "No tiles are painted, so the map is empty".into()));
    warnings.extend(doubts.warnings(&painting)?);
    Ok(Import { grid, painting, warnings })
}

fn shared_grid(layers: &[Layer]) -> Result<Grid> {
    let first = layers.first().ok_or_else(|| Refusal::invalid("source has no layer with a TileSet"))?;
    let grid = args::map::grid_of(&first.tile_set)?;
    for layer in layers {
        if args::map::grid_of(&layer.tile_set)? != grid {
            let (first, other) = (&first.name, &layer.name);
            return Err(Refusal::invalid(format!(
                "source mixes grids: {first} and {other} differ in tile shape, layout or axis"
            )));
        }
    }
    Ok(grid)
}
