//! One painted layer: a TileMapLayer, or one layer of a legacy TileMap.

use godot::prelude::*;
use rustc_hash::FxHashMap;
use tactical_move_core::Cell;

use super::tile::{DataField, Tile, TileKey, TileSet};
use crate::args;
use crate::engine_object::EngineObject;
use crate::payload::vector;

pub struct Layer {
    pub node: EngineObject,
    /// Which of a legacy TileMap's layers this is.
    legacy_index: Option<i32>,
    /// Its place in the source, counting layers that have no TileSet.
    pub index: usize,
    /// The names that a mapping can call it by: its own, and then its TileMap's.
    pub names: Vec<String>,
    pub tile_set: TileSet,
    /// The distinct tiles painted on it. The engine is asked about each once, not once for each
    /// cell.
    pub tiles: Vec<Tile>,
    /// Each painted cell, with its index in `tiles`.
    pub cells: Vec<(Cell, usize)>,
}

impl Layer {
    pub fn read(
        node: EngineObject,
        legacy_index: Option<i32>,
        index: usize,
        tile_set: TileSet,
    ) -> Self {
        let node_name = node.call::<StringName>("get_name", &[]).to_string();
        let own_name =
            legacy_index.map(|index| node.call::<String>("get_layer_name", vslice![index]));
        let names = own_name.into_iter().chain([node_name]).collect();
        let mut layer = Self {
            node,
            legacy_index,
            index,
            names,
            tile_set,
            tiles: Vec::new(),
            cells: Vec::new(),
        };
        let mut tiles = Vec::new();
        let mut indices = FxHashMap::default();
        let numbered = layer.keyed_cells().into_iter().map(|(cell, key)| {
            let index = indices.entry(key).or_insert_with(|| {
                let source_id = layer.call("get_cell_source_id", vslice![vector(cell)]);
                tiles.push(layer.tile_set.tile(source_id, key));
                tiles.len() - 1
            });
            (cell, *index)
        });
        layer.cells = numbered.collect();
        layer.tiles = tiles;
        layer
    }

    /// Its own name, which may be empty.
    pub fn name(&self) -> &str {
        &self.names[0]
    }

    /// How a message refers to it.
    pub fn title(&self) -> String {
        match self.name() {
            "" => format!("layer {}", self.index),
            name => format!("\"{name}\""),
        }
    }

    /// The TileSet's custom data, then the metadata of the tiles painted here.
    pub fn fields(&self) -> Vec<DataField> {
        let mut fields = self.tile_set.custom_data.clone();
        for (name, value) in self.tiles.iter().flat_map(|tile| &tile.metadata) {
            if fields.iter().all(|field| field.name != *name) {
                fields.push(DataField::metadata(name.clone(), value.get_type()));
            }
        }
        fields
    }

    pub fn is_enabled(&self) -> bool {
        self.call(
            if self.legacy_index.is_some() {
                "is_layer_enabled"
            } else {
                "is_enabled"
            },
            &[],
        )
    }

    /// Whether its tiles' collision polygons stop bodies in the game.
    pub fn collides(&self) -> bool {
        self.is_enabled()
            && (self.legacy_index.is_some() || self.node.call("is_collision_enabled", &[]))
    }

    /// Whether a script changes its tiles' data as the game runs.
    pub fn has_runtime_data(&self) -> bool {
        self.may_read_scene()
            && self.node.call_for("Script", "get_script", &[]).is_some()
            && self.node.has_method("_tile_data_runtime_update")
    }

    /// The centre of a cell, in the layer's own pixels.
    pub fn centre(&self, cell: Cell) -> Vector2 {
        self.node.call("map_to_local", vslice![vector(cell)])
    }

    pub fn cell_at(&self, point: Vector2) -> Cell {
        args::cell(self.node.call("local_to_map", vslice![point]))
    }

    /// Whether this thread may ask about the node's place in its scene.
    fn may_read_scene(&self) -> bool {
        godot::init::is_main_thread() || !self.node.call::<bool>("is_inside_tree", &[])
    }

    pub fn global_transform(&self) -> Option<Transform2D> {
        self.may_read_scene()
            .then(|| self.node.call("get_global_transform", &[]))
    }

    fn parent(&self) -> Option<EngineObject> {
        self.may_read_scene()
            .then(|| self.node.call_for("Node", "get_parent", &[]))?
    }

    /// Whether this layer is drawn over another that has the same parent.
    pub fn is_drawn_over(&self, other: &Self) -> bool {
        let order = |layer: &Self| -> (i32, i32, Option<i32>) {
            let own_z = layer
                .legacy_index
                .map_or(0, |_| layer.call("get_layer_z_index", &[]));
            let z = own_z + layer.node.call::<i32>("get_z_index", &[]);
            (z, layer.node.call("get_index", &[]), layer.legacy_index)
        };
        let are_siblings = self
            .parent()
            .is_some_and(|parent| Some(parent) == other.parent());
        are_siblings && order(self) > order(other)
    }

    /// The TileMapLayers among its node's siblings and children.
    pub fn nearby_layers(&self) -> Vec<EngineObject> {
        let own = self.may_read_scene().then(|| self.node.clone());
        let children = |node: EngineObject| node.call::<Array<Gd<Node>>>("get_children", &[]);
        let families: Vec<_> = self.parent().into_iter().chain(own).map(children).collect();
        let nodes = families.iter().flat_map(Array::iter_shared);
        nodes
            .filter_map(|node| EngineObject::of_class(&node.to_variant(), "TileMapLayer"))
            .collect()
    }

    /// Calls a method that a TileMapLayer has, and that a TileMap has with the layer's index first.
    fn call<T: FromGodot + Default>(&self, method: &str, arguments: &[Variant]) -> T {
        let index = self.legacy_index.map(Variant::from);
        self.node
            .call(method, &[index.as_slice(), arguments].concat())
    }

    fn keyed_cells(&self) -> Vec<(Cell, TileKey)> {
        if let Some(cells) = self
            .legacy_index
            .is_none()
            .then(|| packed_cells(&self.node))
            .flatten()
        {
            return cells;
        }
        let keyed = |at: Vector2i| {
            let source: i32 = self.call("get_cell_source_id", vslice![at]);
            let atlas: Vector2i = self.call("get_cell_atlas_coords", vslice![at]);
            let alternative: i32 = self.call("get_cell_alternative_tile", vslice![at]);
            (
                args::cell(at),
                TileKey([source, atlas.x, atlas.y, alternative].map(|part| part as u16)),
            )
        };
        self.call::<Array<Vector2i>>("get_used_cells", &[])
            .iter_shared()
            .map(keyed)
            .collect()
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
