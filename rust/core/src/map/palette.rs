//! The distinct kinds of ground, or of edge, on a map.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Numbers each value from 1, so that a cell stores only the number. 0 is none.
#[derive(Clone, Debug)]
pub(crate) struct Palette<T> {
    values: Vec<T>,
    kinds: FxHashMap<T, u32>,
}

impl<T> Default for Palette<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            kinds: FxHashMap::default(),
        }
    }
}

impl<T: Clone + Eq + Hash> Palette<T> {
    pub fn intern(&mut self, value: &T) -> u32 {
        if let Some(&kind) = self.kinds.get(value) {
            return kind;
        }
        self.values.push(value.clone());
        let kind = self.values.len() as u32;
        self.kinds.insert(value.clone(), kind);
        kind
    }

    pub fn get(&self, kind: u32) -> Option<&T> {
        self.values.get((kind as usize).checked_sub(1)?)
    }

    /// The values of kinds 1 and up.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Whether it has grown out of proportion to the places that use it.
    pub fn is_bloated(&self, places: usize) -> bool {
        self.values.len() > 2 * places + 256
    }
}
