//! Finding a TileSet's custom data layers, and reading a tile from them.

use godot::prelude::*;
use tactical_move_core::{EntryCost, Refusal, Result, TileValues};

use super::Mapping;
use crate::args::Arg;
use crate::engine_object::EngineObject;

/// Parts of the names that people give a walkability flag, with the mapping key that reads it.
const FLAG_WORDS: [(&str, &[&str]); 2] = [
    (
        "blocked_layer",
        &[
            "block",
            "solid",
            "wall",
            "obstacle",
            "impass",
            "unwalk",
            "nonwalk",
            "notwalk",
            "collid",
            "collision",
        ],
    ),
    ("walkable_layer", &["walk", "passable", "travers", "navigable", "canmove"]),
];

#[derive(Clone, PartialEq)]
struct DataLayer {
    id: i32,
    name: String,
    kind: VariantType,
}

/// The layers of one TileSet that the mapping reads.
pub struct DataLayers {
    terrain: Option<DataLayer>,
    cost: Option<DataLayer>,
    walkable: Option<DataLayer>,
    blocked: Option<DataLayer>,
}

/// A name without its case, spaces and underscores.
fn folded(name: &str) -> String {
    name.chars().filter(|&c| !c.is_whitespace() && c != '_').flat_map(char::to_lowercase).collect()
}

fn layers_of(tile_set: &EngineObject) -> Vec<DataLayer> {
    let layer = |id: i32| DataLayer {
        id,
        name: tile_set.call("get_custom_data_layer_name", vslice![id]),
        kind: VariantType { ord: tile_set.call("get_custom_data_layer_type", vslice![id]) },
    };
    (0..tile_set.call("get_custom_data_layers_count", &[])).map(layer).collect()
}

fn find(layers: &[DataLayer], name: &str) -> Option<DataLayer> {
    let exact = layers.iter().find(|layer| layer.name == name);
    exact.or_else(|| layers.iter().find(|layer| folded(&layer.name) == folded(name))).cloned()
}

