//! Lower bounds from the true costs to and from a few far-flung cells, called landmarks.
//!
//! If it costs `a` to reach a landmark from here and `b` from the target, then reaching the target
//! costs at least `a - b`. Each landmark gives one such bound, in a lane of its own, and the
//! greatest is used. Making the map dearer keeps them true, and so does any unit that stands in the
//! way.
//!
//! Lanes are built one flood at a time, paid for by the searches that would have gained from them.
//! They speed a search and never change its answer.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard};

use super::flood::{UNREACHED, flood};
use super::queue::Queue;
use super::weight::Scale;
use crate::base::Cost;
use crate::grid::IndexedCell;
use crate::map::{Allowance, Quota};
use crate::rules::{CacheKey, Mover};

const LANES: usize = 32;
const ENOUGH_LANES: usize = 4;
/// 64 MiB of lanes, for a map of about 720 x 720. Larger ones are searched without landmarks.
const MAX_CELLS: usize = (64 << 20) / size_of::<Potentials>();
/// What the landmarks of every map in the process may take together.
static QUOTA: Quota = Quota::new(192 << 20);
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
        let mut most = [0.0_f32; 4];
        let mut least = [0.0_f32; 4];
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let smaller = |a: f32, b: f32| if a < b { a } else { b };
        for (here, there) in self
            .0
            .as_chunks::<4>()
            .0
            .iter()
            .zip(other.0.as_chunks::<4>().0)
        {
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
pub(super) struct LowerBounds<'a> {
    mover: &'a Mover<'a>,
    lanes: RwLockReadGuard<'a, Lanes>,
    reversible: bool,
}

impl LowerBounds<'_> {
    /// A consistent lower bound on the cost between two cells that the mover fits on.
    #[inline(always)]
    pub fn between(&self, from: usize, to: usize) -> Cost {
        let (there, back) = self.lanes.potentials[from].costs_with(&self.lanes.potentials[to]);
        // The way back enters `from` rather than `to`, and is otherwise the same.
        let reversed =
            || back + self.mover.cell_cost(to) as i64 - self.mover.cell_cost(from) as i64;
        (if self.reversible {
            there.max(reversed())
        } else {
            there
        }) as Cost
    }
}

#[derive(Default)]
struct Lanes {
    potentials: Vec<Potentials>,
    count: usize,
}

/// What only the thread that is adding a lane needs.
#[derive(Default)]
struct Builder {
    lanes_built: usize,
    /// Each cell's cost from or to its nearest landmark, while more are to be chosen.
    nearest: Vec<f32>,
    allowance: Option<Allowance>,
}

/// The landmarks of one map, for the profiles and rules that price it alike.
pub(super) struct Landmarks {
    key: CacheKey,
    lanes: RwLock<Lanes>,
    builder: Mutex<Builder>,
    /// Cells that searches have settled since the last lane was built.
    credit: AtomicUsize,
}

impl Landmarks {
    pub fn of(mover: &Mover) -> Arc<Self> {
        let tables = &mover.map.lower_bounds;
        let known =
            tables.find(|landmarks: &Self| landmarks.key.matches(mover.profile, mover.rules));
        known.unwrap_or_else(|| {
            tables.insert(Self {
                key: CacheKey::new(mover.profile, mover.rules),
                lanes: RwLock::default(),
                builder: Mutex::default(),
                credit: AtomicUsize::new(0),
            })
        })
    }

