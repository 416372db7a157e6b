//! Quick ways to ask a [`Striker`] about every cell, from many anchors at once.
//!
//! They give the same cells as its one test would. A short attack lays its shape on each anchor or,
//! if only opaque cells can hinder it, looks from all of them together. A long one that needs sight
//! looks around from each. A long one that does not asks about each cell of the map once.

use super::pattern::Pattern;
use super::striker::Striker;
use crate::base::Cell;
use crate::grid::SlotSet;
use crate::sight::{SHORT_RANGE, Sight};

/// About how many anchors are tried for each cell of a sweep, before one strikes it.
const TRIES_PER_CELL: u64 = 8;

impl Striker<'_> {
    /// The cells that it [strikes](Self::strikes) from any of `anchors`, which are in order. Some
    /// that are not painted may come too.
    pub fn struck_from(&self, anchors: &[Cell]) -> SlotSet {
        let (Some(top), Some(bottom)) = (anchors.first(), anchors.last()) else {
            return SlotSet::default();
        };
        let slots = self.map.frame.rows_around(top.y, bottom.y, self.radius());
        let mut struck = SlotSet::within(slots);
        let is_long = self.reach() > SHORT_RANGE;
        match &self.sight {
            Some(sight) if is_long => self.look(sight, anchors, &mut struck),
            Some(sight) if sight.is_plain() && self.is_plain_shot() => sight.look_from_all(
                anchors,
                self.ruler,
                self.min_range..=self.reach(),
                &mut struck,
            ),
            _ if is_long && self.is_sweep_quicker(anchors.len() as u64) => {
                self.sweep(anchors, &mut struck)
            }
            _ if self.has_hindrances() => self.test_new_cells(anchors, &mut struck),
            _ => self.shape().lay(self.map, anchors, |first, last| {
                struck.insert_run(first, last)
            }),
        }
        struck
    }

    fn is_sweep_quicker(&self, anchors: u64) -> bool {
        let side = self.radius().saturating_mul(2).saturating_add(1);
        // Most cells are outside a pattern, and for those every anchor is tried.
        let tries = if self.attack.pattern == Pattern::Any {
            TRIES_PER_CELL
        } else {
            anchors
        };
        side.saturating_mul(side.max(anchors)) > tries * self.map.painted() as u64
    }

    /// Lays the shape on each anchor, and tests only the cells that no earlier anchor strikes.
    fn test_new_cells(&self, anchors: &[Cell], struck: &mut SlotSet) {
        for &anchor in anchors {
            let strikes = |slot| {
                let target = self.map.frame.at(slot).cell;
                if self.size.is_single() {
                    self.is_unhindered(anchor, target)
                } else {
                    self.strikes(anchor, &[target])
                }
            };
            self.shape().lay(self.map, &[anchor], |first, last| {
                struck.insert_run_where(first, last, strikes)
            });
        }
    }

    /// Looks around from each anchor, until so few cells are left that asking about them is
    /// quicker.
    fn look(&self, sight: &Sight, anchors: &[Cell], struck: &mut SlotSet) {
        let mut left = self.map.painted();
        for (position, &anchor) in anchors.iter().enumerate() {
            let footprint = self.map.grid.footprint(anchor, self.size);
            let mut tally = (&mut *struck, 0_usize, 0_usize);
            for &from in &footprint {
                sight.look_around(
                    from,
                    self.reach(),
                    &mut tally,
                    |(struck, ..), place| {
                        !struck.contains(place.index)
                            && !self.is_too_near(&footprint, place.cell)
                            && self.is_in_shape(from, place.cell)
                            && self.has_height(from, place.cell)
                            && (!self.attack.units_block || self.is_unhindered(from, place.cell))
                    },
                    |(struck, passed, added), place, is_struck| {
                        *passed += 1;
                        if is_struck {
                            struck.insert(place.index);
                            *added += 1;
                        }
                    },
                );
            }
            let (_, passed, added) = tally;
            left -= added;
            // A look passes about as many cells as a line of sight does, squared.
            if left <= passed.isqrt() {
                return self.sweep(&anchors[position + 1..], struck);
            }
        }
    }

    /// Asks once about each cell of the map, and only of the anchors that are near its height.
    fn sweep(&self, anchors: &[Cell], struck: &mut SlotSet) {
        let Some(&first) = anchors.first() else {
            return;
        };
        let map = self.map;
        let covered = |&anchor: &Cell| {
            let cells = map.grid.footprint(anchor, self.size).into_iter();
            cells.map(move |cell| (cell, anchor))
        };
        // No distance is less than this one, or more than twice it.
        let distance = |cell| map.grid.lattice(first).chebyshev_to(map.grid.lattice(cell));
        let spread = anchors
            .iter()
            .flat_map(covered)
            .map(|(cell, _)| distance(cell))
            .fold(0, u64::max);
        let possible =
            (self.min_range / 2).saturating_sub(spread)..=self.reach().saturating_add(spread);
        let mut by_height: Vec<_> = anchors
            .iter()
            .flat_map(covered)
            .map(|(cell, anchor)| (map.height(cell), anchor))
            .collect();
        by_height.sort_unstable();
        let gap = self.max_height.map_or(i64::MAX, |most| most as i64);
        for (cell, _) in map
            .cells()
            .filter(|&(cell, _)| possible.contains(&distance(cell)))
        {
            let slot = map.frame.place(cell).index;
            let level = map.heights().at(slot);
            let high_enough =
                &by_height[by_height.partition_point(|(height, _)| height.rise_to(level) > gap)..];
            let mut near = high_enough
                .iter()
                .take_while(|(height, _)| level.rise_to(*height) <= gap);
            if !struck.contains(slot) && near.any(|&(_, anchor)| self.strikes(anchor, &[cell])) {
                struck.insert(slot);
            }
        }
    }
}
