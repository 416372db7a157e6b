//! The latest cells where an edit may have made a step cheaper, or possible.
//!
//! Cached lower bounds stay true through every other edit. After an edit logged here, only the
//! steps near the cell need to be checked.

use std::collections::VecDeque;

use crate::base::Cell;

/// A cache entry that has fallen more than this many openings behind is built again.
const REMEMBERED: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Openings {
    latest: VecDeque<Cell>,
    count: u64,
}

impl Openings {
    pub fn push(&mut self, cell: Cell) {
        if self.latest.len() == REMEMBERED {
            self.latest.pop_front();
        }
        self.latest.push_back(cell);
        self.count += 1;
    }

    /// How many there have ever been.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The openings made since the count was `count`. None if some of them have been forgotten.
    pub fn since(&self, count: u64) -> Option<impl Iterator<Item = Cell>> {
        let skipped = (self.latest.len() as u64).checked_sub(self.count.checked_sub(count)?)?;
        Some(self.latest.range(skipped as usize..).copied())
    }
}
