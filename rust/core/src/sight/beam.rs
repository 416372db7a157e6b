//! The geometry of sight: the view from a cell is cut into wedges, each a stack of rows.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::grid::{Grid, Lattice};

/// Columns across for each row out, as a fraction. With no rows, it is infinite.
#[derive(Clone, Copy, Debug)]
struct Slope {
    columns: i64,
    rows: i64,
}

impl Slope {
    #[inline(always)]
    fn is_below(self, other: Self) -> bool {
        self.columns * other.rows < other.columns * self.rows
    }
}

/// The lines from the viewer's centre that lie between two slopes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    from: Slope,
    to: Slope,
}

impl Beam {
    /// The lines that pass through a cell, which is as wide as its column and has no depth.
    #[inline(always)]
    pub fn through(row: i64, column: i64) -> Self {
        Self::across(row, column, column)
    }

    /// The lines that pass through the cells of a row from `first` to `last`.
    #[inline(always)]
    pub fn across(row: i64, first: i64, last: i64) -> Self {
        let side = |half_columns| Slope {
            columns: half_columns,
            rows: 2 * row,
        };
        Self {
            from: side(2 * first - 1),
            to: side(2 * last + 1),
        }
    }

    /// The lines in both beams, which must overlap.
    #[inline(always)]
    pub fn within(self, other: Self) -> Self {
        Self {
            from: select_unpredictable(self.from.is_below(other.from), other.from, self.from),
            to: select_unpredictable(other.to.is_below(self.to), other.to, self.to),
        }
    }

    /// The columns of a row that it does more than graze.
    #[inline(always)]
    pub fn columns(self, row: i64) -> Range<i64> {
        let nearest = |columns: i64, rows: i64| (2 * row * columns + rows).div_euclid(2 * rows);
        nearest(self.from.columns, self.from.rows)..1 - nearest(-self.to.columns, self.to.rows)
    }

    /// Those of its [columns](Self::columns) whose centres it holds, which is all but perhaps the
    /// ends.
    #[inline(always)]
    pub fn centres(self, row: i64, columns: &Range<i64>) -> Range<i64> {
        let centre = |column| Slope {
            columns: column,
            rows: row,
        };
        let misses_first = centre(columns.start).is_below(self.from);
        let misses_last = self.to.is_below(centre(columns.end - 1));
        columns.start + i64::from(misses_first)..columns.end - i64::from(misses_last)
    }

    /// Widens this beam by one that begins where it ends, and says whether that one does.
    #[inline(always)]
    pub fn absorb(&mut self, next: Self) -> bool {
        let touches = !self.to.is_below(next.from);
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
    /// The first column of the first row. Its last is 1.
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
            .take(grid.edges())
            .map(move |out| if grid.is_hex() { hex(out) } else { square(out) })
    }

    pub fn beam(self) -> Beam {
        Beam {
            from: Slope {
                columns: self.first_column,
                rows: 1,
            },
            to: Slope {
                columns: 1,
                rows: 1,
            },
        }
    }

    #[inline(always)]
    pub fn place(self, viewer: Lattice, row: i64, column: i64) -> Lattice {
        viewer.shifted(
            row * self.out.0 + column * self.across.0,
            row * self.out.1 + column * self.across.1,
        )
    }

    /// The row and column of a place other than the viewer's, if it is in this wedge.
    pub fn locate(self, viewer: Lattice, place: Lattice) -> Option<(i64, i64)> {
        let offset = (place.a - viewer.a, place.b - viewer.b);
        let area = |p: (i64, i64), q: (i64, i64)| p.0 * q.1 - p.1 * q.0;
        let sign = area(self.out, self.across);
        let row = area(offset, self.across) * sign;
        let column = area(self.out, offset) * sign;
        (row > 0 && (self.first_column * row..=row).contains(&column)).then_some((row, column))
    }
}
