//! The painted cells of TileMapLayers and of legacy TileMaps.

use godot::classes::{TileData, TileMap, TileMapLayer, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use tactical_move_core::{Cell, Result};

use crate::args::{self, Arg};
use crate::payload::vector;

/// Which tile a cell shows: its source, its atlas coordinates and its alternative.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileKey([u16; 4]);

impl TileKey {
    /// The alternative's higher bits flip and transpose the cell, which does not change its data.
    const ALTERNATIVE: u16 = 0x0fff;

    fn new([source, x, y, alternative]: [u16; 4]) -> Self {
        Self([source, x, y, alternative & Self::ALTERNATIVE])
    }

    pub fn is_alternative(self) -> bool {
        self.0[3] != 0
    }
}

enum Painted {
    Layer(Gd<TileMapLayer>),
    Legacy(Gd<TileMap>, i32),
}

pub struct Layer {
    painted: Painted,
    pub name: String,
    pub tile_set: Gd<TileSet>,
}

/// The layers of `source`, bottom first. One without a TileSet is left out with a warning.
pub fn layers(source: &Variant, warnings: &mut Vec<String>) -> Result<Vec<Layer>> {
    let mut read = |arg: Arg| {
        let (painted, name, tile_set) = if let Some(layer) = arg.object::<TileMapLayer>() {
            (vec![Painted::Layer(layer.clone())], layer.get_name(), layer.get_tile_set())
        } else if let Some(map) = arg.object::<TileMap>() {
            let layers = (0..map.get_layers_count()).map(|index| Painted::Legacy(map.clone(), index));
            (layers.collect(), map.get_name(), map.get_tileset())
        } else {
            return Err(arg.expected("a TileMapLayer or a TileMap"));
        };
        let name = if name.is_empty() { arg.name.to_string() } else { format!("\"{name}\"") };
        let Some(tile_set) = tile_set else {
            warnings.push(format!("Layer {name} has no TileSet and was left out"));
            return Ok(Vec::new());
        };
        Ok(painted
            .into_iter()
            .map(|painted| Layer { painted, name: name.clone(), tile_set: tile_set.clone() })
            .collect())
    };
    let arg = Arg::new(source, "source");
    if source.get_type() == VariantType::ARRAY {
        Ok(arg.list(read)?.into_iter().flatten().collect())
    } else {
        read(arg)
    }
}

impl Layer {
    pub fn cells(&self) -> Vec<(Cell, TileKey)> {
        let used = match self.painted {
            Painted::Layer(ref layer) => match packed_cells(layer) {
                Some(cells) => return cells,
                None => layer.get_used_cells(),
            },
            Painted::Legacy(ref map, index) => map.get_used_cells(index),
        };
        let keyed = |at| {
            let (source, atlas, alternative) = self.tile(at);
            (args::cell(at), TileKey::new([source, atlas.x, atlas.y, alternative].map(|part| part as u16)))
        };
        used.iter_shared().map(keyed).collect()
    }

    /// The source, atlas coordinates and alternative painted on a cell.
    fn tile(&self, at: Vector2i) -> (i32, Vector2i, i32) {
        match self.painted {
            Painted::Layer(ref layer) => (
                layer.get_cell_source_id(at),
                layer.get_cell_atlas_coords(at),
                layer.get_cell_alternative_tile(at),
            ),
            Painted::Legacy(ref map, index) => (
                map.get_cell_source_id(index, at),
                map.get_cell_atlas_coords(index, at),
                map.get_cell_alternative_tile(index, at),
            ),
        }
    }

    /// None for a scene tile, and for a tile that the TileSet no longer has.
    pub fn tile_data(&self, cell: Cell) -> Option<Gd<TileData>> {
        let (source, atlas, alternative) = self.tile(vector(cell));
        // The engine logs an error for each of these that is missing, so each is asked about first.
        let source = self.tile_set.has_source(source).then(|| self.tile_set.get_source(source))??;
        let atlas_source = source.try_cast::<TileSetAtlasSource>().ok()?;
        let alternative = alternative & i32::from(TileKey::ALTERNATIVE);
        let exists = atlas_source.has_tile(atlas) && atlas_source.has_alternative_tile(atlas, alternative);
        exists.then(|| atlas_source.get_tile_data(atlas, alternative))?
    }
}

/// All cells in one engine call, from the bytes that a scene stores: a format number, then six
/// 16-bit fields a cell. None if the format is unknown or a coordinate does not fit.
fn packed_cells(layer: &Gd<TileMapLayer>) -> Option<Vec<(Cell, TileKey)>> {
    const ERASED: u16 = u16::MAX;
    let used = layer.get_used_rect();
    let (first, size) = (used.position, used.size);
    let fits = |first: i32, size: i32| {
        size >= 0 && i16::try_from(first).is_ok() && i16::try_from(first.saturating_add(size)).is_ok()
    };
    if !(fits(first.x, size.x) && fits(first.y, size.y)) {
        return None;
    }
    let bytes = layer.get_tile_map_data_as_array();
    let (records, rest) = bytes.as_slice().strip_prefix(&[0, 0])?.as_chunks::<12>();
    let cells = records.iter().filter_map(|record| {
        let [x, y, key @ ..] = std::array::from_fn::<_, 6, _>(|field| {
            u16::from_le_bytes([record[2 * field], record[2 * field + 1]])
        });
        (key[0] != ERASED).then(|| (Cell::new((x as i16).into(), (y as i16).into()), TileKey::new(key)))
    });
    rest.is_empty().then(|| cells.collect())
}
