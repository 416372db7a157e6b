//! Reading a lower bound from the [`Landmarks`]. This runs in the inner loop of A*.

use super::cache::Landmarks;
use super::cost_row::{CostRow, MAX_LANDMARKS};
use crate::base::Cost;
use crate::grid::IndexedCell;
use crate::rules::Mover;

/// With fewer landmarks than this in reach, geometry gives the better bound.
const ENOUGH_LANDMARKS: usize = 4;

/// Landmarks as one mover can use them.
pub(in crate::search) struct Heuristic<'a, R> {
    mover: &'a Mover<'a>,
    to: &'a [R],
    from: &'a [R],
    /// If so, the costs to the landmarks serve for both ways.
    is_reversible: bool,
    shift: u32,
}

/// Rows that stand for several ends at once. Each column has the cost that gives the lowest bound.
pub(in crate::search) struct EndRows<R> {
    to: R,
    from: R,
    entry_cost: u32,
}

impl<R: CostRow> Heuristic<'_, R> {
    /// A consistent lower bound on the cost between two cells that the mover fits on.
    #[inline(always)]
    pub fn between(&self, start: usize, end: usize) -> Cost {
        self.bound(start, &self.to[end], &self.from[end], || {
            self.entry_cost(end)
        })
    }

    /// None if there are no ends. The mover must fit on each.
    pub fn rows_of(&self, ends: impl Iterator<Item = usize>) -> Option<EndRows<R>> {
        let rows = ends.map(|end| EndRows {
            to: self.to[end],
            from: self.from[end],
            entry_cost: self.entry_cost(end),
        });
        rows.reduce(|all, one| EndRows {
            to: all.to.highest(&one.to),
            from: all.from.lowest(&one.from),
            entry_cost: all.entry_cost.min(one.entry_cost),
        })
    }

    /// A consistent lower bound on the cost from a cell to the nearest of some ends.
    #[inline(always)]
    pub fn to_any(&self, start: usize, ends: &EndRows<R>) -> Cost {
        self.bound(start, &ends.to, &ends.from, || ends.entry_cost)
    }

    #[inline(always)]
    fn bound(&self, start: usize, to: &R, from: &R, entry_cost: impl Fn() -> u32) -> Cost {
        // The way back enters `start` rather than the end, and is otherwise the same.
        let entry_costs = (self.is_reversible).then(|| [entry_cost(), self.entry_cost(start)]);
        let (to, from) = ([&self.to[start], to], [from, &self.from[start]]);
        Cost::from(R::greater_excess(to, from, entry_costs)) << self.shift
    }

    #[inline]
    fn entry_cost(&self, slot: usize) -> u32 {
        (self.mover.cell_cost(slot) >> self.shift).min(R::FAR.into()) as u32
    }
}

impl<R: CostRow> Landmarks<R> {
    /// The bounds for a search from `start`, once there are enough columns there to beat geometry.
    pub fn bounds<'a>(
        &'a self,
        mover: &'a Mover<'a>,
        start: IndexedCell,
    ) -> Option<Heuristic<'a, R>> {
        let to = self.to.rows();
        let here = to.get(start.index)?;
        let reached = (0..MAX_LANDMARKS)
            .filter(|&column| here.column(column) < R::FAR)
            .count();
        let is_reversible = mover.is_reversible();
        let from = if is_reversible { to } else { self.from.rows() };
        let is_ready = reached >= ENOUGH_LANDMARKS && !from.is_empty();
        (is_ready && self.is_current(mover.map) && mover.fits(start)).then_some(Heuristic {
            mover,
            to,
            from,
            is_reversible,
            shift: self.shift,
        })
    }
}
