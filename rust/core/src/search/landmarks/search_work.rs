//! Counts how much searching has been done since the last landmark was built.

use std::sync::{Mutex, PoisonError};

/// The count starts again when the map is opened up, since a landmark built then would not last.
#[derive(Default)]
pub(in crate::search) struct SearchWork(Mutex<Count>);

#[derive(Default)]
struct Count {
    settled: usize,
    /// The map's count of openings at the time when the cells were settled.
    openings: u64,
}

impl SearchWork {
    /// Adds the cells that a search settled. If the total has reached `needed`, this starts the
    /// count again and returns true.
    pub fn add(&self, openings: u64, settled: usize, needed: usize) -> bool {
        let mut count = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = if count.openings == openings {
            count.settled
        } else {
            0
        };
        let is_enough = earlier + settled >= needed;
        let settled = if is_enough { 0 } else { earlier + settled };
        *count = Count { settled, openings };
        is_enough
    }
}

/// A copy of a map starts from nothing, so that a thousand short-lived copies build no landmarks.
impl Clone for SearchWork {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_adds_up_and_counts_once() {
        let work = SearchWork::default();
        assert_eq!(
            [6, 6, 6].map(|settled| work.add(0, settled, 10)),
            [false, true, false]
        );
    }

    #[test]
    fn neither_a_copy_nor_an_opened_map_inherits_it() {
        let work = SearchWork::default();
        assert!(!work.add(0, 9, 10));
        assert!(!work.clone().add(0, 9, 10));
        assert!(!work.add(1, 9, 10));
    }
}
