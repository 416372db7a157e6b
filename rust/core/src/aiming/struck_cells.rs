//! Quick ways to ask a [`Striker`] about every cell, from many anchors at once.
//!
//! These ways give the same cells as testing each cell would. Where only opaque cells can hinder a
//! shot, light is cast from all the anchors together. Otherwise the attack's shape is laid on the
//! anchors, and each covered cell is tested once. Among walls, looking around from each anchor
//! visits far fewer cells than the shape has, so a shot looks around for as long as looking stays
//! cheaper.

use super::pattern::Pattern;
use super::striker::Striker;
use super::vantages::Vantages;
use crate::base::{Cell, Rect};
use crate::grid::SlotSet;
use crate::sight::{SHORT_RANGE, Sight};

/// Among hills, testing a cell costs about as much as this many cells of a look.
const LOOKED_PER_TESTED: u64 = 12;

/// How many cells a look has passed, and how many struck cells the look has added.
#[derive(Default)]
struct Tally {
    passed: u64,
    added: u64,
}

impl Striker<'_> {
    /// The cells that the attack [strikes](Self::strikes) from any of `anchors`, which must be
    /// sorted. The result may also include unpainted cells.
    pub fn struck_from(&self, anchors: &[Cell]) -> SlotSet {
        let Some([top, bottom]) = Rect::around(anchors.iter().copied()).map(Rect::corners) else {
            return SlotSet::default();
        };
        let slots = self.map.frame.rows_around(top.y, bottom.y, self.radius());
        let mut struck = SlotSet::within(slots);
        let mut anchors = anchors;
        if let Some(sight) = &self.sight {
            if sight.is_plain() && self.is_plain_shot() && self.reach() <= SHORT_RANGE {
                let distances = self.min_range..=self.reach();
                sight.look_from_all(anchors, self.ruler, distances, &mut struck);
                return struck;
            }
            // Between floors a look tests a line to every cell, and so saves nothing.
            if !self.map.has_levels() {
                anchors = self.look_while_cheaper(sight, anchors, &mut struck);
            }
        }
        let has_few_lines = self.sight.is_none() || self.attack.pattern != Pattern::Any;
        let is_shape_small = self.is_shape_worthwhile(anchors.len() as u64);
        if is_shape_small && !self.has_hindrances() {
            (self.shape()).lay(self.map, anchors, |first, last| {
                struck.insert_run(first, last)
            });
        } else if is_shape_small && has_few_lines {
            self.test_new_cells(anchors, &mut struck);
        } else if let Some(mut vantages) = Vantages::new(self, anchors) {
            let map = self.map;
            let mut covered = SlotSet::within(struck.stretch());
            let mut cover = |first, last| covered.insert_run(first, last);
            match is_shape_small {
                true => self.shape().lay(map, anchors, cover),
                false => cover(
                    struck.stretch().start,
                    struck.stretch().end.min(map.frame.len()) - 1,
                ),
            }
            covered.for_each(|slot| {
                let is_new = !struck.contains(slot) && map.tiles()[slot].is_painted();
                struck.insert_if(slot, is_new && vantages.strike(map.frame.at(slot)));
            });
        }
        struck
    }

    /// Whether working out the shape is quicker than asking about every cell of the map. Most cells
    /// are outside a pattern, and every anchor would be tried for each such cell.
    fn is_shape_worthwhile(&self, anchors: u64) -> bool {
        let tries = if self.attack.pattern == Pattern::Any {
            1
        } else {
            anchors
        };
        (2 * self.radius_on_map() + 1).pow(2) <= tries * self.map.painted() as u64
    }

    /// Lays the shape on each anchor, and tests only the cells that no earlier anchor strikes.
    fn test_new_cells(&self, anchors: &[Cell], struck: &mut SlotSet) {
        for &anchor in anchors {
            let strikes = |slot| {
                let target = self.map.frame.at(slot).cell;
                if !self.map.tiles()[slot].is_painted() {
                    false
                } else if self.size.is_single() {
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

    /// Looks around from the anchors, until the remaining looks would cost more than testing each
    /// cell in range. Returns the remaining anchors.
    fn look_while_cheaper<'c>(
        &self,
        sight: &Sight,
        mut anchors: &'c [Cell],
        struck: &mut SlotSet,
    ) -> &'c [Cell] {
        let side = 2 * self.radius_on_map() + 1 + anchors.len().isqrt() as u64;
        let cells_in_range = side.pow(2).min(self.map.painted() as u64);
        // Among walls, a longer line is more often blocked, and many anchors must then be tried.
        let looked_per_tested = match sight.minds_heights() {
            true => LOOKED_PER_TESTED,
            false => 4 * self.radius_on_map().min(anchors.len() as u64),
        };
        let (mut passed, mut looks, mut added) = (0, 0, 0);
        while let Some((&anchor, rest)) = anchors.split_first()
            && passed * anchors.len() as u64
                <= looks * looked_per_tested * cells_in_range.saturating_sub(added)
        {
            let tally = self.look(sight, anchor, struck);
            (passed, added, looks) = (passed + tally.passed, added + tally.added, looks + 1);
            anchors = rest;
        }
        anchors
    }

    /// Adds what is struck from an anchor.
    fn look(&self, sight: &Sight, anchor: Cell, struck: &mut SlotSet) -> Tally {
        let footprint = self.map.grid.footprint(anchor, self.size);
        let needs_more_than_sight = self.attack.units_block || self.attack.needs_contact;
        let mut state = (struck, Tally::default());
        for &from in &footprint {
            let is_struck = |target| {
                !self.is_too_near(&footprint, target)
                    && self.is_in_shape(from, target)
                    && self.has_height(from, target)
                    && (!needs_more_than_sight || self.is_unhindered(from, target))
            };
            sight.look_around(
                from,
                self.reach(),
                &mut state,
                |(struck, _), place| !struck.contains(place.index),
                #[inline(always)]
                |(struck, tally), place, is_seen| {
                    tally.passed += 1;
                    if is_seen && is_struck(place.cell) {
                        struck.insert(place.index);
                        tally.added += 1;
                    }
                },
            );
        }
        state.1
    }
}
