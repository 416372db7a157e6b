//! Whether two moves made in the same tick collide.
//!
//! Reserved routes, contested batches and the planner each index the other moves in their own way.
//! They all answer the three questions of [`Traffic`], and [`collisions`] draws the conclusion.
//! Whether a cell is simply taken is also looked up directly, where that is all that is asked: over
//! a span of ticks in the timeline and the planner's intervals, and for a batch's losers.

use crate::base::Cell;
use crate::grid::{Grid, Size};

/// One unit's move in one tick. It may stand still.
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    pub from: Cell,
    pub to: Cell,
    pub size: Size,
}

/// What the units do in one tick.
pub(crate) trait Traffic {
    type Id: Copy + PartialEq;

    /// Who covers a cell as the tick begins.
    fn before(&self, cell: Cell) -> Option<Self::Id>;

    /// Who covers a cell as the tick ends.
    fn after(&self, cell: Cell) -> Option<Self::Id>;

    /// Whose diagonal step passes a corner, named as [`Grid::corner`] names it.
    fn passing(&self, corner: Cell) -> Option<Self::Id>;
}

/// Which kinds of meeting count as a collision.
#[derive(Clone, Copy)]
pub(crate) struct Forbidden {
    /// Two units end on one cell.
    pub sharing: bool,
    /// Each of two units enters a cell that the other left.
    pub swapping: bool,
    /// Two diagonal steps pass one corner.
    pub crossing: bool,
}

impl Forbidden {
    pub const ALL: Self = Self {
        sharing: true,
        swapping: true,
        crossing: true,
    };
}

/// Reports each unit that `mover`'s stride would collide with, and the cell that it was entering.
///
/// Following another unit into the cell that it leaves is no collision.
#[inline]
pub(crate) fn collisions<T: Traffic>(
    grid: &Grid,
    traffic: &T,
    (mover, stride): (T::Id, Stride),
    forbidden: Forbidden,
    mut report: impl FnMut(Cell, T::Id),
) {
    let Stride { from, to, size } = stride;
    let is_other = |unit: &T::Id| *unit != mover;
    let enters_origin = |other: &T::Id| {
        grid.footprint(from, size)
            .iter()
            .any(|&cell| traffic.after(cell) == Some(*other))
    };
    for &cell in &grid.footprint(to, size) {
        if forbidden.sharing
            && let Some(other) = traffic.after(cell).filter(is_other)
        {
            report(cell, other);
        }
        if forbidden.swapping
            && let Some(other) = traffic.before(cell).filter(is_other).filter(enters_origin)
        {
            report(cell, other);
        }
    }
    if forbidden.crossing {
        for &corner in &grid.corners_crossed(from, to, size) {
            if let Some(other) = traffic.passing(corner).filter(is_other) {
                report(to, other);
            }
        }
    }
}
