//! The fast path of the step rule, for a unit of one cell that pays no tolls.
//!
//! It reads only the two cells of a step and, for a diagonal, the two beside them. It has no branch
//! that the map decides, and is small enough for a search to keep in registers.

use std::hint::select_unpredictable;

use super::charge::NO_STEP;
use super::prices::{Climbing, Price};
use crate::base::{Cost, Height};
use crate::grid::{Direction, Grid};
use crate::map::Tile;

#[derive(Clone, Copy)]
pub(super) struct CellRule<'a> {
    pub tiles: &'a [Tile],
    pub prices: &'a [Price],
    /// Empty if the map is flat.
    pub heights: &'a [Height],
    pub climbing: &'a Climbing,
    /// Whether a diagonal step needs both its side cells to be enterable.
    pub guards_corners: bool,
}

impl<'a> CellRule<'a> {
    #[inline(always)]
    pub fn price(self, index: usize) -> &'a Price {
        &self.prices[self.tiles[index].kind_and_door()]
    }

    /// The cost of a step, or [`NO_STEP`]. `side` gives the neighbours of `from`.
    ///
    /// Unless the way is `ROUGH`, a step is decided by its ground and its walls.
    #[inline(always)]
    pub fn cost<const ROUGH: bool>(
        self,
        from: usize,
        to: usize,
        direction: Direction,
        diagonal: bool,
        side: impl Fn(Direction) -> usize,
    ) -> Cost {
        let may_cross = |to: usize| !ROUGH || self.climbing.allows(self.rise(from, to));
        let is_open = |edge| !self.price(side(edge)).is_blocked() & may_cross(side(edge));
        let is_barred = crosses_wall(self.tiles[from], self.tiles[to], direction, diagonal)
            | (diagonal && self.cuts_corner(direction, is_open));
        let price = self.price(to);
        let slant = usize::from(diagonal);
        if !ROUGH {
            return select_unpredictable(is_barred, NO_STEP, price.step[slant]);
        }
        let charge = price.charge[slant] + self.climbing.charge(self.rise(from, to));
        select_unpredictable(
            is_barred | price.is_blocked() | !may_cross(to),
            NO_STEP,
            charge.rounded(),
        )
    }

    /// How many millionths a step between two slots rises.
    #[inline(always)]
    pub fn rise(self, from: usize, to: usize) -> i64 {
        let height = |index| self.heights.get(index).copied().unwrap_or(Height::ZERO);
        height(from).rise_to(height(to))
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
