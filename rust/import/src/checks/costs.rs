//! Costs that are probably not what was meant.

use tactical_move_core::{Decision, EntryCost, TerrainName};

use super::survey::{Survey, is_open, leaves_open, on_open_cell};
use crate::finding::Finding;
use crate::mapping::TerrainFrom;
use crate::reading::{ReadLayer, ReadTile};
use crate::scene::Tile;
use crate::value::Value;
use crate::words::{folded, is_decoration};

/// A tile that costs this much or more was probably meant as a wall.
const WALL_COST: f64 = 99.0;

pub fn prices(survey: &Survey) -> Vec<Finding> {
    let own_costs = survey.tiles().filter(|tile| !tile.is_priced_by_mapping);
    let dear = own_costs
        .filter_map(|tile| tile.stated_cost)
        .map(EntryCost::to_f64)
        .filter(|&cost| cost >= WALL_COST);
    let least_dear = dear.reduce(f64::min).unwrap_or(f64::INFINITY);
    let mut findings = survey.about_tiles(leaves_open, |layer, tile| match tile.stated_cost {
        Some(cost) if cost.to_f64() >= least_dear && !tile.is_priced_by_mapping => {
            let finding = Finding::new(
                "high_cost",
                format!("Tiles that cost {least_dear} or more are open"),
            );
            Some(finding.set("blocked_at_cost", Value::Float(least_dear)))
        }
        None if !tile.tile.is_blank && tile.tile.measured.is_none() => {
            let field = layer.fields.cost.as_ref()?;
            let cause = format!(
                "Tiles whose \"{field}\" is 0 or unset cost 1, unless free_zero_cost is on and \
                 they have a terrain; paint a cost in the TileSet panel"
            );
            Some(Finding::new("unset_cost", cause))
        }
        _ => None,
    });
    findings.extend(survey.about_tiles(on_open_cell, |_, tile| {
        let cause = "Scene tiles, and tiles or items that are missing from their library, have no \
                     data, so they are open unless their layer is in wall_layers";
        let lost_data = |original: &Tile| original.has_data() && !tile.tile.has_data();
        let finding = match tile.tile.original.as_deref().is_some_and(lost_data) {
            true => Finding::new("unset_cost", "Alternative tiles do not inherit custom data"),
            false => tile
                .tile
                .is_blank
                .then(|| Finding::new("blank_tiles", cause))?,
        };
        tile.stated_cost.is_none().then_some(finding)
    }));

    findings.extend(covered(survey));
    findings
}

/// Tiles whose cost is replaced by the cost of some decoration. When terrains come from atlas
/// coordinates, every tile has a terrain, so a flower with no price also wins over the mud below.
fn covered(survey: &Survey) -> Vec<Finding> {
    let decoration = survey
        .layers
        .iter()
        .filter(|layer| is_decoration(layer.layer.name()));
    let decoration = Vec::from_iter(decoration.map(|layer| layer.index));
    let by_place = goes_by_place(survey);
    let cause = "Decoration, or tiles that are not in terrain_costs, lie over other tiles and \
                 change their cost; put decoration in ignored_layers, or give a bridge a cost in \
                 tile_costs";
    let about = |layer: &ReadLayer| {
        let is_covered = |tile: &ReadTile, cell: Decision| {
            let top = survey
                .decider(cell)
                .filter(|(_, top)| !top.is_priced_by_mapping);
            let is_decoration = |(upper, top): (&ReadLayer, &ReadTile)| {
                decoration.contains(&upper.index)
                    || (by_place && top.stated_cost.is_none() && tile.is_priced_by_mapping)
            };
            is_open(cell) && cell.cost != tile.meaning.ground.cost && top.is_some_and(is_decoration)
        };
        let may_be_covered =
            (by_place || !decoration.is_empty()) && !decoration.contains(&layer.index);
        survey.about_cells(layer, &layer.cells, is_covered, |_| {
            may_be_covered.then(|| Finding::new("covered_cost", cause))
        })
    };
    survey.layers.iter().flat_map(about).collect()
}

fn goes_by_place(survey: &Survey) -> bool {
    matches!(
        survey.mapping.terrain_from,
        TerrainFrom::AtlasCoords | TerrainFrom::Tile
    )
}

/// Terrain names in the mapping that look misspelled or are in the wrong form. A terrain that is
/// merely absent is fine, since a mapping may serve many maps.
pub fn unmatched_entries(survey: &Survey) -> Vec<Finding> {
    let mapping = survey.mapping;
    let terrains = &survey.reading.terrains;
    if !mapping.terrain_costs.is_empty()
        && !survey
            .tiles()
            .any(|tile| tile.values.has_terrain || tile.is_priced_by_mapping)
    {
        let cause = "terrain_costs has no effect, since no tile has a terrain; set terrain_layer \
                     or terrain_from";
        return vec![Finding::new("unmatched", cause)];
    }
    let about = |written: &TerrainName| {
        let text = written.as_str();
        let is_near = |terrain: &&TerrainName| {
            folded(terrain.as_str()) == folded(text.trim_matches(['(', ')']))
        };
        let is_place =
            text.contains(',') && text.contains(':') == (mapping.terrain_from == TerrainFrom::Tile);
        let cause = match terrains.iter().find(is_near) {
            Some(terrain) if terrain.equals_in_any_case(written) => return None,
            Some(terrain) => format!("the tiles have \"{}\"", terrain.as_str()),
            None if goes_by_place(survey) && !is_place => {
                format!(
                    "tiles go by their places, such as \"{}\"",
                    terrains.last()?.as_str()
                )
            }
            None => return None,
        };
        Some(Finding::new(
            format!("unmatched:{text}"),
            format!("The mapping has \"{text}\", but {cause}"),
        ))
    };
    let written = mapping
        .terrain_costs
        .keys()
        .chain(mapping.terrain_heights.keys());
    written
        .chain(mapping.ignored_terrains.keys())
        .filter_map(about)
        .collect()
}
