//! Whether something can reach from one cell into the next: a sword, a zone of control or an
//! ambush.
//!
//! Contact is a property of the map alone. Unlike a step, contact ignores the far cell's own
//! terrain, so a soldier can strike a flyer that hovers over water.

use super::map::Map;
use crate::grid::{Direction, Grid, IndexedCell};

impl Map {
    /// Whether nothing parts a painted cell from a painted cell of the column in `direction`.
    ///
    /// A diagonal neighbour is reached if one of the two ways round the corner is free of fences
    /// and walls. With `may_squeeze`, the neighbour is also reached between two walls.
    pub fn has_contact(
        &self,
        ends: [IndexedCell; 2],
        direction: Direction,
        may_squeeze: bool,
    ) -> bool {
        if self.opening(ends[0], ends[1]) <= 0 {
            return false;
        }
        let [from, to] = self.on_shared_level(ends[0], ends[1]);
        if direction < self.grid.side_count() {
            return !self.is_fenced(from.index, to.index, direction, true);
        }
        // An edge on the diagonal itself, such as a bridge, replaces the edges round the corner.
        let own_edge = self.edges().between(from.index, to.index, direction);
        if own_edge.is_some_and(|edge| edge.ground.is_wall()) {
            return false;
        }
        let [a, b] = Grid::sides(direction);
        let is_fenced = |first, second| {
            let beside = self.frame.step(&self.grid, from, first).index;
            self.is_fenced(from.index, beside, first, own_edge.is_none())
                || self.is_fenced(beside, to.index, second, own_edge.is_none())
        };
        let is_open = |side: IndexedCell| {
            !self.is_wall(side.index) && ends.iter().all(|&end| self.opening(side, end) > 0)
        };
        let is_free = |first, second| {
            !is_fenced(first, second) && self.column_beside(from, first).any(is_open)
        };
        is_free(a, b) || is_free(b, a) || (may_squeeze && !is_fenced(a, b) && !is_fenced(b, a))
    }

    /// Whether a thin wall lies between two slots. With `edges_count`, a closed edge counts too.
    fn is_fenced(&self, from: usize, to: usize, side: Direction, edges_count: bool) -> bool {
        let edge = self.edges().between(from, to, side);
        self.tiles()[from].has_wall(side)
            || (edges_count && edge.is_some_and(|edge| edge.ground.is_wall()))
    }

    /// Whether a slot is a wall, a shut door or off the map.
    fn is_wall(&self, slot: usize) -> bool {
        let tile = self.tiles()[slot];
        let ground = self.palette.get(tile.kind());
        tile.is_blocked() || ground.is_none_or(|ground| ground.is_wall())
    }
}
