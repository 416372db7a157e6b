//! What is painted, as plain data and with no mapping in mind.

use tactical_move_core::{Cell, Grid, Height, Refusal, Result};

use crate::value::Value;
use crate::words::folded;

/// The layers that an import is given.
#[derive(Default)]
pub struct Scene {
    /// Bottom first.
    pub layers: Vec<Layer>,
    /// Whether the layers are GridMaps.
    pub is_3d: bool,
    /// Nearby layers in the scene tree that the import was not given. Only layers
    /// [named like walls](Layer::is_named_like_walls) matter, and only their names and cells are
    /// used.
    pub bystanders: Vec<Layer>,
}

/// A TileMapLayer, one layer of a legacy TileMap, a GridMap, or the surfaces of collision shapes.
#[derive(Default)]
pub struct Layer {
    /// The names that a mapping can use for the layer: the layer's own, and then the TileMap's.
    pub names: Vec<String>,
    /// None if the layer has no TileSet, and so no tiles.
    pub grid: Option<Grid>,
    /// The instance id of the layer's TileSet.
    pub tile_set: i64,
    /// The names of the TileSet's custom data.
    pub custom_data: Vec<String>,
    /// The names in the tiles' metadata.
    pub metadata: Vec<String>,
    /// The distinct tiles painted on the layer.
    pub tiles: Vec<Tile>,
    /// Each painted cell, with an index into `tiles`. On a GridMap a cell appears once for each
    /// level.
    pub cells: Vec<(Cell, usize)>,
    /// The thin walls that ray casts have found, each as a level and two columns.
    pub thin_walls: Vec<(i32, [Cell; 2])>,
    /// Whether the layer is switched off in the scene.
    pub is_disabled: bool,
    /// Whether a script changes the tiles' data as the game runs.
    pub has_runtime_data: bool,
    /// Where the cells (0, 0), (2, 0) and (0, 2) are drawn. Even cells are never staggered.
    pub placement: Option<[[f64; 2]; 3]>,
    /// The parent node's id, and a sort key for the drawing order of the parent's layers, lowest
    /// first.
    pub draw_order: Option<(i64, [i32; 3])>,
}

/// A distinct tile of a layer, or an item of a GridMap on a particular level.
#[derive(Clone, Default)]
pub struct Tile {
    /// What `tile_costs` calls the tile.
    pub key: String,
    /// The id of the tile's source in the TileSet, or an item's id in the MeshLibrary.
    pub source: i32,
    /// The tile's place in the source's atlas.
    pub atlas_coords: Cell,
    /// Whether the tile has no data, being a scene tile or missing from the TileSet or MeshLibrary.
    pub is_blank: bool,
    /// The tile's custom data, and then the metadata. An item's name is stored as `terrain`.
    pub data: Vec<(String, Value)>,
    /// The name of the tile's autotile terrain, or an empty string.
    pub autotile_terrain: String,
    /// None if the tile has no collision polygon, or the layer does not collide.
    pub collision: Option<Collision>,
    /// Whether the tile has a navigation polygon, on a layer whose navigation is on.
    pub has_navigation: bool,
    /// For a tile that spans several atlas cells, the map cells whose centres the picture covers.
    pub drawn_over: Offsets,
    /// For an alternative tile, the base tile.
    pub original: Option<Box<Tile>>,
    /// An item's y index.
    pub level: i32,
    /// Whether an item is a sheet rather than a block.
    pub is_thin: bool,
    /// Whether an item is an upright sheet at the side of its cell.
    pub is_thin_wall: bool,
    /// The offset of the neighbour on whose side an item stands. None for an item in the middle.
    pub stands_at: Option<Cell>,
    /// The base and the height of a surface that ray casts have found.
    pub measured: Option<[Height; 2]>,
}

/// A tile's collision polygons.
#[derive(Clone, Default)]
pub struct Collision {
    /// The collision layer of each of the TileSet's physics layers on which the tile has a polygon.
    pub layers: Vec<u32>,
    /// Whether the tile has a polygon on the TileSet's first physics layer.
    pub is_on_first_layer: bool,
    /// The cells whose centres the polygons cover, if they reach beyond the tile's own cell.
    pub covers: Offsets,
}

/// Cells as offsets from a tile's own cell. On a staggered grid the offsets depend on whether the
/// tile's column and row are odd, so there are four lists: for (0, 0), (1, 0), (0, 1) and (1, 1).
#[derive(Clone, Default)]
pub struct Offsets(pub [Vec<Cell>; 4]);

