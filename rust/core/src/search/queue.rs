//! A radix heap: a priority queue for keys that never fall below the last one taken.

use super::weight::Weight;

/// Among equal keys the latest comes first, which sends A* straight down a plateau.
pub(super) struct Queue {
    last: Weight,
    /// Entries whose key is `last`.
    ready: Vec<u32>,
    /// Bucket `n` holds keys whose highest bit to differ from `last` is bit `n`.
    buckets: [Vec<(Weight, u32)>; 64],
    /// A bit for each bucket that is not empty.
    filled: u64,
}

impl Default for Queue {
    fn default() -> Self {
        Self { last: 0, ready: Vec::new(), buckets: std::array::from_fn(|_| Vec::new()), filled: 0 }
    }
}

impl Queue {
    pub fn clear(&mut self) {
        while self.filled != 0 {
            self.buckets[self.filled.trailing_zeros() as usize].clear();
            self.filled &= self.filled - 1;
        }
        self.ready.clear();
        self.last = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, key: Weight, index: u32) {
        debug_assert!(key >= self.last, "an estimate was not consistent");
        match (key ^ self.last).checked_ilog2() {
            None => self.ready.push(index),
            Some(bit) => {
                self.filled |= 1 << bit;
                self.buckets[bit as usize].push((key, index));
            }
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Weight, usize)> {
        if self.ready.is_empty() && self.filled != 0 {
            self.advance();
        }
        self.ready.pop().map(|index| (self.last, index as usize))
    }

    fn advance(&mut self) {
        let bit = self.filled.trailing_zeros() as usize;
        self.filled &= self.filled - 1;
        let mut bucket = std::mem::take(&mut self.buckets[bit]);
        self.last = bucket.iter().fold(Weight::MAX, |least, &(key, _)| least.min(key));
        for (key, index) in bucket.drain(..) {
            self.push(key, index);
        }
        self.buckets[bit] = bucket;
    }
}
