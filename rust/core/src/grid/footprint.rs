//! The cells that a unit covers.

use smallvec::SmallVec;

use super::topology::Grid;
use crate::base::{Cell, Refusal, Result, limits};

/// The cells under a unit.
pub(crate) type Footprint = SmallVec<[Cell; 4]>;

/// How large a unit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u8,
    /// None for a size given as a single number. A hex grid takes only such sizes.
    height: Option<u8>,
}

impl Size {
    /// A single cell.
    pub const ONE: Self = Self {
        width: 1,
        height: None,
    };

    /// `size` cells along both axes or, on hexes, the cells within `size - 1` steps.
    pub fn uniform(size: i64) -> Result<Self> {
        Ok(Self {
            width: Self::side(size)?,
            height: None,
        })
    }

    /// A rectangle along the grid's two axes.
    pub fn rect(width: i64, height: i64) -> Result<Self> {
        Ok(Self {
            width: Self::side(width)?,
            height: Some(Self::side(height)?),
        })
    }

    fn side(length: i64) -> Result<u8> {
        if length < 1 {
            return Err(Refusal::invalid(format!(
                "size must be at least 1, not {length}"
            )));
        }
        limits::FOOTPRINT.check(length as u64)?;
        Ok(length as u8)
    }

    /// The width and the height.
    pub fn sides(self) -> (u8, u8) {
        (self.width, self.height.unwrap_or(self.width))
    }

    /// No cell of the footprint is further than this from the anchor, along either axis.
    pub(crate) fn extent(self) -> u64 {
        let (width, height) = self.sides();
        u64::from(width.max(height)) - 1
    }

    #[inline]
    pub(crate) fn is_single(self) -> bool {
        self.sides() == (1, 1)
    }

    /// This size in the canonical form for storage. Refuses a size that `grid` cannot take.
    pub(crate) fn on(self, grid: &Grid) -> Result<Self> {
        if grid.is_hex() && self.height.is_some() && !self.is_single() {
            let sides = self.sides();
            return Err(Refusal::invalid(format!(
                "size must be an int on a hex grid (a Footprint with equal sides), not {sides:?}"
            )));
        }
        Ok(Self {
            height: self.height.filter(|&height| height != self.width),
            ..self
        })
    }
}

impl Grid {
    /// The cells that a unit of `size` covers from `anchor`.
    #[inline]
    pub(crate) fn footprint(&self, anchor: Cell, size: Size) -> Footprint {
        if size.is_single() {
            return Footprint::from_buf_and_len([anchor; 4], 1);
        }
        self.large_footprint(anchor, size)
    }

    fn large_footprint(&self, anchor: Cell, size: Size) -> Footprint {
        let origin = self.lattice(anchor);
        let (width, height) = size.sides();
        let last_a = i64::from(width) - 1;
        let last_b = i64::from(height) - 1;
        let first = if self.is_hex() { -last_a } else { 0 };
        let mut cells = Footprint::new();
        for b in first..last_b + 1 {
            for a in first..last_a + 1 {
                if !self.is_hex() || (a + b).abs() <= last_a {
                    cells.push(self.cell(origin.shifted(a, b), anchor.level));
                }
            }
        }
        cells
    }

    /// The anchors from which a unit of `size` covers `cell`.
    pub(crate) fn anchors_covering(&self, cell: Cell, size: Size) -> Footprint {
        let centre = self.lattice(cell);
        let mirrored = |covered| {
            let covered = self.lattice(covered);
            self.cell(
                centre.shifted(centre.a - covered.a, centre.b - covered.b),
                cell.level,
            )
        };
        self.footprint(cell, size)
            .into_iter()
            .map(mirrored)
            .collect()
    }

    /// Whether `cell` is in the footprint, without listing the footprint's cells.
    pub(crate) fn covers(&self, anchor: Cell, size: Size, cell: Cell) -> bool {
        if anchor.level != cell.level {
            return false;
        }
        let anchor = self.lattice(anchor);
        let cell = self.lattice(cell);
        let (width, height) = size.sides();
        if self.is_hex() {
            return self.separation(anchor, cell, false).0 < width.into();
        }
        (0..width.into()).contains(&(cell.a - anchor.a))
            && (0..height.into()).contains(&(cell.b - anchor.b))
    }

    /// The corners that a unit's cells pass when its anchor steps diagonally; otherwise none.
    #[inline]
    pub(crate) fn corners_crossed(&self, from: Cell, to: Cell, size: Size) -> Footprint {
        self.corner(from, to)
            .map(|corner| self.footprint(corner, size))
            .unwrap_or_default()
    }
}
