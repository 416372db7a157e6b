//! Reading a TileMapLayer, or one layer of a legacy TileMap.

use godot::prelude::*;
use rustc_hash::FxHashMap;
use tactical_move_core::{Cell, Result};
use tactical_move_import::{Entries, Layer, Value};

use super::tile::{TileKey, TileReader};
use crate::args;
use crate::engine_object::EngineObject;
use crate::payload::vector;

pub struct LayerNode<'a> {
    node: &'a EngineObject,
    /// Which of a legacy TileMap's layers this is.
    legacy_index: Option<i32>,
}

impl<'a> LayerNode<'a> {
    pub fn all_of(node: &'a EngineObject) -> Vec<Self> {
        let indices = match node.is("TileMap") {
            true => (0..node.call("get_layers_count", &[])).map(Some).collect(),
            false => vec![None],
        };
        indices
            .into_iter()
            .map(|legacy_index| Self { node, legacy_index })
            .collect()
    }

    pub fn read(&self, mapping: &Entries) -> Result<Layer> {
        let node = self.node;
        let own_name = self.legacy_index.map(|_| self.call("get_layer_name", &[]));
        let names = own_name.into_iter().chain([node.name()]).collect();
        let Some(tile_set) =
            node.call_for("TileSet", self.pick("get_tile_set", "get_tileset"), &[])
        else {
            return Ok(Layer {
                names,
                ..Layer::default()
            });
        };
        let is_enabled: bool = self.call(self.pick("is_enabled", "is_layer_enabled"), &[]);
        let collides = self.legacy_index.is_some() || node.call("is_collision_enabled", &[]);
        let navigates: bool = self.call(
            self.pick("is_navigation_enabled", "is_layer_navigation_enabled"),
            &[],
        );
        let reader = TileReader::new(
            node,
            &tile_set,
            is_enabled && collides,
            is_enabled && navigates,
        );

        let mut tiles = Vec::new();
        let mut indices = FxHashMap::default();
        let cells = self.keyed_cells().into_iter().map(|(cell, key)| {
            let index = indices.entry(key).or_insert_with(|| {
                tiles
                    .push(reader.tile(self.call("get_cell_source_id", vslice![vector(cell)]), key));
                tiles.len() - 1
            });
            (cell, *index)
        });
        let cells = cells.collect();

        let custom_data = reader.custom_data.clone();
        let mut metadata: Vec<_> = tiles
            .iter()
            .flat_map(|tile| &tile.data)
            .map(|(name, _)| name.clone())
            .collect();
        // A mapping may name metadata that no tile of this map has, so the whole TileSet is asked.
        let names_other_data = |(key, name): (&&str, &Value)| {
            key.ends_with("_layer")
                && !matches!(name, Value::Text(name) if custom_data.contains(name))
        };
        if mapping.iter().any(names_other_data) {
            metadata.extend(reader.all_metadata());
        }
        metadata.retain(|name| !custom_data.contains(name));
        metadata.sort();
        metadata.dedup();
        let has_script =
            node.may_read_scene() && node.call_for("Script", "get_script", &[]).is_some();
        Ok(Layer {
            thin_walls: Vec::new(),
            names,
            grid: Some(args::map::grid_of(&tile_set)?),
            tile_set: tile_set.call("get_instance_id", &[]),
            custom_data,
            metadata,
            tiles,
            cells,
            is_disabled: !is_enabled,
            has_runtime_data: has_script && node.has_method("_tile_data_runtime_update"),
            placement: node.may_read_scene().then(|| self.placement()),
            draw_order: node
                .parent()
                .map(|parent| (parent.call("get_instance_id", &[]), self.draw_order())),
        })
    }

    fn placement(&self) -> [[f64; 2]; 3] {
        let transform: Transform2D = self.node.call("get_global_transform", &[]);
        [Vector2i::ZERO, Vector2i::RIGHT * 2, Vector2i::DOWN * 2].map(|cell| {
            let point = transform * self.node.call::<Vector2>("map_to_local", vslice![cell]);
            [point.x, point.y].map(f64::from)
        })
    }

    fn draw_order(&self) -> [i32; 3] {
        let own_z = self
            .legacy_index
            .map_or(0, |_| self.call("get_layer_z_index", &[]));
        let z = own_z + self.node.call::<i32>("get_z_index", &[]);
        [
            z,
            self.node.call("get_index", &[]),
            self.legacy_index.unwrap_or(0),
        ]
    }

    /// The name of a method on a TileMapLayer, or on a TileMap.
    fn pick(&self, on_layer: &'static str, on_tile_map: &'static str) -> &'static str {
        if self.legacy_index.is_some() {
            on_tile_map
        } else {
            on_layer
        }
    }

    /// Calls a method of a TileMapLayer. On a TileMap, passes the layer's index as the first
    /// argument.
    fn call<T: FromGodot + Default>(&self, method: &str, arguments: &[Variant]) -> T {
        let index = self.legacy_index.map(Variant::from);
        self.node
            .call(method, &[index.as_slice(), arguments].concat())
    }

    fn keyed_cells(&self) -> Vec<(Cell, TileKey)> {
        if self.legacy_index.is_none()
            && let Some(cells) = packed_cells(self.node)
        {
            return cells;
        }
        let keyed = |at: Vector2i| {
            let source: i32 = self.call("get_cell_source_id", vslice![at]);
            let atlas: Vector2i = self.call("get_cell_atlas_coords", vslice![at]);
            let alternative: i32 = self.call("get_cell_alternative_tile", vslice![at]);
            let key = [source, atlas.x, atlas.y, alternative].map(|part| part as u16);
            (args::cell(at), TileKey(key))
        };
        let used: Array<Vector2i> = self.call("get_used_cells", &[]);
        used.iter_shared().map(keyed).collect()
    }
}

/// All cells in one engine call, from the bytes that a scene stores: a format number, then six
/// 16-bit fields a cell. None if the format is unknown or a coordinate does not fit.
fn packed_cells(layer: &EngineObject) -> Option<Vec<(Cell, TileKey)>> {
    const ERASED: u16 = u16::MAX;
    let used: Rect2i = layer.call("get_used_rect", &[]);
    let first = used.position;
    let size = used.size;
    let fits = |first: i32, size: i32| {
        size >= 0
            && i16::try_from(first).is_ok()
            && i16::try_from(first.saturating_add(size)).is_ok()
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
        (key[0] != ERASED).then(|| {
            (
                Cell::new((x as i16).into(), (y as i16).into()),
                TileKey(key),
            )
        })
    });
    rest.is_empty().then(|| cells.collect())
}
