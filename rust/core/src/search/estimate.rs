//! A lower bound on the cost between two cells, from geometry alone.
//!
//! It prices the fewest steps across an empty grid at the cheapest step that the profile has. A
//! route through a link must still walk from that link to the far end, so the bound is capped at
//! the least such walk. One step lowers it by no more than that step costs, which is what A* needs.

use crate::base::{Cell, Cost};
use crate::grid::{Grid, Lattice};
use crate::rules::Mover;

/// Never overestimates the cost between a cell and a fixed end, and is consistent.
#[derive(Clone, Copy)]
pub(crate) struct Geometry<'a> {
    grid: &'a Grid,
    end: Lattice,
    diagonals: bool,
    straight: Cost,
    diagonal: Cost,
    /// No route that uses a link costs less, so no estimate may be more.
    by_link: Cost,
}

impl<'a> Geometry<'a> {
    /// Estimates routes that end on `target`.
    pub fn toward(mover: &Mover<'a>, target: Cell) -> Self {
        Self::new(mover, target, |_, to| to)
    }

    /// Estimates routes that begin on `start`.
    pub fn away_from(mover: &Mover<'a>, start: Cell) -> Self {
        Self::new(mover, start, |from, _| from)
    }

    fn new(mover: &Mover<'a>, end: Cell, near_end: impl Fn(Cell, Cell) -> Cell) -> Self {
        let grid = &mover.map.grid;
        let diagonals = mover.rules.allow_diagonals() && !grid.is_hex();
        let [straight, diagonal] = mover.cheapest_steps();
        // Cheap diagonals can zigzag in place of straight steps, and dear ones be walked around.
        let straight = if diagonals {
            straight.min(diagonal)
        } else {
            straight
        };
        let diagonal = diagonal.min(2 * straight);
        let on_foot = Self {
            grid,
            end: grid.lattice(end),
            diagonals,
            straight,
            diagonal,
            by_link: Cost::MAX,
        };
        let by_link = mover
            .map
            .links()
            .map(|(from, to, _)| on_foot.cost(near_end(from, to)))
            .min();
        Self {
            by_link: by_link.unwrap_or(Cost::MAX),
            ..on_foot
        }
    }

    #[inline(always)]
    pub fn cost(&self, cell: Cell) -> Cost {
        let (straight, diagonal) =
            self.grid
                .separation(self.grid.lattice(cell), self.end, self.diagonals);
        (straight * self.straight + diagonal * self.diagonal).min(self.by_link)
    }
}
