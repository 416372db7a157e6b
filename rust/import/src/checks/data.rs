//! Custom data and metadata that painted tiles set, and that is not read.

use super::survey::{Survey, on_open_cell};
use crate::finding::Finding;
use crate::value::Value;
use crate::words;

pub const NOTHING_READ: &str = "unread_data";

pub fn costs_and_heights(survey: &Survey) -> Vec<Finding> {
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

/// A terrain under another name, a second flag, or a list of the kinds of unit that a tile stops.
pub fn other_signs(survey: &Survey) -> Vec<Finding> {
    let reads_flag = survey.layers.iter().any(|layer| layer.fields.has_flag());
    let reads_terrain = survey.has_terrain_source();
    let mut findings = Vec::new();
    for field in survey.unread_fields() {
        let varies = survey
            .tiles()
            .any(|tile| !tile.tile.is_blank && !tile.tile.sets(field));
        let is_named_flag = words::flag_closes(field).is_some();
        let is_terrain = !reads_terrain && words::is_terrain_field(field);
        findings.extend(survey.about_tiles(on_open_cell, |_, tile| {
            let finding = |what| unread(field, what);
            match tile.tile.value(field).filter(|value| value.is_set())? {
                Value::List(_) if is_named_flag => Some(finding(
                    "a list of what a tile stops; use profiles with blocked_terrains",
                )),
                Value::Bool(_) if reads_flag && varies && !is_named_flag => {
                    Some(finding("a second flag"))
                }
                Value::Text(_) if is_terrain => {
                    Some(finding("the terrain").set("terrain_layer", field))
                }
                _ => None,
            }
        }));
    }
    findings
}

/// A TileSet whose custom data all goes unread has almost certainly been given other names.
pub fn nothing_read(survey: &Survey) -> Vec<Finding> {
    let other_ways = "wall_layers layer_costs layer_heights region collision_blocks \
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

/// A warning that a field is not read, with a guess at `what` it holds.
fn unread(field: &str, what: &str) -> Finding {
    Finding::new(
        format!("data:{field}"),
        format!("\"{field}\" is not read, and looks like {what}"),
    )
}
