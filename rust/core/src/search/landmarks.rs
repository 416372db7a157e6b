//! Lower bounds from the true costs to and from a few far-flung cells.
//!
//! They are built one flood at a time, paid for by the searches that would have gained from them,
//! and dropped when an edit could make a route cheaper. They speed a search and never change it.

use std::cell::RefCell;

use super::distances::{UNREACHED, flood};
use super::queue::Queue;
use super::weight::Scale;
use crate::Cost;
use crate::grid::Spot;
use crate::movement::{Memo, Mover, Table};

const LANES: usize = 16;
/// Enough for a 1024 x 1024 map. Larger ones are searched without landmarks.
const MAX_CELLS: usize = 1_100_000;
/// Costs are capped here so that differences fit 32 bits. A capped bound is still a bound.
const FAR: i32 = 1 << 29;

/// A cell's value in each lane: the cost to a landmark, or the negated cost from one.
/// Either falls by no more than a step's cost along that step.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Potentials([i32; LANES]);

impl Potentials {
    /// A consistent lower bound on the cost from this cell to another.
    #[inline(always)]
    pub fn cost_to(&self, other: &Self) -> Cost {
        self.0.iter().zip(&other.0).fold(0, |most, (here, there)| most.max(here.wrapping_sub(*there))) as Cost
    }
}

#[derive(Default)]
pub(super) struct Landmarks {
    potentials: Vec<Potentials>,
    lanes: usize,
    /// Each cell's cost from or to its nearest landmark, while more are to be chosen.
    nearest: Vec<i32>,
    /// Cells that searches have settled since the last lane was built.
    credit: usize,
}

impl Table for Landmarks {
    fn bytes(&self) -> usize {
        size_of_val(self.potentials.as_slice()) + size_of_val(self.nearest.as_slice())
    }
}

thread_local! {
    static LANDMARKS: RefCell<Memo<Landmarks>> = RefCell::default();
}

impl Landmarks {
    pub fn with<T>(mover: &Mover, search: impl FnOnce(&mut Self) -> T) -> T {
        LANDMARKS.with_borrow_mut(|memo| search(memo.table(&mover.terrain.stamp, mover.profile, mover.rules)))
    }

    /// One entry per cell of the frame, or none yet. Only cells that the mover fits on are meaningful.
    pub fn potentials(&self) -> &[Potentials] {
        &self.potentials
    }

    /// Notes a search from `start` that settled some cells, and builds a lane if one is paid for.
    pub fn credit(&mut self, mover: &Mover, queue: &mut Queue, start: Spot, settled: usize) {
        let cells = mover.terrain.frame.len();
        if self.lanes == LANES || cells > MAX_CELLS {
            return;
        }
        self.credit += settled;
        // The first lane waits for evidence that the map holds still; the rest follow sooner.
        let price = if self.lanes == 0 { cells } else { cells / 16 };
        if self.credit >= price && mover.fits(start) {
            self.credit = 0;
            // Other units come and go, so they play no part.
            self.add_lane(&Mover::alone(mover.terrain, mover.rules, mover.profile), queue, start);
        }
    }

    fn add_lane(&mut self, mover: &Mover, queue: &mut Queue, start: Spot) {
        let (frame, scale) = (&mover.terrain.frame, Scale::of(mover));
        self.potentials.resize(frame.len(), Potentials::default());
        self.nearest.resize(frame.len(), FAR);
        // A region that no landmark reaches gets its first one where the search began.
        let covered = self.nearest.iter().enumerate().filter(|&(_, &cost)| cost < FAR);
        let farthest = covered.max_by_key(|&(_, &cost)| cost).filter(|_| self.nearest[start.index] < FAR);
        let landmark = [farthest.map_or(start, |(index, _)| frame.at(index))];

        let inward = self.lanes.is_multiple_of(2);
        let weights = if inward {
            flood::<true>(mover, queue, &landmark)
        } else {
            flood::<false>(mover, queue, &landmark)
        };
        for ((weight, potentials), nearest) in
            weights.into_iter().zip(&mut self.potentials).zip(&mut self.nearest)
        {
            let cost = if weight == UNREACHED { FAR } else { scale.cost(weight).min(FAR as Cost) as i32 };
            potentials.0[self.lanes] = if inward { cost } else { -cost };
            *nearest = cost.min(*nearest);
        }
        self.lanes += 1;
        if self.lanes == LANES {
            self.nearest = Vec::new();
        }
    }
}
