//! The cells that a tile spanning several atlas cells is drawn over.

use godot::prelude::*;
use rustc_hash::FxHashMap;
use tactical_move_core::Cell;

use super::layer::Layer;

/// Each cell, other than its own, whose centre a big tile is drawn over, with that tile's index.
pub fn covered_cells(layer: &Layer) -> Vec<(Cell, usize)> {
    if layer.tiles.iter().all(|tile| tile.big_extent.is_none()) {
        return Vec::new();
    }
    // On a staggered grid, what a tile covers depends on whether its row or column is odd.
    let mut patterns = FxHashMap::default();
    let mut covered = Vec::new();
    for &(cell, tile) in &layer.cells {
        let Some(extent) = layer.tiles[tile].big_extent else {
            continue;
        };
        let parity = Cell::new(cell.x & 1, cell.y & 1);
        let offsets = patterns
            .entry((tile, parity))
            .or_insert_with(|| offsets(layer, parity, extent));
        let shifted =
            |&(x, y): &(i32, i32)| Cell::new(cell.x.saturating_add(x), cell.y.saturating_add(y));
        covered.extend(offsets.iter().map(|offset| (shifted(offset), tile)));
    }
    covered
}

/// The covered cells, as offsets from the tile's own.
fn offsets(layer: &Layer, own: Cell, extent: Rect2) -> Vec<(i32, i32)> {
    let drawn = Rect2::new(extent.position + layer.centre(own), extent.size);
    let corners = [Vector2::ZERO, Vector2::RIGHT, Vector2::DOWN, Vector2::ONE]
        .map(|corner| layer.cell_at(drawn.position + corner * drawn.size));
    let span = |coordinate: fn(Cell) -> i32| {
        let mut values = corners.map(coordinate);
        values.sort_unstable();
        values[0] - 1..=values[3] + 1
    };
    let nearby =
        span(|cell| cell.y).flat_map(|y| span(|cell| cell.x).map(move |x| Cell::new(x, y)));
    nearby
        .filter(|&cell| cell != own && drawn.contains_point(layer.centre(cell)))
        .map(|cell| (cell.x - own.x, cell.y - own.y))
        .collect()
}
