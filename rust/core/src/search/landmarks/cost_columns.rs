//! The table of costs: a row for each cell and a column for each landmark.
//!
//! Copies of a map share the table until a copy adds a column.

use std::sync::Arc;

use super::cost_row::CostRow;
use crate::grid::Frame;
use crate::map::{MemoryBudget, MemoryLease};

/// What the landmarks of every map in the process may take together.
pub(in crate::search) static MEMORY: MemoryBudget = MemoryBudget::new(192 << 20);

/// A row for each slot of a frame, or none before the first column. Clones share the rows.
#[derive(Clone)]
pub(in crate::search) struct CostColumns<R> {
    rows: Option<Arc<(Vec<R>, MemoryLease)>>,
    count: usize,
}

impl<R: CostRow> CostColumns<R> {
    pub const EMPTY: Self = Self {
        rows: None,
        count: 0,
    };

    /// Whether there is memory for columns of so many slots.
    pub fn could_fit(slots: usize) -> bool {
        MEMORY.take(slots * size_of::<R>()).is_some()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn rows(&self) -> &[R] {
        self.rows.as_ref().map_or(&[], |rows| &rows.0)
    }

    /// Whether a column can be added with no more memory.
    pub fn has_own_rows(&self) -> bool {
        self.rows
            .as_ref()
            .is_some_and(|rows| Arc::strong_count(rows) == 1)
    }

    /// Adds a column with a cost for each slot. None if memory is short.
    pub fn push(&mut self, costs: &[u32]) -> Option<()> {
        if !self.has_own_rows() {
            self.rows = Some(allocate(costs.len(), |slot| self.rows().get(slot))?);
        }
        let (rows, _) = Arc::get_mut(self.rows.as_mut()?)?;
        for (row, &cost) in rows.iter_mut().zip(costs) {
            row.set_column(self.count, cost);
        }
        self.count += 1;
        Some(())
    }

    /// The same columns in another frame, unless there is no memory for them.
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

fn allocate<'a, R: CostRow>(
    slots: usize,
    row: impl Fn(usize) -> Option<&'a R>,
) -> Option<Arc<(Vec<R>, MemoryLease)>> {
    let lease = MEMORY.take(slots * size_of::<R>())?;
    let rows = (0..slots).map(|slot| *row(slot).unwrap_or(&R::UNREACHED));
    Some(Arc::new((rows.collect(), lease)))
}
