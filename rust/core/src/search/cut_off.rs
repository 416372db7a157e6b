//! Finding out early that there is no route, rather than by searching everywhere.
//!
//! A target in a small pocket is found out by searching backwards from it. One in another large
//! region costs a whole flood, but only once, since the map then remembers the region.

use rustc_hash::FxHashSet;

use super::flood::{EXACT, UNREACHED, flood};
use super::queue::Queue;
use super::recheck::still_holds;
use super::weight::Scale;
use crate::grid::{Frame, IndexedCell, SlotSet};
use crate::rules::{CacheKey, Mover};

/// A search may spend one cell on looking back from its target for this many of its own.
const SHARE: usize = 24;
/// The cells that a search settles before it first asks.
pub(super) const PATIENCE: usize = 192;

/// Everywhere that can be reached from some cell, with units ignored. No step leads out of it.
#[derive(Clone)]
struct Region {
    key: CacheKey,
    frame: Frame,
    /// How many of the map's openings it is known to survive.
    openings: u64,
    /// The map's version. After an edit, the region may have fallen into parts.
    version: u64,
    slots: SlotSet,
}

impl Region {
    fn is_around(&self, mover: &Mover, start: IndexedCell) -> bool {
        self.slots.contains(start.index)
            && self.frame == mover.map.frame
            && self.key.matches(mover.profile, mover.rules)
    }
}

/// Whether it is certain that no route leads to any of `targets`. `settled` is how far the search
/// has got, which bounds the work done here.
#[cold]
pub(super) fn is_cut_off(
    mover: &Mover,
    start: IndexedCell,
    targets: &[IndexedCell],
    settled: usize,
) -> bool {
    is_beyond_known_region(mover, start, targets)
        || is_in_pocket(
            mover,
            start,
            targets,
            targets.len() + settled / SHARE,
            |_| true,
        )
}

/// Whether the map remembers a region that holds the start and none of the targets. If the map has
/// been opened up since, the steps at those edits are checked first, in case one now leads out.
fn is_beyond_known_region(mover: &Mover, start: IndexedCell, targets: &[IndexedCell]) -> bool {
    let map = mover.map;
    let divides = |region: &Region| {
        region.is_around(mover, start)
            && !targets
                .iter()
                .any(|target| region.slots.contains(target.index))
    };
    let Some(region) = map.regions.find(divides).filter(|_| mover.fits(start)) else {
        return false;
    };
    if region.openings == map.openings.count() {
        return true;
    }
    let stays_inside = |from, to, _| !region.slots.contains(from) || region.slots.contains(to);
    let is_closed = still_holds(mover, region.openings, stays_inside);
    let is_it = |known: &Region| std::ptr::eq(known, &*region);
    if is_closed {
        map.regions
            .update(is_it, |region| region.openings = map.openings.count());
    } else {
        map.regions.remove(is_it);
    }
    is_closed
}

/// Whether the targets can be reached from no more than `most` cells, and the start is not one.
/// Routes may pass only the cells that `is_open` accepts.
pub(crate) fn is_in_pocket(
    mover: &Mover,
    start: IndexedCell,
    targets: &[IndexedCell],
    most: usize,
    is_open: impl Fn(IndexedCell) -> bool,
) -> bool {
    if mover.is_shut_in(start) {
        return false;
    }
    let mut pocket = FxHashSet::from_iter(targets.iter().map(|target| target.index));
    let mut waiting = targets.to_vec();
    while let Some(here) = waiting.pop() {
        mover.steps_into(here, |from, _| {
            let leads_on = from == start
                || (mover.fits(from) && mover.may_go_on(from.index, start.index) && is_open(from));
            if leads_on && pocket.insert(from.index) {
                waiting.push(from);
            }
        });
        if pocket.len() > most || pocket.contains(&start.index) {
            return false;
        }
    }
    true
}

/// Notes the region around `start`, if a search from there has `settled` many cells in vain.
pub(super) fn remember_region(
    mover: &Mover,
    queue: &mut Queue,
    start: IndexedCell,
    settled: usize,
) {
    let map = mover.map;
    let is_around = |region: &Region| region.is_around(mover, start);
    if settled <= PATIENCE.max(map.frame.len() / 16)
        || !mover.fits(start)
        || map
            .regions
            .find(is_around)
            .is_some_and(|region| region.version == map.version)
    {
        return;
    }
    let alone = Mover::alone(map, mover.rules, mover.profile);
    let weights = flood::<false>(&alone, queue, &[start], Scale::CEILING, EXACT);
    let mut slots = SlotSet::within(0..weights.len());
    for slot in (0..weights.len()).filter(|&slot| weights[slot] != UNREACHED) {
        slots.insert(slot);
    }
    map.regions.remove(is_around);
    map.regions.insert(Region {
        key: CacheKey::new(mover.profile, mover.rules),
        frame: map.frame,
        openings: map.openings.count(),
        version: map.version,
        slots,
    });
}
