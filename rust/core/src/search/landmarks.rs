//! Lower bounds from the true costs to and from a few far-flung cells.
//!
//! They are built one flood at a time, paid for by the searches that would have gained from them,
//! and dropped when an edit could make a route cheaper. They speed a search and never change it.

use std::cell::RefCell;

use super::flood::{UNREACHED, flood};
use super::queue::Queue;
use super::weight::Scale;
use crate::Cost;
use crate::grid::Spot;
use crate::movement::{Memo, Mover, Table};

const LANES: usize = 32;
const ENOUGH_LANES: usize = 4;
/// 64 MiB of lanes, for a map of about 720 x 720. Larger ones are searched without landmarks.
const MAX_CELLS: usize = (64 << 20) / size_of::<Potentials>();
/// Costs are capped here, where floats are still exact. A capped bound is still a bound.
const FAR: f32 = (1 << 24) as f32;

/// A cell's value in each lane: the cost to a landmark, or the negated cost from one.
/// Either falls by no more than a step's cost along that step.
///
/// They are whole numbers held as floats, which every processor can compare four at a time.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Potentials([f32; LANES]);

impl Potentials {
    /// Consistent lower bounds on the cost from this cell to another, and on the cost back.
    #[inline(always)]
    fn costs_with(&self, other: &Self) -> (i64, i64) {
        let (mut most, mut least) = ([0.0_f32; 4], [0.0_f32; 4]);
        let (larger, smaller) =
            (|a: f32, b: f32| if a > b { a } else { b }, |a: f32, b: f32| if a < b { a } else { b });
        for (here, there) in self.0.as_chunks::<4>().0.iter().zip(other.0.as_chunks::<4>().0) {
            for lane in 0..4 {
                most[lane] = larger(most[lane], here[lane] - there[lane]);
                least[lane] = smaller(least[lane], here[lane] - there[lane]);
            }
        }
        let there = larger(larger(most[0], most[2]), larger(most[1], most[3]));
        let back = smaller(smaller(least[0], least[2]), smaller(least[1], least[3]));
        (there as i64, -(back as i64))
    }
}

/// Landmarks as one mover can use them.
pub(super) struct Bounds<'a> {
    mover: &'a Mover<'a>,
    table: &'a [Potentials],
    reversible: bool,
}

impl Bounds<'_> {
    /// A consistent lower bound on the cost between two cells that the mover fits on.
    #[inline(always)]
    pub fn between(&self, from: usize, to: usize) -> Cost {
        let (there, back) = self.table[from].costs_with(&self.table[to]);
        // The way back enters `from` rather than `to`, and is otherwise the same.
        let reversed = || back + self.mover.cell_cost(to) as i64 - self.mover.cell_cost(from) as i64;
        (if self.reversible { there.max(reversed()) } else { there }) as Cost
    }
}

#[derive(Default)]
pub(super) struct Landmarks {
    potentials: Vec<Potentials>,
    lanes: usize,
    /// Each cell's cost from or to its nearest landmark, while more are to be chosen.
    nearest: Vec<f32>,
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

    /// The bounds for a search from `start`, once there are enough lanes there to beat geometry.
    pub fn bounds<'a>(&'a self, mover: &'a Mover<'a>, start: Spot) -> Option<Bounds<'a>> {
        let lanes_here =
            self.potentials.get(start.index)?.0[..self.lanes].iter().filter(|value| value.abs() < FAR);
        (lanes_here.count() >= ENOUGH_LANES && mover.fits(start)).then(|| Bounds {
            mover,
            table: &self.potentials,
            reversible: mover.is_reversible(),
        })
    }

    /// Notes a search from `start` that settled some cells, and builds a lane if one is paid for.
    pub fn credit(&mut self, mover: &Mover, queue: &mut Queue, start: Spot, settled: usize) {
        let cells = mover.terrain.frame.len();
        if self.lanes == LANES || cells > MAX_CELLS {
            return;
        }
        self.credit += settled;
        // The first lane waits for evidence that the map holds still; the rest follow sooner.
        let price = if self.lanes == 0 { cells } else { cells / 32 };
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
        let farthest =
            covered.max_by_key(|&(_, &cost)| cost as i32).filter(|_| self.nearest[start.index] < FAR);
        let landmark = [farthest.map_or(start, |(index, _)| frame.at(index))];

        // Where routes are reversible, one lane serves for both ways.
        let inward = mover.is_reversible() || self.lanes.is_multiple_of(2);
        let weights = if inward {
            flood::<true>(mover, queue, &landmark, Scale::CEILING)
        } else {
            flood::<false>(mover, queue, &landmark, Scale::CEILING)
        };
        for ((weight, potentials), nearest) in
            weights.into_iter().zip(&mut self.potentials).zip(&mut self.nearest)
        {
            let cost = if weight == UNREACHED { FAR } else { scale.cost(weight).min(FAR as Cost) as f32 };
            potentials.0[self.lanes] = if inward { cost } else { -cost };
            *nearest = cost.min(*nearest);
        }
        self.lanes += 1;
        if self.lanes == LANES {
            self.nearest = Vec::new();
        }
    }
}
