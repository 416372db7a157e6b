//! The list of a map's tiles that the editor shows.

use std::collections::BTreeMap;

use tactical_move_core::{Cell, EntryCost, Result};

use crate::checks::Survey;
use crate::mapping::Entries;
use crate::reading::Reading;
use crate::scene::{Scene, Tile};
use crate::value::Value;

/// What a mapping makes of each layer and each tile of a scene.
pub struct TileList<'a> {
    /// Each layer's name or index, and whether the layer is "read", "walls" or "ignored".
    pub layers: Vec<(Value, &'static str)>,
    /// The tiles of the layers that are not ignored, by their keys in `tile_costs`.
    pub tiles: BTreeMap<String, ListedTile<'a>>,
    /// The cells of the map, by their cost.
    pub cells: BTreeMap<EntryCost, Vec<Cell>>,
}

/// A tile, including all alternatives, across every layer where the tile is painted.
pub struct ListedTile<'a> {
    /// The tile, and the index of the lowest layer that has the tile.
    pub first: (&'a Tile, usize),
    /// How many cells the tile decides at each cost. There are several costs if the tile's layers
    /// or its alternatives are read differently.
    pub cells: BTreeMap<EntryCost, usize>,
    /// The terrain that was read.
    pub terrain: String,
    /// Whether the tile is a wall without its entry in `tile_costs`.
    pub is_wall_unless_listed: bool,
}

/// Lists the tiles. Where two TileSets have a tile with the same key, the keys also name the
/// layers.
pub fn list_tiles<'a>(scene: &'a Scene, entries: &'a Entries) -> Result<TileList<'a>> {
    let reading = Reading::new(scene, entries)?;
    let survey = Survey::new(&reading)?;
    let mut owners = BTreeMap::new();
    for layer in &scene.layers {
        for tile in &layer.tiles {
            let owner = owners.entry(&tile.key).or_insert(Some(layer.tile_set));
            *owner = owner.filter(|&tile_set| tile_set == layer.tile_set);
        }
    }
    let counts = survey.decided_counts();
    let mut tiles = BTreeMap::new();
    for layer in &reading.layers {
        for read in &layer.tiles {
            let key = match (&read.listed_as, owners[&read.tile.key]) {
                (Some(key), _) => key.as_str().into(),
                (None, Some(_)) => read.tile.key.clone(),
                (None, None) => scene.key_on_layer(layer.index, read.tile),
            };
            let listed = tiles.entry(key).or_insert_with(|| ListedTile {
                first: (read.tile, layer.index),
                cells: BTreeMap::new(),
                terrain: read.meaning.ground.terrain.as_str().into(),
                is_wall_unless_listed: true,
            });
            listed.is_wall_unless_listed &= read.is_wall_unless_listed;
            let count = counts.get(&read.id).unwrap_or(&0);
            *listed.cells.entry(read.meaning.ground.cost).or_default() += count;
        }
    }
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    for (cell, decision) in survey.decisions.iter() {
        cells.entry(decision.cost).or_default().push(cell);
    }
    let use_of = |index| match &reading.mapping {
        mapping if mapping.wall_layers.contains(&index) => "walls",
        mapping if mapping.ignored_layers.contains(&index) => "ignored",
        _ => "read",
    };
    let layers = (0..scene.layers.len()).map(|index| (scene.label(index), use_of(index)));
    Ok(TileList {
        layers: layers.collect(),
        tiles,
        cells,
    })
}
