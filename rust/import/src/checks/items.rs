//! Findings about GridMaps alone.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tactical_move_core::Cell;

use super::survey::{Survey, leaves_open};
use crate::columns::{self, Item};
use crate::finding::Finding;
use crate::reading::ReadTile;
use crate::scene::shifted;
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
    vec![finding.set("surface", if is_bridge { "top" } else { "bottom" })]
}

/// Items that are walked over as blocks, though they seem to be stairs, or things such as trees.
pub fn kinds(survey: &Survey) -> Vec<Finding> {
    let props = props(survey);
    survey.about_tiles(leaves_open, |_, tile| {
        let terrain = &tile.values.terrain;
        let name = terrain.as_str();
        let finding =
            |cause| Finding::new(format!("item:{name}"), format!("Item \"{name}\" {cause}"));
        if !survey.reading.scene.is_3d
            || survey
                .reading
                .look_up(&survey.mapping.terrain_heights, terrain)
                .is_some()
        {
            None
        } else if words::is_stairs(name) {
            Some(
                finding("is named like stairs, and is as high as a block").enter(
                    "terrain_heights",
                    name,
                    -0.5,
                ),
            )
        } else {
            let cause = "stands alone on the ground, and units climb over it; decoration belongs \
                         in ignored_terrains";
            let is_prop = tile.stated_cost.is_none()
                && props.contains(&name)
                && !words::is_usually_closed(name);
            is_prop.then(|| finding(cause).enter("terrain_costs", name, -1.0))
        }
    })
}

/// The items that always stand on another, carry nothing, and are mostly above their neighbours.
fn props<'a>(survey: &Survey<'a>) -> Vec<&'a str> {
    let columns = || columns::columns(&survey.reading.items);
    let tops: FxHashMap<_, _> = columns()
        .filter_map(<[_]>::last)
        .map(|top| (top.cell, top.level))
        .collect();
    // For each item, its lower neighbours less its other ones. None once it is found to be ground.
    let mut prominence = BTreeMap::<&str, Option<i64>>::new();
    for column in columns() {
        for (index, item) in column.iter().enumerate() {
            let score = prominence
                .entry(tile_of(survey, item).values.terrain.as_str())
                .or_insert(Some(0));
            let is_on_top =
                index > 0 && index + 1 == column.len() && column[index - 1].level + 1 >= item.level;
            *score = score.filter(|_| is_on_top).map(|score| {
                let beside = |(x, y)| tops.get(&shifted(item.cell, Cell::new(x, y)));
                let levels = [(1, 0), (-1, 0), (0, 1), (0, -1)]
                    .into_iter()
                    .filter_map(beside);
                score
                    + levels
                        .map(|&level| if level < item.level { 1 } else { -1 })
                        .sum::<i64>()
            });
        }
    }
    prominence
        .into_iter()
        .filter(|&(_, score)| score > Some(0))
        .map(|(name, _)| name)
        .collect()
}
