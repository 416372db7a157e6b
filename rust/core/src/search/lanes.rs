//! The memory of the landmarks: a row for each cell, shared between the copies of a map.

use std::sync::Arc;

use super::row::Row;
use crate::grid::Frame;
use crate::map::{MemoryBudget, MemoryLease};

/// What the landmarks of every map in the process may take together.
static MEMORY: MemoryBudget = MemoryBudget::new(192 << 20);

/// A row for each slot of a frame, or none before the first lane. Clones share the rows.
#[derive(Clone)]
pub(super) struct Lanes<R> {
    rows: Option<Arc<(Vec<R>, MemoryLease)>>,
    count: usize,
}

impl<R: Row> Lanes<R> {
    pub const EMPTY: Self = Self {
        rows: None,
        count: 0,
    };

    /// Whether there is memory for lanes of so many slots.
    pub fn could_fit(slots: usize) -> bool {
        MEMORY.take(slots * size_of::<R>()).is_some()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn rows(&self) -> &[R] {
        self.rows.as_ref().map_or(&[], |rows| &rows.0)
    }

    /// Whether a lane can be added with no more memory.
    pub fn has_own_rows(&self) -> bool {
        self.rows
            .as_ref()
            .is_some_and(|rows| Arc::strong_count(rows) == 1)
    }

    /// Adds a lane with a cost for each slot, unless there is no memory for it.
    pub fn push(&mut self, costs: &[u32]) -> Option<()> {
        if !self.has_own_rows() {
            self.rows = Some(allocate(costs.len(), |slot| self.rows().get(slot))?);
        }
        let (rows, _) = Arc::get_mut(self.rows.as_mut()?)?;
        for (row, &cost) in rows.iter_mut().zip(costs) {
            row.set_lane(self.count, cost);
        }
        self.count += 1;
        Some(())
    }

    /// The same lanes in another frame, unless there is no memory for them.
    pub fn reframed(&self, old: &Frame, new: &Frame) -> Option<Self> {
        if self.count == 0 {
            return Some(Self::EMPTY);
        }
        let row = |slot| self.rows().get(old.locate(new.at(slot).cell)?.index);
        Some(Self {
            rows: Some(allocate(new.len(), row)?),
            count: self.count,
        })
    }
}

fn allocate<'a, R: Row>(
    slots: usize,
    row: impl Fn(usize) -> Option<&'a R>,
) -> Option<Arc<(Vec<R>, MemoryLease)>> {
    let lease = MEMORY.take(slots * size_of::<R>())?;
    let rows = (0..slots).map(|slot| *row(slot).unwrap_or(&R::UNREACHED));
    Some(Arc::new((rows.collect(), lease)))
}
