//! Findings about GridMaps alone.

use std::collections::BTreeMap;

use super::survey::{Survey, decides};
use crate::columns::{self, Item};
use crate::finding::Finding;
use crate::reading::ReadTile;
use crate::words;

fn tile_of<'a>(survey: &Survey<'a>, item: &Item) -> &'a ReadTile<'a> {
    &survey.layers[item.layer].tiles[item.tile]
}

/// Columns with more than one place to stand. The upper one is taken for a bridge where the lower
/// is water, or a dip below the map's usual ground, and otherwise for a roof.
pub fn surfaces(survey: &Survey) -> Vec<Finding> {
    let mut ground_levels = BTreeMap::<i32, usize>::new();
    let mut covered = Vec::new();
    for column in columns::columns(&survey.reading.items) {
        let surfaces = columns::surfaces(column);
        if let Some(&lowest) = surfaces.first() {
            *ground_levels.entry(lowest.level).or_default() += 1;
            covered.extend((surfaces.len() > 1).then_some(lowest));
        }
    }
    if covered.is_empty() || survey.mapping.surface.is_some() {
        return Vec::new();
    }
    let usual_level = ground_levels
        .iter()
        .max_by_key(|&(_, count)| count)
        .map(|(&level, _)| level);
    let is_under_bridge = |item: &&&Item| {
        let tile = tile_of(survey, item);
        Some(item.level) < usual_level
            || tile.is_wall()
            || words::is_usually_closed(tile.values.terrain.as_str())
    };
    let is_bridge = 2 * covered.iter().filter(is_under_bridge).count() > covered.len();
    let cause = "Some columns have two surfaces, as under a roof or a bridge, and only one can be \
                 walked on";
    let finding = Finding::new("surfaces", cause)
        .doubt_if(true)
        .at(covered.iter().map(|item| item.cell).collect());
    vec![
        finding
            .set("surface", if is_bridge { "top" } else { "bottom" })
            .guessed(),
    ]
}

/// Items that are read as whole blocks, though they seem to be thin walls, stairs or props.
pub fn kinds(survey: &Survey) -> Vec<Finding> {
    let about = |tile: &ReadTile| {
        let terrain = &tile.values.terrain;
        let name = terrain.as_str();
        let finding =
            |cause| Finding::new(format!("item:{name}"), format!("Item \"{name}\" {cause}"));
        let height = survey
            .reading
            .look_up(&survey.mapping.terrain_heights, terrain);
        if tile.tile.is_thin_wall {
            Some(finding(
                "is a thin wall at the side of its cell, and is read as filling the cell; put it in \
                 ignored_terrains, and close that side with set_edge_cost()",
            ))
        } else if tile.is_wall() || height.is_some() {
            None
        } else if words::is_stairs(name) {
            let finding = finding("is named like stairs, and is as high as a block");
            Some(finding.enter("terrain_heights", name, -0.5))
        } else {
            let cause = "is named like a prop, and units climb over it; decoration belongs in \
                         ignored_terrains";
            let is_prop = tile.stated_cost.is_none() && words::is_prop(name);
            is_prop.then(|| finding(cause).enter("terrain_costs", name, -1.0))
        }
    };
    let layers = survey.layers.iter().filter(|_| survey.reading.scene.is_3d);
    let about_layer = |layer| survey.about_cells(layer, &layer.cells, decides, about);
    layers.flat_map(about_layer).collect()
}