impl Offsets {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }

    pub(crate) fn at(&self, cell: Cell) -> &[Cell] {
        &self.0[((cell.x & 1) + 2 * (cell.y & 1)) as usize]
    }
}

pub(crate) fn shifted(cell: Cell, by: Cell) -> Cell {
    Cell::new(cell.x.saturating_add(by.x), cell.y.saturating_add(by.y)).on_level(cell.level)
}

/// The item named exactly `wanted`, or else a match that ignores case, spaces and underscores.
pub(crate) fn find<'a, T>(items: &'a [T], wanted: &str, name: fn(&T) -> &str) -> Option<&'a T> {
    let exact = items.iter().find(|item| name(item) == wanted);
    exact.or_else(|| {
        items
            .iter()
            .find(|item| folded(name(item)) == folded(wanted))
    })
}

impl Tile {
    pub(crate) fn value(&self, field: &str) -> Option<&Value> {
        find(&self.data, field, |(name, _)| name).map(|(_, value)| value)
    }

    pub(crate) fn has_data(&self) -> bool {
        self.data.iter().any(|(_, value)| value.is_set())
    }
}

impl Layer {
    pub(crate) fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    /// Whether the layer's name suggests walls.
    pub fn is_named_like_walls(&self) -> bool {
        crate::words::is_wall(self.name())
    }

    /// How far apart this layer and `base` draw the same cell, in cells along each axis.
    pub(crate) fn drift(&self, base: &Self, cell: Cell) -> Option<[f64; 2]> {
        let [x, y] = [cell.x, cell.y].map(f64::from);
        let axes = |[origin, right, down]: [[f64; 2]; 3]| {
            let half_way = |to: [f64; 2]| [0, 1].map(|i| (to[i] - origin[i]) / 2.0);
            (origin, half_way(right), half_way(down))
        };
        let (origin, right, down) = axes(self.placement?);
        let (base_origin, a, b) = axes(base.placement?);
        let point = [0, 1].map(|i| origin[i] + x * right[i] + y * down[i] - base_origin[i]);
        let cross = |a: [f64; 2], b: [f64; 2]| a[0] * b[1] - a[1] * b[0];
        let area = cross(a, b);
        (area != 0.0).then(|| [cross(point, b) / area - x, cross(a, point) / area - y])
    }
}

impl Scene {
    /// The layers that a mapping means by a name or an index, under `key`.
    pub(crate) fn choose(&self, choice: &Value, key: &str) -> Result<Vec<usize>> {
        let named = |is_meant: &dyn Fn(&str, &str) -> bool| -> Vec<usize> {
            let is_meant =
                |name: &String| choice.as_text().is_some_and(|text| is_meant(name, text));
            let indices = 0..self.layers.len();
            indices
                .filter(|&i| self.layers[i].names.iter().any(is_meant))
                .collect()
        };
        if choice.as_text().is_none() && choice.whole().is_none() {
            return Err(choice.expected(&format!("mapping.{key}"), "a layer's name or index"));
        }
        // The inspector holds an index as text, so text is tried as an index too.
        let index = choice.whole().and_then(|index| usize::try_from(index).ok());
        let attempts = [
            named(&|name, text| name == text),
            named(&|name, text| folded(name) == folded(text)),
            Vec::from_iter(index.filter(|&index| index < self.layers.len())),
        ];
        attempts
            .into_iter()
            .find(|found| !found.is_empty())
            .ok_or_else(|| {
                let available: Vec<_> = self
                    .layers
                    .iter()
                    .map(|layer| layer.name().into())
                    .collect();
                let message = format!(
                    "mapping.{key} has {choice}, but the layers given (a board's Layers) are \
                     {available:?}, counted from 0"
                );
                Refusal::UnknownLayer { message, available }
            })
    }

    /// The key of `tile_costs` that means a tile on this layer alone.
    pub(crate) fn key_on_layer(&self, index: usize, tile: &Tile) -> String {
        format!("{}/{}", self.layers[index].name(), tile.key)
    }

    /// How a mapping or a message refers to a layer: by name, or by index if the name is empty or
    /// shared.
    pub(crate) fn label(&self, index: usize) -> Value {
        let name = Value::from(self.layers[index].name());
        let is_clear = name.is_set() && self.choose(&name, "") == Ok(vec![index]);
        if is_clear {
            name
        } else {
            Value::Int(index as i64)
        }
    }
}