    /// The bounds for a search from `start`, once there are enough lanes there to beat geometry.
    pub fn bounds<'a>(
        &'a self,
        mover: &'a Mover<'a>,
        start: IndexedCell,
    ) -> Option<LowerBounds<'a>> {
        let lanes = self.lanes.read().unwrap_or_else(PoisonError::into_inner);
        let here = &lanes.potentials.get(start.index)?.0[..lanes.count];
        let reach_here = here.iter().filter(|value| value.abs() < FAR).count();
        (reach_here >= ENOUGH_LANES && mover.fits(start)).then(|| LowerBounds {
            mover,
            lanes,
            reversible: mover.is_reversible(),
        })
    }

    /// Notes a search from `start` that settled some cells, and builds a lane if one is paid for.
    pub fn credit(&self, mover: &Mover, queue: &mut Queue, start: IndexedCell, settled: usize) {
        let cells = mover.map.frame.len();
        let credit = self
            .credit
            .fetch_add(settled, Ordering::Relaxed)
            .saturating_add(settled);
        // If another thread is building, this one has no need to wait for it.
        let Ok(mut builder) = self.builder.try_lock() else {
            return;
        };
        // The first lane waits for evidence that the map holds still; the rest follow sooner.
        let price = if builder.lanes_built == 0 {
            cells
        } else {
            cells / 32
        };
        if builder.lanes_built == LANES || cells > MAX_CELLS || credit < price || !mover.fits(start)
        {
            return;
        }
        self.credit.store(0, Ordering::Relaxed);
        if builder.allowance.is_none() {
            let bytes = cells * (size_of::<Potentials>() + size_of::<f32>());
            builder.allowance = QUOTA.take(bytes).or_else(|| {
                mover.map.lower_bounds.drop_idle();
                QUOTA.take(bytes)
            });
        }
        if builder.allowance.is_some() {
            // Other units come and go, so they play no part.
            self.add_lane(
                &mut builder,
                &Mover::alone(mover.map, mover.rules, mover.profile),
                queue,
                start,
            );
        }
    }

    /// Adds a landmark on the cell that is farthest from those there are.
    fn add_lane(
        &self,
        builder: &mut Builder,
        mover: &Mover,
        queue: &mut Queue,
        start: IndexedCell,
    ) {
        let frame = &mover.map.frame;
        let lane = builder.lanes_built;
        builder.nearest.resize(frame.len(), FAR);
        // A region that no landmark reaches gets its first one where the search began.
        let covered = builder
            .nearest
            .iter()
            .enumerate()
            .filter(|&(_, &cost)| cost < FAR);
        let farthest = covered
            .max_by_key(|&(_, &cost)| cost as i32)
            .filter(|_| builder.nearest[start.index] < FAR);
        let landmark = [farthest.map_or(start, |(index, _)| frame.at(index))];

        // Where routes are reversible, one lane serves for both ways.
        let inward = mover.is_reversible() || lane.is_multiple_of(2);
        let weights = if inward {
            flood::<true>(mover, queue, &landmark, Scale::CEILING)
        } else {
            flood::<false>(mover, queue, &landmark, Scale::CEILING)
        };

        let scale = Scale::of(mover);
        let mut lanes = self.lanes.write().unwrap_or_else(PoisonError::into_inner);
        lanes.potentials.resize(frame.len(), Potentials::default());
        for ((weight, potentials), nearest) in weights
            .into_iter()
            .zip(&mut lanes.potentials)
            .zip(&mut builder.nearest)
        {
            let cost = if weight == UNREACHED {
                FAR
            } else {
                scale.cost(weight).min(FAR as Cost) as f32
            };
            potentials.0[lane] = if inward { cost } else { -cost };
            *nearest = cost.min(*nearest);
        }
        lanes.count += 1;
        builder.lanes_built += 1;
        if builder.lanes_built == LANES {
            builder.nearest = Vec::new();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::drawn;
    use crate::{Board, Cell, UnitId};

    fn landmarks(board: &Board) -> Arc<Landmarks> {
        let unit = board.unit(UnitId(1)).unwrap();
        Landmarks::of(&Mover::for_unit(board.state(), UnitId(1), unit))
    }

    fn lane_count(board: &Board) -> usize {
        landmarks(board).lanes.read().unwrap().count
    }

    /// A board whose copy has searched it, on another thread, until every lane was built.
    fn warm_board() -> Board {
        let board = drawn(&["A...#...", "..#.#.#.", "..#...#."], 0);
        let copy = board.duplicate();
        let search = move || {
            (0..100).all(|_| {
                copy.find_path(Cell::new(0, 0), Cell::new(7, 2), None)
                    .is_ok()
            })
        };
        assert!(std::thread::spawn(search).join().unwrap());
        board
    }

    #[test]
    fn landmarks_are_shared_by_copies_and_threads_and_freed_with_the_map() {
        let board = warm_board();
        assert_eq!(lane_count(&board), LANES);
        let table = Arc::downgrade(&landmarks(&board));
        drop(board);
        assert_eq!(table.strong_count(), 0);
    }

    #[test]
    fn only_an_edit_that_could_make_a_route_cheaper_drops_them() {
        let mut board = warm_board();
        board.set_blocked(Cell::new(1, 1), true).unwrap();
        assert_eq!(lane_count(&board), LANES);
        board
            .set_cell(Cell::new(4, 0), crate::Ground::new("", 1.0).unwrap())
            .unwrap();
        assert_eq!(lane_count(&board), 0);
    }
}
