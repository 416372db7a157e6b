//! How a painted map marks its walls, terrain and costs.

use std::collections::{BTreeMap, BTreeSet};

use tactical_move_core::{
    Cell, Decimal, EntryCost, Height, Rect, Refusal, Result, Stacking, TerrainName,
};

use crate::scene::Scene;
use crate::value::Value;

const FOR_TILES: &str = "terrain_layer cost_layer walkable_layer blocked_layer height_layer \
                         blocked_at_cost zero_is_blocked stacking terrain_from layer_costs region \
                         collision_blocks collision_mask needs_navigation cover_big_tiles \
                         layer_heights layer_offsets";
const FOR_GRID_MAPS: &str = "ignored_terrains terrain_heights edge_items";
const FOR_BOTH: &str =
    "tile_costs terrain_costs wall_layers ignored_layers dismissed unconfirmed surface";
/// Every key of a mapping.
pub fn keys() -> impl Iterator<Item = &'static str> {
    [FOR_TILES, FOR_GRID_MAPS, FOR_BOTH]
        .into_iter()
        .flat_map(|group| group.split(' '))
}

/// A mapping as the game wrote it, without the keys that are at their defaults.
pub type Entries = BTreeMap<&'static str, Value>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TerrainFrom {
    CustomData,
    TerrainSet,
    AtlasCoords,
    Tile,
    Nothing,
}

/// Which of a column's surfaces are walked on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    All,
    Top,
    Bottom,
}

/// A mapping that has been checked against a scene. Layers are named by their indices.
pub struct Mapping<'a> {
    pub entries: &'a Entries,
    pub blocked_at_cost: Option<Decimal>,
    pub zero_is_blocked: bool,
    pub stacking: Stacking,
    pub terrain_from: TerrainFrom,
    pub tile_costs: BTreeMap<TerrainName, EntryCost>,
    pub terrain_costs: BTreeMap<TerrainName, EntryCost>,
    pub terrain_heights: BTreeMap<TerrainName, Height>,
    pub ignored_terrains: BTreeMap<TerrainName, ()>,
    pub wall_layers: Vec<usize>,
    pub ignored_layers: Vec<usize>,
    pub layer_costs: BTreeMap<usize, EntryCost>,
    pub layer_heights: Vec<Height>,
    pub layer_offsets: Vec<Cell>,
    pub region: Option<Rect>,
    pub collision_blocks: bool,
    pub collision_mask: Option<u32>,
    pub needs_navigation: bool,
    pub cover_big_tiles: bool,
    pub surface: Option<Surface>,
    pub edge_items: BTreeMap<TerrainName, ()>,
    pub dismissed: BTreeSet<String>,
    pub unconfirmed: BTreeSet<String>,
}

