//! The fast path of the step rule for a large unit, on level ground that has no thin wall nearby.
//!
//! A footprint that fits where it is need only read the cells that a step would add to it. Their
//! offsets in the map array are worked out once for each size.

use super::cell_rule::CellRule;
use super::exact_cost::NO_STEP;
use super::outline::Outline;
use crate::base::Cost;

/// A large unit on one anchor.
#[derive(Clone, Copy)]
pub(super) struct FootprintRule<'a> {
    pub cells: CellRule<'a>,
    pub outline: &'a Outline,
    pub anchor: usize,
}

impl FootprintRule<'_> {
    /// Whether the footprint fits. None if thin walls have a say.
    #[inline]
    pub fn fits(self) -> Option<bool> {
        self.dearest(&self.outline.body, false)
            .map(|cost| cost != NO_STEP)
    }

    /// The cost of the step in each direction, out of the anchor or into it, or [`NO_STEP`]. None
    /// if the whole rule must decide.
    #[inline(always)]
    pub fn costs<const INWARD: bool>(self, edges: usize, directions: usize) -> Option<[Cost; 8]> {
        if !self.fits()? {
            return None;
        }
        let mut outward = [NO_STEP; 8];
        let mut costs = [NO_STEP; 8];
        for (direction, cost) in outward[..directions].iter_mut().enumerate() {
            *cost = self.dearest(&self.outline.ahead[direction], direction >= edges)?;
        }
        for direction in 0..directions {
            let diagonal = direction >= edges;
            // The two sides of a diagonal step are beside both of its ends.
            let is_open = |side| outward[side] != NO_STEP;
            if !(diagonal
                && self
                    .cells
                    .cuts_corner(direction ^ usize::from(INWARD), is_open))
            {
                costs[direction] = if INWARD {
                    self.dearest(&self.outline.front[direction], diagonal)?
                } else {
                    outward[direction]
                };
            }
        }
        Some(costs)
    }

    /// The dearest step into the cells at these offsets, or none if one has a thin wall.
    ///
    /// An offset that leaves the map's rectangle may land anywhere, but then another is in the
    /// margin.
    #[inline(always)]
    fn dearest(self, offsets: &[isize], diagonal: bool) -> Option<Cost> {
        let mut dearest = 0;
        let mut has_walls = false;
        for &offset in offsets {
            let tile = self
                .cells
                .tiles
                .get(self.anchor.wrapping_add_signed(offset))
                .copied()
                .unwrap_or_default();
            dearest =
                dearest.max(self.cells.costs[tile.kind_and_door()].step[usize::from(diagonal)]);
            has_walls |= tile.has_walls();
        }
        (!has_walls).then_some(dearest)
    }
}
