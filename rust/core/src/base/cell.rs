//! Map coordinates.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::cell_form::CellForm;

/// A cell in TileMap coordinates, on some level. Cells sort by level, then by row, then by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    /// The floor, which is 0 on a board that has no levels.
    pub level: i32,
    /// The row.
    pub y: i32,
    /// The position within the row.
    pub x: i32,
}

impl Cell {
    /// No cell sorts before this.
    pub(crate) const FIRST: Self = Self::new(i32::MIN, i32::MIN).on_level(i32::MIN);
    /// No cell sorts after this.
    pub(crate) const LAST: Self = Self::new(i32::MAX, i32::MAX).on_level(i32::MAX);

    /// The cell at `x` in row `y`, on level 0.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { level: 0, y, x }
    }

    /// The cell of the same column on another level.
    pub const fn on_level(self, level: i32) -> Self {
        Self { level, ..self }
    }

    /// The cell at another `x` in the same row.
    pub(crate) const fn at_x(self, x: i32) -> Self {
        Self { x, ..self }
    }
}

impl Hash for Cell {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let column = u64::from(self.y as u32) << 32 | u64::from(self.x as u32);
        state.write_u64(column ^ u64::from(self.level as u32) << 20);
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.level != 0 || CellForm::current() == CellForm::WithLevel {
            true => write!(f, "({}, {}, {})", self.x, self.level, self.y),
            false => write!(f, "({}, {})", self.x, self.y),
        }
    }
}

/// A rectangle of cells, on one level or on several, that includes both its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub(crate) min: Cell,
    pub(crate) max: Cell,
}

impl Rect {
    /// The rectangle of `width` by `height` cells at `origin`, or none if the rectangle would be
    /// empty.
    pub fn new(origin: Cell, width: i32, height: i32) -> Option<Self> {
        (width > 0 && height > 0).then(|| Self {
            min: origin,
            max: Cell::new(
                origin.x.saturating_add(width - 1),
                origin.y.saturating_add(height - 1),
            )
            .on_level(origin.level),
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
            |Self { min, max }, cell| {
                Self {
                    min: Cell::new(min.x.min(cell.x), min.y.min(cell.y))
                        .on_level(min.level.min(cell.level)),
                    max: Cell::new(max.x.max(cell.x), max.y.max(cell.y))
                        .on_level(max.level.max(cell.level)),
                }
            },
        ))
    }

    /// The rectangle's first and last cell.
    pub fn corners(self) -> [Cell; 2] {
        [self.min, self.max]
    }

    /// The levels, from the lowest.
    #[inline]
    pub(crate) fn levels(self) -> std::ops::Range<i32> {
        self.min.level..self.max.level + 1
    }

    pub(crate) fn level_count(self) -> u64 {
        u64::from(self.max.level.abs_diff(self.min.level)) + 1
    }

    #[inline]
    pub(crate) fn contains(self, cell: Cell) -> bool {
        (self.min.level..=self.max.level).contains(&cell.level)
            && (self.min.x..=self.max.x).contains(&cell.x)
            && (self.min.y..=self.max.y).contains(&cell.y)
    }

    pub(crate) fn width(self) -> u64 {
        u64::from(self.max.x.abs_diff(self.min.x)) + 1
    }

    pub(crate) fn height(self) -> u64 {
        u64::from(self.max.y.abs_diff(self.min.y)) + 1
    }
}
