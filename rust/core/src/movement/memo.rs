//! A small cache of tables derived from a map, a profile and the rules.

use std::sync::Arc;

use crate::board::{Stamp, WeakStamp};
use crate::{Profile, Rules};

const MAX_TABLES: usize = 32;
const MAX_BYTES: usize = 96 << 20;

/// Something that a [`Memo`] holds. It starts empty and is filled by its user.
pub(crate) trait Table: Default {
    fn bytes(&self) -> usize;
}

struct Entry<T> {
    stamp: WeakStamp,
    profile: Arc<Profile>,
    rules: Rules,
    table: T,
}

/// Tables by most recent use. Losing one costs time and never changes an answer.
#[derive(Default)]
pub(crate) struct Memo<T> {
    entries: Vec<Entry<T>>,
}

impl<T: Table> Memo<T> {
    pub fn table(&mut self, stamp: &Stamp, profile: &Arc<Profile>, rules: &Rules) -> &mut T {
        let matches = |entry: &Entry<T>| {
            entry.stamp.is(stamp)
                && entry.rules == *rules
                && (Arc::ptr_eq(&entry.profile, profile) || entry.profile.prices_like(profile))
        };
        match self.entries.iter().position(matches) {
            Some(0) => {}
            Some(position) => {
                self.entries[..=position].rotate_right(1);
                self.evict();
            }
            None => {
                let entry = Entry {
                    stamp: stamp.downgrade(),
                    profile: profile.clone(),
                    rules: *rules,
                    table: T::default(),
                };
                self.entries.insert(0, entry);
                self.evict();
            }
        }
        &mut self.entries[0].table
    }

    /// Bounds everything but the table in use.
    fn evict(&mut self) {
        let (mut tables, mut bytes) = (0, 0);
        self.entries.retain(|entry| {
            let keep = tables == 0
                || (entry.stamp.is_alive()
                    && tables < MAX_TABLES
                    && bytes + entry.table.bytes() <= MAX_BYTES);
            if keep {
                bytes += if tables == 0 { 0 } else { entry.table.bytes() };
                tables += 1;
            }
            keep
        });
    }
}
