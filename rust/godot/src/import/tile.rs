//! What a TileSet says about one tile.

use godot::prelude::*;

use super::words::folded;
use crate::engine_object::EngineObject;

/// Which tile a cell shows: its source, its atlas coordinates, and its alternative with any flips.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileKey(pub [u16; 4]);

impl TileKey {
    /// The alternative's higher bits flip and transpose the cell, which does not change its data.
    const ALTERNATIVE: u16 = 0x0fff;

    pub fn atlas_coords(self) -> Vector2i {
        Vector2i::new(self.0[1].into(), self.0[2].into())
    }

    pub fn alternative(self) -> u16 {
        self.0[3] & Self::ALTERNATIVE
    }

    /// Whether the cell is flipped across, flipped down and transposed.
    fn flips(self) -> [bool; 3] {
        [12, 13, 14].map(|bit| self.0[3] >> bit & 1 == 1)
    }
}

/// A value that tiles can have: a layer of custom data, or a name in their metadata.
#[derive(Clone)]
pub struct DataField {
    pub name: String,
    pub kind: VariantType,
    /// The custom data layer's index. None for metadata.
    pub index: Option<usize>,
}

impl DataField {
    pub fn metadata(name: String, kind: VariantType) -> Self {
        Self {
            name,
            kind,
            index: None,
        }
    }

    pub fn holds_text_or_numbers(&self) -> bool {
        use VariantType as Type;
        matches!(
            self.kind,
            Type::NIL | Type::INT | Type::FLOAT | Type::STRING | Type::STRING_NAME
        )
    }

    pub fn may_be_flag(&self) -> bool {
        matches!(
            self.kind,
            VariantType::BOOL | VariantType::INT | VariantType::NIL
        )
    }
}

/// One distinct tile of a layer. A scene tile or a missing one has nothing but its key.
pub struct Tile {
    pub key: TileKey,
    pub has_data: bool,
    custom_data: Vec<Variant>,
    pub metadata: Vec<(String, Variant)>,
    pub has_collision: bool,
    pub has_navigation: bool,
    /// The name of its autotile terrain, or nothing.
    pub autotile_terrain: String,
    /// Where it is drawn, from its cell's centre, if it spans several cells of the atlas.
    pub big_extent: Option<Rect2>,
}

impl Tile {
    /// The tile's value for a field. None where metadata or an untyped layer is unset.
    pub fn value(&self, field: &DataField) -> Option<&Variant> {
        let value = match field.index {
            Some(index) => self.custom_data.get(index),
            None => {
                let entry = self
                    .metadata
                    .iter()
                    .find(|(name, _)| folded(name) == folded(&field.name));
                entry.map(|(_, value)| value)
            }
        };
        value.filter(|value| !value.is_nil())
    }

    /// That value, if it is text.
    pub fn text(&self, field: &DataField) -> Option<String> {
        let is_text = |value: &&Variant| {
            matches!(
                value.get_type(),
                VariantType::STRING | VariantType::STRING_NAME
            )
        };
        self.value(field).filter(is_text).map(Variant::to_string)
    }

    pub fn has_flag(&self, field: &DataField) -> bool {
        self.value(field).is_some_and(Variant::booleanize)
    }
}

/// A TileSet, with what reading each of its tiles needs.
#[derive(Clone)]
pub struct TileSet {
    pub object: EngineObject,
    pub custom_data: Vec<DataField>,
    physics_layers: i32,
    navigation_layers: i32,
}

impl TileSet {
    pub fn new(object: EngineObject) -> Self {
        let field = |index: i32| DataField {
            name: object.call("get_custom_data_layer_name", vslice![index]),
            kind: VariantType {
                ord: object.call("get_custom_data_layer_type", vslice![index]),
            },
            index: Some(index as usize),
        };
        Self {
            custom_data: (0..object.call("get_custom_data_layers_count", &[]))
                .map(field)
                .collect(),
            physics_layers: object.call("get_physics_layers_count", &[]),
            navigation_layers: object.call("get_navigation_layers_count", &[]),
            object,
        }
    }

    /// Reads a tile. `source_id` is whole, whereas the key has only its low 16 bits.
    pub fn tile(&self, source_id: i32, key: TileKey) -> Tile {
        let Some((atlas, data)) = self.tile_data(source_id, key) else {
            return Tile {
                key,
                has_data: false,
                custom_data: Vec::new(),
                metadata: Vec::new(),
                has_collision: false,
                has_navigation: false,
                autotile_terrain: String::new(),
                big_extent: None,
            };
        };
        let custom_value = |index| data.call("get_custom_data_by_layer_id", vslice![index as i32]);
        Tile {
            key,
            has_data: true,
            custom_data: (0..self.custom_data.len()).map(custom_value).collect(),
            metadata: metadata(&data),
            has_collision: (0..self.physics_layers).any(|layer| has_collision(&data, layer)),
            has_navigation: (0..self.navigation_layers).any(|layer| has_navigation(&data, layer)),
            autotile_terrain: self.autotile_terrain(&data),
            big_extent: big_extent(&atlas, &data, key),
        }
    }

