//! The painted cells of TileMapLayers and of legacy TileMaps.

use godot::prelude::*;
use tactical_move_core::{Cell, Result};

use crate::args::{self, Arg};
use crate::engine_object::EngineObject;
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

pub struct Layer {
    node: EngineObject,
    /// Which of a legacy TileMap's layers this is.
    legacy_index: Option<i32>,
    pub name: String,
    pub tile_set: EngineObject,
}

/// The layers of `source`, bottom first. One without a TileSet is left out with a warning.
pub fn layers(source: &Variant, warnings: &mut Vec<String>) -> Result<Vec<Layer>> {
    let mut read = |arg: Arg| {
        let (node, indices, getter) = if let Some(layer) = EngineObject::of_class(arg.value, "TileMapLayer") {
            (layer, vec![None], "get_tile_set")
        } else if let Some(map) = EngineObject::of_class(arg.value, "TileMap") {
            let indices = (0..map.call("get_layers_count", &[])).map(Some).collect();
            (map, indices, "get_tileset")
        } else {
            return Err(arg.expected("a TileMapLayer or a TileMap"));
        };
        let name: StringName = node.call("get_name", &[]);
        let name = if name.is_empty() { arg.name.to_string() } else { format!("\"{name}\"") };
        let Some(tile_set) = node.call_for("TileSet", getter, &[]) else {
            warnings.push(format!("Layer {name} has no TileSet and was left out"));
            return Ok(Vec::new());
        };
        let layer = |legacy_index| Layer {
            node: node.clone(),
            legacy_index,
            name: name.clone(),
            tile_set: tile_set.clone(),
        };
        Ok(indices.into_iter().map(layer).collect())
    };
    let arg = Arg::new(source, "source");
    if source.get_type() == VariantType::ARRAY {
        Ok(arg.list(read)?.into_iter().flatten().collect())
    } else {
        read(arg)
    }
}

impl Layer {
    /// Calls a method that a TileMapLayer has, and that a TileMap has with the layer's index first.
    fn call<T: FromGodot>(&self, method: &str, arguments: &[Variant]) -> T {
        let index = self.legacy_index.map(Variant::from);
        self.node.call(method, &[index.as_slice(), arguments].concat())
    }

    pub fn cells(&self) -> Vec<(Cell, TileKey)> {
        if let Some(cells) = self.legacy_index.is_none().then(|| packed_cells(&self.node)).flatten() {
            return cells;
        }
        let keyed = |at| {
            let (source, atlas, alternative) = self.tile(at);
            (args::cell(at), TileKey::new([source, atlas.x, atlas.y, alternative].map(|part| part as u16)))
        };
        self.call::<Array<Vector2i>>("get_used_cells", &[]).iter_shared().map(keyed).collect()
    }

    /// The source, atlas coordinates and alternative painted on a cell.
    fn tile(&self, at: Vector2i) -> (i32, Vector2i, i32) {
        (
            self.call("get_cell_source_id", vslice![at]),
            self.call("get_cell_atlas_coords", vslice![at]),
            self.call("get_cell_alternative_tile", vslice![at]),
        )
    }

    /// None for a scene tile, and for a tile that the TileSet no longer has.
    pub fn tile_data(&self, cell: Cell) -> Option<EngineObject> {
        let (source, atlas, alternative) = self.tile(vector(cell));
        // The engine logs an error for each of these that is missing, so each is asked about first.
        self.tile_set.call::<bool>("has_source", vslice![source]).then_some(())?;
        let source = self.tile_set.call_for("TileSetAtlasSource", "get_source", vslice![source])?;
        let tile = vslice![atlas, alternative & i32::from(TileKey::ALTERNATIVE)];
        let exists = source.call("has_tile", &tile[..1]) && source.call("has_alternative_tile", tile);
        exists.then(|| source.call_for("TileData", "get_tile_data", tile))?
    }
}

/// All cells in one engine call, from the bytes that a scene stores: a format number, then six
/// 16-bit fields a cell. None if the format is unknown or a coordinate does not fit.
fn packed_cells(layer: &EngineObject) -> Option<Vec<(Cell, TileKey)>> {
    const ERASED: u16 = u16::MAX;
    let used: Rect2i = layer.call("get_used_rect", &[]);
    let (first, size) = (used.position, used.size);
    let fits = |first: i32, size: i32| {
        size >= 0 && i16::try_from(first).is_ok() && i16::try_from(first.saturating_add(size)).is_ok()
    };
    if !(fits(first.x, size.x) && fits(first.y, size.y)) {
        return None;
    }
    let bytes: PackedByteArray = layer.call("get_tile_map_data_as_array", &[]);
    let (records, rest) = bytes.as_slice().strip_prefix(&[0, 0])?.as_chunks::<12>();
    let cells = records.iter().filter_map(|record| {
        let [x, y, key @ ..] = std::array::from_fn::<_, 6, _>(|field| {
            u16::from_le_bytes([record[2 * field], record[2 * field + 1]])
        });
        (key[0] != ERASED).then(|| (Cell::new((x as i16).into(), (y as i16).into()), TileKey::new(key)))
    });
    rest.is_empty().then(|| cells.collect())
}
