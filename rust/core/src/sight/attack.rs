//! Which cells an attack reaches.

use super::shadowcast::Sight;
use crate::base::{Cell, Decimal, Refusal, Result};
use crate::grid::{IndexedCell, Lattice, Size};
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

    /// Whether one cell of a footprint has the range and the height for a target.
    #[inline]
    fn reaches(&self, footprint: &[Cell], from: Cell, target: Cell) -> bool {
        let Attack {
            min_range,
            max_range,
            max_height,
            ..
        } = self.attack;
        let gap = || {
            self.map
                .height(from)
                .rise_to(self.map.height(target))
                .unsigned_abs()
        };
        (min_range..=max_range).contains(&self.steps(from, target))
            && footprint
                .iter()
                .all(|&own| own == from || self.steps(own, target) >= min_range)
            && max_height.is_none_or(|most| gap() <= most.millionths())
    }

    #[inline]
    fn steps(&self, from: Cell, to: Cell) -> u64 {
        self.map.grid.steps_between(from, to, self.diagonals)
    }

    /// The slots of the cells that it [strikes](Self::strikes) from any of `anchors`, in no order.
    ///
    /// `marks` has a flag for each slot of the map. They are all clear before and after.
    pub fn struck_from(&self, anchors: &[Cell], marks: &mut [bool]) -> Vec<u32> {
        let grid = &self.map.grid;
        let side = self.attack.max_range.saturating_mul(2).saturating_add(1);
        let looks = side.saturating_pow(2).saturating_mul(anchors.len() as u64);
        if self.sight.is_none() && looks > 8 * self.map.painted() as u64 {
            return self.sweep(anchors);
        }
        let offsets = if self.sight.is_none() {
            self.offsets()
        } else {
            Vec::new()
        };
        let mut struck = Vec::with_capacity(4 * anchors.len());
        for &anchor in anchors {
            let footprint = grid.footprint(anchor, self.size);
            for &from in &footprint {
                let mut consider = |place: IndexedCell| {
                    if !marks[place.index] && self.reaches(&footprint, from, place.cell) {
                        marks[place.index] = true;
                        struck.push(place.index as u32);
                    }
                };
                let centre = grid.lattice(from);
                match &self.sight {
                    Some(sight) => sight.look_around(from, self.attack.max_range, consider),
                    None => offsets
                        .iter()
                        .filter_map(|offset| {
                            self.map
                                .locate(grid.cell(centre.shifted(offset.a, offset.b)))
                        })
                        .for_each(&mut consider),
                }
            }
        }
        struck
            .iter()
            .for_each(|&index| marks[index as usize] = false);
        struck
    }

    /// The lattice offsets that are within its range.
    fn offsets(&self) -> Vec<Lattice> {
        let Attack {
            min_range,
            max_range,
            ..
        } = self.attack;
        let far = max_range as i64;
        let square = (-far..=far).flat_map(|b| (-far..=far).map(move |a| Lattice { a, b }));
        let is_in_range = |&offset: &Lattice| {
            let (straight, diagonal) =
                self.map
                    .grid
                    .separation(Lattice { a: 0, b: 0 }, offset, self.diagonals);
            (min_range..=max_range).contains(&(straight + diagonal))
        };
        square.filter(is_in_range).collect()
    }

    /// For a long range, it is quicker to ask once about each cell of the map.
    fn sweep(&self, anchors: &[Cell]) -> Vec<u32> {
        let Some(&first) = anchors.first() else {
            return Vec::new();
        };
        let covered = anchors
            .iter()
            .flat_map(|&anchor| self.map.grid.footprint(anchor, self.size));
        let spread = covered
            .map(|cell| self.steps(first, cell))
            .max()
            .unwrap_or(0);
        let possible = self.attack.min_range.saturating_sub(spread)
            ..=self.attack.max_range.saturating_add(spread);
        let is_struck = |&cell: &Cell| {
            possible.contains(&self.steps(first, cell))
                && anchors.iter().any(|&anchor| self.strikes(anchor, cell))
        };
        let struck = self.map.cells().map(|(cell, _)| cell).filter(is_struck);
        struck
            .map(|cell| self.map.frame.place(cell).index as u32)
            .collect()
    }
}
