//! Sight, distances and lines between cells.

use super::Board;
use crate::base::{Cell, Result, limits};
use crate::sight::Sight;

impl Board {
    /// Whether `to` can be seen from `from`. Sight is symmetric between cells that are not opaque.
    pub fn has_sight(&self, from: Cell, to: Cell) -> bool {
        Sight::new(&self.state.map, &self.state.rules).sees(from, to)
    }

    /// The cells in sight within `radius`, opaque cells included, in order.
    pub fn visible_cells(&self, from: Cell, radius: u64) -> Vec<Cell> {
        Sight::new(&self.state.map, &self.state.rules).cells_around(&[from], radius)
    }

    /// The fewest steps between two cells on an empty grid, with diagonals if the rules allow them.
    pub fn distance(&self, from: Cell, to: Cell) -> u64 {
        self.grid()
            .steps_between(from, to, self.rules().movement.allow_diagonals())
    }

    /// The cells of a straight line, ends included. They are the same from either end.
    pub fn line(&self, from: Cell, to: Cell) -> Result<Vec<Cell>> {
        limits::check_cell(from)?;
        limits::check_cell(to)?;
        let steps = self.grid().steps_between(from, to, true);
        limits::LIST_LENGTH.check(steps + 1)?;
        let onward = self.grid().ray(from, to).take(steps as usize);
        let cells = [from].into_iter().chain(onward).collect();
        Ok(Sight::new(&self.state.map, &self.state.rules).on_floors(cells, to))
    }
}
