//! Findings about GridMaps alone.

use super::survey::{Survey, decides};
use crate::columns;
use crate::finding::Finding;
use crate::reading::{ReadLayer, ReadTile};
use crate::words;

/// Columns with more than one place to stand.
pub fn surfaces(survey: &Survey) -> Vec<Finding> {
    let columns =
        columns::columns(&survey.reading.items).filter(|_| survey.mapping.surface.is_none());
    let covered = columns.filter(|column| columns::surfaces(column).len() > 1);
    let cells = Vec::from_iter(covered.map(|column| column[0].cell));
    let cause = "Some columns have two surfaces, as under a roof or a bridge; the surface \"all\" makes \
                 a board with levels, and \"top\" or \"bottom\" keeps a flat board";
    let finding = Finding::new("surfaces", cause)
        .doubt_if(true)
        .set("surface", "all");
    Vec::from_iter((!cells.is_empty()).then(|| finding.at(cells)))
}

/// Thin walls missing from `edge_items`, and items in `edge_items` that stand at no side of a cell.
pub fn thin_walls(survey: &Survey) -> Vec<Finding> {
    let reading = survey.reading;
    let about = |layer: &ReadLayer, (number, tile): (usize, &ReadTile)| {
        let name = tile.values.terrain.as_str();
        let finding =
            |cause| Finding::new(format!("item:{name}"), format!("Item \"{name}\" {cause}"));
        let is_explained = tile.listed_as.is_some()
            || reading
                .look_up(&survey.mapping.ignored_terrains, &tile.values.terrain)
                .is_some();
        let finding = match (reading.is_edge(tile), tile.tile.stands_at) {
            (true, None) => finding(
                "is in edge_items, but has no mesh at a side of its cell, so it closes nothing",
            ),
            (false, _) if tile.tile.is_thin_wall && !is_explained => {
                let cause =
                    "is a thin wall at the side of its cell, and is read as filling the cell";
                finding(cause).doubt_if(true).list("edge_items", name)
            }
            _ => return None,
        };
        let painted = layer
            .layer
            .cells
            .iter()
            .filter(|&&(_, other)| other == number);
        let level = if reading.has_levels() {
            tile.tile.level
        } else {
            0
        };
        let cells = Vec::from_iter(painted.map(|(cell, _)| cell.on_level(level)));
        (!cells.is_empty()).then(|| finding.at(cells))
    };
    let about_layer = |layer: &ReadLayer| {
        Vec::from_iter(
            layer
                .tiles
                .iter()
                .enumerate()
                .filter_map(|tile| about(layer, tile)),
        )
    };
    survey.layers.iter().flat_map(about_layer).collect()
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
        if tile.is_wall() || height.is_some() || tile.tile.measured.is_some() {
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
