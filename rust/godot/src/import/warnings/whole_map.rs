//! Warnings about the map, its layers and its data, rather than about particular tiles.

use godot::prelude::*;
use tactical_move_core::{Cell, Decisions, EntryCost};

use crate::args;
use crate::import::data_fields::OTHER_WAYS;
use crate::import::mapping::TerrainFrom;
use crate::import::reading::Reading;
use crate::import::tile::DataField;
use crate::import::words::{self, folded};
use crate::key::Key;

pub fn warnings(reading: &Reading, decisions: &Decisions) -> Vec<String> {
    let is_open = |cell| {
        decisions
            .at(cell)
            .is_some_and(|cell| cell.cost != EntryCost::Blocked)
    };
    let mut texts = of_layers(reading, &is_open);
    if reading.layers.iter().all(|read| read.fields.is_empty())
        && !reading.mapping.works_without_data()
    {
        texts.push(format!(
            "The TileSet has no custom data layers, so every painted cell costs 1. {OTHER_WAYS}"
        ));
    }
    texts.extend(
        unread_fields(reading)
            .iter()
            .filter_map(|field| of_unread_field(reading, field, &is_open)),
    );
    texts.extend(of_terrain_costs(reading));
    if decisions.iter().next().is_none() {
        texts.push(
            "No tiles are painted, so the map is empty; a mapping's region makes unpainted cells \
             floor"
                .into(),
        );
    } else if !decisions.iter().any(|(cell, _)| is_open(cell)) {
        texts.push(format!("Every cell is a wall; {}", why_all_walls(reading)));
    }
    texts
}

fn of_layers(reading: &Reading, is_open: &dyn Fn(Cell) -> bool) -> Vec<String> {
    let source = reading.source;
    let ignored = source
        .find(&reading.mapping.ignored_layers, Key::ignored_layers)
        .unwrap_or_default();
    let mut texts = Vec::new();
    for (index, name) in source
        .without_tile_set
        .iter()
        .filter(|(index, _)| !ignored.contains(index))
    {
        texts.push(format!(
            "Layer {index}, \"{name}\", has no TileSet and was left out"
        ));
    }
    let mut seen: Vec<_> = source
        .layers
        .iter()
        .map(|layer| layer.node.clone())
        .collect();
    for layer in reading.layers.iter().map(|read| read.layer) {
        if layer.has_runtime_data() {
            texts.push(format!(
                "The script of layer {} changes tile data as the game runs, and that is not read; \
                 repeat its changes with set_cell() or set_blocked()",
                layer.title()
            ));
        }
        for node in layer.nearby_layers() {
            let name = node.call::<StringName>("get_name", &[]).to_string();
            let cells = || node.call::<Array<Vector2i>>("get_used_cells", &[]);
            if !seen.contains(&node)
                && words::is_wall(&name)
                && cells().iter_shared().any(|cell| is_open(args::cell(cell)))
            {
                texts.push(format!(
                    "Layer \"{name}\" lies over open cells and is not read; add it to the board's \
                     Layers or the import's source, and put it in wall_layers or ignored_layers \
                     unless its tiles have data"
                ));
                seen.push(node);
            }
        }
    }
    texts
}

/// The custom data and metadata that no layer reads, each once.
fn unread_fields(reading: &Reading) -> Vec<DataField> {
    let mut unread: Vec<DataField> = Vec::new();
    for field in reading.layers.iter().flat_map(|read| read.layer.fields()) {
        let is_read = reading.layers.iter().any(|read| read.fields.reads(&field));
        if !is_read && unread.iter().all(|known| known.name != field.name) {
            unread.push(field);
        }
    }
    unread
}

