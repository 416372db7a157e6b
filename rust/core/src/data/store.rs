//! Where the game's data is kept.
//!
//! The maps are persistent: a copy shares every node with the original, and a write replaces only
//! the few nodes above the entry. So copying a board costs the same however much data the board
//! has.
//!
//! The store's hash is the sum of the entries' hashes. A write subtracts the old entry's hash and
//! adds the new entry's hash. So a write never reads the other entries, and the order of the writes
//! leaves no trace.

use rpds::{RedBlackTreeMapSync as Tree, RedBlackTreeSetSync as TreeSet};
use xxhash_rust::xxh3::Xxh3Default;

use super::value::{DataKey, DataValue, hash_text};
use crate::base::{Cell, UnitId};

/// What a value is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    /// The game as a whole.
    Board,
    /// A unit on the board. Removing the unit also removes the unit's data.
    Unit(UnitId),
    /// A painted cell.
    Cell(Cell),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct DataStore {
    /// An owner with no data has no entry.
    by_owner: Tree<Owner, Tree<DataKey, DataValue>>,
    cells_by_key: Tree<DataKey, TreeSet<Cell>>,
    hash: u128,
    saved_bytes: u64,
}

/// An upper bound on an entry's size in a save, with room for the owning cell.
pub(crate) fn entry_bytes(key: &str, value: Option<&DataValue>) -> u64 {
    value.map_or(0, |value| {
        DataValue::BYTES + DataValue::text_bytes(key) + value.saved_bytes()
    })
}

fn entry_hash(owner: Owner, key: &str, value: Option<&DataValue>) -> u128 {
    let Some(value) = value else {
        return 0;
    };
    let owner = match owner {
        Owner::Board => DataValue::Bool(true),
        Owner::Unit(id) => DataValue::Int(id.0),
        Owner::Cell(cell) => DataValue::Cell(cell),
    };
    let mut hasher = Xxh3Default::new();
    owner.hash_into(&mut hasher);
    hash_text(key, &mut hasher);
    value.hash_into(&mut hasher);
    hasher.digest128()
}

impl DataStore {
    pub fn get(&self, owner: Owner, key: &str) -> Option<&DataValue> {
        self.by_owner.get(&owner)?.get(key)
    }

    /// One owner's entries, in the order of their keys.
    pub fn entries(&self, owner: Owner) -> impl Iterator<Item = (&DataKey, &DataValue)> {
        self.by_owner.get(&owner).into_iter().flatten()
    }

    /// The owners that have any data, in order.
    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        self.by_owner.keys().copied()
    }

    /// The cells that have a value under `key`, in order.
    pub fn cells_with(&self, key: &str) -> impl Iterator<Item = Cell> {
        self.cells_by_key.get(key).into_iter().flatten().copied()
    }

    pub fn hash(&self) -> u128 {
        self.hash
    }

    pub fn saved_bytes(&self) -> u64 {
        self.saved_bytes
    }

    /// Stores or erases a value, and returns the old value.
    pub fn replace(
        &mut self,
        owner: Owner,
        key: &DataKey,
        new: Option<&DataValue>,
    ) -> Option<DataValue> {
        let old = self.get(owner, key).cloned();
        self.saved_bytes =
            self.saved_bytes + entry_bytes(key, new) - entry_bytes(key, old.as_ref());
        self.hash = (self.hash)
            .wrapping_add(entry_hash(owner, key, new))
            .wrapping_sub(entry_hash(owner, key, old.as_ref()));
        let entries = self.by_owner.get(&owner).cloned().unwrap_or_default();
        let entries = match new {
            Some(value) => entries.insert(key.clone(), value.clone()),
            None => entries.remove(key),
        };
        if entries.is_empty() {
            self.by_owner.remove_mut(&owner);
        } else {
            self.by_owner.insert_mut(owner, entries);
        }
        if let Owner::Cell(cell) = owner {
            self.index_cell(cell, key, new.is_some());
        }
        old
    }

    fn index_cell(&mut self, cell: Cell, key: &DataKey, has_key: bool) {
        let cells = self.cells_by_key.get(key).cloned().unwrap_or_default();
        let cells = if has_key {
            cells.insert(cell)
        } else {
            cells.remove(&cell)
        };
        if cells.is_empty() {
            self.cells_by_key.remove_mut(key);
        } else {
            self.cells_by_key.insert_mut(key.clone(), cells);
        }
    }
}
