//! Signs that a tile on an open cell was meant as a wall.

use std::collections::BTreeSet;

use tactical_move_core::{Cell, Decision, EntryCost};

use super::survey::{Survey, leaves_open, on_open_cell};
use crate::finding::Finding;
use crate::mapping::TerrainFrom;
use crate::reading::{ReadLayer, ReadTile, spread};
use crate::scene::{Tile, shifted};
use crate::words;

/// Whether no cost or flag says that the tile is open. A sign of a wall on such a tile is a doubt,
/// and on any other tile only a warning.
pub fn is_unstated(layer: &ReadLayer, tile: &ReadTile) -> bool {
    tile.stated_cost.is_none() && (!layer.fields.has_flag() || tile.tile.is_blank)
}

/// Unread flags, such as `solid` or `walkable`, that some painted tile sets.
pub fn flags(survey: &Survey) -> Vec<Finding> {
    let about = |field: &str| {
        let is_set = |tile: &Tile| tile.value(field)?.flag("").ok();
        let is_in_use = survey.tiles().any(|tile| is_set(tile.tile) == Some(true));
        let closes = words::flag_closes(field).filter(|_| is_in_use)?;
        let key = if closes {
            "blocked_layer"
        } else {
            "walkable_layer"
        };
        let cause =
            format!("The flag \"{field}\" is not read, and the tiles that it closes are open");
        Some(survey.about_tiles(on_open_cell, |layer, tile| {
            // A tile with no metadata entry for the flag has the flag off.
            let is_off = layer
                .layer
                .metadata
                .iter()
                .any(|name| name == field)
                .then_some(false);
            let is_closed = is_set(tile.tile).or(is_off) == Some(closes);
            let finding =
                Finding::new(format!("flag:{field}"), &cause).doubt_if(is_unstated(layer, tile));
            is_closed.then(|| {
                if survey.mapping.has(key) {
                    finding
                } else {
                    finding.set(key, field)
                }
            })
        }))
    };
    survey
        .unread_fields()
        .into_iter()
        .filter_map(about)
        .flatten()
        .collect()
}

pub fn polygons(survey: &Survey) -> Vec<Finding> {
    let mut findings = survey.about_tiles(on_open_cell, |layer, tile| {
        let finding = Finding::new("collision", "Tiles with a collision polygon are open");
        let mut finding = finding.switch_on("collision_blocks");
        // A tile with a price of its own may collide for another reason, such as stopping arrows.
        if tile.stated_cost.is_some_and(|cost| cost != EntryCost::ONE) {
            finding = finding.guessed();
        }
        let finding = finding.doubt_if(is_unstated(layer, tile));
        survey.reading.collides(tile.tile).then_some(finding)
    });
    if survey.tiles().any(|tile| tile.tile.has_navigation) {
        let cause = "Some cells have a navigation polygon, and others are open without one";
        findings.extend(survey.about_tiles(
            |tile, cell| leaves_open(tile, cell) && !cell.has_navigation,
            |layer, tile| {
                let finding = Finding::new("navigation", cause).switch_on("needs_navigation");
                Some(finding.doubt_if(is_unstated(layer, tile)))
            },
        ));
    }
    let cause = "Tiles whose only polygon is not on the first physics layer are walls, unless \
                 collision_mask leaves their layer out";
    let counts_all = survey.mapping.collision_blocks && survey.mapping.collision_mask.is_none();
    for layer in survey.layers.iter().filter(|_| counts_all) {
        findings.extend(survey.about_cells(
            layer,
            &layer.cells,
            |_, _| true,
            |tile| {
                let collision = tile.tile.collision.as_ref()?;
                (!collision.is_on_first_layer && tile.listed_as.is_none())
                    .then(|| Finding::new("physics_layers", cause))
            },
        ));
    }
    findings
}

/// Terrains, labels in other data, and autotile terrains that are named like walls or water.
pub fn names(survey: &Survey) -> Vec<Finding> {
    let unread = survey.unread_fields();
    let reads_terrain = survey.reads_terrain();
    // Where names alone tell the walls, a second name that is left open may be a wall too.
    let unpriced = survey
        .tiles()
        .filter(|tile| tile.stated_cost.is_none() && !tile.is_wall());
    let unpriced = unpriced.map(|tile| tile.values.terrain.as_str());
    let unpriced = BTreeSet::from_iter(unpriced.filter(|name| !words::is_usually_closed(name)));
    survey.about_tiles(on_open_cell, |layer, tile| {
        let closed = |name: &str, what: &str| {
            let cause = format!("{what} \"{name}\" is named like a wall or water, and is open");
            let finding =
                Finding::new(format!("terrain:{name}"), cause).enter("terrain_costs", name, -1.0);
            // A cost of 1 on a tile named "wall" is usually left over from painting every tile.
            let is_closed = match tile.stated_cost {
                None => words::is_usually_closed(name),
                Some(cost) => cost == EntryCost::ONE && words::is_wall(name),
            };
            (is_closed && words::is_label(name))
                .then(|| finding.doubt_if(words::is_wall(name) && is_unstated(layer, tile)))
        };
        // Reading the terrain from another source would lose the map's current terrains.
        let elsewhere = |finding: Finding, key, value: &str| match reads_terrain {
            true => Finding {
                remedy: Default::default(),
                ..finding
            },
            false => finding.set(key, value),
        };
        let label = |field: &&str| {
            let finding = closed(
                tile.tile.value(field)?.as_text()?,
                &format!("In \"{field}\", the label"),
            )?;
            Some(elsewhere(finding, "terrain_layer", field))
        };
        let autotile = closed(&tile.tile.autotile_terrain, "The autotile terrain")
            .filter(|_| survey.mapping.terrain_from != TerrainFrom::TerrainSet)
            .map(|finding| elsewhere(finding, "terrain_from", "terrain_set"));
        let own = closed(tile.values.terrain.as_str(), "The terrain");
        let own = own.map(|own| {
            if unpriced.len() > 1 {
                own.guessed()
            } else {
                own
            }
        });
        let finding = own.or_else(|| unread.iter().find_map(label)).or(autotile);
        finding.filter(|_| !tile.is_priced_by_mapping)
    })
}

