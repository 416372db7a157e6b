//! The geometry of sight: the view from a cell is cut into wedges, each a stack of rows.

use std::ops::Range;

use crate::grid::{Grid, Lattice};

/// Slopes are columns across for each row out, with this many bits after the point.
///
/// A true slope is a fraction over twice a row. So a slope meets a later row either exactly on a
/// cell's side or centre, or more than 2^-18 of a column away. Rounding moves the meeting point by
/// less than 2^-22 of a column. [`MARGIN`] lies between the two, so every comparison comes out
/// exact.
const POINT: u32 = 40;
const MARGIN: i64 = 1 << (POINT - 20);
const HALF: i64 = 1 << (POINT - 1);

/// One row of a wedge, counted from the viewer.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    pub row: i64,
    /// The slope of half a column, with [`Self::SPARE_BITS`] more bits.
    half_column: i64,
}

impl Depth {
    const SPARE_BITS: u32 = 20;

    pub fn new(row: i64) -> Self {
        Self {
            row,
            half_column: (HALF << Self::SPARE_BITS) / row,
        }
    }

    /// The lines that pass through this row's cells from `first` to `last`. The cells have no
    /// thickness.
    #[inline]
    pub fn across(self, first: i64, last: i64) -> Beam {
        let slope = |half_columns: i64| (half_columns * self.half_column) >> Self::SPARE_BITS;
        Beam {
            from: slope(2 * first - 1),
            to: slope(2 * last + 1),
        }
    }
}

/// The lines from the viewer's centre that lie between two slopes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    from: i64,
    to: i64,
}

impl Beam {
    /// The lines in both beams, which must overlap.
    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self {
            from: self.from.max(other.from),
            to: self.to.min(other.to),
        }
    }

    /// The lines in both beams, if there are any.
    #[inline]
    pub fn overlap(self, other: Self) -> Option<Self> {
        Some(self.within(other)).filter(|both| both.from <= both.to)
    }

    /// The columns of a row that the beam falls on. A column that is only grazed is left out.
    #[inline]
    pub fn columns(self, row: i64) -> Range<i64> {
        (row * self.from + HALF + MARGIN) >> POINT..((row * self.to + HALF - MARGIN) >> POINT) + 1
    }

    /// The columns of a row whose centres lie in the beam.
    #[inline]
    pub fn centres(self, row: i64) -> Range<i64> {
        ((row * self.from - MARGIN) >> POINT) + 1..((row * self.to + MARGIN) >> POINT) + 1
    }

    /// Widens this beam by `next`, if `next` begins where this beam ends. Returns true if so.
    #[inline]
    pub fn absorb(&mut self, next: Self) -> bool {
        // Rounding can part equal slopes by two units, and others are much further apart.
        let touches = next.from <= self.to + 2;
        if touches {
            self.to = next.to;
        }
        touches
    }
}

/// A quarter of the view on squares, and a sixth on hexes.
#[derive(Clone, Copy)]
pub(super) struct Wedge {
    /// The lattice offsets of one row and of one column.
    out: (i64, i64),
    across: (i64, i64),
    /// The first column of the first row. The last column of the first row is 1.
    first_column: i64,
}

impl Wedge {
    pub fn all(grid: &Grid) -> impl Iterator<Item = Self> {
        let square = |out: (i64, i64)| Self {
            out,
            across: (out.1, out.0),
            first_column: -1,
        };
        let hex = |(a, b): (i64, i64)| Self {
            out: (a, b),
            across: (b, -a - b),
            first_column: 0,
        };
        let sides = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];
        sides
            .into_iter()
            .take(grid.side_count())
            .map(move |out| if grid.is_hex() { hex(out) } else { square(out) })
    }

    pub fn beam(self) -> Beam {
        Beam {
            from: self.first_column << POINT,
            to: 1 << POINT,
        }
    }

    #[inline]
    pub fn place(self, viewer: Lattice, row: i64, column: i64) -> Lattice {
        viewer.shifted(
            row * self.out.0 + column * self.across.0,
            row * self.out.1 + column * self.across.1,
        )
    }

    /// The row and column of a place. None for the viewer's place, or a place outside this wedge.
    pub fn locate(self, viewer: Lattice, place: Lattice) -> Option<(i64, i64)> {
        let offset = (place.a - viewer.a, place.b - viewer.b);
        let area = |p: (i64, i64), q: (i64, i64)| p.0 * q.1 - p.1 * q.0;
        let sign = area(self.out, self.across);
        let row = area(offset, self.across) * sign;
        let column = area(self.out, offset) * sign;
        (row > 0 && (self.first_column * row..=row).contains(&column)).then_some((row, column))
    }
}
