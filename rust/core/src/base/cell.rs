//! Map coordinates.

use std::fmt;
use std::hash::{Hash, Hasher};

/// A cell in TileMap coordinates. Cells sort by row, then by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    /// The row.
    pub y: i32,
    /// The column.
    pub x: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { y, x }
    }
}

impl Hash for Cell {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.y as u32) << 32 | u64::from(self.x as u32));
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A rectangle of cells that includes both its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub(crate) min: Cell,
    pub(crate) max: Cell,
}

impl Rect {
    /// The rectangle of that size at `origin`, or none if it would be empty.
    pub fn new(origin: Cell, width: i32, height: i32) -> Option<Self> {
        (width > 0 && height > 0).then(|| Self {
            min: origin,
            max: Cell::new(
                origin.x.saturating_add(width - 1),
                origin.y.saturating_add(height - 1),
            ),
        })
    }

    /// The smallest rectangle that holds all of `cells`.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let mut cells = cells.into_iter();
        let first = cells.next()?;
        Some(cells.fold(
            Self {
                min: first,
                max: first,
            },
            |Self { min, max }, cell| Self {
                min: Cell::new(min.x.min(cell.x), min.y.min(cell.y)),
                max: Cell::new(max.x.max(cell.x), max.y.max(cell.y)),
            },
        ))
    }

    /// Its first and its last cell.
    pub fn corners(self) -> [Cell; 2] {
        [self.min, self.max]
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    pub(crate) fn width(self) -> u64 {
        u64::from(self.max.x.abs_diff(self.min.x)) + 1
    }

    pub(crate) fn height(self) -> u64 {
        u64::from(self.max.y.abs_diff(self.min.y)) + 1
    }
}
