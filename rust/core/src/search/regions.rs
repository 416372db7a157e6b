//! The regions that searches have failed to leave. The map remembers the regions, so the next unit
//! shut in there needs no search to find out.
//!
//! A region may be closed by the map alone, as an island is. A region may also have gates: cells
//! with a way out, on which a move has to halt, such as a doorway held by an enemy. Such a region
//! applies to every unit that halts at all the gates, on any turn and on any copy of the board.

use std::sync::Arc;

use super::recheck::still_holds;
use crate::grid::{Frame, IndexedCell, SlotSet};
use crate::rules::{CacheKey, Mover};

/// A search that settles no more cells than this is not worth remembering.
pub(super) const PATIENCE: usize = 192;
/// A region is not stored if it has more than this many cells for each cell the search settled.
const MOST_GROWTH: usize = 4;

/// Everywhere that can be reached from some cell. No step leads out, except from a gate.
#[derive(Clone)]
pub(super) struct Region {
    key: CacheKey,
    frame: Frame,
    /// How many of the map's openings the region is known to survive.
    openings: u64,
    pub slots: SlotSet,
    pub len: usize,
    gates: Vec<IndexedCell>,
}

impl Region {
    /// The smallest known region that a mover cannot leave from `start`.
    pub fn known(mover: &Mover, start: IndexedCell) -> Option<Arc<Self>> {
        let mut regions = mover.map.regions.all::<Self>();
        regions.retain(|region| region.encloses(mover, start));
        regions.sort_by_key(|region| region.len);
        regions
            .into_iter()
            .find(|region| region.is_still_closed(mover))
    }

    /// Notes the region around `start`, after a search from there has `settled` cells in vain.
    pub fn remember(mover: &Mover, start: IndexedCell, settled: usize) {
        if settled <= PATIENCE || !mover.fits(start) {
            return;
        }
        // Gates come and go, so the region without them is worth knowing too.
        let alone = Mover::alone(mover.map, mover.rules, mover.profile);
        for mover in [mover, &alone] {
            let Some(region) = Self::flood(mover, start, MOST_GROWTH * settled) else {
                return;
            };
            let is_same = |known: &Self| known.len == region.len && known.encloses(mover, start);
            mover.map.regions.remove(is_same);
            if mover.map.regions.insert(region).gates.is_empty() {
                return;
            }
        }
    }

    /// None if the region has more than `most` cells.
    fn flood(mover: &Mover, start: IndexedCell, most: usize) -> Option<Self> {
        let map = mover.map;
        let mut slots = SlotSet::within(0..map.frame.len());
        slots.insert(start.index);
        let (mut waiting, mut gates, mut len) = (vec![start], Vec::new(), 0);
        while let Some(here) = waiting.pop() {
            len += 1;
            if len > most {
                return None;
            }
            if !mover.may_go_on(here.index, start.index) {
                gates.push(here);
                continue;
            }
            mover.steps_from(here, |to, _| {
                if !slots.contains(to.index) {
                    slots.insert(to.index);
                    waiting.push(to);
                }
            });
        }
        gates.retain(|&gate| {
            let mut leads_out = false;
            mover.steps_from(gate, |to, _| leads_out |= !slots.contains(to.index));
            leads_out
        });
        Some(Self {
            key: CacheKey::new(mover.profile, mover.rules),
            frame: map.frame,
            openings: map.openings.count(),
            slots,
            len,
            gates,
        })
    }

    fn encloses(&self, mover: &Mover, start: IndexedCell) -> bool {
        let halts = |gate: &IndexedCell| !mover.may_go_on(gate.index, start.index);
        self.slots.contains(start.index)
            && self.frame == mover.map.frame
            && self.key.matches(mover.profile, mover.rules)
            && mover.fits(start)
            && self.gates.iter().all(halts)
    }

    /// Whether the region is still closed. If the map has been opened up since the region was
    /// found, the steps around the edits are checked. If any step leads out, the map forgets the
    /// region.
    fn is_still_closed(&self, mover: &Mover) -> bool {
        let map = mover.map;
        if self.openings == map.openings.count() {
            return true;
        }
        let stays_inside = |from, to, _| {
            !self.slots.contains(from)
                || self.slots.contains(to)
                || self.gates.iter().any(|gate| gate.index == from)
        };
        let is_closed = still_holds(mover, self.openings, stays_inside);
        let is_this = |known: &Self| std::ptr::eq(known, self);
        if is_closed {
            (map.regions).update(is_this, |region| region.openings = map.openings.count());
        } else {
            map.regions.remove(is_this);
        }
        is_closed
    }
}
