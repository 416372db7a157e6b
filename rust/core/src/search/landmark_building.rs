//! Adding to the [`Landmarks`], one flood at a time.
//!
//! Each flood is paid for by the searches that would have gained from it, so a map that is seldom
//! searched, or often opened up, builds none.

use std::sync::Arc;

use super::flood::{UNREACHED, flood};
use super::landmarks::{Landmarks, MAX_BYTES};
use super::lanes::Lanes;
use super::queue::Queue;
use super::row::{LANES, Row};
use super::weight::{Scale, Weight};
use crate::base::Cell;
use crate::grid::IndexedCell;
use crate::rules::Mover;

/// Costs are counted in units of at most a quarter of an action point.
const MAX_SHIFT: u32 = 8;

impl<R: Row> Landmarks<R> {
    /// Notes a search from `start` that settled some cells, and builds a lane if one is paid for.
    pub fn note_search(
        self: Arc<Self>,
        mover: &Mover,
        queue: &mut Queue,
        start: IndexedCell,
        settled: usize,
    ) {
        let openings = mover.map.openings.count();
        if let Some(price) = self.price_of_lane(mover, settled)
            && mover.fits(start)
            && self.credit.pay(openings, settled, price)
        {
            // Other units come and go, so they play no part.
            let alone = Mover::alone(mover.map, mover.rules, mover.profile);
            self.build_lane(&alone, queue, start);
        }
    }

    /// The settled cells that pay for the next lane. None if no lane is wanted, or a search of this
    /// size does not count toward one.
    fn price_of_lane(&self, mover: &Mover, settled: usize) -> Option<usize> {
        let slots = mover.map.frame.len();
        let is_current = self.is_current(mover.map);
        let is_complete = is_current && self.to.count() == LANES && !self.lacks_way_back(mover);
        let has_begun = self.shift > 0 || !self.cells.is_empty();
        // Short searches gain too little to be worth the first flood of a large map.
        let is_trivial = !has_begun && settled < slots / 256;
        if is_complete || is_trivial || slots > MAX_BYTES / size_of::<R>() {
            return None;
        }
        // The first lane waits for evidence that the map holds still; the rest follow sooner.
        Some(if is_current && has_begun {
            slots / 32
        } else {
            slots
        })
    }

    fn lacks_way_back(&self, mover: &Mover) -> bool {
        !mover.is_reversible() && self.from.count() < self.to.count()
    }

    /// Floods the map, and stores the lane in the map's own copy of these landmarks.
    fn build_lane(mut self: Arc<Self>, mover: &Mover, queue: &mut Queue, start: IndexedCell) {
        let tables = &mover.map.lower_bounds;
        if !self.is_current(mover.map) {
            tables.remove(|known: &Self| known.is_for(mover));
            self = tables.insert(Self::empty(mover));
        }
        let is_outward = self.lacks_way_back(mover);
        let lanes = if is_outward { &self.from } else { &self.to };
        if !lanes.has_own_rows() && !Lanes::<R>::could_fit(mover.map.frame.len()) {
            return tables.drop_idle();
        }
        let lane = self.next_lane(mover, queue, start, is_outward);
        // Another thread may have added a lane meanwhile.
        let built = self.progress();
        drop(self);
        tables.update(
            |known: &Self| known.is_for(mover) && known.progress() == built,
            |known| known.add(lane),
        );
    }

    fn progress(&self) -> (usize, usize, u32, u64) {
        (
            self.to.count(),
            self.from.count(),
            self.shift,
            self.openings,
        )
    }

    /// Floods from the oldest landmark that has no costs from it, or else toward a new one.
    fn next_lane(
        &self,
        mover: &Mover,
        queue: &mut Queue,
        start: IndexedCell,
        is_outward: bool,
    ) -> Lane {
        let rounding = !((1 << self.shift) - 1);
        let landmark;
        let weights = if is_outward {
            landmark = self.frame.place(self.cells[self.from.count()]);
            flood::<false>(mover, queue, &[landmark], (Scale::CEILING, rounding))
        } else {
            landmark = self.farthest_from_all(mover, start);
            flood::<true>(mover, queue, &[landmark], (Scale::CEILING, rounding))
        };
        let scale = Scale::of(mover);
        // The second landmark lies on the rim, so its flood shows how large the costs get.
        if !is_outward && self.to.count() < 2 {
            let shift = shift_for::<R>(&weights, scale);
            if shift > self.shift {
                return Lane::TooFine(shift);
            }
        }
        let narrowed = |weight| match weight {
            UNREACHED => R::FAR,
            _ => (scale.cost(weight) >> self.shift).min(R::FAR.into()) as u32,
        };
        let costs = weights.into_iter().map(narrowed).collect();
        if is_outward {
            Lane::From(costs)
        } else {
            Lane::To(landmark.cell, costs)
        }
    }

    /// A region that no landmark reaches gets its first one where the search began.
    fn farthest_from_all(&self, mover: &Mover, start: IndexedCell) -> IndexedCell {
        let rows = self.to.rows();
        let nearest = |slot: usize| R::FAR - R::UNREACHED.excess_over(&rows[slot]);
        if rows.is_empty() || nearest(start.index) == R::FAR {
            return start;
        }
        let farthest = (0..rows.len())
            .map(|slot| (nearest(slot), slot))
            .filter(|&(cost, slot)| cost < R::FAR && mover.fits(self.frame.at(slot)))
            .max();
        farthest.map_or(start, |(_, slot)| self.frame.at(slot))
    }

    fn add(&mut self, lane: Lane) {
        match lane {
            Lane::To(cell, costs) => self.cells.extend(self.to.push(&costs).map(|()| cell)),
            Lane::From(costs) => drop(self.from.push(&costs)),
            Lane::TooFine(shift) => {
                self.to = Lanes::EMPTY;
                self.from = Lanes::EMPTY;
                self.cells.clear();
                self.shift = shift;
            }
        }
    }
}

/// What one flood found.
enum Lane {
    To(Cell, Vec<u32>),
    From(Vec<u32>),
    /// The costs do not fit in a lane, so all are built again in a larger unit.
    TooFine(u32),
}

/// The finest unit in which a lane can count these costs, apart from a few that are far dearer.
fn shift_for<R: Row>(weights: &[Weight], scale: Scale) -> u32 {
    let mut reached: Vec<_> = weights
        .iter()
        .copied()
        .filter(|&weight| weight != UNREACHED)
        .collect();
    let Some(&greatest) = reached.iter().max() else {
        return 0;
    };
    let middle = reached.len() / 2;
    let median = *reached.select_nth_unstable(middle).1;
    let far = scale.cost(greatest.min(median.saturating_mul(3)));
    (0..MAX_SHIFT)
        .find(|shift| far >> shift < R::FAR.into())
        .unwrap_or(MAX_SHIFT)
}
