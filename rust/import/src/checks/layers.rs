//! Findings about whole layers: their names, their order, and layers left out of the import.

use tactical_move_core::{Decision, EntryCost, Stacking};

use super::survey::{Survey, decides, is_open, leaves_open, on_open_cell};
use super::walls::is_unstated;
use crate::finding::Finding;
use crate::reading::{ReadLayer, ReadTile};
use crate::scene::Layer;
use crate::words;

/// Layers named like walls, water or a backdrop, and layers with no data to read.
pub fn names(survey: &Survey) -> Vec<Finding> {
    let of_each = |test: fn(&Survey, &ReadLayer) -> bool| {
        let layers = survey.layers.iter().filter(|layer| test(survey, layer));
        Vec::from_iter(layers.map(|layer| layer.index))
    };
    let with_walls = of_each(|_, layer| layer.tiles.iter().any(ReadTile::is_wall));
    let silent = of_each(is_silent);
    let mut findings = survey.about_tiles(on_open_cell, |layer, tile| {
        let (name, label) = (layer.layer.name(), layer.label.clone());
        // If a layer has both walls and open tiles, an open tile may be a door.
        let is_priced = tile.stated_cost.is_some_and(|cost| cost != EntryCost::ONE);
        let may_be_meant =
            is_priced || (with_walls.contains(&layer.index) && !is_unstated(layer, tile));
        let is_water = words::is_usually_closed(name) && !is_priced;
        let finding = |like| {
            layer.finding(
                "layer",
                &format!("is named like {like}, and has open cells"),
            )
        };
        match () {
            _ if tile.is_priced_by_mapping => None,
            _ if words::is_wall(name) && may_be_meant => Some(finding("walls")),
            _ if words::is_wall(name) => Some(
                finding("walls")
                    .list("wall_layers", label)
                    .doubt_if(is_unstated(layer, tile)),
            ),
            _ if survey.reading.scene.is_3d => None,
            _ if is_water && (may_be_meant || tile.meaning.says_something) => {
                Some(finding("water"))
            }
            _ if is_water => Some(finding("water").enter("layer_costs", label, -1.0)),
            _ => {
                let cause = "has no data that is read; put it in wall_layers or ignored_layers";
                silent
                    .contains(&layer.index)
                    .then(|| layer.finding("layer", cause))
            }
        }
    });
    findings.extend(survey.about_tiles(leaves_open, |layer, tile| {
        let name = layer.layer.name();
        let is_unpriced = tile.stated_cost.is_none() || words::folded(name).contains("void");
        let is_suspect = words::is_backdrop(name) && is_unpriced && !tile.is_priced_by_mapping;
        let cause = "is named like a backdrop, and is read as floor; if nobody walks on it, put it \
                     in ignored_layers";
        (is_suspect && survey.layers.len() > 1).then(|| layer.finding("backdrop", cause))
    }));
    findings
}

/// Whether an upper layer has no way to mark its walls, and is not plainly decoration or a tier.
fn is_silent(survey: &Survey, layer: &ReadLayer) -> bool {
    let (mapping, base) = (survey.mapping, &survey.layers[0]);
    let reads_data = |layer: &ReadLayer| layer.fields.all().next().is_some();
    let goes_by_polygons = mapping.collision_blocks || mapping.needs_navigation;
    layer.index != base.index
        && !reads_data(layer)
        && (reads_data(base) || !goes_by_polygons)
        && !layer.tiles.iter().any(|tile| tile.meaning.says_something)
        && !words::is_decoration(layer.layer.name())
        && !words::is_floor(layer.layer.name())
        && mapping.layer_heights[layer.index] == mapping.layer_heights[base.index]
}

/// Open tiles with no terrain or cost, which lose to the walls under them.
pub fn bridges(survey: &Survey) -> Vec<Finding> {
    let about = |layer| bridge(survey, layer).map(Finding::guessed);
    survey.layers.iter().filter_map(about).collect()
}

