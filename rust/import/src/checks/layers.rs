//! Findings about whole layers: their names, their order, and those that are left out.

use tactical_move_core::{Decision, Stacking};

use super::survey::{Survey, decides, is_open, on_open_cell};
use super::walls::is_unstated;
use crate::finding::Finding;
use crate::reading::{ReadLayer, ReadTile};
use crate::scene::Layer;
use crate::words;

pub fn names(survey: &Survey) -> Vec<Finding> {
    let reads_data = |layer: &ReadLayer| layer.fields.all().next().is_some();
    let first_with_data = survey.layers.iter().find(|layer| reads_data(layer));
    survey.about_tiles(on_open_cell, |layer, tile| {
        let label = layer.label.clone();
        let lies_over_data = first_with_data.is_some_and(|below| below.index < layer.index);
        if !is_unstated(layer, tile) {
            None
        } else if words::is_wall(layer.layer.name()) {
            let finding = layer.finding("layer", "is named like walls, and its cells are open");
            Some(finding.list("wall_layers", label).doubt_if(true))
        } else if tile.meaning.says_something || survey.reading.scene.is_3d {
            None
        } else if words::is_usually_closed(layer.layer.name()) {
            let finding = layer.finding("layer", "is named like water, and its cells are open");
            Some(finding.enter("layer_costs", label, -1.0))
        } else {
            let cause = "has no data that is read; put it in wall_layers or ignored_layers";
            let is_suspect =
                lies_over_data && !reads_data(layer) && survey.mapping.entries.is_empty();
            is_suspect.then(|| layer.finding("layer", cause))
        }
    })
}

/// Open tiles that say nothing, and so lose to the walls under them.
pub fn bridges(survey: &Survey) -> Vec<Finding> {
    survey
        .layers
        .iter()
        .filter_map(|layer| bridge(survey, layer))
        .collect()
}

/// A layer is taken for a bridge if most of it lies over walls, and otherwise for decoration.
fn bridge(survey: &Survey, layer: &ReadLayer) -> Option<Finding> {
    let mapping = survey.mapping;
    let goes_by_flag = layer.fields.has_flag() && !mapping.has("stacking");
    let is_closed_below = |_: &ReadTile, cell: Decision| match survey.decider(cell) {
        Some((below, _)) if below.index >= layer.index || is_open(cell) => false,
        Some((_, wall)) if goes_by_flag => wall.values.is_closed_by_flag,
        Some((below, _)) => mapping.layer_costs.contains_key(&below.index),
        None => false,
    };
    let may_lose = goes_by_flag || !mapping.layer_costs.is_empty();
    let silent =
        |tile: &ReadTile| (may_lose && !tile.meaning.says_something).then(Finding::default);
    let found = survey.about_cells(layer, &layer.cells, is_closed_below, silent);
    let cells: Vec<_> = found
        .into_iter()
        .flat_map(|finding| finding.cells)
        .collect();
    let is_bridge = 2 * cells.len() >= layer.cells.len();
    let finding = layer
        .finding(
            "bridge",
            "has open tiles over walls, and those cells stay walls",
        )
        .at(cells);
    match (goes_by_flag, is_bridge) {
        _ if finding.cells.is_empty() => None,
        (true, _) if layer.fields.walkable.is_some() => Some(finding.set("stacking", "lowest")),
        (true, true) => Some(finding.set("stacking", "top_painted")),
        (true, false) => Some(finding.set("stacking", "highest")),
        (false, true) => Some(finding.enter("layer_costs", layer.label.clone(), 1.0)),
        (false, false) => None,
    }
}

/// Layers that are listed before one that they are drawn over, and so lose to it.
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
            (is_out_of_order && counts)
                .then(|| Finding::new("order", &cause).set("stacking", "highest"))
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
