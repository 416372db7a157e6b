//! A priority queue for searches whose newest entry is usually the next that they take.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Two keys and an entry, compared as one number.
type Rank = u128;

#[derive(Default)]
pub(crate) struct Frontier {
    /// The best entry pushed since the last pop. If popped next, the entry never enters the heap.
    fresh: Option<Rank>,
    rest: BinaryHeap<Reverse<Rank>>,
}

impl Frontier {
    pub fn clear(&mut self) {
        self.fresh = None;
        self.rest.clear();
    }

    /// The least `key` comes first, then the least `tie_break`, then the least `entry`.
    #[inline]
    pub fn push(&mut self, key: u64, tie_break: u64, entry: u32) {
        let rank = Rank::from(key) << 64
            | Rank::from(tie_break.min(u32::MAX.into())) << 32
            | Rank::from(entry);
        if let Some(other) = self
            .fresh
            .replace(self.fresh.map_or(rank, |fresh| fresh.min(rank)))
        {
            self.rest.push(Reverse(other.max(rank)));
        }
    }

    #[inline]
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