/// A layer is taken for a bridge if at least half of its cells lie over walls, and otherwise for
/// decoration.
fn bridge(survey: &Survey, layer: &ReadLayer) -> Option<Finding> {
    let mapping = survey.mapping;
    let goes_by_flag = layer.fields.has_flag() && !mapping.has("stacking");
    let goes_by_tile = mapping.has("tile_costs");
    let is_closed_below = |_: &ReadTile, cell: Decision| match survey.decider(cell) {
        Some((below, wall)) if below.index < layer.index && !is_open(cell) => {
            (goes_by_flag && wall.values.is_closed_by_flag)
                || (goes_by_tile && wall.listed_as.is_some())
                || mapping.layer_costs.contains_key(&below.index)
        }
        _ => false,
    };
    // A flower's walkable flag is off, so the flower closes the cell unless the stacking is
    // "lowest".
    let is_harmless = words::is_decoration(layer.layer.name()) && layer.fields.walkable.is_none();
    let may_lose = (goes_by_flag || goes_by_tile || mapping.has("layer_costs")) && !is_harmless;
    let silent =
        |tile: &ReadTile| (may_lose && !tile.meaning.says_something).then(Finding::default);
    let found = survey.about_cells(layer, &layer.cells, is_closed_below, silent);
    let cells = Vec::from_iter(found.into_iter().flat_map(|finding| finding.cells));
    let is_bridge = 2 * cells.len() >= layer.cells.len();
    let cause = "has tiles with no cost over walls, and those cells stay walls";
    let finding = layer.finding("bridge", cause).at(cells);
    match (goes_by_flag, is_bridge) {
        _ if finding.cells.is_empty() => None,
        (true, _) if layer.fields.walkable.is_some() => Some(finding.set("stacking", "lowest")),
        (true, true) => Some(finding.set("stacking", "top_painted")),
        (true, false) => Some(finding.set("stacking", "highest")),
        (false, true) => Some(finding.enter("layer_costs", layer.label.clone(), 1.0)),
        (false, false) => goes_by_tile.then_some(finding),
    }
}

/// Layers that are drawn over another layer but listed before it, and so lose in the stacking.
pub fn order(survey: &Survey) -> Vec<Finding> {
    let stacking = survey.mapping.stacking;
    let about = |layer: &ReadLayer| {
        let is_under = |other: &ReadLayer| match (layer.layer.draw_order, other.layer.draw_order) {
            (Some(own), Some(other_order)) => {
                other.index > layer.index && own.0 == other_order.0 && own > other_order
            }
            _ => false,
        };
        let loses = |tile: &ReadTile, cell: Decision| {
            let winner = survey
                .decider(cell)
                .filter(|(_, winner)| !winner.meaning.prevails);
            cell.cost != tile.meaning.ground.cost
                && winner.is_some_and(|(other, _)| is_under(other))
        };
        let cause = format!(
            "Layer {} loses to a layer that it is drawn over; list the layers bottom first",
            layer.label
        );
        let is_out_of_order = survey.layers.iter().any(is_under);
        survey.about_cells(layer, &layer.cells, loses, |tile| {
            let counts = stacking == Stacking::TopPainted
                || (stacking == Stacking::Top && tile.meaning.says_something);
            (is_out_of_order && counts).then(|| {
                Finding::new("order", &cause)
                    .set("stacking", "highest")
                    .guessed()
            })
        })
    };
    survey.layers.iter().flat_map(about).collect()
}

/// Layers that cannot be read as the game shows them, and wall layers that were left out.
pub fn unreadable(survey: &Survey) -> Vec<Finding> {
    let (scene, mapping) = (survey.reading.scene, survey.mapping);
    let mut findings = Vec::new();
    for read in survey.layers {
        if read.layer.has_runtime_data {
            let cause = "has a script that changes tile data as the game runs; use set_cell() too";
            findings.push(read.finding("script", cause));
        }
        if read.layer.is_disabled && !mapping.wall_layers.contains(&read.index) {
            let finding = read.finding(
                "disabled",
                "is disabled, and is read unless it is in ignored_layers",
            );
            findings
                .extend(survey.about_cells(read, &read.cells, decides, |_| Some(finding.clone())));
        }
    }
    let unread = |layer: &Layer, cause| {
        Finding::new(
            format!("unread_layer:{}", layer.name()),
            format!("Layer \"{}\" {cause}", layer.name()),
        )
    };
    for (index, layer) in scene.layers.iter().enumerate() {
        if layer.grid.is_none() && !mapping.ignored_layers.contains(&index) {
            let finding = unread(layer, "has no TileSet, and was left out");
            findings.push(finding.list("ignored_layers", scene.label(index)));
        }
    }
    for layer in &scene.bystanders {
        let cells = layer.cells.iter().map(|&(cell, _)| cell);
        let cause = "lies over open cells and is not read; add it to the layers of the board";
        let finding = unread(layer, cause).at(cells.filter(|&cell| survey.is_open(cell)).collect());
        findings.extend((!finding.cells.is_empty()).then_some(finding));
    }
    findings
}
