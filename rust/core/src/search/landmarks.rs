//! Lower bounds from the true costs to and from a few far-flung cells, called landmarks.
//!
//! If it costs `a` to reach a landmark from here and `b` from the target, then reaching the target
//! costs at least `a - b`. Each landmark gives one such bound, and another by the costs from it,
//! and the greatest is used. They are true as long as no step lowers a landmark's cost by more than
//! the step's own. So a dearer map keeps them true, and so does any unit that stands in the way.
//!
//! Lanes are built one flood at a time, paid for by the searches that would have gained from them.
//! They speed a search and never change its answer.

use std::sync::{Arc, Mutex, PoisonError};

use super::flood::{UNREACHED, flood};
use super::lanes::Lanes;
use super::queue::Queue;
use super::recheck::still_holds;
use super::row::{LANES, Row, Wide};
use super::weight::{Scale, Weight};
use crate::base::{Cell, Cost};
use crate::grid::{Frame, IndexedCell};
use crate::map::Map;
use crate::rules::{CacheKey, Mover};

const ENOUGH_LANES: usize = 4;
/// Enough for a map a little over 1024 x 1024. Larger ones are searched without landmarks.
const MAX_BYTES: usize = 72 << 20;
/// Costs are counted in units of at most a quarter of an action point.
const MAX_SHIFT: u32 = 8;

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

/// Whether exact costs are worth twice the memory. Open ground of one price has many equal routes,
/// and a search must try them all if its bound is at all low. That is so with narrow rows where
/// there are diagonals, whose cost they round, on a large map.
pub(super) fn needs_wide_rows(mover: &Mover) -> bool {
    let map = mover.map;
    let has_diagonals = mover.rules.allow_diagonals() && !map.grid.is_hex();
    has_diagonals
        && (100_000..=MAX_BYTES / size_of::<Wide>()).contains(&map.frame.len())
        && mover.is_reversible()
}

/// The work of the searches since the last lane was built, and since the map was last opened up.
#[derive(Default)]
struct Credit(Mutex<(usize, u64)>);

impl Credit {
    /// Adds some settled cells, and spends them all if they have reached `price`.
    fn pay(&self, map: &Map, settled: usize, price: usize) -> bool {
        let mut credit = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (saved, openings) = *credit;
        let total = settled
            + if openings == map.openings.count() {
                saved
            } else {
                0
            };
        let is_paid = total >= price;
        *credit = (if is_paid { 0 } else { total }, map.openings.count());
        is_paid
    }
}

/// A map that goes its own way earns its own credit.
impl Clone for Credit {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The landmarks of one map, for the profiles and rules that price it alike.
#[derive(Clone)]
pub(super) struct Landmarks<R> {
    key: CacheKey,
    frame: Frame,
    /// How many of the map's openings the lanes are known to survive.
    openings: u64,
    cells: Vec<Cell>,
    to: Lanes<R>,
    from: Lanes<R>,
    /// A lane counts costs in units of this many bits, rounding each step down.
    shift: u32,
    credit: Credit,
}

impl<R: Row> Landmarks<R> {
    /// The mover's landmarks, checked against any edits since they were last used.
    pub fn of(mover: &Mover) -> Arc<Self> {
        let tables = &mover.map.lower_bounds;
        let is_ours = |known: &Self| known.key.matches(mover.profile, mover.rules);
        let known = tables.find_or_insert(is_ours, || Self::empty(mover));
        if known.is_current(mover.map) {
            return known;
        }
        drop(known);
        tables
            .update(is_ours, |known| known.catch_up(mover))
            .unwrap_or_else(|| Arc::new(Self::empty(mover)))
    }

    fn empty(mover: &Mover) -> Self {
        Self {
            key: CacheKey::new(mover.profile, mover.rules),
            frame: mover.map.frame,
            openings: mover.map.openings.count(),
            cells: Vec::new(),
            to: Lanes::EMPTY,
            from: Lanes::EMPTY,
            shift: 0,
            credit: Credit::default(),
        }
    }

    fn is_current(&self, map: &Map) -> bool {
        self.openings == map.openings.count() && self.frame == map.frame
    }

    /// Lanes that an edit has broken are kept for a while, since it may be a door that shuts again.
    fn catch_up(&mut self, mover: &Mover) {
        let map = mover.map;
        if self.cells.is_empty()
            || map.openings.since(self.openings).is_none()
            || self.reframe(map.frame).is_none()
        {
            *self = Self::empty(mover);
            return;
        }
        let holds = |a: usize, b: usize, cost: Cost| {
            let allows = |rows: &[R], a: usize, b: usize| {
                rows.is_empty() || Cost::from(rows[a].excess_over(&rows[b])) <= cost >> self.shift
            };
            allows(self.to.rows(), a, b) && allows(self.from.rows(), b, a)
        };
        if still_holds(mover, self.openings, holds) {
            self.openings = map.openings.count();
        }
    }

    /// None if a landmark is outside the frame, or memory is short.
    fn reframe(&mut self, frame: Frame) -> Option<()> {
        if self.frame != frame {
            self.cells
                .iter()
                .try_for_each(|&cell| frame.locate(cell).map(drop))?;
            self.to = self.to.reframed(&self.frame, &frame)?;
            self.from = self.from.reframed(&self.frame, &frame)?;
            self.frame = frame;
        }
        Some(())
    }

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

    /// Notes a search from `start` that settled some cells, and builds a lane if one is paid for.
    pub fn credit(
        self: Arc<Self>,
        mover: &Mover,
        queue: &mut Queue,
        start: IndexedCell,
        settled: usize,
    ) {
        let map = mover.map;
        let is_current = self.is_current(map);
        let lacks_way_back = !mover.is_reversible() && self.from.count() < self.to.count();
        let is_complete = is_current && self.to.count() == LANES && !lacks_way_back;
        let slots = map.frame.len();
        // The first lane waits for evidence that the map holds still; the rest follow sooner.
        let has_begun = self.shift > 0 || !self.cells.is_empty();
        let price = if is_current && has_begun {
            slots / 32
        } else {
            slots
        };
        // Short searches gain too little to be worth the first flood of a large map.
        let is_trivial = !has_begun && settled < slots / 256;
        if is_complete
            || is_trivial
            || slots > MAX_BYTES / size_of::<R>()
            || !mover.fits(start)
            || !self.credit.pay(map, settled, price)
        {
            return;
        }
        let tables = &map.lower_bounds;
        let is_ours = |known: &Self| known.key.matches(mover.profile, mover.rules);
        // Other units come and go, so they play no part.
        let mover = &Mover::alone(map, mover.rules, mover.profile);
        let mut landmarks = self;
        if !is_current {
            tables.remove(is_ours);
            landmarks = tables.insert(Self::empty(mover));
        }
        let is_outward = is_current && lacks_way_back;
        let lanes = if is_outward {
            &landmarks.from
        } else {
            &landmarks.to
        };
        if !lanes.has_own_rows() && !Lanes::<R>::could_fit(slots) {
            return tables.drop_idle();
        }
        let lane = landmarks.next_lane(mover, queue, start, is_outward);
        // Another thread may have added a lane meanwhile.
        let built = landmarks.progress();
        drop(landmarks);
        tables.update(
            |known: &Self| is_ours(known) && known.progress() == built,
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
