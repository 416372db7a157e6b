//! Levels: which cells lie over one another, and the openings between neighbouring cells.
//!
//! A cell is solid from its base up to its height. Its ceiling is the base of the next cell up. The
//! opening between two cells is the lower ceiling less the greater height. On a map with no levels,
//! nothing has a ceiling and every opening is unlimited.
//!
//! Most cells of a building open only onto their own level, and searches treat those as cells of a
//! flat map. The others are marked as [irregular](super::Tile::is_irregular).

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::floor_tables::{Floors, ROOMY, SKY};
use super::heights::Heights;
use super::map::Map;
use super::tile::Tile;
use crate::base::{Cell, Height, Refusal, Result};
use crate::grid::{Direction, IndexedCell};

impl Map {
    #[inline]
    pub fn has_levels(&self) -> bool {
        self.floors.is_some()
    }

    /// Gives the map levels, or works the ceilings out again in a new frame.
    pub fn stack(&mut self, bases: Heights) {
        self.floors = Some(Floors {
            bases,
            levels_to_ceiling: vec![0; self.frame.len()],
            rooms: vec![ROOMY; self.frame.len()],
            room_counts: BTreeMap::new(),
        });
        let (frame, lowest) = (self.frame, self.frame.inner().min.level);
        let columns = || frame.cells().take_while(|cell| cell.level == lowest);
        columns().for_each(|column| self.find_ceilings(column));
        columns().for_each(|column| self.mark_irregular_cells(column));
    }

    /// Follows an edit of a cell's presence, height or base.
    pub(super) fn restack(&mut self, cell: Cell) {
        if let Some(floors) = &mut self.floors
            && let Some(place) = self.frame.locate(cell)
        {
            floors.set_room(place.index, SKY);
            self.find_ceilings(cell);
            let grid = self.grid;
            for column in grid.around(cell, true).chain([cell]) {
                self.mark_irregular_cells(column);
            }
        }
    }

    fn find_ceilings(&mut self, column: Cell) {
        let cells = SmallVec::<[_; 8]>::from_iter(self.column(column));
        let Some(floors) = &mut self.floors else {
            return;
        };
        for (position, place) in cells.iter().enumerate() {
            let above = cells.get(position + 1).unwrap_or(place);
            floors.levels_to_ceiling[place.index] = (above.cell.level - place.cell.level) as u8;
        }
    }

    pub(super) fn mark_irregular_cells(&mut self, column: Cell) {
        for place in SmallVec::<[_; 8]>::from_iter(self.column(column)) {
            let opening = self.regular_opening(place);
            let room = opening.unwrap_or(self.opening(place, place));
            if let Some(floors) = &mut self.floors {
                floors.set_room(place.index, room);
            }
            let is_irregular = opening.is_none() || self.is_end_of_link(place.cell);
            self.replace_flag(place.cell, Tile::IRREGULAR, is_irregular);
        }
    }

    /// The opening shared by a cell and all its neighbours on the same level. None if they share no
    /// opening, or if the cell opens onto another level.
    fn regular_opening(&self, place: IndexedCell) -> Option<i64> {
        if !self.has_levels() {
            return Some(SKY);
        }
        let (mut floor, mut ceiling) = (self.top(place), self.ceiling(place));
        for direction in 0..self.grid.directions(true) {
            for other in self.column_beside(place, direction) {
                if other.cell.level == place.cell.level {
                    floor = floor.max(self.top(other));
                    ceiling = ceiling.min(self.ceiling(other));
                } else if self.opening(place, other) > 0 {
                    return None;
                }
            }
        }
        (ceiling > floor).then_some(ceiling - floor)
    }

    /// A unit that needs no more headroom than this fits through every opening of a regular cell.
    pub fn least_opening(&self) -> i64 {
        let least = (self.floors.as_ref()).and_then(|floors| floors.room_counts.keys().next());
        least.map_or(SKY, |&room| room.into())
    }