/// Tiles that reach over cells which they do not count on.
pub fn reach(survey: &Survey) -> Vec<Finding> {
    let is_all_priced = survey.tiles().all(|tile| tile.stated_cost.is_some());
    let mut findings = Vec::new();
    for layer in survey
        .layers
        .iter()
        .filter(|_| !survey.mapping.cover_big_tiles)
    {
        let is_big = |tile: &ReadTile| tile.meaning.says_something && tile.tile.collision.is_none();
        let mut drawn = spread(layer.layer, |tile| {
            is_big(&layer.tiles[tile]).then_some(&layer.tiles[tile].tile.drawn_over)
        });
        let offset = survey.mapping.layer_offsets[layer.index];
        drawn
            .iter_mut()
            .for_each(|(cell, _)| *cell = shifted(*cell, offset));
        let differs = |tile: &ReadTile, cell: Decision| cell.cost != tile.meaning.ground.cost;
        findings.extend(survey.about_cells(layer, &drawn, differs, |tile| {
            let finding = Finding::new(
                "big_tiles",
                "A tile that spans several cells counts only on one",
            );
            Some(if tile.is_wall() {
                finding.switch_on("cover_big_tiles")
            } else {
                finding
            })
        }));

        let polygon = |tile: usize| Some(&layer.tiles[tile].tile.collision.as_ref()?.covers);
        let covered = spread(layer.layer, |tile| {
            polygon(tile).filter(|_| layer.tiles[tile].is_wall())
        });
        if !covered.is_empty() && is_in_place(survey, layer) {
            findings.extend(survey.about_cells(layer, &covered, on_open_cell, |tile| {
                Some(stray_polygon(survey, layer, tile.tile)?.doubt_if(!is_all_priced))
            }));
        }
    }
    findings
}

/// False for a moved layer whose `layer_offsets` entry follows the move. Such a layer's polygons
/// have moved too.
fn is_in_place(survey: &Survey, layer: &ReadLayer) -> bool {
    let drift = layer.layer.drift(survey.layers[0].layer, Cell::default());
    survey.mapping.layer_offsets[layer.index] == Cell::default()
        || drift.is_none_or(|drift| drift[0].hypot(drift[1]) < 0.5)
}

/// A polygon that covers exactly one other cell belongs to a tile painted on shifted cells, as the
/// upper tiers of an isometric map often are. Any other stray polygon belongs to a big tile.
fn stray_polygon(survey: &Survey, layer: &ReadLayer, tile: &Tile) -> Option<Finding> {
    let cause = "has walls whose polygons cover open cells that they are not painted on";
    let finding = layer.finding("polygons", cause);
    Some(match *tile.collision.as_ref()?.covers.at(Cell::default()) {
        [shift] if layer.index != survey.layers[0].index => finding.set(
            "layer_offsets",
            survey.mapping.offsets_with(layer.index, shift),
        ),
        _ => finding.switch_on("cover_big_tiles"),
    })
}

/// Open alternatives of wall tiles. Godot creates an alternative tile with none of the original's
/// data or polygons.
pub fn alternatives(survey: &Survey) -> Vec<Finding> {
    survey.about_tiles(on_open_cell, |layer, tile| {
        let original = tile.tile.original.as_ref()?;
        let values = layer
            .fields
            .read(original, survey.mapping.terrain_from, "")
            .ok()?;
        let cost = survey
            .reading
            .look_up(&survey.mapping.terrain_costs, &values.terrain)
            .or(values.cost);
        let is_wall = values.is_closed_by_flag
            || cost == Some(EntryCost::Blocked)
            || survey.reading.collides(original);
        let has_data = tile.tile.has_data() || tile.tile.has_navigation;
        let cause = "Alternatives of wall tiles are open until you give them data or a polygon of \
                     their own in the TileSet";
        (is_wall && !has_data && tile.stated_cost.is_none())
            .then(|| Finding::new("alternatives", cause).doubt_if(true))
    })
}
