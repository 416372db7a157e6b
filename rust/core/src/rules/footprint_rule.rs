//! The fast path of the step rule for a large unit, on a map with no edges and no thin wall nearby.
//!
//! If a footprint fits at its present anchor, a step need only read the newly covered cells. The
//! offsets of these cells in the map array are worked out once for each size.

use super::cell_rule::CellRule;
use super::cost_table::GroundCost;
use super::exact_cost::NO_STEP;
use super::outline::Outline;
use crate::base::Cost;

/// A large unit on a given anchor.
#[derive(Clone, Copy)]
pub(super) struct FootprintRule<'a> {
    pub cells: CellRule<'a>,
    pub outline: &'a Outline,
    pub anchor: usize,
    /// Whether heights can forbid a step, or add to a step's cost.
    pub minds_heights: bool,
}

impl<'a> FootprintRule<'a> {
    /// Whether the footprint fits. None if thin walls have a say.
    #[inline]
    pub fn fits(self) -> Option<bool> {
        Some(!self.dearest(&self.outline.body)?.is_blocked())
    }

    /// The cost of the step in each direction, out of or into the anchor, or [`NO_STEP`]. None if
    /// the whole rule must decide.
    #[inline(always)]
    pub fn costs<const INWARD: bool>(self, edges: usize, directions: usize) -> Option<[Cost; 8]> {
        // The climbs round the corner of an inward diagonal start from another anchor.
        if !self.fits()? || (INWARD && self.minds_heights && directions > edges) {
            return None;
        }
        let mut outward = [NO_STEP; 8];
        let mut costs = [NO_STEP; 8];
        // Inward, only the corners of diagonals need these.
        let count = if INWARD && directions == edges {
            0
        } else {
            directions
        };
        for (direction, cost) in outward[..count].iter_mut().enumerate() {
            *cost = self.cost::<false>(direction, direction >= edges)?;
        }
        for direction in 0..directions {
            let diagonal = direction >= edges;
            // The two side cells of a diagonal step are next to both ends of the step.
            let is_open = |side| outward[side] != NO_STEP;
            if !(diagonal
                && self
                    .cells
                    .cuts_corner(direction ^ usize::from(INWARD), is_open))
            {
                costs[direction] = if INWARD {
                    self.cost::<true>(direction, diagonal)?
                } else {
                    outward[direction]
                };
            }
        }
        Some(costs)
    }

    /// The cost of a step, without the test for cutting a corner. None if the step meets a thin
    /// wall.
    #[inline(always)]
    fn cost<const INWARD: bool>(self, direction: usize, diagonal: bool) -> Option<Cost> {
        let Outline {
            body,
            ahead,
            front,
            beside,
        } = self.outline;
        let price = self.dearest(&(if INWARD { front } else { ahead })[direction])?;
        if !self.minds_heights || price.is_blocked() {
            return Some(price.step[usize::from(diagonal)]);
        }
        let (left, entered) = if INWARD {
            (&beside[direction ^ 1], body)
        } else {
            (body, &beside[direction])
        };
        let slot = |&offset: &isize| self.anchor.wrapping_add_signed(offset);
        let rises = left
            .iter()
            .zip(entered)
            .map(|(from, to)| self.cells.rise(slot(from), slot(to)));
        let (least, most) = rises.fold((i64::MAX, i64::MIN), |(least, most), rise| {
            (least.min(rise), most.max(rise))
        });
        let climbing = self.cells.climbing;
        if !climbing.allows(least) || !climbing.allows(most) {
            return Some(NO_STEP);
        }
        let climb = climbing.charge(least).max(climbing.charge(most));
        Some((price.charge[usize::from(diagonal)] + climb).rounded())
    }

    /// The dearest of the cells at these offsets, or none if any of the cells has a thin wall.
    ///
    /// An offset beyond the map's rectangle may land on any slot. But another offset then lands in
    /// the margin, which is blocked.
    #[inline(always)]
    fn dearest(self, offsets: &[isize]) -> Option<&'a GroundCost> {
        let rank = |price: &GroundCost| (price.is_blocked(), price.charge[0]);
        let mut dearest: Option<&GroundCost> = None;
        let mut has_walls = false;
        for &offset in offsets {
            let tile = self
                .cells
                .tiles
                .get(self.anchor.wrapping_add_signed(offset))
                .copied()
                .unwrap_or_default();
            let price = &self.cells.costs[tile.kind_and_door()];
            dearest = Some(
                dearest
                    .filter(|known| rank(known) >= rank(price))
                    .unwrap_or(price),
            );
            has_walls |= tile.has_walls();
        }
        dearest.filter(|_| !has_walls)
    }
}
