//! The labels that a timed search has still to expand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::Cost;

/// The least score through a label, the cost still to come and the label, compared as one number.
type Rank = u128;

#[derive(Default)]
pub(super) struct Frontier {
    /// The best pushed since the last pop. It is usually next, and then never enters the heap.
    fresh: Option<Rank>,
    rest: BinaryHeap<Reverse<Rank>>,
}

impl Frontier {
    pub fn clear(&mut self) {
        self.fresh = None;
        self.rest.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, least: Cost, to_come: Cost, label: u32) {
        let rank = Rank::from(least) << 64
            | Rank::from(to_come.min(u32::MAX.into())) << 32
            | Rank::from(label);
        if let Some(other) = self
            .fresh
            .replace(self.fresh.map_or(rank, |fresh| fresh.min(rank)))
        {
            self.rest.push(Reverse(other.max(rank)));
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        let Some(mut best) = self.fresh.take() else {
            return Some(self.rest.pop()?.0 as u32);
        };
        if let Some(mut top) = self.rest.peek_mut().filter(|top| top.0 < best) {
            std::mem::swap(&mut top.0, &mut best);
        }
        Some(best as u32)
    }
}
