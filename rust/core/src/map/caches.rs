//! The caches in which a map keeps data that searches derive from the map.
//!
//! Copies of a board share the entries, on any thread, and the last copy frees them. An entry is
//! never changed while anybody else holds a reference. Losing an entry costs time and never changes
//! an answer.
//!
//! The entries' types are erased, so the map need know nothing of the rules or of search. The
//! caches live in the map, and not in the map's owner, because an entry must be copied, dropped and
//! invalidated exactly when its map is. Inside the map, `Arc::make_mut` and the map's own setters
//! take care of all three, also during an undo.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The most entries that a cache keeps. The least recently used entry is dropped first.
const MAX_ENTRIES: usize = 32;
/// An entry is idle after this many look-ups have not found the entry.
const IDLE_AFTER: u64 = 256;

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Caches, most recently used first.
#[derive(Default)]
pub(crate) struct Caches(Mutex<Shelf>);

#[derive(Clone, Default)]
struct Shelf {
    /// Each entry, with the number of the look-up that last found the entry.
    tables: Vec<(Arc<dyn Any + Send + Sync>, u64)>,
    look_ups: u64,
}

impl Shelf {
    fn position<T: Any>(&self, is_wanted: impl Fn(&T) -> bool) -> Option<usize> {
        self.tables
            .iter()
            .position(|(table, _)| table.downcast_ref().is_some_and(&is_wanted))
    }
}

impl Caches {
    pub fn find<T: Any + Send + Sync>(&self, is_wanted: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        let mut shelf = lock(&self.0);
        shelf.look_ups += 1;
        let position = shelf.position(is_wanted)?;
        shelf.tables[..=position].rotate_right(1);
        shelf.tables[0].1 = shelf.look_ups;
        shelf.tables[0].0.clone().downcast().ok()
    }

    /// Every entry of a type. Listing the entries does not count as a use.
    pub fn all<T: Any + Send + Sync>(&self) -> Vec<Arc<T>> {
        let shelf = lock(&self.0);
        let tables = shelf.tables.iter();
        tables
            .filter_map(|(table, _)| table.clone().downcast().ok())
            .collect()
    }

    pub fn remove<T: Any + Send + Sync>(&self, is_wanted: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        let mut shelf = lock(&self.0);
        let position = shelf.position(is_wanted)?;
        shelf.tables.remove(position).0.downcast().ok()
    }

    pub fn insert<T: Any + Send + Sync>(&self, table: T) -> Arc<T> {
        let table = Arc::new(table);
        let mut shelf = lock(&self.0);
        let now = shelf.look_ups;
        shelf.tables.insert(0, (table.clone(), now));
        shelf.tables.truncate(MAX_ENTRIES);
        table
    }

    /// The wanted entry, which is built first if missing.
    pub fn find_or_insert<T: Any + Send + Sync>(
        &self,
        is_wanted: impl Fn(&T) -> bool,
        build: impl FnOnce() -> T,
    ) -> Arc<T> {
        self.find(is_wanted).unwrap_or_else(|| self.insert(build()))
    }

    /// Changes the wanted entry, if present. Any other holder of the entry keeps the old value.
    pub fn update<T: Any + Send + Sync + Clone>(
        &self,
        is_wanted: impl Fn(&T) -> bool,
        change: impl FnOnce(&mut T),
    ) -> Option<Arc<T>> {
        let mut shelf = lock(&self.0);
        let position = shelf.position(is_wanted)?;
        let (table, last_used) = shelf.tables.remove(position);
        let mut table = table.downcast().ok()?;
        change(Arc::make_mut(&mut table));
        shelf.tables.insert(position, (table.clone(), last_used));
        Some(table)
    }

    /// Frees the entries that are no longer asked for. Entries used in rotation are all kept, since
    /// rebuilding them again and again would cost more than the memory is worth.
    pub fn drop_idle(&self) {
        let mut shelf = lock(&self.0);
        let now = shelf.look_ups;
        shelf
            .tables
            .retain(|&(_, last_used)| now - last_used < IDLE_AFTER);
    }

    pub fn clear(&self) {
        lock(&self.0).tables.clear();
    }
}

impl Clone for Caches {
    fn clone(&self) -> Self {
        Self(Mutex::new(lock(&self.0).clone()))
    }
}

impl fmt::Debug for Caches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Caches")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_table_goes_first() {
        let tables = Caches::default();
        for number in 0..=MAX_ENTRIES {
            tables.insert(number);
            tables.find(|&table: &usize| table == 0);
        }
        let has = |number| tables.find(|&table: &usize| table == number).is_some();
        assert_eq!([has(0), has(1), has(2)], [true, false, true]);
    }

    #[test]
    fn only_idle_tables_are_dropped() {
        let tables = Caches::default();
        let held = ["idle", "first", "second"].map(|name| Arc::downgrade(&tables.insert(name)));
        for name in ["first", "second"].repeat(IDLE_AFTER as usize) {
            tables.find(|&table: &&str| table == name);
        }
        tables.drop_idle();
        assert_eq!(held.map(|table| table.strong_count()), [0, 1, 1]);
    }
}
