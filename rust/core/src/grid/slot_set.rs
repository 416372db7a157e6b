//! A set of a frame's slots, as one bit for each slot of a stretch.

use std::ops::Range;

/// Some slots that lie close together. They come out in the order of their cells.
#[derive(Clone, Debug, Default)]
pub(crate) struct SlotSet {
    first_word: usize,
    words: Vec<u64>,
}

impl SlotSet {
    /// An empty set that can hold any of `slots`.
    pub fn within(slots: Range<usize>) -> Self {
        let first_word = slots.start / 64;
        Self {
            first_word,
            words: vec![0; slots.end.div_ceil(64).saturating_sub(first_word)],
        }
    }

    /// The range of slots that the set can hold.
    pub fn stretch(&self) -> Range<usize> {
        64 * self.first_word..64 * (self.first_word + self.words.len())
    }

    pub fn len(&self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    #[inline]
    pub fn contains(&self, slot: usize) -> bool {
        let word = self.words.get((slot / 64).wrapping_sub(self.first_word));
        word.is_some_and(|word| word & 1 << (slot % 64) != 0)
    }

    #[inline]
    pub fn insert(&mut self, slot: usize) {
        self.insert_if(slot, true);
    }

    /// Inserts the slot if `is_wanted` is true, without a branch.
    #[inline]
    pub fn insert_if(&mut self, slot: usize, is_wanted: bool) {
        self.words[slot / 64 - self.first_word] |= u64::from(is_wanted) << (slot % 64);
    }

    /// Inserts the slots from `first` to `last`, a word at a time.
    #[inline]
    pub fn insert_run(&mut self, first: usize, last: usize) {
        let mut bits = u64::MAX << (first % 64);
        for word in first / 64..last / 64 {
            self.words[word - self.first_word] |= bits;
            bits = u64::MAX;
        }
        self.words[last / 64 - self.first_word] |= bits & u64::MAX >> (63 - last % 64);
    }

    /// Inserts each slot from `first` to `last` that `is_wanted` accepts. `is_wanted` is asked only
    /// about slots not yet in the set.
    #[inline]
    pub fn insert_run_where(
        &mut self,
        first: usize,
        last: usize,
        mut is_wanted: impl FnMut(usize) -> bool,
    ) {
        for word in first / 64..=last / 64 {
            let from_first = u64::MAX << first.saturating_sub(64 * word);
            let up_to_last = u64::MAX >> (64 * word + 63).saturating_sub(last);
            let bits = &mut self.words[word - self.first_word];
            let mut missing = from_first & up_to_last & !*bits;
            while missing != 0 {
                let bit = missing.trailing_zeros();
                *bits |= u64::from(is_wanted(64 * word + bit as usize)) << bit;
                missing &= missing - 1;
            }
        }
    }

    /// Visits the slots in ascending order.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (position, &word) in self.words.iter().enumerate() {
            let mut left = word;
            while left != 0 {
                visit(64 * (self.first_word + position) + left.trailing_zeros() as usize);
                left &= left - 1;
            }
        }
    }
}