    /// The metadata of that name, if any tile has it, painted or not.
    pub fn find_metadata(&self, wanted: &str) -> Option<DataField> {
        let sources = (0..self.object.call("get_source_count", &[]))
            .filter_map(|index: i32| self.atlas(self.object.call("get_source_id", vslice![index])));
        let entries = sources
            .flat_map(|atlas| all_tile_data(&atlas))
            .flat_map(|data| metadata(&data));
        let (name, value) = entries
            .into_iter()
            .find(|(name, _)| folded(name) == folded(wanted))?;
        Some(DataField::metadata(name, value.get_type()))
    }

    // The engine logs an error for a source or a tile that is missing, so each is asked about
    // first.
    fn atlas(&self, source_id: i32) -> Option<EngineObject> {
        let exists: bool = self.object.call("has_source", vslice![source_id]);
        exists.then(|| {
            self.object
                .call_for("TileSetAtlasSource", "get_source", vslice![source_id])
        })?
    }

    fn tile_data(&self, source_id: i32, key: TileKey) -> Option<(EngineObject, EngineObject)> {
        let atlas = self.atlas(source_id)?;
        let tile = vslice![key.atlas_coords(), key.alternative()];
        let exists = atlas.call("has_tile", &tile[..1]) && atlas.call("has_alternative_tile", tile);
        let data = exists.then(|| atlas.call_for("TileData", "get_tile_data", tile))??;
        Some((atlas, data))
    }

    fn autotile_terrain(&self, data: &EngineObject) -> String {
        let [set, terrain] =
            ["get_terrain_set", "get_terrain"].map(|getter| data.call::<i32>(getter, &[]));
        let exists = (0..self.object.call("get_terrain_sets_count", &[])).contains(&set)
            && (0..self.object.call("get_terrains_count", vslice![set])).contains(&terrain);
        if exists {
            self.object.call("get_terrain_name", vslice![set, terrain])
        } else {
            String::new()
        }
    }
}

fn all_tile_data(atlas: &EngineObject) -> Vec<EngineObject> {
    let mut all = Vec::new();
    for tile in 0..atlas.call::<i32>("get_tiles_count", &[]) {
        let coords: Vector2i = atlas.call("get_tile_id", vslice![tile]);
        for index in 0..atlas.call::<i32>("get_alternative_tiles_count", vslice![coords]) {
            let alternative: i32 = atlas.call("get_alternative_tile_id", vslice![coords, index]);
            all.extend(atlas.call_for("TileData", "get_tile_data", vslice![coords, alternative]));
        }
    }
    all
}

fn metadata(data: &EngineObject) -> Vec<(String, Variant)> {
    let names: Array<StringName> = data.call("get_meta_list", &[]);
    names
        .iter_shared()
        .map(|name| (name.to_string(), data.call("get_meta", vslice![name])))
        .collect()
}

/// The editor leaves an empty polygon behind when its points are deleted, and that stops nothing.
fn has_collision(data: &EngineObject, layer: i32) -> bool {
    (0..data.call("get_collision_polygons_count", vslice![layer])).any(|polygon: i32| {
        !data
            .call::<PackedVector2Array>("get_collision_polygon_points", vslice![layer, polygon])
            .is_empty()
    })
}

fn has_navigation(data: &EngineObject, layer: i32) -> bool {
    let polygon = data.call_for(
        "NavigationPolygon",
        "get_navigation_polygon",
        vslice![layer],
    );
    polygon.is_some_and(|polygon| {
        ["get_polygon_count", "get_outline_count"]
            .iter()
            .any(|count| polygon.call::<i32>(count, &[]) > 0)
    })
}

/// A tile is centred on its cell less its texture origin, and the cell's own flips turn both.
fn big_extent(atlas: &EngineObject, data: &EngineObject, key: TileKey) -> Option<Rect2> {
    let coords = vslice![key.atlas_coords()];
    if atlas.call::<Vector2i>("get_tile_size_in_atlas", coords) == Vector2i::ONE {
        return None;
    }
    let [flip_across, flip_down, transposed] = key.flips();
    let swapped = |vector: Vector2i, swap: bool| {
        if swap {
            Vector2i::new(vector.y, vector.x)
        } else {
            vector
        }
        .to_vector2()
    };
    let size = atlas.call::<Rect2i>("get_tile_texture_region", coords).size;
    let size = swapped(size, transposed != data.call::<bool>("get_transpose", &[]));
    let sign = |flipped| if flipped { -1.0 } else { 1.0 };
    let centre = -swapped(data.call("get_texture_origin", &[]), transposed)
        * Vector2::new(sign(flip_across), sign(flip_down));
    Some(Rect2::new(centre - size / 2.0, size))
}
