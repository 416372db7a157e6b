//! Where each cell of a map lives in a flat array.

use std::ops::Range;

use super::topology::{Direction, Grid};
use crate::base::{Cell, Rect, Result, limits};

/// Unpainted cells kept around the map, so that a step from a painted cell needs no bounds test.
/// Staggered layouts step up to two rows or columns at once.
const MARGIN: i32 = 2;

/// A cell together with its place in the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct IndexedCell {
    pub cell: Cell,
    pub index: usize,
}

/// A row-major layout of a rectangle, with a plane for each level. Indices sort as their cells do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    inner: Rect,
    stride: u32,
    /// Divides by the stride with a multiplication, exactly while index x stride is under 2^40.
    reciprocal: u64,
    /// The slots of one level, margin included.
    plane: u32,
}

impl Default for Frame {
    fn default() -> Self {
        Self::unchecked(Rect {
            min: Cell::default(),
            max: Cell::default(),
        })
    }
}

impl Frame {
    pub fn new(inner: Rect) -> Result<Self> {
        let area = inner.width().saturating_mul(inner.height());
        limits::LEVELS.check(inner.level_count())?;
        limits::BOARD_AREA.check(area.saturating_mul(inner.level_count()))?;
        limits::BOARD_SIDE.check(inner.width().max(inner.height()))?;
        limits::check_cell(inner.min)?;
        limits::check_cell(inner.max)?;
        Ok(Self::unchecked(inner))
    }

    fn unchecked(inner: Rect) -> Self {
        let stride = inner.width() as u32 + 2 * MARGIN as u32;
        Self {
            inner,
            stride,
            plane: stride * (inner.height() as u32 + 2 * MARGIN as u32),
            reciprocal: (1_u64 << 40).div_ceil(stride.into()),
        }
    }

    /// A frame for `needed` with what room the limits leave, so that a growing map is seldom
    /// copied.
    pub fn with_room(needed: Rect) -> Result<Self> {
        let exact = Self::new(needed)?;
        let roomy = (2..12).find_map(|shift| {
            let x = (needed.width() >> shift) as i32;
            let y = (needed.height() >> shift) as i32;
            let min = Cell::new(needed.min.x - x, needed.min.y - y).on_level(needed.min.level);
            let max = Cell::new(needed.max.x + x, needed.max.y + y).on_level(needed.max.level);
            Self::new(Rect { min, max }).ok()
        });
        Ok(roomy.unwrap_or(exact))
    }

    /// The number of slots in an array that covers the frame, margin included.
    pub fn len(&self) -> usize {
        self.plane as usize * self.inner.level_count() as usize
    }

    /// The place of a cell, or none if the cell is outside the paintable rectangle.
    #[inline]
    pub fn locate(&self, cell: Cell) -> Option<IndexedCell> {
        self.inner.contains(cell).then(|| self.place(cell))
    }

