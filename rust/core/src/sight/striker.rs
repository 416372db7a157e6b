//! The one test of whether an attack reaches a cell, and quick ways to ask it about many cells.

use std::cell::OnceCell;

use super::attack::Attack;
use super::attack_shape::AttackShape;
use super::line_of_sight::Sight;
use crate::base::{Cell, Result};
use crate::grid::{Size, SlotSet};
use crate::map::Map;
use crate::settings::MoveRules;
use crate::state::View;

/// Up to this range, testing one line for each new cell is quicker than shadowcasting.
const SHORT_RANGE: u64 = 8;

/// An attack as made by a unit of some size.
pub(crate) struct Striker<'a> {
    map: &'a Map,
    rules: &'a MoveRules,
    attack: &'a Attack,
    size: Size,
    /// The most grid steps that it can cover.
    max_range: u64,
    /// None if the attack needs none, or nothing on this map could block it.
    sight: Option<Sight<'a>>,
    /// False if the attack needs none, or every cell in range has it.
    tests_contact: bool,
    /// In millionths. None if no two cells of this map are further apart in height.
    max_height: Option<u64>,
    shape: OnceCell<AttackShape>,
}

impl<'a> Striker<'a> {
    pub fn new(view: &View<'a>, size: Size, attack: &'a Attack) -> Result<Self> {
        attack.check()?;
        let map = view.map();
        let rules = &view.rules().movement;
        // Without diagonals, a cell that shares a corner is two steps away.
        let contact_range = 2 - u64::from(rules.allow_diagonals() || map.grid.is_hex());
        let max_range = if attack.needs_contact {
            attack.max_range.min(contact_range)
        } else {
            attack.max_range
        };
        let tests_sight = attack.needs_sight && (max_range > 1 || map.has_thin_walls());
        let has_fences = map.has_thin_walls() || !map.edges().as_slice().is_empty();
        let reaches_corners = !map.grid.is_hex() && max_range == contact_range;
        let (lowest, highest) = map.heights().range();
        let max_height = attack.max_height.map(|most| most.millionths());
        Ok(Self {
            map,
            rules,
            attack,
            size,
            max_range,
            sight: tests_sight.then(|| Sight::new(view)),
            tests_contact: attack.needs_contact && (has_fences || reaches_corners),
            max_height: max_height.filter(|&most| most < lowest.rise_to(highest) as u64),
            shape: OnceCell::new(),
        })
    }

    /// Whether it serves for this attack by a unit of this size.
    pub fn is_for(&self, size: Size, attack: &Attack) -> bool {
        (self.size, self.attack) == (size, attack)
    }

    /// No cell that it strikes is further than this from the anchor, along either axis of the grid.
    pub fn radius(&self) -> u64 {
        let (width, height) = self.size.sides();
        self.max_range
            .saturating_add(u64::from(width.max(height)) - 1)
    }

    /// Whether a painted cell can be struck from an anchor.
    pub fn strikes(&self, anchor: Cell, target: Cell) -> bool {
        let footprint = self.map.grid.footprint(anchor, self.size);
        let reaches =
            |&from: &Cell| self.has_range(from, target) && self.is_unhindered(from, target);
        !self.is_too_near(&footprint, target) && footprint.iter().any(reaches)
    }

    #[inline]
    fn has_range(&self, from: Cell, target: Cell) -> bool {
        self.steps(from, target) <= self.max_range
    }

    /// Whether any cell of a footprint is inside the least range.
    #[inline]
    fn is_too_near(&self, footprint: &[Cell], target: Cell) -> bool {
        let is_too_near = |&own: &Cell| self.steps(own, target) < self.attack.min_range;
        footprint.iter().any(is_too_near)
    }

    /// Whether the map lets the attack pass between two cells that are in range.
    #[inline]
    fn is_unhindered(&self, from: Cell, target: Cell) -> bool {
        self.has_height(from, target)
            && (!self.tests_contact || self.has_contact(from, target))
            && (self.sight.as_ref()).is_none_or(|sight| sight.sees(from, target))
    }

    #[inline]
    fn has_height(&self, from: Cell, target: Cell) -> bool {
        let rise = || self.map.height(from).rise_to(self.map.height(target));
        self.max_height
            .is_none_or(|most| rise().unsigned_abs() <= most)
    }

