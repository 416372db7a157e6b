//! Applying a mapping to the layers of a source.

use std::collections::BTreeSet;

use tactical_move_core::{
    Grid, Painting, Refusal, Result, TerrainName, TileId, TileValues, WallHabits,
};

use super::big_tiles;
use super::data_fields::DataFields;
use super::layer::Layer;
use super::mapping::Mapping;
use super::source::Source;
use crate::args;
use crate::key::Key;

/// A source as one mapping reads it.
pub struct Reading<'a> {
    pub source: &'a Source,
    pub mapping: &'a Mapping,
    /// The layers that are not ignored, bottom first.
    pub layers: Vec<ReadLayer<'a>>,
    pub grid: Grid,
    pub painting: Painting,
    terrains: BTreeSet<TerrainName>,
}

pub struct ReadLayer<'a> {
    pub layer: &'a Layer,
    pub fields: DataFields,
    pub is_wall_layer: bool,
    /// One for each of the layer's tiles.
    pub tiles: Vec<ReadTile>,
}

pub struct ReadTile {
    pub id: TileId,
    pub values: TileValues,
    /// Whether `terrain_costs` gave its cost.
    pub is_priced_by_terrain: bool,
}

impl<'a> Reading<'a> {
    pub fn new(source: &'a Source, mapping: &'a Mapping) -> Result<Self> {
        let walls = source.find(&mapping.wall_layers, Key::wall_layers)?;
        let ignored = source.find(&mapping.ignored_layers, Key::ignored_layers)?;
        if let Some(both) = walls.iter().find(|index| ignored.contains(index)) {
            return Err(Refusal::invalid(format!(
                "mapping has layer {both} in both wall_layers and ignored_layers"
            )));
        }
        let heights = mapping.layer_heights.len();
        if heights > 0 && heights != source.len() {
            return Err(Refusal::invalid(format!(
                "mapping.layer_heights has {heights} numbers, and needs one for each of the \
                 source's {} layers",
                source.len()
            )));
        }
        let layers: Vec<_> = source
            .layers
            .iter()
            .filter(|layer| !ignored.contains(&layer.index))
            .collect();
        let grid = shared_grid(&layers)?;
        let mut painting = Painting::new(mapping.stacking);
        if let Some(region) = mapping.region {
            painting.set_region(region);
        }
        if mapping.needs_navigation {
            painting.require_navigation();
        }

        let all_fields = DataFields::choose(&layers, mapping)?;
        let mut terrains = BTreeSet::new();
        for (layer, fields) in layers.iter().zip(&all_fields) {
            let read = |tile| fields.read(tile, mapping.terrain_from, &String::new).ok();
            terrains.extend(
                layer
                    .tiles
                    .iter()
                    .filter_map(read)
                    .map(|values| values.terrain),
            );
        }
        let mut reading = Self {
            terrains,
            source,
            mapping,
            layers: Vec::new(),
            grid,
            painting,
        };
        for (layer, fields) in layers.iter().zip(all_fields) {
            let is_wall_layer = walls.contains(&layer.index);
            reading.paint(ReadLayer {
                layer,
                fields,
                is_wall_layer,
                tiles: Vec::new(),
            })?;
        }
        Ok(reading)
    }

    fn paint(&mut self, mut read: ReadLayer<'a>) -> Result<()> {
        let layer = read.layer;
        read.tiles = (0..layer.tiles.len())
            .map(|index| self.add_tile(&read, index))
            .collect::<Result<_>>()?;
        // A big tile lies over the other tiles of its own layer.
        let covered = if self.mapping.cover_big_tiles {
            big_tiles::covered_cells(layer)
        } else {
            Vec::new()
        };
        for &(cell, tile) in layer.cells.iter().chain(&covered) {
            self.painting.paint(cell, read.tiles[tile].id);
        }
        self.layers.push(read);
        Ok(())
    }

    fn add_tile(&mut self, read: &ReadLayer, index: usize) -> Result<ReadTile> {
        let layer = read.layer;
        let mapping = self.mapping;
        let tile = &layer.tiles[index];
        let place = || {
            let (cell, _) = layer
                .cells
                .iter()
                .find(|&&(_, other)| other == index)
                .copied()
                .unwrap_or_default();
            format!("{cell} in {}", layer.title())
        };
        let mut values = read.fields.read(tile, mapping.terrain_from, &place)?;
        let mut habits = mapping.habits;
        let terrain_cost = values
            .terrain
            .find_in(&mapping.terrain_costs, |name| self.terrains.contains(name))
            .filter(|_| tile.has_data);
        if let Some(&cost) = terrain_cost {
            values = TileValues {
                cost: Some(cost),
                terrain_is_set: true,
                ..values
            };
            habits = WallHabits::default();
        }
        let id = if read.is_wall_layer || (mapping.collision_blocks && tile.has_collision) {
            self.painting.add_wall_tile(values.clone())
        } else {
            self.painting.add_authored_tile(values.clone(), habits)
        };
        let height = mapping
            .height_of(layer)
            .plus(read.fields.read_height(tile, &place)?)?;
        self.painting.give_height(id, height);
        if tile.has_navigation {
            self.painting.give_navigation(id);
        }
        Ok(ReadTile {
            id,
            values,
            is_priced_by_terrain: terrain_cost.is_some(),
        })
    }
}

fn shared_grid(layers: &[&Layer]) -> Result<Grid> {
    let first = layers
        .first()
        .ok_or_else(|| Refusal::invalid("mapping.ignored_layers leaves no layer to read"))?;
    let grid = args::map::grid_of(&first.tile_set.object)?;
    for layer in layers {
        if args::map::grid_of(&layer.tile_set.object)? != grid {
            return Err(Refusal::invalid(format!(
                "source mixes grids: {} and {} differ in tile shape, layout or axis; leave one \
                 out, or list it in a mapping's ignored_layers",
                first.title(),
                layer.title()
            )));
        }
    }
    Ok(grid)
}
