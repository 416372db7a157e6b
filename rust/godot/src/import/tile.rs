//! Reading what a TileSet says about one tile.

use godot::prelude::*;
use godot::sys::GdextBuild;
use tactical_move_core::Cell;
use tactical_move_import::{Collision, Offsets, Tile};

use super::values::value;
use crate::args;
use crate::engine_object::EngineObject;

/// A polygon that spans more cells than this along an axis is not tested for covered cells.
const WIDEST_SHAPE: u32 = 64;

/// Which tile a cell shows: the source, the atlas coordinates, and the alternative with any flips.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileKey(pub [u16; 4]);

impl TileKey {
    fn atlas_coords(self) -> Vector2i {
        Vector2i::new(self.0[1].into(), self.0[2].into())
    }

    /// The higher bits flip and transpose the cell, which does not change its data.
    fn alternative(self) -> u16 {
        self.0[3] & 0x0fff
    }

    /// Applies the cell's flips to a point of the tile.
    fn turn(self, point: Vector2) -> Vector2 {
        let [across, down, transposed] = [12, 13, 14].map(|bit| self.0[3] >> bit & 1 == 1);
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        swapped(point, transposed) * Vector2::new(sign(across), sign(down))
    }
}

fn swapped(point: Vector2, swap: bool) -> Vector2 {
    if swap {
        Vector2::new(point.y, point.x)
    } else {
        point
    }
}

/// The TileSet of one layer.
pub struct TileReader<'a> {
    node: &'a EngineObject,
    tile_set: &'a EngineObject,
    pub custom_data: Vec<String>,
    /// The collision layer of each physics layer. Empty if the layer does not collide.
    physics_layers: Vec<u32>,
    navigation_layers: i32,
}

impl<'a> TileReader<'a> {
    pub fn new(
        node: &'a EngineObject,
        tile_set: &'a EngineObject,
        collides: bool,
        navigates: bool,
    ) -> Self {
        let count = |method, is_on| {
            if is_on {
                tile_set.call::<i32>(method, &[])
            } else {
                0
            }
        };
        let data_name = |index| tile_set.call("get_custom_data_layer_name", vslice![index]);
        let collision_layer =
            |index| tile_set.call("get_physics_layer_collision_layer", vslice![index]);
        Self {
            node,
            tile_set,
            custom_data: (0..count("get_custom_data_layers_count", true))
                .map(data_name)
                .collect(),
            physics_layers: (0..count("get_physics_layers_count", collides))
                .map(collision_layer)
                .collect(),
            navigation_layers: count("get_navigation_layers_count", navigates),
        }
    }

    /// `source` is the whole id, whereas the key has only its low 16 bits.
    pub fn tile(&self, source: i32, key: TileKey) -> Tile {
        let Vector2i { x, y } = key.atlas_coords();
        let Some((atlas, data)) = self.tile_data(source, key) else {
            return Tile {
                key: match self.source(source, "TileSetScenesCollectionSource") {
                    Some(_) => format!("{source}:{}", key.alternative()),
                    None => format!("{source}:{x},{y}"),
                },
                source,
                is_blank: true,
                ..Tile::default()
            };
        };
        let custom = (0..).zip(&self.custom_data).map(|(index, name): (i32, _)| {
            (
                name.clone(),
                data.call::<Variant>("get_custom_data_by_layer_id", vslice![index]),
            )
        });
        let metadata = metadata_names(&data)
            .into_iter()
            .map(|name| (name.clone(), data.call("get_meta", vslice![name])));
        let values = custom
            .chain(metadata)
            .filter(|(_, variant)| !variant.is_nil());
        let original = TileKey([key.0[0], key.0[1], key.0[2], 0]);
        Tile {
            key: format!("{source}:{x},{y}"),
            source,
            atlas_coords: args::cell(key.atlas_coords()),
            data: values
                .map(|(name, variant)| (name, value(&variant, 1)))
                .collect(),
            autotile_terrain: self.autotile_terrain(&data).unwrap_or_default(),
            collision: self.collision(&data, key),
            has_navigation: (0..self.navigation_layers).any(|layer| has_navigation(&data, layer)),
            drawn_over: picture(&atlas, &data, key).map_or(Offsets::default(), |rect| {
                self.offsets(rect, |point| rect.contains_point(point))
            }),
            original: (key.alternative() != 0).then(|| Box::new(self.tile(source, original))),
            ..Tile::default()
        }
    }

    /// The names in the metadata of every tile, painted or not.
    pub fn all_metadata(&self) -> Vec<String> {
        let sources = 0..self.tile_set.call::<i32>("get_source_count", &[]);
        let mut names = Vec::new();
        for atlas in sources
            .filter_map(|index| self.atlas(self.tile_set.call("get_source_id", vslice![index])))
        {
            for tile in 0..atlas.call::<i32>("get_tiles_count", &[]) {
                let coords: Vector2i = atlas.call("get_tile_id", vslice![tile]);
                let data = atlas.call_for("TileData", "get_tile_data", vslice![coords, 0]);
                names.extend(data.iter().flat_map(metadata_names));
            }
        }
        names
    }

    // The engine logs an error for a missing source or tile, so check first that each exists.
    fn source(&self, source: i32, class: &'static str) -> Option<EngineObject> {
        let exists: bool = self.tile_set.call("has_source", vslice![source]);
        exists.then(|| self.tile_set.call_for(class, "get_source", vslice![source]))?
    }

    fn atlas(&self, source: i32) -> Option<EngineObject> {
        self.source(source, "TileSetAtlasSource")
    }