    /// The cells that may be painted, in order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let Rect { min, max } = self.inner;
        let rows =
            (self.inner.levels()).flat_map(move |level| (min.y..=max.y).map(move |y| (level, y)));
        rows.flat_map(move |(level, y)| (min.x..=max.x).map(move |x| Cell { level, y, x }))
    }

    /// The slot of the same column on another of the frame's levels.
    #[inline]
    pub fn on_level(&self, place: IndexedCell, level: i32) -> IndexedCell {
        let planes = (level - place.cell.level) as isize;
        IndexedCell {
            cell: place.cell.on_level(level),
            index: place
                .index
                .wrapping_add_signed(planes * self.plane as isize),
        }
    }

    /// The place of a cell. The caller must know that the cell is in the frame.
    #[inline]
    pub fn place(&self, cell: Cell) -> IndexedCell {
        let column = (cell.x - self.inner.min.x + MARGIN) as usize;
        let row = (cell.y - self.inner.min.y + MARGIN) as usize;
        IndexedCell {
            cell,
            index: (cell.level - self.inner.min.level) as usize * self.plane as usize
                + row * self.stride as usize
                + column,
        }
    }

    #[inline]
    pub fn at(&self, index: usize) -> IndexedCell {
        let (planes, in_plane) = match index as u32 {
            lowest if lowest < self.plane => (0, lowest),
            higher => (higher / self.plane, higher % self.plane),
        };
        let row = ((u64::from(in_plane) * self.reciprocal) >> 40) as u32;
        let column = in_plane - row * self.stride;
        let cell = Cell::new(
            self.inner.min.x - MARGIN + column as i32,
            self.inner.min.y - MARGIN + row as i32,
        )
        .on_level(self.inner.min.level + planes as i32);
        IndexedCell { cell, index }
    }

    /// What each direction adds to an index, from even and from odd rows.
    pub fn offsets(&self, grid: &Grid) -> [[isize; 8]; 2] {
        let offset = |(dx, dy): (i8, i8)| isize::from(dy) * self.stride as isize + isize::from(dx);
        [0, 1].map(|parity| grid.deltas(Cell::new(parity, parity)).map(offset))
    }

    /// The neighbour of a cell in a direction. The starting cell must not be in the margin.
    #[inline(always)]
    pub fn step(&self, grid: &Grid, from: IndexedCell, direction: Direction) -> IndexedCell {
        let (dx, dy) = grid.deltas(from.cell)[direction];
        IndexedCell {
            cell: Cell::new(from.cell.x + i32::from(dx), from.cell.y + i32::from(dy))
                .on_level(from.cell.level),
            index: from
                .index
                .wrapping_add_signed(isize::from(dy) * self.stride as isize + isize::from(dx)),
        }
    }

    /// The rectangle of paintable cells: the frame without the margin.
    #[inline]
    pub fn inner(&self) -> Rect {
        self.inner
    }

    /// A stretch of slots that holds every cell, in the margin too, within `steps` steps of the
    /// rows from `top` to `bottom`, on any level.
    pub fn rows_around(&self, top: i32, bottom: i32, steps: u64) -> Range<usize> {
        let Rect { min, max } = self.inner;
        let rows = (steps.min(self.inner.height()) as i32) * MARGIN;
        let start_of = |y: i32, level| {
            let y = y.clamp(min.y - MARGIN, max.y + MARGIN + 1);
            self.place(Cell::new(min.x - MARGIN, y).on_level(level))
                .index
        };
        start_of(top.saturating_sub(rows), min.level)
            ..start_of(bottom.saturating_add(rows + 1), max.level)
    }

    /// The difference between the slots of two cells on the same level.
    pub fn offset(&self, from: Cell, to: Cell) -> isize {
        (to.y - from.y) as isize * self.stride as isize + (to.x - from.x) as isize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_sort_as_their_cells_do_and_the_margin_cannot_be_painted() {
        let frame = Frame::new(Rect::new(Cell::new(-2, 5), 3, 2).unwrap()).unwrap();
        let slots: Vec<_> = frame.cells().map(|cell| frame.place(cell).index).collect();
        assert!(slots.len() == 6 && slots.is_sorted());
        assert_eq!(frame.locate(Cell::new(1, 5)), None);
    }

    #[test]
    fn every_step_from_a_paintable_cell_lands_in_the_array_on_every_grid() {
        let frame = Frame::new(Rect::new(Cell::new(-1, -1), 3, 3).unwrap()).unwrap();
        for settings in 0..48 {
            let grid = Grid::new(settings % 4, settings / 8, settings / 4 % 2).unwrap();
            for (cell, direction) in frame
                .cells()
                .flat_map(|cell| (0..grid.directions(true)).map(move |to| (cell, to)))
            {
                let next = frame.step(&grid, frame.place(cell), direction);
                assert_eq!(frame.at(next.index).cell, grid.step(cell, direction));
                assert!(next.index < frame.len());
            }
        }
    }

    #[test]
    fn the_largest_frames_give_back_every_cell() {
        for (width, height) in [
            (2048, 2048),
            (32_768, 128),
            (128, 32_768),
            (1, 32_768),
            (32_765, 128),
        ] {
            let frame = Frame::new(Rect::new(Cell::new(-7, -900), width, height).unwrap()).unwrap();
            assert!((0..frame.len()).all(|index| frame.place(frame.at(index).cell).index == index));
        }
    }
}
