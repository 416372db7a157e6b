//! The part of the step rule that reads single cells, in a form that a search can keep in registers.

use super::prices::Price;
use crate::Grid;
use crate::board::Tile;
use crate::grid::Direction;

#[derive(Clone, Copy)]
pub(super) struct CellRule<'a> {
    pub tiles: &'a [Tile],
    pub prices: &'a [Price],
    /// Whether a diagonal step needs both its side cells to be enterable.
    pub guards_corners: bool,
}

impl<'a> CellRule<'a> {
    #[inline(always)]
    pub fn price(self, index: usize) -> &'a Price {
        &self.prices[self.tiles[index].kind_and_door()]
    }

    /// Whether a wall or a corner bars a step. `side` gives the neighbours of `from`.
    #[inline(always)]
    pub fn is_barred(
        self,
        from: usize,
        to: usize,
        direction: Direction,
        diagonal: bool,
        side: impl Fn(Direction) -> usize,
    ) -> bool {
        let walled = crosses_wall(self.tiles[from], self.tiles[to], direction, diagonal);
        if !(diagonal && self.guards_corners) {
            return walled;
        }
        let [a, b] = Grid::sides(direction);
        walled | self.price(side(a)).is_blocked() | self.price(side(b)).is_blocked()
    }
}

/// A diagonal step is stopped by a wall on any of the four edges that meet at its corner.
#[inline(always)]
pub(super) fn crosses_wall(left: Tile, entered: Tile, direction: Direction, diagonal: bool) -> bool {
    if !diagonal {
        return left.has_wall(direction);
    }
    let [a, b] = Grid::sides(direction);
    left.has_wall(a) | left.has_wall(b) | entered.has_wall(a ^ 1) | entered.has_wall(b ^ 1)
}
