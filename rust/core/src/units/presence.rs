//! A quick test for "no unit is on or beside this cell".
//!
//! At every cell, a search asks who stands there and whose zone of control reaches the cell. This
//! takes five to nine look-ups in a hash map, and nearly always the answer is nobody. The table
//! here gives the same answer in a single read. The table counts the units near each cell of a 64 x
//! 64 square, repeated over the whole plane, so the table's size does not depend on the map's size.
//!
//! A count above zero may belong to a cell 64 away, and the caller then makes the look-ups after
//! all. So the table does not help among thousands of units, and is never wrong.

use crate::base::Cell;
use crate::grid::Grid;

const SIDE: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Presence(Box<[u8; SIDE * SIDE]>);

impl Default for Presence {
    fn default() -> Self {
        Self(Box::new([0; SIDE * SIDE]))
    }
}

#[inline]
fn slot(cell: Cell) -> usize {
    (cell.y as usize % SIDE) * SIDE + cell.x as usize % SIDE
}

impl Presence {
    #[inline]
    pub fn is_nobody_near(&self, cell: Cell) -> bool {
        self.0[slot(cell)] == 0
    }

    /// Adds 1 for a cell that a unit now covers, or -1 for a cell the unit has left.
    pub fn add(&mut self, grid: &Grid, covered: Cell, change: i8) {
        for cell in grid.around(covered, true).chain([covered]) {
            // A count at the maximum is no longer exact, so the count stays at the maximum.
            let count = &mut self.0[slot(cell)];
            if *count < u8::MAX {
                *count = count.saturating_add_signed(change);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_that_overflows_never_says_nobody() {
        let (grid, cell) = (Grid::default(), Cell::new(-1, 70));
        let mut presence = Presence::default();
        presence.add(&grid, cell, 1);
        presence.add(&grid, cell, -1);
        assert!(presence.is_nobody_near(cell));
        (0..300).for_each(|_| presence.add(&grid, cell, 1));
        (0..299).for_each(|_| presence.add(&grid, cell, -1));
        assert!(!presence.is_nobody_near(cell) && presence.is_nobody_near(Cell::new(1, 70)));
    }
}
