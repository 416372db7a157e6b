//! The memory of the landmarks: for each cell, one cache line with a cost for each of them.

use std::sync::Arc;

use wide::u16x8;

use crate::grid::Frame;
use crate::map::{Allowance, Quota};

pub(super) const LANES: usize = 32;
/// For a cell that is out of reach, or too far to count. A capped bound is still a bound.
pub(super) const FAR: u16 = u16::MAX;
/// What the landmarks of every map in the process may take together.
static QUOTA: Quota = Quota::new(192 << 20);

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub [u16; LANES]);

impl Row {
    pub const UNREACHED: Self = Self([FAR; LANES]);

    /// By how much its lanes pass the same lanes of `other`. Each of the eight is the most of four.
    #[inline(always)]
    pub fn excess_over(&self, other: &Self) -> u16x8 {
        let ours = self
            .0
            .as_chunks()
            .0
            .iter()
            .map(|&lanes| u16x8::from_array(lanes));
        let theirs = other
            .0
            .as_chunks()
            .0
            .iter()
            .map(|&lanes| u16x8::from_array(lanes));
        ours.zip(theirs)
            .fold(u16x8::splat(0), |most, (ours, theirs)| {
                most.max(ours.saturating_sub(theirs))
            })
    }
}

/// A row for each slot of a frame, or none before the first lane. Clones share the rows.
#[derive(Clone, Default)]
pub(super) struct Lanes {
    rows: Option<Arc<(Vec<Row>, Allowance)>>,
    count: usize,
}

impl Lanes {
    /// Whether there is memory for lanes of so many slots.
    pub fn could_fit(slots: usize) -> bool {
        QUOTA.take(slots * size_of::<Row>()).is_some()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn rows(&self) -> &[Row] {
        self.rows.as_ref().map_or(&[], |rows| &rows.0)
    }

    /// Whether a lane can be added with no more memory.
    pub fn has_own_rows(&self) -> bool {
        self.rows
            .as_ref()
            .is_some_and(|rows| Arc::strong_count(rows) == 1)
    }

    /// Adds a lane with a cost for each slot, unless there is no memory for it.
    pub fn push(&mut self, costs: &[u16]) -> Option<()> {
        if !self.has_own_rows() {
            self.rows = Some(allocate(costs.len(), |slot| self.rows().get(slot))?);
        }
        let (rows, _) = Arc::get_mut(self.rows.as_mut()?)?;
        for (row, &cost) in rows.iter_mut().zip(costs) {
            row.0[self.count] = cost;
        }
        self.count += 1;
        Some(())
    }

    /// The same lanes in another frame, unless there is no memory for them.
    pub fn reframed(&self, old: &Frame, new: &Frame) -> Option<Self> {
        if self.count == 0 {
            return Some(Self::default());
        }
        let row = |slot| self.rows().get(old.locate(new.at(slot).cell)?.index);
        Some(Self {
            rows: Some(allocate(new.len(), row)?),
            count: self.count,
        })
    }
}

fn allocate<'a>(
    slots: usize,
    row: impl Fn(usize) -> Option<&'a Row>,
) -> Option<Arc<(Vec<Row>, Allowance)>> {
    let allowance = QUOTA.take(slots * size_of::<Row>())?;
    let rows = (0..slots).map(|slot| *row(slot).unwrap_or(&Row::UNREACHED));
    Some(Arc::new((rows.collect(), allowance)))
}