impl<'a> Mapping<'a> {
    pub fn new(entries: &'a Entries, scene: &Scene) -> Result<Self> {
        let (unusable, source) = match scene.is_3d {
            true => (FOR_TILES, "a GridMap"),
            false => (FOR_GRID_MAPS, "tiles"),
        };
        if let Some(key) = unusable.split(' ').find(|key| entries.contains_key(key)) {
            let message = format!("mapping.{key} cannot be used with {source}; leave it unset");
            return Err(Refusal::invalid(message));
        }
        let read = Reader { entries, scene };
        let flag = |key| Ok(read.one(key, Value::flag)?.unwrap_or_default());
        let stackings = [
            ("top", Stacking::Top),
            ("top_painted", Stacking::TopPainted),
            ("highest", Stacking::Highest),
            ("lowest", Stacking::Lowest),
        ];
        let sources = [
            ("custom_data", TerrainFrom::CustomData),
            ("terrain_set", TerrainFrom::TerrainSet),
            ("atlas_coords", TerrainFrom::AtlasCoords),
            ("tile", TerrainFrom::Tile),
            ("nothing", TerrainFrom::Nothing),
        ];
        let ignored_terrains = read.list("ignored_terrains", Value::terrain)?.into_iter();
        let layer_costs = read.table(
            "layer_costs",
            |key, _| scene.choose(key, "layer_costs"),
            Value::cost,
        )?;
        let by_index = |(layers, cost): (Vec<usize>, _)| layers.into_iter().map(move |i| (i, cost));
        let tile_key = if scene.is_3d {
            Value::terrain
        } else {
            tile_key
        };
        let mapping = Self {
            entries,
            tile_costs: read.table("tile_costs", tile_key, Value::cost)?,
            blocked_at_cost: read.one("blocked_at_cost", threshold)?.flatten(),
            zero_is_blocked: flag("zero_is_blocked")?,
            stacking: read.choice("stacking", &stackings)?.unwrap_or_default(),
            terrain_from: (read.choice("terrain_from", &sources)?)
                .unwrap_or(TerrainFrom::CustomData),
            terrain_costs: read.table("terrain_costs", Value::terrain, Value::cost)?,
            terrain_heights: read.table("terrain_heights", Value::terrain, Value::height)?,
            ignored_terrains: ignored_terrains.map(|name| (name, ())).collect(),
            wall_layers: read.layers("wall_layers")?,
            ignored_layers: read.layers("ignored_layers")?,
            layer_costs: layer_costs.into_iter().flat_map(by_index).collect(),
            layer_heights: read.for_each_layer("layer_heights", Value::height)?,
            layer_offsets: read.for_each_layer("layer_offsets", cell)?,
            region: read.one("region", region)?.flatten(),
            collision_blocks: flag("collision_blocks")?,
            collision_mask: read.one("collision_mask", mask)?,
            needs_navigation: flag("needs_navigation")?,
            cover_big_tiles: flag("cover_big_tiles")?,
            surface: read.choice(
                "surface",
                &[
                    ("all", Surface::All),
                    ("top", Surface::Top),
                    ("bottom", Surface::Bottom),
                ][..if scene.is_3d { 3 } else { 1 }],
            )?,
            edge_items: (read.list("edge_items", Value::terrain)?.into_iter())
                .map(|name| (name, ()))
                .collect(),
            dismissed: read.list("dismissed", text)?.into_iter().collect(),
            unconfirmed: read.list("unconfirmed", text)?.into_iter().collect(),
        };
        if mapping.has("terrain_layer") && mapping.terrain_from != TerrainFrom::CustomData {
            return Err(Refusal::invalid(
                "mapping.terrain_layer is read only while mapping.terrain_from is \"custom_data\"",
            ));
        }
        match mapping
            .wall_layers
            .iter()
            .find(|index| mapping.ignored_layers.contains(index))
        {
            Some(both) => Err(Refusal::invalid(format!(
                "mapping has layer {both} in both wall_layers and ignored_layers"
            ))),
            None => Ok(mapping),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    /// The value of `layer_offsets`, with the offset of `layer` replaced.
    pub fn offsets_with(&self, layer: usize, offset: Cell) -> Value {
        let mut offsets = self.layer_offsets.clone();
        offsets[layer] = offset;
        Value::List(offsets.into_iter().map(Value::Cell).collect())
    }

    /// The name of the data that a key such as `cost_layer` gives.
    pub fn field(&self, key: &str) -> Result<Option<String>> {
        let name = format!("mapping.{key}");
        self.entries
            .get(key)
            .map(|value| text(value, &name))
            .transpose()
    }
}

/// Reads the value of a key, with a function that takes the value and a name for refusals.
struct Reader<'a> {
    entries: &'a Entries,
    scene: &'a Scene,
}

impl Reader<'_> {
    fn one<T>(&self, key: &str, read: impl Fn(&Value, &str) -> Result<T>) -> Result<Option<T>> {
        let value = self.entries.get(key);
        value
            .map(|value| read(value, &format!("mapping.{key}")))
            .transpose()
    }

    fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        self.one(key, |value, name| {
            let chosen = choices
                .iter()
                .find(|(text, _)| value.as_text() == Some(text));
            let refusal = || value.expected(name, &format!("one of {names:?}"));
            Ok(chosen.ok_or_else(refusal)?.1)
        })
    }

    /// Reads a list, or a single item as a list. Skips empty text, which is an item that the
    /// inspector has just added.
    fn list<T>(&self, key: &str, read: impl Fn(&Value, &str) -> Result<T>) -> Result<Vec<T>> {
        let items = match self.entries.get(key) {
            Some(Value::List(items)) => items,
            other => other.map_or(&[][..], std::slice::from_ref),
        };
        let items = items
            .iter()
            .enumerate()
            .filter(|(_, item)| item.as_text() != Some(""));
        items
            .map(|(index, item)| read(item, &format!("mapping.{key}[{index}]")))
            .collect()
    }

    fn table<K: Ord, T>(
        &self,
        key: &str,
        read_key: impl Fn(&Value, &str) -> Result<K>,
        read: impl Fn(&Value, &str) -> Result<T>,
    ) -> Result<BTreeMap<K, T>> {
        let table = self.one(key, |value, name| {
            let Value::Table(entries) = value else {
                return Err(value.expected(name, "a Dictionary"));
            };
            let entry = |(key, value): &(Value, Value)| {
                let read_key = read_key(key, &format!("a key of {name}"))?;
                Ok((read_key, read(value, &format!("{name}[{key}]"))?))
            };
            entries.iter().map(entry).collect()
        });
        Ok(table?.unwrap_or_default())
    }

    fn layers(&self, key: &str) -> Result<Vec<usize>> {
        Ok(self
            .list(key, |choice, _| self.scene.choose(choice, key))?
            .concat())
    }

    fn for_each_layer<T: Clone + Default>(
        &self,
        key: &str,
        read: impl Fn(&Value, &str) -> Result<T>,
    ) -> Result<Vec<T>> {
        let values = self.list(key, read)?;
        match (values.len(), self.scene.layers.len()) {
            (0, layers) => Ok(vec![T::default(); layers]),
            (count, layers) if count == layers => Ok(values),
            (count, layers) => Err(Refusal::invalid(format!(
                "mapping.{key} has {count} values, and needs one for each of the source's \
                 {layers} layers"
            ))),
        }
    }
}

fn text(value: &Value, name: &str) -> Result<String> {
    let text = value.as_text().map(String::from);
    text.ok_or_else(|| value.expected(name, "a String"))
}

/// Reads a tile as `source:x,y` or a scene tile as `source:id`, with an optional `layer/` prefix.
fn tile_key(value: &Value, name: &str) -> Result<TerrainName> {
    let key = text(value, name)?;
    let (layer, place) = key.split_at(key.rfind('/').map_or(0, |slash| slash + 1));
    let place = place.replace(' ', "");
    let is_number = |part: &str| part.parse::<u32>().is_ok();
    let is_place =
        |(source, rest): (&str, &str)| is_number(source) && rest.splitn(2, ',').all(is_number);
    match place.split_once(':').is_some_and(is_place) {
        true => TerrainName::new(&format!("{layer}{place}")),
        false => Err(value.expected(name, "a tile's source and atlas coordinates, as \"0:3,1\"")),
    }
}

fn cell(value: &Value, name: &str) -> Result<Cell> {
    match value {
        Value::Cell(cell) => Ok(*cell),
        _ => Err(value.expected(name, "a Vector2i")),
    }
}

fn mask(value: &Value, name: &str) -> Result<u32> {
    let mask = value.whole().and_then(|mask| u32::try_from(mask).ok());
    mask.ok_or_else(|| value.expected(name, "a mask of 32 bits"))
}

/// A threshold of 0 is none. Costs of a million and up are walls anyway.
fn threshold(value: &Value, name: &str) -> Result<Option<Decimal>> {
    let cost = value.number(name)?;
    (cost != 0.0 && cost < 1e6)
        .then(|| Decimal::new(cost, name))
        .transpose()
}

/// A size of zero is no region.
fn region(value: &Value, name: &str) -> Result<Option<Rect>> {
    match *value {
        Value::Rect(_, Cell { x: 0, y: 0, .. }) => Ok(None),
        Value::Rect(at, size) if size.x > 0 && size.y > 0 => Ok(Rect::new(at, size.x, size.y)),
        _ => Err(value.expected(name, "a Rect2i with a positive size")),
    }
}
