//! Whether two moves made in the same tick collide.
//!
//! Reserved routes, contested batches and the planner each index the other moves in their own way.
//! They all answer the three questions of [`Traffic`], and [`collisions`] draws the conclusion.
//! Code that only needs to know whether a cell is taken also looks the cell up directly: over a
//! span of ticks in the timeline and the planner's intervals, and for a batch's losers.

use crate::base::Cell;
use crate::grid::{Grid, Size};

/// A unit's move in a single tick. The unit may also stand still.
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

    /// The unit whose diagonal step passes a corner. [`Grid::corner`] gives the corner's name.
    fn passing(&self, corner: Cell) -> Option<Self::Id>;
}

/// Which kinds of meeting count as a collision.
#[derive(Clone, Copy)]
pub(crate) struct Forbidden {
    /// Two units end on the same cell.
    pub sharing: bool,
    /// Each of two units enters a cell that the other left.
    pub swapping: bool,
    /// Two diagonal steps pass the same corner.
    pub crossing: bool,
}

impl Forbidden {
    pub const ALL: Self = Self {
        sharing: true,
        swapping: true,
        crossing: true,
    };
}

/// Reports each unit that `mover`'s stride would collide with, and the cell `mover` was entering.
///
/// Entering a cell as another unit leaves the cell is not a collision.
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
