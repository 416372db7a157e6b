//! Boards that are empty, all walls or all open, and what a suggestion has only guessed.

use tactical_move_core::{Cell, Rect};

use super::survey::{Survey, is_open};
use crate::finding::Finding;
use crate::reading::ReadTile;
use crate::value::Value;

pub fn all_walls(survey: &Survey) -> Vec<Finding> {
    let mapping = survey.mapping;
    if survey.decisions.iter().any(|(_, cell)| is_open(cell)) {
        return Vec::new();
    }
    let walls = Vec::from_iter(survey.decisions.iter().map(|(cell, _)| cell));
    let Some(rect) = Rect::around(walls.iter().copied()) else {
        let cause = match survey.reading.scene.is_3d {
            true => "The GridMap has no items, or only ignored ones, so the map is empty",
            false => {
                "No tiles are painted, so the map is empty; a region makes unpainted cells floor"
            }
        };
        return vec![Finding::new("empty", cause)];
    };
    let finding = |why: &str| Finding::new("all_walls", format!("Every cell is a wall, {why}"));
    vec![if let Some(flag) = mapping.entries.get("walkable_layer") {
        finding(&format!("since no tile that decides one sets {flag}"))
    } else if mapping.needs_navigation {
        finding("since needs_navigation is on and the floor has no navigation polygons")
    } else if mapping.zero_is_blocked {
        finding("since zero_is_blocked is on and an unset cost reads as 0")
    } else {
        let finding = finding("so the floor is probably not painted");
        finding.set("region", region(&walls, rect)).guessed()
    }]
}

/// The region to suggest: `rect` if the walls mostly enclose it, and otherwise `rect` with a margin
/// of one cell.
fn region(walls: &[Cell], rect: Rect) -> Value {
    let [first, last] = rect.corners();
    let size = Cell::new(last.x - first.x + 1, last.y - first.y + 1);
    let is_on_edge =
        |cell: &&Cell| [first.x, last.x].contains(&cell.x) || [first.y, last.y].contains(&cell.y);
    let on_edge = walls.iter().filter(is_on_edge).count() as i32;
    let has_room = size.x.min(size.y) > 2 && size.x * size.y > walls.len() as i32;
    let margin = i32::from(!has_room || 4 * on_edge < 3 * 2 * (size.x + size.y - 2));
    Value::Rect(
        Cell::new(first.x - margin, first.y - margin),
        Cell::new(size.x + 2 * margin, size.y + 2 * margin),
    )
}

/// A flat board on which every cell is open, and no cost is read.
pub fn no_walls(survey: &Survey) -> Vec<Finding> {
    let Some(first) = survey.tiles().next() else {
        return Vec::new();
    };
    let is_plain = |tile: &ReadTile| {
        tile.values.cost.or(tile.stated_cost).is_none()
            && tile.meaning.height == first.meaning.height
            && !tile.is_wall()
    };
    let cause = format!(
        "The board has no walls; mark them in the list of tiles in the board node's Inspector, or \
         set wall_layers, or tile_costs such as {{\"{}\": -1}}",
        first.tile.key
    );
    let is_open =
        survey.tiles().all(is_plain) && survey.decisions.iter().all(|(_, cell)| is_open(cell));
    Vec::from_iter(is_open.then(|| Finding::new("no_walls", cause)))
}

/// The keys that a suggestion has set without proof.
pub fn guesses(survey: &Survey) -> Vec<Finding> {
    let about = |key: &String| {
        let value = survey.mapping.entries.get(key.as_str())?;
        let cause = format!(
            "The mapping's {key}, {value}, was guessed from the shape of the map or from names; \
             check the preview"
        );
        Some(Finding::new(format!("guess:{key}"), cause))
    };
    survey
        .mapping
        .unconfirmed
        .iter()
        .filter_map(about)
        .collect()
}
