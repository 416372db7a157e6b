//! Which cells an attack reaches.

use std::cell::OnceCell;

use super::shadowcast::Sight;
use super::stamp::Stamp;
use crate::base::{Cell, Decimal, Refusal, Result};
use crate::grid::{Size, SlotSet};
use crate::map::Map;
use crate::state::State;

/// The reach of an attack. Damage is the game's own business. The default strikes a neighbour after
/// moving.
///
/// ```
/// # use tactical_move_core::*;
/// # let mut board = Board::default();
/// # (0..9).try_for_each(|x| board.set_cell(Cell::new(x, 0), Ground::new("grass", 1.0)?))?;
/// board.add_unit(UnitId(1), Cell::new(0, 0), 5, Profile::default(), 0)?;
/// let artillery = Attack { min_range: 2, max_range: 3, after_moving: false, ..Attack::default() };
/// assert_eq!(board.attack_cells(UnitId(1), artillery)?, [Cell::new(2, 0), Cell::new(3, 0)]);
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    /// In grid steps from the nearest cell of the footprint.
    pub min_range: u64,
    /// The same, and no less than `min_range`.
    pub max_range: u64,
    /// Whether the unit may move first.
    pub after_moving: bool,
    /// Whether the target must be in sight.
    pub needs_sight: bool,
    /// The greatest difference in height, or none for any.
    pub max_height: Option<Decimal>,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            min_range: 1,
            max_range: 1,
            after_moving: true,
            needs_sight: false,
            max_height: None,
        }
    }
}

/// An attack as made by a unit of some size.
pub(crate) struct Striker<'a> {
    map: &'a Map,
    diagonals: bool,
    attack: Attack,
    size: Size,
    /// None if the attack needs none.
    sight: Option<Sight<'a>>,
    stamp: OnceCell<Stamp>,
}

impl<'a> Striker<'a> {
    pub fn new(state: &'a State, size: Size, attack: Attack) -> Result<Self> {
        let Attack {
            min_range,
            max_range,
            ..
        } = attack;
        if min_range > max_range {
            return Err(Refusal::invalid(format!(
                "an attack's min_range, {min_range}, must not pass its max_range, {max_range}"
            )));
        }
        let sight = attack.needs_sight.then(|| Sight::new(state));
        Ok(Self {
            map: &state.map,
            diagonals: state.rules.allow_diagonals(),
            attack,
            size,
            sight,
            stamp: OnceCell::new(),
        })
    }

    /// Whether a painted cell can be struck from an anchor.
    pub fn strikes(&self, anchor: Cell, target: Cell) -> bool {
        let footprint = self.map.grid.footprint(anchor, self.size);
        let sees = |from| {
            self.sight
                .as_ref()
                .is_none_or(|sight| sight.sees(from, target))
        };
        footprint
            .iter()
            .any(|&from| self.reaches(&footprint, from, target) && sees(from))
    }

    /// Whether it serves for this attack by a unit of this size.
    pub fn is_for(&self, size: Size, attack: Attack) -> bool {
        (self.size, self.attack) == (size, attack)
    }

    /// Whether one cell of a footprint has the range and the height for a target.
    #[inline]
    fn reaches(&self, footprint: &[Cell], from: Cell, target: Cell) -> bool {
        let gap = || {
            self.map
                .height(from)
                .rise_to(self.map.height(target))
                .unsigned_abs()
        };
        self.has_range(footprint, from, target)
            && self
                .attack
                .max_height
                .is_none_or(|most| gap() <= most.millionths())
    }

    #[inline]
    fn has_range(&self, footprint: &[Cell], from: Cell, target: Cell) -> bool {
        let Attack {
            min_range,
            max_range,
            ..
        } = self.attack;
        (min_range..=max_range).contains(&self.steps(from, target))
            && footprint
                .iter()
                .all(|&own| own == from || self.steps(own, target) >= min_range)
    }

    #[inline]
    fn steps(&self, from: Cell, to: Cell) -> u64 {
        self.map.grid.steps_between(from, to, self.diagonals)
    }

    /// The cells that it [strikes](Self::strikes) from any of `anchors`, which are in order. Some
    /// that are not painted may come too.
    pub fn struck_from(&self, anchors: &[Cell]) -> SlotSet {
        let (Some(top), Some(bottom)) = (anchors.first(), anchors.last()) else {
            return SlotSet::default();
        };
        let (width, height) = self.size.sides();
        let far = self
            .attack
            .max_range
            .saturating_add(u64::from(width.max(height)) - 1);
        let mut struck = SlotSet::within(self.map.frame.rows_around(top.y, bottom.y, far));
        let side = far.saturating_mul(2).saturating_add(1);
        let area = side.saturating_pow(2);
        let minds_heights = self.attack.max_height.is_some() && !self.map.heights().is_flat();
        let work = area
            .max((if minds_heights { area } else { side }).saturating_mul(anchors.len() as u64));
        if let Some(sight) = &self.sight {
            self.look(sight, anchors, &mut struck);
        } else if work > 8 * self.map.painted() as u64 {
            self.sweep(anchors, &mut struck);
        } else if minds_heights {
            for &anchor in anchors {
                self.stamp(far).lay(self.map, &[anchor], |first, last| {
                    for slot in first..=last {
                        if !struck.contains(slot)
                            && self.strikes(anchor, self.map.frame.at(slot).cell)
                        {
                            struck.insert(slot);
                        }
                    }
                });
            }
        } else {
            self.stamp(far).lay(self.map, anchors, |first, last| {
                struck.insert_run(first, last)
            });
        }
        struck
    }

    /// What its range covers, which is no more than `far` from the anchor along either axis.
    fn stamp(&self, far: u64) -> &Stamp {
        let grid = &self.map.grid;
        self.stamp.get_or_init(|| {
            Stamp::new(grid, far as i64, |anchor, target| {
                let footprint = grid.footprint(anchor, self.size);
                footprint
                    .iter()
                    .any(|&from| self.has_range(&footprint, from, target))
            })
        })
    }

    /// Looks around from each anchor, until so few cells are left that asking about them is
    /// quicker.
    fn look(&self, sight: &Sight, anchors: &[Cell], struck: &mut SlotSet) {
        let mut left = self.map.painted();
        for (position, &anchor) in anchors.iter().enumerate() {
            let footprint = self.map.grid.footprint(anchor, self.size);
            let mut seen = 0_usize;
            for &from in &footprint {
                sight.look_around(from, self.attack.max_range, |place, is_seen| {
                    seen += 1;
                    if is_seen
                        && !struck.contains(place.index)
                        && self.reaches(&footprint, from, place.cell)
                    {
                        struck.insert(place.index);
                        left -= 1;
                    }
                });
            }
            // A look passes about as many cells as a line of sight does, squared.
            if left <= seen.isqrt() {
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
        let possible = self.attack.min_range.saturating_sub(spread)
            ..=self.attack.max_range.saturating_add(spread);
        let mut by_height: Vec<_> = anchors
            .iter()
            .flat_map(covered)
            .map(|(cell, anchor)| (map.height(cell), anchor))
            .collect();
        by_height.sort_unstable();
        let gap = self
            .attack
            .max_height
            .map_or(i64::MAX, |most| most.millionths() as i64);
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
