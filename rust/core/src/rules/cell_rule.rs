//! The fast path of the step rule, for a unit of one cell that pays no tolls.
//!
//! It reads only the two cells of a step and, for a diagonal, the two beside them. It has no branch
//! that the map decides, and is small enough for a search to keep in registers.

use std::hint::select_unpredictable;

use super::prices::{NO_STEP, Price};
use crate::base::Cost;
use crate::grid::{Direction, Grid};
use crate::map::Tile;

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

    /// The cost of a step, or [`NO_STEP`]. `side` gives the neighbours of either end.
    #[inline(always)]
    pub fn cost(
        self,
        from: usize,
        to: usize,
        direction: Direction,
        diagonal: bool,
        side: impl Fn(Direction) -> usize,
    ) -> Cost {
        let is_barred = crosses_wall(self.tiles[from], self.tiles[to], direction, diagonal)
            | (diagonal
                && self.cuts_corner(direction, |edge| !self.price(side(edge)).is_blocked()));
        select_unpredictable(
            is_barred,
            NO_STEP,
            self.price(to).step[usize::from(diagonal)],
        )
    }

    /// Whether the rules forbid a diagonal step, given which of its two sides are open.
    #[inline(always)]
    pub fn cuts_corner(self, diagonal: Direction, is_open: impl Fn(Direction) -> bool) -> bool {
        let [a, b] = Grid::sides(diagonal);
        self.guards_corners && !(is_open(a) & is_open(b))
    }
}

/// A diagonal step is stopped by a wall on any of the four edges that meet at its corner.
#[inline(always)]
pub(super) fn crosses_wall(
    left: Tile,
    entered: Tile,
    direction: Direction,
    diagonal: bool,
) -> bool {
    if !diagonal {
        return left.has_wall(direction);
    }
    let [a, b] = Grid::sides(direction);
    left.has_wall(a) | left.has_wall(b) | entered.has_wall(a ^ 1) | entered.has_wall(b ^ 1)
}
