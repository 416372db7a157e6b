//! One-way links between any two cells: ladders, leaps and portals.

use std::collections::{BTreeMap, BTreeSet};

use super::ground::Ground;
use crate::base::{Cell, EntryCost};

/// The links of a map. A link's [`Ground`] holds the link's terrain and cost, and a cost of zero is
/// free.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    by_ends: BTreeMap<(Cell, Cell), Ground>,
    /// The keys of `by_ends`, destination first.
    backwards: BTreeSet<(Cell, Cell)>,
    free: usize,
    saved_bytes: u64,
}

impl Links {
    pub fn get(&self, from: Cell, to: Cell) -> Option<&Ground> {
        self.by_ends.get(&(from, to))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, Cell, &Ground)> {
        (self.by_ends.iter()).map(|(&(from, to), link)| (from, to, link))
    }

    pub fn is_empty(&self) -> bool {
        self.by_ends.is_empty()
    }

    /// Whether any link's own cost is zero.
    pub fn has_free(&self) -> bool {
        self.free > 0
    }

    /// The most bytes that the links could take in a save.
    pub fn saved_bytes(&self) -> u64 {
        self.saved_bytes
    }

    /// The links are sorted by their starts, so the links from one cell lie together.
    pub fn from(&self, from: Cell) -> impl Iterator<Item = (Cell, &Ground)> {
        let onward = self.by_ends.range((from, Cell::FIRST)..);
        onward.map_while(move |(&(start, to), link)| (start == from).then_some((to, link)))
    }

    /// The starts of the links that lead to a cell.
    pub fn leading_to(&self, to: Cell) -> impl Iterator<Item = Cell> {
        let onward = self.backwards.range((to, Cell::FIRST)..);
        onward.map_while(move |&(end, from)| (end == to).then_some(from))
    }

    /// Adds, changes or removes a link, and returns the old link.
    pub(super) fn replace(
        &mut self,
        from: Cell,
        to: Cell,
        link: Option<&Ground>,
    ) -> Option<Ground> {
        let old = if let Some(link) = link {
            self.backwards.insert((to, from));
            self.by_ends.insert((from, to), link.clone())
        } else {
            self.backwards.remove(&(to, from));
            self.by_ends.remove(&(from, to))
        };
        let free = |link: Option<&Ground>| {
            usize::from(link.is_some_and(|link| link.cost == EntryCost::ZERO))
        };
        let bytes = |link: Option<&Ground>| link.map_or(0, Ground::saved_bytes);
        self.free = self.free + free(link) - free(old.as_ref());
        self.saved_bytes = self.saved_bytes + bytes(link) - bytes(old.as_ref());
        old
    }
}
