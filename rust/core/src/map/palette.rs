//! The distinct kinds of ground, or of edge, on a map.
//!
//! A map has millions of cells but usually few kinds of ground. So each kind gets a number, a cell
//! stores only that number, and what a profile pays is worked out once for each kind.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::ground::Ground;
use super::terrain_name::TerrainName;

/// Numbers each value from 1, and counts the places that use each value. Kind 0 stands for no
/// value.
///
/// A kind keeps its number after its last use, so caches indexed by kind stay valid.
#[derive(Clone, Debug)]
pub(crate) struct Palette<T> {
    values: Vec<T>,
    kinds: FxHashMap<T, u32>,
    /// For each of `values`, the number of places with the value.
    uses: Vec<u32>,
    places: usize,
    /// For each terrain in use, the number of kinds in use with the terrain.
    terrains: FxHashMap<TerrainName, u32>,
    saved_bytes: u64,
}

impl<T> Default for Palette<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            kinds: FxHashMap::default(),
            uses: Vec::new(),
            places: 0,
            terrains: FxHashMap::default(),
            saved_bytes: 0,
        }
    }
}

impl<T: Clone + Eq + Hash + AsRef<Ground>> Palette<T> {
    /// The kind of a value. A new value is given the next number.
    pub fn intern(&mut self, value: &T) -> u32 {
        if let Some(&kind) = self.kinds.get(value) {
            return kind;
        }
        self.values.push(value.clone());
        self.uses.push(0);
        let kind = self.values.len() as u32;
        self.kinds.insert(value.clone(), kind);
        kind
    }

    /// Notes that one more place has this kind.
    #[inline]
    pub fn add_use(&mut self, kind: u32) {
        let Some(index) = (kind as usize).checked_sub(1) else {
            return;
        };
        self.places += 1;
        self.uses[index] += 1;
        if self.uses[index] == 1 {
            let ground = self.values[index].as_ref();
            *self.terrains.entry(ground.terrain.clone()).or_default() += 1;
            self.saved_bytes += ground.saved_bytes();
        }
    }

    /// Notes that one place fewer has this kind.
    pub fn remove_use(&mut self, kind: u32) {
        let Some(index) = (kind as usize).checked_sub(1) else {
            return;
        };
        self.places -= 1;
        self.uses[index] -= 1;
        if self.uses[index] == 0 {
            let ground = self.values[index].as_ref();
            self.saved_bytes -= ground.saved_bytes();
            match self.terrains.get_mut(&ground.terrain) {
                Some(kinds @ 2..) => *kinds -= 1,
                _ => drop(self.terrains.remove(&ground.terrain)),
            }
        }
    }

    pub fn get(&self, kind: u32) -> Option<&T> {
        self.values.get((kind as usize).checked_sub(1)?)
    }

    /// The values of kinds 1 and up, in use or not.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn kinds_in_use(&self) -> impl Iterator<Item = u32> {
        let used = (1..).zip(&self.uses).filter(|&(_, &uses)| uses > 0);
        used.map(|(kind, _)| kind)
    }

    /// How many places have a kind other than 0.
    pub fn places(&self) -> usize {
        self.places
    }

    /// The terrains in use, in no particular order.
    pub fn terrains(&self) -> impl Iterator<Item = &TerrainName> {
        self.terrains.keys()
    }

    pub fn has_terrain(&self, terrain: &TerrainName) -> bool {
        self.terrains.contains_key(terrain)
    }

    /// The most bytes that the kinds in use take in a save.
    pub fn saved_bytes(&self) -> u64 {
        self.saved_bytes
    }

    /// Whether the palette has many more kinds than there are places to use them.
    pub fn is_bloated(&self) -> bool {
        self.values.len() > 2 * self.places + 256
    }
}
