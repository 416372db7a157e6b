//! Reading a lower bound from the [`Landmarks`], in a search's inner loop.

use super::landmarks::Landmarks;
use super::row::{LANES, Row};
use crate::base::Cost;
use crate::grid::IndexedCell;
use crate::rules::Mover;

/// With fewer landmarks than this in reach, geometry gives the better bound.
const ENOUGH_LANES: usize = 4;

/// Landmarks as one mover can use them.
pub(super) struct LowerBounds<'a, R> {
    mover: &'a Mover<'a>,
    to: &'a [R],
    from: &'a [R],
    /// If so, the costs to the landmarks serve for both ways.
    is_reversible: bool,
    shift: u32,
}

impl<R: Row> LowerBounds<'_, R> {
    /// A consistent lower bound on the cost between two cells that the mover fits on.
    #[inline(always)]
    pub fn between(&self, start: usize, end: usize) -> Cost {
        // The way back enters `start` rather than `end`, and is otherwise the same.
        let entry_costs = if self.is_reversible {
            Some([self.entry_cost(end), self.entry_cost(start)])
        } else {
            None
        };
        let to = [&self.to[start], &self.to[end]];
        let from = [&self.from[end], &self.from[start]];
        Cost::from(R::greater_excess(to, from, entry_costs)) << self.shift
    }

    #[inline(always)]
    fn entry_cost(&self, slot: usize) -> u32 {
        (self.mover.cell_cost(slot) >> self.shift).min(R::FAR.into()) as u32
    }
}

impl<R: Row> Landmarks<R> {
    /// The bounds for a search from `start`, once there are enough lanes there to beat geometry.
    pub fn bounds<'a>(
        &'a self,
        mover: &'a Mover<'a>,
        start: IndexedCell,
    ) -> Option<LowerBounds<'a, R>> {
        let to = self.to.rows();
        let here = to.get(start.index)?;
        let reached = (0..LANES).filter(|&lane| here.lane(lane) < R::FAR).count();
        let is_reversible = mover.is_reversible();
        let from = if is_reversible { to } else { self.from.rows() };
        let is_ready = reached >= ENOUGH_LANES && !from.is_empty();
        (is_ready && self.is_current(mover.map) && mover.fits(start)).then_some(LowerBounds {
            mover,
            to,
            from,
            is_reversible,
            shift: self.shift,
        })
    }
}