impl DataLayers {
    /// The layers to read from each TileSet. A name need only be in one of them.
    pub fn choose(
        tile_sets: &[&EngineObject],
        mapping: &Mapping,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Self>> {
        let offered: Vec<_> = tile_sets.iter().map(|tile_set| layers_of(tile_set)).collect();
        let mut all: Vec<DataLayer> = Vec::new();
        for layer in offered.iter().flatten() {
            if all.iter().all(|other| other.name != layer.name) {
                all.push(layer.clone());
            }
        }
        let unknown = |wanted| Refusal::UnknownLayer {
            wanted,
            available: all.iter().map(|layer| layer.name.clone()).collect(),
        };
        let named =
            [&mapping.terrain_layer, &mapping.cost_layer, &mapping.walkable_layer, &mapping.blocked_layer];
        if let Some(absent) = named.into_iter().flatten().find(|name| find(&all, name).is_none()) {
            return Err(unknown(format!("\"{absent}\"")));
        }

        let chosen: Vec<_> = offered.iter().map(|layers| Self::from(layers, mapping)).collect();
        let is_read =
            |layer: &DataLayer| chosen.iter().flat_map(Self::all).any(|read| read.name == layer.name);
        if all.is_empty() {
            warnings.push("The TileSet has no custom data layers, so every painted cell costs 1".into());
        } else if !all.iter().any(is_read) {
            return Err(unknown("\"terrain\" or \"move_cost\" with text or numbers in it".into()));
        }
        let lacks = [
            chosen.iter().all(|layers| layers.terrain.is_none()),
            chosen.iter().all(|layers| layers.cost.is_none()),
        ];
        let unread = all.iter().filter(|layer| !is_read(layer));
        warnings.extend(
            unread.filter_map(|layer| unread_warning(layer).or_else(|| misnamed_warning(layer, lacks))),
        );
        Ok(chosen)
    }

    fn from(layers: &[DataLayer], mapping: &Mapping) -> Self {
        let named = |name: &Option<String>| find(layers, name.as_ref()?);
        let or_guess = |name: &Option<String>, usual| {
            use VariantType as Type;
            let usable = |layer: &DataLayer| {
                matches!(layer.kind, Type::NIL | Type::INT | Type::FLOAT | Type::STRING | Type::STRING_NAME)
            };
            if name.is_some() { named(name) } else { find(layers, usual).filter(usable) }
        };
        Self {
            terrain: or_guess(&mapping.terrain_layer, "terrain"),
            cost: or_guess(&mapping.cost_layer, "move_cost"),
            walkable: named(&mapping.walkable_layer),
            blocked: named(&mapping.blocked_layer),
        }
    }

    fn all(&self) -> impl Iterator<Item = &DataLayer> {
        [&self.terrain, &self.cost, &self.walkable, &self.blocked].into_iter().flatten()
    }

    pub fn has_cost(&self) -> bool {
        self.cost.is_some()
    }

    /// Reads the tile painted at `place`.
    pub fn read(&self, data: &EngineObject, place: &str) -> Result<TileValues> {
        // An untyped layer reads null where it is unset.
        fn read<T>(
            layer: &Option<DataLayer>,
            data: &EngineObject,
            place: &str,
            parse: impl Fn(Arg) -> Result<T>,
        ) -> Result<Option<T>> {
            let Some(layer) = layer else { return Ok(None) };
            let (value, name) = (
                data.call::<Variant>("get_custom_data_by_layer_id", vslice![layer.id]),
                format!("\"{}\" of the tile at {place}", layer.name),
            );
            (!value.is_nil()).then(|| parse(Arg::new(&value, &name))).transpose()
        }
        let terrain = read(&self.terrain, data, place, |arg| {
            Ok((arg.terrain()?, arg.text().map_or(arg.value.booleanize(), |text| !text.is_empty())))
        })?;
        let (terrain, terrain_is_set) = terrain.unwrap_or_default();
        let unwalkable = self.walkable.is_some() && read(&self.walkable, data, place, flag)? != Some(true);
        let blocked = read(&self.blocked, data, place, flag)? == Some(true);
        Ok(TileValues {
            terrain,
            terrain_is_set,
            cost: read(&self.cost, data, place, cost)?.flatten(),
            flagged_blocked: unwalkable || blocked,
        })
    }
}

fn flag(arg: Arg) -> Result<bool> {
    arg.bool().or_else(|refusal| arg.number().map(|number| number != 0.0).map_err(|_| refusal))
}

/// A number, or one written as text. Empty text is unset.
fn cost(arg: Arg) -> Result<Option<EntryCost>> {
    match arg.text().as_deref().map(str::trim) {
        Ok("") => Ok(None),
        Ok(text) => {
            EntryCost::new(text.parse().map_err(|_| arg.expected("a number"))?, &arg.name.to_string())
                .map(Some)
        }
        Err(_) => arg.entry_cost().map(Some),
    }
}

fn unread_warning(layer: &DataLayer) -> Option<String> {
    let (name, folded) = (&layer.name, folded(&layer.name));
    if folded == "terrain" || folded == "movecost" {
        return Some(format!(
            "Custom data layer \"{name}\" is not read: another was named, or it holds neither text nor numbers"
        ));
    }
    let may_be_flag = matches!(layer.kind, VariantType::BOOL | VariantType::INT | VariantType::NIL);
    let (key, _) =
        FLAG_WORDS.iter().find(|(_, words)| may_be_flag && words.iter().any(|word| folded.contains(word)))?;
    Some(format!(
        "Custom data layer \"{name}\" looks like a walkability flag and is not read; name it as {key} in a mapping"
    ))
}

/// Warns of a layer that was probably meant as the terrain or the cost, if that is lacking.
fn misnamed_warning(layer: &DataLayer, lacks: [bool; 2]) -> Option<String> {
    let folded = folded(&layer.name);
    let roles: [(_, _, &[&str]); 2] = [
        ("terrain", "terrain_layer", &["terrain", "type", "kind", "biome", "surface"]),
        ("move_cost", "cost_layer", &["cost", "weight", "move"]),
    ];
    let ((usual, key, _), _) = roles.into_iter().zip(lacks).find(|&((usual, _, words), lacking)| {
        lacking
            && layer.kind != VariantType::BOOL
            && (words.iter().any(|word| folded.contains(word)) || strsim::osa_distance(&folded, usual) <= 2)
    })?;
    Some(format!(
        "There is no \"{usual}\" layer, and \"{}\" is not read; rename it, or name it as {key} in a mapping",
        layer.name
    ))
}