    fn tile_data(&self, source: i32, key: TileKey) -> Option<(EngineObject, EngineObject)> {
        let atlas = self.atlas(source)?;
        let tile = vslice![key.atlas_coords(), key.alternative()];
        let exists = atlas.call("has_tile", &tile[..1]) && atlas.call("has_alternative_tile", tile);
        let data = exists.then(|| atlas.call_for("TileData", "get_tile_data", tile))??;
        Some((atlas, data))
    }

    fn autotile_terrain(&self, data: &EngineObject) -> Option<String> {
        let [set, terrain] =
            ["get_terrain_set", "get_terrain"].map(|getter| data.call::<i32>(getter, &[]));
        let exists = (0..self.tile_set.call("get_terrain_sets_count", &[])).contains(&set)
            && (0..self.tile_set.call("get_terrains_count", vslice![set])).contains(&terrain);
        exists.then(|| {
            self.tile_set
                .call("get_terrain_name", vslice![set, terrain])
        })
    }

    fn collision(&self, data: &EngineObject, key: TileKey) -> Option<Collision> {
        let mut collision = Collision::default();
        let mut polygons = Vec::<Vec<Vector2>>::new();
        for (layer, &bits) in (0..).zip(&self.physics_layers) {
            for polygon in 0..data.call::<i32>("get_collision_polygons_count", vslice![layer]) {
                let points: PackedVector2Array =
                    data.call("get_collision_polygon_points", vslice![layer, polygon]);
                // The editor leaves an empty polygon behind when its points are deleted.
                if !points.is_empty() {
                    collision.layers.push(bits);
                    collision.is_on_first_layer |= layer == 0i32;
                    polygons.push(
                        points
                            .as_slice()
                            .iter()
                            .map(|&point| key.turn(point))
                            .collect(),
                    );
                }
            }
        }
        let corners = polygons
            .iter()
            .flatten()
            .map(|&point| Rect2::new(point, Vector2::ZERO));
        let bounds = corners.reduce(Rect2::merge)?;
        let half_tile = self
            .tile_set
            .call::<Vector2i>("get_tile_size", &[])
            .to_vector2()
            / 2.0;
        if !Rect2::new(-half_tile, half_tile * 2.0).encloses(bounds) {
            collision.covers = self.offsets(bounds, |point| {
                polygons.iter().any(|polygon| is_inside(point, polygon))
            });
        }
        Some(collision)
    }

    /// The cells whose centres are in a shape. Points are measured from the tile's own cell.
    fn offsets(&self, bounds: Rect2, contains: impl Fn(Vector2) -> bool) -> Offsets {
        let centre = |cell: Vector2i| self.node.call::<Vector2>("map_to_local", vslice![cell]);
        Offsets(
            [
                Vector2i::ZERO,
                Vector2i::RIGHT,
                Vector2i::DOWN,
                Vector2i::ONE,
            ]
            .map(|own| {
                let origin = centre(own);
                let cell_at = |corner| {
                    self.node.call(
                        "local_to_map",
                        vslice![origin + bounds.position + corner * bounds.size],
                    )
                };
                let corners: [Vector2i; 4] =
                    [Vector2::ZERO, Vector2::RIGHT, Vector2::DOWN, Vector2::ONE].map(cell_at);
                let first = corners.into_iter().fold(Vector2i::MAX, Vector2i::coord_min);
                let last = corners.into_iter().fold(Vector2i::MIN, Vector2i::coord_max);
                if [first.x, first.y, last.x, last.y]
                    .iter()
                    .any(|end| end.unsigned_abs() > WIDEST_SHAPE)
                {
                    return Vec::new();
                }
                let nearby = (first.y - 1..=last.y + 1)
                    .flat_map(|y| (first.x - 1..=last.x + 1).map(move |x| Vector2i::new(x, y)));
                let covered = nearby.filter(|&cell| contains(centre(cell) - origin));
                covered
                    .map(|cell| Cell::new(cell.x - own.x, cell.y - own.y))
                    .collect()
            }),
        )
    }
}

fn metadata_names(data: &EngineObject) -> Vec<String> {
    let names: Array<StringName> = data.call("get_meta_list", &[]);
    names.iter_shared().map(String::from).collect()
}

/// Counts the edges that a ray from the point crosses.
fn is_inside(point: Vector2, polygon: &[Vector2]) -> bool {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let crosses = |(a, b): &(&Vector2, &Vector2)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges.filter(crosses).count() % 2 == 1
}

fn has_navigation(data: &EngineObject, layer: i32) -> bool {
    let polygon = data.call_for(
        "NavigationPolygon",
        "get_navigation_polygon",
        vslice![layer],
    );
    let counts = ["get_polygon_count", "get_outline_count"];
    polygon.is_some_and(|polygon| {
        counts
            .iter()
            .any(|count| polygon.call::<i32>(count, &[]) > 0)
    })
}

/// Where a tile is drawn, from its cell's centre, if it spans several cells of the atlas.
fn picture(atlas: &EngineObject, data: &EngineObject, key: TileKey) -> Option<Rect2> {
    let coords = vslice![key.atlas_coords()];
    if atlas.call::<Vector2i>("get_tile_size_in_atlas", coords) == Vector2i::ONE {
        return None;
    }
    let size = atlas
        .call::<Rect2i>("get_tile_texture_region", coords)
        .size
        .to_vector2();
    let size = key
        .turn(swapped(size, data.call("get_transpose", &[])))
        .abs();
    let origin = data
        .call::<Vector2i>("get_texture_origin", &[])
        .to_vector2();
    // Before Godot 4.5, a cell's flips do not move the texture origin.
    let origin = if GdextBuild::since_api("4.5") {
        key.turn(origin)
    } else {
        origin
    };
    Some(Rect2::new(-origin - size / 2.0, size))
}
