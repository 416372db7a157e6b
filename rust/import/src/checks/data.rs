//! Custom data and metadata that painted tiles set but the mapping does not read.

use std::collections::BTreeMap;

use super::survey::Survey;
use crate::finding::Finding;
use crate::reading::{ReadLayer, ReadTile};
use crate::value::Value;
use crate::words;

pub const NOTHING_READ: &str = "unread_data";

/// The most values that a warning names.
const EXAMPLES: usize = 8;

/// Unread numeric fields that are named like costs or heights.
pub fn named_numbers(survey: &Survey) -> Vec<Finding> {
    let reads_cost = survey
        .layers
        .iter()
        .any(|layer| layer.fields.cost.is_some());
    let about = |field: &str| {
        let mut values = survey.tiles().filter_map(|tile| tile.tile.value(field));
        let holds_numbers = values.any(|value| value.is_set() && value.number("").is_ok());
        let finding = |what| unread(field, what);
        if !holds_numbers {
            None
        } else if words::is_height_field(field) && !survey.mapping.has("height_layer") {
            Some(finding("a height").set("height_layer", field))
        } else if words::is_cost_field(field) && !reads_cost {
            Some(finding("the cost").set("cost_layer", field))
        } else {
            let advice = "a second cost; give those units a profile with cost_overrides";
            words::folded(field)
                .contains("cost")
                .then(|| finding(advice))
        }
    };
    survey
        .unread_fields()
        .into_iter()
        .filter_map(about)
        .collect()
}

/// Numbers, flags and labels that tell the painted tiles apart.
pub fn varying(survey: &Survey) -> Vec<Finding> {
    let fields = survey.unread_fields().into_iter();
    fields.flat_map(|field| varies(survey, field)).collect()
}

fn varies(survey: &Survey, field: &str) -> Vec<Finding> {
    // A tile in `tile_costs` is settled. A tile has no entry for unset metadata.
    let shown = |layer: &ReadLayer, tile: &ReadTile| {
        let mut names = layer.layer.custom_data.iter().chain(&layer.layer.metadata);
        let counts = names.any(|name| name == field) && !tile.tile.is_blank;
        let value = tile
            .tile
            .value(field)
            .map_or("nothing".into(), Value::to_string);
        (counts && tile.listed_as.is_none()).then_some(value)
    };
    let mut values = Vec::new();
    for layer in survey.layers {
        values.extend(
            layer
                .tiles
                .iter()
                .filter_map(|tile| Some((shown(layer, tile)?, tile))),
        );
    }
    let set = values.iter().filter_map(|(_, tile)| tile.tile.value(field));
    let set: Vec<_> = set.filter(|value| value.is_set()).collect();
    let is_label = |value: &&Value| value.as_text().is_some_and(words::is_label);
    let is_named_flag = words::flag_closes(field).is_some();
    let is_terrain = !survey.reads_terrain() && set.iter().all(is_label);
    let is_named_terrain = is_terrain && words::is_terrain_field(field);
    let is_uniform = values.iter().all(|(value, _)| *value == values[0].0);
    let what = match set.first() {
        _ if is_uniform && !is_named_terrain => return Vec::new(),
        Some(Value::List(_)) if is_named_flag => "use profiles with blocked_terrains",
        // `walls::flags` knows what such a flag means.
        _ if is_named_flag && set.iter().all(|value| value.is_on()) => return Vec::new(),
        Some(value) if value.flag("").is_ok() => "say in tile_costs what those tiles are",
        Some(_) if is_terrain => "it may be the terrain",
        _ => return Vec::new(),
    };
    let counts = survey.decided_counts();
    let mut cells = BTreeMap::<&String, usize>::new();
    for (value, tile) in &values {
        *cells.entry(value).or_default() += counts.get(&tile.id).unwrap_or(&0);
    }
    let usual = cells
        .keys()
        .copied()
        .max_by_key(|value| cells[value])
        .filter(|_| !is_uniform);
    let examples =
        Vec::from_iter(cells.keys().take(EXAMPLES).map(|value| value.as_str())).join(", ");
    let cause = format!("\"{field}\" is not read, and has the values {examples}; {what}");
    let mut finding = Finding::new(format!("data:{field}"), cause);
    if is_named_terrain {
        finding = finding.set("terrain_layer", field);
    }
    let about = |layer| {
        let is_unusual = |tile: &ReadTile| shown(layer, tile).filter(|value| Some(value) != usual);
        survey.about_cells(
            layer,
            &layer.cells,
            |_, _| true,
            |tile| is_unusual(tile).map(|_| finding.clone()),
        )
    };
    survey.layers.iter().flat_map(about).collect()
}

/// A TileSet whose custom data all goes unread has almost certainly been given other names.
pub fn nothing_read(survey: &Survey) -> Vec<Finding> {
    let other_ways = "tile_costs wall_layers layer_costs layer_heights region collision_blocks \
                      needs_navigation terrain_from";
    let names = survey.custom_data();
    let is_read = survey
        .layers
        .iter()
        .any(|layer| layer.fields.all().next().is_some());
    if names.is_empty() || is_read || other_ways.split(' ').any(|key| survey.mapping.has(key)) {
        return Vec::new();
    }
    let cause = format!(
        "No custom data layer is named \"terrain\" or \"move_cost\"; the TileSet has {names:?}"
    );
    vec![
        Finding::new(NOTHING_READ, cause)
            .doubt_if(true)
            .set("terrain_from", "nothing"),
    ]
}

/// A warning that a field is not read. `what` is a guess at the field's meaning.
fn unread(field: &str, what: &str) -> Finding {
    Finding::new(
        format!("data:{field}"),
        format!("\"{field}\" is not read, and looks like {what}"),
    )
}