fn of_unread_field(
    reading: &Reading,
    field: &DataField,
    is_open: &dyn Fn(Cell) -> bool,
) -> Option<String> {
    let name = &field.name;
    let mapping = reading.mapping;
    let what = if field.index.is_some() {
        "Custom data layer"
    } else {
        "Tile metadata"
    };
    if let Some(key) = words::flag_key(name).filter(|_| field.may_be_flag()) {
        return (!flag_agrees(reading, field, key, is_open)).then(|| {
            format!(
                "{what} \"{name}\" looks like a walkability flag and is not read; name it as {} \
                 in a mapping",
                key.name()
            )
        });
    }
    let cost = reading
        .layers
        .iter()
        .find_map(|read| read.fields.cost.as_ref());
    let lacks_terrain = mapping.terrain_from == TerrainFrom::CustomData
        && reading
            .layers
            .iter()
            .all(|read| read.fields.terrain.is_none());
    let misnamed = |usual, key: Key| {
        format!(
            "There is no \"{usual}\" layer, and \"{name}\" is not read; rename it, or name it as \
             {} in a mapping",
            key.name()
        )
    };
    let is_usual = field.index.is_some()
        && (folded(name) == "movecost"
            || (folded(name) == "terrain" && mapping.terrain_from == TerrainFrom::CustomData));
    if is_usual {
        Some(format!(
            "{what} \"{name}\" is not read: another was named, or it holds neither text nor \
             numbers"
        ))
    } else if !field.holds_text_or_numbers() {
        None
    } else if mapping.height_layer.is_none()
        && ["height", "elevation"].contains(&folded(name).as_str())
    {
        Some(format!(
            "{what} \"{name}\" looks like a height and is not read; name it as height_layer in a \
             mapping"
        ))
    } else if cost.is_some_and(|cost| is_second_cost(name, &cost.name)) {
        Some(format!(
            "{what} \"{name}\" looks like a second cost and is not read; give those units a \
             profile with cost_overrides, or import another board with it as cost_layer"
        ))
    } else if cost.is_none() && words::is_cost_field(name) {
        Some(misnamed("move_cost", Key::cost_layer))
    } else {
        (lacks_terrain && words::is_terrain_field(name))
            .then(|| misnamed("terrain", Key::terrain_layer))
    }
}

fn is_second_cost(name: &str, cost_name: &str) -> bool {
    let name = folded(name);
    name.starts_with("cost")
        || [&folded(cost_name), "movecost", "movementcost"]
            .iter()
            .any(|part| name.contains(part))
}

/// Whether some tiles set a flag, and the cells that it would close are walls already.
fn flag_agrees(
    reading: &Reading,
    flag: &DataField,
    key: Key,
    is_open: &dyn Fn(Cell) -> bool,
) -> bool {
    let mut is_in_use = false;
    for layer in reading.layers.iter().map(|read| read.layer) {
        let Some(own) = layer
            .fields()
            .into_iter()
            .find(|field| field.name == flag.name)
        else {
            continue;
        };
        let is_set: Vec<_> = layer.tiles.iter().map(|tile| tile.has_flag(&own)).collect();
        is_in_use |= is_set.contains(&true);
        let closes = |tile: usize| is_set[tile] == (key == Key::blocked_layer);
        if layer
            .cells
            .iter()
            .any(|&(cell, tile)| closes(tile) && is_open(cell))
        {
            return false;
        }
    }
    is_in_use
}

/// A terrain that is merely absent is fine, since one mapping may serve many maps.
fn of_terrain_costs(reading: &Reading) -> Vec<String> {
    let tiles = || reading.layers.iter().flat_map(|read| &read.tiles);
    let costs = &reading.mapping.terrain_costs;
    if !costs.is_empty() && tiles().all(|tile| !tile.values.terrain_is_set) {
        return vec![
            "terrain_costs has no effect, since no tile has a terrain; set terrain_layer or \
             terrain_from"
                .into(),
        ];
    }
    let misspelt = costs.keys().filter_map(|priced| {
        let mut unpriced = tiles()
            .filter(|tile| !tile.is_priced_by_terrain)
            .map(|tile| tile.values.terrain.as_str());
        let painted = unpriced.find(|painted| {
            !painted.is_empty()
                && folded(painted) == folded(priced.as_str().trim_matches(['(', ')']))
        });
        let Some(painted) = painted else {
            return of_coordinates(reading, priced.as_str());
        };
        Some(format!(
            "terrain_costs has \"{}\" but the tiles have \"{painted}\", and names must match \
             exactly",
            priced.as_str()
        ))
    });
    misspelt.collect()
}

/// A warning for a key of `terrain_costs` that could not be any tile's atlas coordinates.
fn of_coordinates(reading: &Reading, key: &str) -> Option<String> {
    let is_pair = key
        .split_once(',')
        .is_some_and(|(x, y)| x.parse::<i32>().is_ok() && y.parse::<i32>().is_ok());
    (reading.mapping.terrain_from == TerrainFrom::AtlasCoords && !is_pair).then(|| {
        format!(
            "terrain_costs has \"{key}\", but with terrain_from at \"atlas_coords\" a tile goes by \
             its place in the tile image, such as \"1,0\""
        )
    })
}

fn why_all_walls(reading: &Reading) -> String {
    let mapping = reading.mapping;
    if let Some(flag) = &mapping.walkable_layer {
        format!("no tile that decides one sets \"{flag}\", the mapping's walkable_layer")
    } else if mapping.needs_navigation {
        "needs_navigation is on, so paint navigation polygons on the floor's tiles".into()
    } else if mapping.habits.zero_is_blocked {
        "zero_is_blocked is on, and an unset cost reads as 0".into()
    } else {
        "if only the walls are painted, give the map's rectangle as the mapping's region".into()
    }
}
