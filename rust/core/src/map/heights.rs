//! The height of every cell. A flat map stores none.

use std::sync::OnceLock;

use crate::base::{Cell, Height};
use crate::grid::{Frame, IndexedCell};

#[derive(Clone, Debug, Default)]
pub(crate) struct Heights {
    /// The height of each slot of the frame, or empty while all heights are zero.
    by_slot: Vec<Height>,
    not_zero: usize,
    /// Found when first asked for, and kept until a height changes.
    range: OnceLock<(Height, Height)>,
}

impl Heights {
    pub fn is_flat(&self) -> bool {
        self.not_zero == 0
    }

    /// Empty for a flat map.
    pub fn as_slice(&self) -> &[Height] {
        &self.by_slot
    }

    #[inline]
    pub fn at(&self, index: usize) -> Height {
        self.by_slot.get(index).copied().unwrap_or_default()
    }

    /// The lowest and the highest, widened to take in zero.
    pub fn range(&self) -> (Height, Height) {
        *self.range.get_or_init(|| {
            self.by_slot
                .iter()
                .fold((Height::ZERO, Height::ZERO), |(low, high), &height| {
                    (low.min(height), high.max(height))
                })
        })
    }

    /// Sets the height of a cell of `frame`, and returns the old height.
    pub fn replace(&mut self, frame: &Frame, cell: Cell, height: Height) -> Height {
        let Some(IndexedCell { index, .. }) = frame.locate(cell) else {
            return Height::ZERO;
        };
        let old = self.at(index);
        if old != height {
            self.range.take();
            self.by_slot.resize(frame.len(), Height::ZERO);
            self.by_slot[index] = height;
            self.not_zero += usize::from(old == Height::ZERO);
            self.not_zero -= usize::from(height == Height::ZERO);
        }
        if self.is_flat() {
            self.by_slot = Vec::new();
        }
        old
    }

    /// The same heights in another frame, which holds every painted cell.
    pub fn reframed(&self, old: &Frame, new: &Frame) -> Self {
        let mut moved = Self::default();
        for (index, &height) in self.by_slot.iter().enumerate() {
            if height != Height::ZERO {
                moved.replace(new, old.at(index).cell, height);
            }
        }
        moved
    }
}
