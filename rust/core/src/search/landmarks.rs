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

use wide::u16x8;

use super::flood::{UNREACHED, flood};
use super::lanes::{FAR, LANES, Lanes, Row};
use super::queue::Queue;
use super::recheck::still_holds;
use super::weight::{Scale, Weight};
use crate::base::{Cell, Cost};
use crate::grid::{Frame, IndexedCell};
use crate::map::Map;
use crate::rules::{CacheKey, Mover};

const ENOUGH_LANES: usize = 4;
/// 72 MiB of lanes, for a map a little over 1024 x 1024. Larger ones are searched without
/// landmarks.
const MAX_CELLS: usize = (72 << 20) / size_of::<Row>();
/// Costs are counted in units of at most a quarter of an action point.
const MAX_SHIFT: u32 = 8;

/// Landmarks as one mover can use them.
pub(super) struct LowerBounds<'a> {
    mover: &'a Mover<'a>,
    to: &'a [Row],
    from: &'a [Row],
    /// If so, the costs to the landmarks serve for both ways.
    is_reversible: bool,
    shift: u32,
}

impl LowerBounds<'_> {
    /// A consistent lower bound on the cost between two cells that the mover fits on.
    #[inline(always)]
    pub fn between(&self, start: usize, end: usize) -> Cost {
        let by_costs_to = self.to[start].excess_over(&self.to[end]);
        let mut by_costs_from = self.from[end].excess_over(&self.from[start]);
        if self.is_reversible {
            // The way back enters `start` rather than `end`, and is otherwise the same.
            by_costs_from = by_costs_from
                .saturating_add(self.entry_cost(end))
                .saturating_sub(self.entry_cost(start));
        }
        Cost::from(by_costs_to.max(by_costs_from).reduce_max()) << self.shift
    }

    #[inline(always)]
    fn entry_cost(&self, slot: usize) -> u16x8 {
        u16x8::splat((self.mover.cell_cost(slot) >> self.shift).min(FAR.into()) as u16)
    }
}

/// The work of the searches since the last lane was built, and since the map was last opened up.
#[derive(Default)]
struct Credit {
    settled: usize,
    openings: u64,
}

/// The landmarks of one map, for the profiles and rules that price it alike.
#[derive(Clone)]
pub(super) struct Landmarks {
    key: CacheKey,
    frame: Frame,
    /// How many of the map's openings the lanes are known to survive.
    openings: u64,
    cells: Vec<Cell>,
    to: Lanes,
    from: Lanes,
    /// A lane counts costs in units of this many bits, rounding each step down.
    shift: u32,
    credit: Arc<Mutex<Credit>>,
}

impl Landmarks {
    /// The mover's landmarks, checked against any edits since they were last used.
    pub fn of(mover: &Mover) -> Arc<Self> {
        let tables = &mover.map.lower_bounds;
        let is_ours = |known: &Self| known.key.matches(mover.profile, mover.rules);
        let known = tables.find_or_insert(is_ours, || Self::empty(mover));
        if known.is_current(mover.map) {
            return known;
        }
        tables
            .update(is_ours, |known| known.catch_up(mover))
            .unwrap_or(known)
    }

    fn empty(mover: &Mover) -> Self {
        Self {
            key: CacheKey::new(mover.profile, mover.rules),
            frame: mover.map.frame,
            openings: mover.map.openings.count(),
            cells: Vec::new(),
            to: Lanes::default(),
            from: Lanes::default(),
            shift: 0,
            credit: Arc::default(),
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
            let allows = |rows: &[Row], a: usize, b: usize| {
                rows.is_empty()
                    || Cost::from(rows[a].excess_over(&rows[b]).reduce_max()) <= cost >> self.shift
            };
            allows(self.to.rows(), a, b) && allows(self.from.rows(), b, a)
        };
        if still_holds(mover, self.openings, holds) {
            self.openings = map.openings.count();
        }
    }

    fn reframe(&mut self, frame: Frame) -> Option<()> {
        if self.frame != frame {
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
    ) -> Option<LowerBounds<'a>> {
        let to = self.to.rows();
        let reached = to
            .get(start.index)?
            .0
            .iter()
            .filter(|&&cost| cost < FAR)
            .count();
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
            || slots > MAX_CELLS
            || !mover.fits(start)
            || !self.pay(map, settled, price)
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
        if !lanes.has_own_rows() && !Lanes::could_fit(slots) {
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

    /// Adds to the credit, and spends it if it has reached `price`.
    fn pay(&self, map: &Map, settled: usize, price: usize) -> bool {
        let mut credit = self.credit.lock().unwrap_or_else(PoisonError::into_inner);
        let openings = map.openings.count();
        let total = settled
            + if credit.openings == openings {
                credit.settled
            } else {
                0
            };
        let is_paid = total >= price;
        *credit = Credit {
            settled: if is_paid { 0 } else { total },
            openings,
        };
        is_paid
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
            landmark = self.farthest_from_all(start);
            flood::<true>(mover, queue, &[landmark], (Scale::CEILING, rounding))
        };
        let scale = Scale::of(mover);
        // The second landmark lies on the rim, so its flood shows how large the costs get.
        if !is_outward && self.to.count() < 2 {
            let shift = shift_for(&weights, scale);
            if shift > self.shift {
                return Lane::TooFine(shift);
            }
        }
        let narrowed = |weight| match weight {
            UNREACHED => FAR,
            _ => (scale.cost(weight) >> self.shift).min(FAR.into()) as u16,
        };
        let costs = weights.into_iter().map(narrowed).collect();
        if is_outward {
            Lane::From(costs)
        } else {
            Lane::To(landmark.cell, costs)
        }
    }

    /// A region that no landmark reaches gets its first one where the search began.
    fn farthest_from_all(&self, start: IndexedCell) -> IndexedCell {
        let rows = self.to.rows();
        let nearest = |slot: usize| FAR - Row::UNREACHED.excess_over(&rows[slot]).reduce_max();
        if rows.is_empty() || nearest(start.index) == FAR {
            return start;
        }
        // Adding one turns the cells that are out of reach into the nearest.
        let farthest = (0..rows.len())
            .map(|slot| (nearest(slot).wrapping_add(1), slot))
            .max();
        farthest.map_or(start, |(_, slot)| self.frame.at(slot))
    }

    fn add(&mut self, lane: Lane) {
        match lane {
            Lane::To(cell, costs) => self.cells.extend(self.to.push(&costs).map(|()| cell)),
            Lane::From(costs) => drop(self.from.push(&costs)),
            Lane::TooFine(shift) => {
                self.to = Lanes::default();
                self.from = Lanes::default();
                self.cells.clear();
                self.shift = shift;
            }
        }
    }
}

/// What one flood found.
enum Lane {
    To(Cell, Vec<u16>),
    From(Vec<u16>),
    /// The costs do not fit in a lane, so all are built again in a larger unit.
    TooFine(u32),
}

/// The finest unit in which a lane can count these costs, apart from a few that are far dearer.
fn shift_for(weights: &[Weight], scale: Scale) -> u32 {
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
        .find(|shift| far >> shift < FAR.into())
        .unwrap_or(MAX_SHIFT)
}
