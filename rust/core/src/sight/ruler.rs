//! The one way to measure a radius or a range, on every grid.

use std::cmp::Ordering;

use crate::base::Cell;
use crate::grid::{Extent, Grid, Lattice};
use crate::settings::{Distance, MoveRules};

/// A [`Distance`] as applied on a particular grid, under some rules.
///
/// No distance is less than the greater of the distances along the grid's two axes. So a square of
/// a given radius holds every cell within the radius.
#[derive(Clone, Copy)]
pub(crate) struct Ruler<'a> {
    grid: &'a Grid,
    /// `Steps` only on hexes. On other grids `Steps` is replaced by `Chebyshev` or `Manhattan`.
    distance: Distance,
}

impl<'a> Ruler<'a> {
    pub fn new(grid: &'a Grid, rules: &MoveRules, distance: Distance) -> Self {
        let distance = match distance {
            _ if grid.is_hex() => Distance::Steps,
            Distance::Steps if rules.allow_diagonals() => Distance::Chebyshev,
            Distance::Steps => Distance::Manhattan,
            chosen => chosen,
        };
        Self { grid, distance }
    }

    /// How the distance between two cells compares with `length`.
    #[inline]
    pub fn compare(&self, from: Cell, to: Cell, length: u64) -> Ordering {
        if self.distance == Distance::Steps {
            return self.grid.steps_between(from, to, false).cmp(&length);
        }
        let (from, to) = (self.grid.lattice(from), self.grid.lattice(to));
        let (a, b) = (from.a.abs_diff(to.a), from.b.abs_diff(to.b));
        self.compare_offset(a.max(b), a.min(b), length)
    }

    #[inline]
    pub fn is_within(&self, from: Cell, to: Cell, radius: u64) -> bool {
        self.compare(from, to, radius).is_le()
    }

    /// Whether any cell of a box could be within a radius of a place.
    #[inline]
    pub fn reaches(&self, place: Lattice, extent: &Extent, radius: u64) -> bool {
        let [a, b, c] = extent.gaps(place);
        let rows = a.max(b).max(if self.grid.is_hex() { c } else { 0 });
        self.compare_offset(rows, a.min(b), radius).is_le()
    }

    /// No cell within a radius takes more steps than this to reach without diagonals.
    pub fn most_straight_steps(&self, radius: u64) -> u64 {
        match self.distance {
            Distance::Steps | Distance::Manhattan => radius,
            Distance::Euclidean => radius.saturating_add(radius / 2),
            Distance::Chebyshev => radius.saturating_mul(2),
        }
    }

    /// Whether a radius includes the cells that share only a corner with the centre.
    pub fn reaches_corners(&self, radius: u64) -> bool {
        !self.grid.is_hex() && self.compare_offset(1, 1, radius).is_le()
    }

    /// No cell of a row that is within `radius` is more columns across than this.
    #[inline]
    pub(super) fn most_columns(&self, row: u64, radius: u64) -> u64 {
        match self.distance {
            Distance::Manhattan => row.min(radius - row),
            Distance::Steps | Distance::Chebyshev | Distance::Euclidean => row,
        }
    }

    /// [`Self::compare`] for a cell `rows` out and `columns` across. `columns` must not exceed
    /// `rows`.
    #[inline]
    pub(super) fn compare_offset(&self, rows: u64, columns: u64, length: u64) -> Ordering {
        let square = |side: u64| u128::from(side).pow(2);
        match self.distance {
            Distance::Steps | Distance::Chebyshev => rows.cmp(&length),
            Distance::Manhattan => (rows + columns).cmp(&length),
            Distance::Euclidean => (square(rows) + square(columns)).cmp(&square(length)),
        }
    }
}
