//! From a GridMap to a map: each column is a cell, and its top item gives the terrain and the
//! height.

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;
use tactical_move_core::{
    Cell, EntryCost, Grid, Ground, Height, Painting, Refusal, Result, TerrainName,
};

use super::outcome::Import;
use super::warnings::{Warnings, with_examples};
use super::words;
use crate::args::Arg;
use crate::engine_object::EngineObject;
use crate::key::Key;

/// The part of a mapping that applies to a GridMap.
struct ItemMapping {
    costs: BTreeMap<TerrainName, EntryCost>,
    ignored: BTreeSet<TerrainName>,
    heights: BTreeMap<TerrainName, Height>,
}

/// The items of one column, by their y index. An item that the library lacks has no name.
type Column = BTreeMap<i32, Option<TerrainName>>;

pub fn read(grid_map: &Variant, mapping: &Variant) -> Result<Import> {
    let mut mapping = item_mapping(mapping)?;
    let node = EngineObject::of_class(grid_map, "GridMap")
        .ok_or_else(|| Arg::new(grid_map, "grid_map").expected("a GridMap"))?;
    let names = item_names(&node)?;
    let items = names.values().cloned().collect();
    mapping.costs = respelled(mapping.costs, &items);
    mapping.heights = respelled(mapping.heights, &items);
    let ignored = mapping.ignored.into_iter().map(|name| (name, ())).collect();
    mapping.ignored = respelled(ignored, &items).into_keys().collect();
    let mut columns = BTreeMap::<Cell, Column>::new();
    for at in node
        .call::<Array<Vector3i>>("get_used_cells", &[])
        .iter_shared()
    {
        let name = names.get(&node.call("get_cell_item", vslice![at]));
        if name.is_none_or(|name| !mapping.ignored.contains(name)) {
            columns
                .entry(Cell::new(at.x, at.z))
                .or_default()
                .insert(at.y, name.cloned());
        }
    }

    let mut painting = Painting::default();
    for (&cell, column) in &columns {
        let Some((&y, name)) = column.last_key_value() else {
            continue;
        };
        let terrain = name.clone().unwrap_or_default();
        let cost = mapping
            .costs
            .get(&terrain)
            .copied()
            .unwrap_or(EntryCost::ONE);
        let extra = mapping.heights.get(&terrain).copied().unwrap_or_default();
        let height = Height::new(y.into(), "the y index of a GridMap's cell")?.plus(extra)?;
        let tile = painting.add_tile(Ground::costing(terrain, cost));
        painting.give_height(tile, height);
        painting.paint(cell, tile);
    }
    Ok(Import {
        grid: Grid::default(),
        painting,
        warnings: warnings(&columns, &names, &mapping),
    })
}

/// A table with each key spelled as the items that it means are. A key that means none stays.
fn respelled<T: Copy>(
    table: BTreeMap<TerrainName, T>,
    items: &BTreeSet<TerrainName>,
) -> BTreeMap<TerrainName, T> {
    let value_of = |item: &TerrainName| item.find_in(&table, |name| items.contains(name)).copied();
    let found = items
        .iter()
        .filter_map(|item| Some((item.clone(), value_of(item)?)));
    let is_unused = |key: &TerrainName| !items.iter().any(|item| item.equals_in_any_case(key));
    let unused = table.clone().into_iter().filter(|(key, _)| is_unused(key));
    found.chain(unused).collect()
}

fn item_mapping(value: &Variant) -> Result<ItemMapping> {
    let keys = [
        Key::terrain_costs,
        Key::ignored_terrains,
        Key::terrain_heights,
    ];
    super::mapping::with_keys(value, &keys, "a GridMap", |record| {
        Ok(ItemMapping {
            costs: record.or(Key::terrain_costs, BTreeMap::new(), Arg::terrain_costs)?,
            ignored: record.or(Key::ignored_terrains, BTreeSet::new(), Arg::terrains)?,
            heights: record.or(Key::terrain_heights, BTreeMap::new(), |arg| {
                arg.by_terrain(|height| height.height())
            })?,
        })
    })
}

fn item_names(node: &EngineObject) -> Result<BTreeMap<i32, TerrainName>> {
    let library = node
        .call_for("MeshLibrary", "get_mesh_library", &[])
        .ok_or_else(|| {
            Refusal::invalid("grid_map has no MeshLibrary, so its items have no names")
        })?;
    let items: PackedInt32Array = library.call("get_item_list", &[]);
    let named = |&item: &i32| {
        let name: String = library.call("get_item_name", vslice![item]);
        Ok((item, TerrainName::new(&name)?))
    };
    items.as_slice().iter().map(named).collect()
}

fn warnings(
    columns: &BTreeMap<Cell, Column>,
    names: &BTreeMap<i32, TerrainName>,
    mapping: &ItemMapping,
) -> Warnings {
    let mut warnings = Warnings::default();
    if columns.is_empty() {
        warnings
            .texts
            .push("The GridMap has no items, or only ignored_terrains, so the map is empty".into());
    }
    let mut places = BTreeMap::<String, Vec<String>>::new();
    for (&cell, column) in columns {
        for text in doubts(column, mapping) {
            places.entry(text).or_default().push(cell.to_string());
            warnings.cells.push(cell);
        }
    }
    warnings.cells.dedup();
    warnings.texts.extend(
        places
            .into_iter()
            .map(|(text, places)| with_examples(&text, places)),
    );

    let mapped = mapping
        .costs
        .keys()
        .chain(&mapping.ignored)
        .chain(mapping.heights.keys());
    for name in mapped
        .filter(|&name| !name.as_str().is_empty() && names.values().all(|known| known != name))
    {
        warnings.texts.push(format!(
            "The mapping has \"{}\", and no item of the MeshLibrary has that name",
            name.as_str()
        ));
    }
    warnings
}

/// The ways in which a column may have been misread.
fn doubts(column: &Column, mapping: &ItemMapping) -> Vec<String> {
    let mut texts = Vec::new();
    if column
        .keys()
        .zip(column.keys().skip(1))
        .any(|(below, above)| above - below > 1)
    {
        texts.push(
            "A column has a gap below its top item, and only the top can be walked on; put roofs \
             and decoration in ignored_terrains"
                .into(),
        );
    }
    match column.values().next_back() {
        Some(Some(name)) => texts.extend(doubt_about_name(name, mapping)),
        Some(None) => {
            texts.push("An item is not in the MeshLibrary, so it has no terrain and costs 1".into())
        }
        None => {}
    }
    texts
}

/// What an item's name suggests, if the mapping does not say it.
fn doubt_about_name(name: &TerrainName, mapping: &ItemMapping) -> Option<String> {
    let text = name.as_str();
    if words::is_usually_closed(text) && !mapping.costs.contains_key(name) {
        return Some(format!(
            "Item \"{text}\" is named like a wall or water, and costs 1; give it a cost in \
             terrain_costs, where -1 blocks"
        ));
    }
    (words::is_stairs(text) && !mapping.heights.contains_key(name)).then(|| {
        format!(
            "Item \"{text}\" is named like stairs, and is as high as a block; give it -0.5 in \
             terrain_heights to make it half a step, or 0 to leave it"
        )
    })
}