    #[inline]
    fn has_contact(&self, from: Cell, target: Cell) -> bool {
        let Map { grid, frame, .. } = self.map;
        let may_squeeze = self.rules.allow_squeezing();
        match grid.direction(from, target, grid.directions(true)) {
            Some(direction) => self
                .map
                .has_contact(frame.place(from), direction, may_squeeze),
            None => from == target,
        }
    }

    #[inline]
    fn steps(&self, from: Cell, to: Cell) -> u64 {
        let diagonals = self.rules.allow_diagonals();
        self.map.grid.steps_between(from, to, diagonals)
    }

    /// The cells that it [strikes](Self::strikes) from any of `anchors`, which are in order. Some
    /// that are not painted may come too.
    pub fn struck_from(&self, anchors: &[Cell]) -> SlotSet {
        let (Some(top), Some(bottom)) = (anchors.first(), anchors.last()) else {
            return SlotSet::default();
        };
        let slots = self.map.frame.rows_around(top.y, bottom.y, self.radius());
        let mut struck = SlotSet::within(slots);
        let tests_each_cell =
            self.sight.is_some() || self.tests_contact || self.max_height.is_some();
        let side = self.radius().saturating_mul(2).saturating_add(1);
        let work = side.saturating_mul(side.max(anchors.len() as u64));
        match &self.sight {
            Some(sight) if self.max_range > SHORT_RANGE => self.look(sight, anchors, &mut struck),
            _ if self.max_range > SHORT_RANGE && work > 8 * self.map.painted() as u64 => {
                self.sweep(anchors, &mut struck)
            }
            _ if tests_each_cell => self.test_new_cells(anchors, &mut struck),
            _ => self.shape().lay(self.map, anchors, |first, last| {
                struck.insert_run(first, last)
            }),
        }
        struck
    }

    /// What its range covers.
    fn shape(&self) -> &AttackShape {
        let grid = &self.map.grid;
        self.shape.get_or_init(|| {
            AttackShape::new(grid, self.radius() as i64, |anchor, target| {
                let footprint = grid.footprint(anchor, self.size);
                !self.is_too_near(&footprint, target)
                    && footprint.iter().any(|&from| self.has_range(from, target))
            })
        })
    }

    /// Lays the shape on each anchor, and tests only the cells that no earlier anchor strikes.
    fn test_new_cells(&self, anchors: &[Cell], struck: &mut SlotSet) {
        for &anchor in anchors {
            let strikes = |slot| {
                let target = self.map.frame.at(slot).cell;
                if self.size.is_single() {
                    self.is_unhindered(anchor, target)
                } else {
                    self.strikes(anchor, target)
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
                    self.max_range,
                    &mut tally,
                    |(struck, ..), place| {
                        !struck.contains(place.index)
                            && !self.is_too_near(&footprint, place.cell)
                            && self.has_height(from, place.cell)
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
            map.grid
                .footprint(anchor, self.size)
                .into_iter()
                .map(move |cell| (cell, anchor))
        };
        let spread = anchors
            .iter()
            .flat_map(covered)
            .map(|(cell, _)| self.steps(first, cell))
            .max()
            .unwrap_or(0);
        let possible =
            self.attack.min_range.saturating_sub(spread)..=self.max_range.saturating_add(spread);
        let mut by_height: Vec<_> = anchors
            .iter()
            .flat_map(covered)
            .map(|(cell, anchor)| (map.height(cell), anchor))
            .collect();
        by_height.sort_unstable();
        let gap = self.max_height.map_or(i64::MAX, |most| most as i64);
        for (cell, _) in map
            .cells()
            .filter(|&(cell, _)| possible.contains(&self.steps(first, cell)))
        {
            let slot = map.frame.place(cell).index;
            let level = map.heights().at(slot);
            let high_enough =
                &by_height[by_height.partition_point(|(height, _)| height.rise_to(level) > gap)..];
            let mut near = high_enough
                .iter()
                .take_while(|(height, _)| level.rise_to(*height) <= gap);
            if !struck.contains(slot) && near.any(|&(_, anchor)| self.strikes(anchor, cell)) {
                struck.insert(slot);
            }
        }
    }
}