    /// The painted cells above and below a cell, with the cell itself, lowest first.
    #[inline]
    pub fn column(&self, cell: Cell) -> impl DoubleEndedIterator<Item = IndexedCell> + Clone {
        let levels = self.frame.inner().levels();
        levels.filter_map(move |level| self.locate(cell.on_level(level)))
    }

    /// The same for the column next to a painted cell.
    #[inline]
    pub fn column_beside(
        &self,
        place: IndexedCell,
        direction: Direction,
    ) -> impl DoubleEndedIterator<Item = IndexedCell> {
        let beside = self.frame.step(&self.grid, place, direction);
        let slots =
            (self.frame.inner().levels()).map(move |level| self.frame.on_level(beside, level));
        slots.filter(|place| self.tiles()[place.index].is_painted())
    }

    /// A cell's base. Zero on a map with no levels, and for an unpainted cell.
    pub fn base(&self, cell: Cell) -> Height {
        let found = self.floors.as_ref().zip(self.frame.locate(cell));
        found.map_or(Height::ZERO, |(floors, place)| floors.bases.at(place.index))
    }

    /// A cell's height, in millionths.
    #[inline]
    pub fn top(&self, place: IndexedCell) -> i64 {
        self.heights().at(place.index).millionths().into()
    }

    /// A painted cell's ceiling in millionths, or [`SKY`].
    #[inline]
    pub fn ceiling(&self, place: IndexedCell) -> i64 {
        let Some(floors) = &self.floors else {
            return SKY;
        };
        match floors.levels_to_ceiling[place.index] {
            0 => SKY,
            levels => {
                let above = self
                    .frame
                    .on_level(place, place.cell.level + i32::from(levels));
                floors.bases.at(above.index).millionths().into()
            }
        }
    }

    /// The opening between two painted cells, in millionths. Given the same cell twice, returns the
    /// room above the cell.
    #[inline]
    pub fn opening(&self, a: IndexedCell, b: IndexedCell) -> i64 {
        self.ceiling(a).min(self.ceiling(b)) - self.top(a).max(self.top(b))
    }

    /// The slots of two cells' columns on the level of the higher cell. A thin wall or an edge
    /// between the cells is stored there.
    #[inline]
    pub fn on_shared_level(&self, a: IndexedCell, b: IndexedCell) -> [IndexedCell; 2] {
        let level = a.cell.level.max(b.cell.level);
        [a, b].map(|place| self.frame.on_level(place, level))
    }

    /// Whether a thin wall or an edge stored on a slot's side lies between two cells. The `absent`
    /// cell does not count.
    pub fn parts_two_cells(&self, slot: Cell, direction: Direction, absent: Option<Cell>) -> bool {
        let highest_up_to_slot = |column: Cell| {
            let cells = self.column(column).map(|place| place.cell);
            cells
                .rev()
                .find(|&cell| cell.level <= slot.level && Some(cell) != absent)
        };
        let ends =
            highest_up_to_slot(slot).zip(highest_up_to_slot(self.grid.step(slot, direction)));
        ends.is_some_and(|(a, b)| a.level.max(b.level) == slot.level)
    }

    /// Refuses a cell that would reach up to the cell above, or down to the cell below.
    pub fn check_slab(&self, cell: Cell, base: Height, height: Height) -> Result<()> {
        self.column(cell)
            .try_for_each(|other| match other.cell.level.cmp(&cell.level) {
                std::cmp::Ordering::Less => {
                    check_room([other.cell, cell], self.height(other.cell), base)
                }
                std::cmp::Ordering::Equal => Ok(()),
                std::cmp::Ordering::Greater => {
                    check_room([cell, other.cell], height, self.base(other.cell))
                }
            })
    }
}

/// Refuses two cells of a column unless the upper cell's `base` is above the lower cell's `height`.
pub(super) fn check_room([lower, upper]: [Cell; 2], height: Height, base: Height) -> Result<()> {
    if base > height {
        return Ok(());
    }
    Err(Refusal::invalid(format!(
        "{upper} is solid from {}, which leaves no room over {lower} at a height of {}; leave a \
         level free between two floors, or give the upper cell a higher base",
        base.to_f64(),
        height.to_f64()
    )))
}
