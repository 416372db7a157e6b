//! An agent's known distances, stored so that neighbouring cells share a cache line.
//!
//! A crowd's search reads the distances around every agent on every tick. If the distances were
//! scattered, the search would spend most of the time waiting for memory.

use rustc_hash::FxHashMap;

use crate::base::{Cell, Cost};

/// A cost and a number of steps. The steps break ties where free terrain gives cells the same cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    pub cost: Cost,
    pub steps: u32,
}

/// No route has more steps than the largest map has cells, and no affordable cost needs more than
/// the other bits.
const STEP_BITS: u32 = 22;
const UNKNOWN: u64 = u64::MAX;

#[derive(Default)]
pub(super) struct DistanceTable {
    /// Blocks of 4 x 4 cells, each holding a cost above a count of steps.
    blocks: FxHashMap<Cell, [u64; 16]>,
    len: usize,
}

/// The block that holds a cell, and the cell's index in the block.
#[inline]
fn address(cell: Cell) -> (Cell, usize) {
    (
        Cell::new(cell.x >> 2, cell.y >> 2).on_level(cell.level),
        (4 * (cell.y & 3) + (cell.x & 3)) as usize,
    )
}

impl DistanceTable {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Option<Distance> {
        let (block, place) = address(cell);
        let packed = self.blocks.get(&block)?[place];
        (packed != UNKNOWN).then_some(Distance {
            cost: packed >> STEP_BITS,
            steps: (packed % (1 << STEP_BITS)) as u32,
        })
    }

    /// Stores a cell's distance, unless the cell already has a distance. Returns true if stored.
    pub fn insert(&mut self, cell: Cell, distance: Distance) -> bool {
        let (block, place) = address(cell);
        let packed = &mut self.blocks.entry(block).or_insert([UNKNOWN; 16])[place];
        let is_new = *packed == UNKNOWN;
        if is_new {
            *packed = distance.cost << STEP_BITS | u64::from(distance.steps);
            self.len += 1;
        }
        is_new
    }
}
