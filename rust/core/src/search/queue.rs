//! A priority queue for keys that never fall below the last key taken.
//!
//! Grid searches have few distinct keys at a time, so entries with the same key share a list and
//! only the lists are kept in a heap. Nothing is assumed about the size or spacing of the keys.

use super::frontier::Frontier;
use super::weight::Weight;

const END: u32 = u32::MAX;

/// A [`Weight`], or a wider number of up to 96 bits.
pub(super) trait Key: Copy + Ord + Into<u128> + From<Weight> {
    /// Greater than any real key.
    const UNUSED: Self;
}

impl Key for Weight {
    const UNUSED: Self = Self::MAX;
}

impl Key for u128 {
    const UNUSED: Self = Self::MAX;
}

#[derive(Clone, Copy)]
struct List<K> {
    key: K,
    first: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    index: u32,
    next: u32,
}

/// Among equal keys the latest tends to come first, which sends A* straight down a plateau.
pub(super) struct Queue<K = Weight> {
    lists: Vec<List<K>>,
    /// For each hash of a key, a list that may have the key. A miss starts a second list for the
    /// key, which does no harm.
    recent: [u32; 256],
    waiting: Frontier,
    current: usize,
    entries: Vec<Entry>,
}

impl<K> Default for Queue<K> {
    fn default() -> Self {
        Self {
            lists: Vec::new(),
            recent: [0; 256],
            waiting: Frontier::default(),
            current: 0,
            entries: Vec::new(),
        }
    }
}

#[inline]
fn slot(key: impl Key) -> usize {
    ((key.into() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize
}

impl<K: Key> Queue<K> {
    /// Empties the queue. Must be called before the first push.
    pub fn clear(&mut self) {
        self.lists.clear();
        self.lists.push(List {
            key: 0.into(),
            first: END,
        });
        self.waiting.clear();
        self.entries.clear();
        self.current = 0;
        self.recent[slot(K::from(0))] = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, key: K, index: u32) {
        debug_assert!(
            key >= self.lists[self.current].key,
            "an estimate was not consistent"
        );
        let entry = self.entries.len() as u32;
        let next = match self.lists.get_mut(self.recent[slot(key)] as usize) {
            Some(list) if list.key == key => std::mem::replace(&mut list.first, entry),
            _ => self.start_list(key, entry),
        };
        self.entries.push(Entry { index, next });
    }

    #[inline(never)]
    fn start_list(&mut self, key: K, first: u32) -> u32 {
        let list = self.lists.len() as u32;
        self.recent[slot(key)] = list;
        let wide: u128 = key.into();
        self.waiting
            .push((wide >> 32) as u64, (wide as u32).into(), list);
        self.lists.push(List { key, first });
        END
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        self.leave_finished_list()?;
        let list = &mut self.lists[self.current];
        let entry = self.entries[list.first as usize];
        list.first = entry.next;
        Some(entry.index as usize)
    }

    /// The key of the entry that has just been taken.
    #[inline]
    pub fn last_key(&self) -> K {
        self.lists[self.current].key
    }

    /// Takes entries with the least key until `buffer` is full. Entries that `live` rejects are
    /// dropped.
    #[inline(always)]
    pub fn pop_many<'b>(
        &mut self,
        buffer: &'b mut [u32],
        live: impl Fn(K, usize) -> bool,
    ) -> Option<(K, &'b [u32])> {
        self.leave_finished_list()?;
        let List { key, mut first } = self.lists[self.current];
        let mut kept = 0;
        while kept < buffer.len()
            && let Some(entry) = self.entries.get(first as usize)
        {
            buffer[kept] = entry.index;
            first = entry.next;
            kept += usize::from(live(key, entry.index as usize));
        }
        self.lists[self.current].first = first;
        Some((key, &buffer[..kept]))
    }

    /// None if the queue is empty.
    #[inline(always)]
    fn leave_finished_list(&mut self) -> Option<()> {
        if self.lists[self.current].first == END {
            // A finished list must not be found again, so the list gets an unused key.
            self.lists[self.current].key = K::UNUSED;
            self.current = self.waiting.pop()? as usize;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cleared() -> Queue {
        let mut queue = Queue::default();
        queue.clear();
        queue
    }

    #[test]
    fn entries_come_out_in_order_while_more_are_pushed() {
        // There are far more keys than slots in `recent`, so many keys get a second list.
        let mut rng = fastrand::Rng::with_seed(1);
        let mut queue = cleared();
        let mut keys = vec![0];
        let mut popped = Vec::new();
        queue.push(0, 0);
        while let Some(index) = queue.pop() {
            popped.push(keys[index]);
            for _ in 0..if keys.len() < 20_000 { 2 } else { 0 } {
                keys.push(keys[index] + rng.u64(..3000));
                queue.push(keys[keys.len() - 1], keys.len() as u32 - 1);
            }
        }
        keys.sort_unstable();
        assert_eq!(popped, keys);
    }

    #[test]
    fn a_batch_has_one_key_and_only_live_entries() {
        let mut queue = cleared();
        for (key, index) in [(5, 1), (9, 2), (5, 3), (5, 4), (5, 5)] {
            queue.push(key, index);
        }
        let mut batch = || {
            queue
                .pop_many(&mut [0; 2], |_, index| index != 4)
                .map(|(key, batch)| (key, batch.to_vec()))
        };
        let batches: Vec<_> = std::iter::from_fn(&mut batch).collect();
        assert_eq!(batches, [(5, vec![5, 3]), (5, vec![1]), (9, vec![2])]);
    }
}
