//! What teams believe about the cells that have changed out of their sight.
//!
//! The map is divided into [`Fact`]s, such as the door of a cell. A fact has a [`Belief`] only
//! after changing under fog, and every team knows the true value of all other facts. A fact's value
//! is stored as the [`Change`] that would set the value.

use std::sync::{Arc, OnceLock};

use rpds::{RedBlackTreeMapSync as Tree, RedBlackTreeSetSync as TreeSet};

use crate::base::Cell;
use crate::data::{DataStore, Owner, entry_bytes};
use crate::grid::Grid;
use crate::map::Map;
use crate::state::change::{Belief, Change, Fact};

/// The most bytes that a belief's value takes in a save, not counting terrain or data.
const VALUE_BYTES: u64 = 160;

impl Fact {
    /// The fact that a change sets, if the change is about a cell.
    pub fn of(change: &Change) -> Option<Self> {
        Some(match *change {
            Change::Ground(cell, _) => Self::Ground(cell),
            Change::Height(cell, _) => Self::Height(cell),
            Change::Base(cell, _) => Self::Base(cell),
            Change::Blocked(cell, _) => Self::Blocked(cell),
            Change::Wall(cell, side, _) => Self::Wall(cell, side),
            Change::Edge(cell, direction, _) => Self::Edge(cell, direction),
            Change::Link(from, to, _) => Self::Link(from, to),
            Change::Data(Owner::Cell(cell), ref key, _) => Self::Data(cell, key.clone()),
            _ => return None,
        })
    }

    /// A team learns the fact by seeing either of these cells. A fact about a single cell lists the
    /// cell twice.
    pub fn cells(&self, grid: &Grid) -> [Cell; 2] {
        match *self {
            Self::Ground(cell)
            | Self::Height(cell)
            | Self::Base(cell)
            | Self::Blocked(cell)
            | Self::Data(cell, _) => [cell; 2],
            Self::Wall(cell, side) | Self::Edge(cell, side) => [cell, grid.step(cell, side)],
            Self::Link(from, to) => [from, to],
        }
    }

    /// The value that the fact has on a map.
    pub fn value_on(&self, map: &Map, data: &DataStore) -> Change {
        match *self {
            Self::Ground(cell) => Change::Ground(cell, map.ground(cell).cloned()),
            Self::Height(cell) => Change::Height(cell, map.height(cell)),
            Self::Base(cell) => Change::Base(cell, map.base(cell)),
            Self::Blocked(cell) => Change::Blocked(cell, map.tile(cell).is_blocked()),
            Self::Wall(cell, side) => Change::Wall(cell, side, map.tile(cell).has_wall(side)),
            Self::Edge(cell, direction) => {
                let slot = map.frame.locate(cell).map(|place| place.index);
                let edge = slot.and_then(|slot| map.edges().between(slot, slot, direction));
                Change::Edge(cell, direction, edge.cloned())
            }
            Self::Link(from, to) => Change::Link(from, to, map.links().get(from, to).cloned()),
            Self::Data(cell, ref key) => {
                let owner = Owner::Cell(cell);
                Change::Data(owner, key.clone(), data.get(owner, key).cloned())
            }
        }
    }
}

impl Belief {
    pub fn of(&self, team: i64) -> &Change {
        self.by_team.get(&team).unwrap_or(&self.usual)
    }

    pub fn set(&mut self, team: i64, value: &Change) {
        match *value == self.usual {
            true => self.by_team.remove(&team),
            false => self.by_team.insert(team, value.clone()),
        };
    }

    pub fn values(&self) -> impl Iterator<Item = &Change> {
        [&self.usual].into_iter().chain(self.by_team.values())
    }

    /// An upper bound on the belief's size in a save.
    pub fn saved_bytes(&self) -> u64 {
        let contents = |value: &Change| match value {
            Change::Ground(_, Some(ground)) | Change::Link(.., Some(ground)) => {
                ground.saved_bytes()
            }
            Change::Edge(_, _, Some(edge)) => edge.ground.saved_bytes(),
            Change::Data(_, key, value) => 3 * key.len() as u64 + entry_bytes(key, value.as_ref()),
            _ => 0,
        };
        self.values()
            .map(|value| VALUE_BYTES + contents(value))
            .sum()
    }
}

/// All beliefs. Like the game's data, they are shared between copies of a board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Beliefs {
    by_fact: Tree<Fact, Arc<Belief>>,
    by_cell: TreeSet<(Cell, Fact)>,
    /// The cells that some team believes to be off the map.
    unpainted: TreeSet<Cell>,
    saved_bytes: u64,
    /// The cached hash of the beliefs in their saved form. Every edit clears the cache.
    pub digest: OnceLock<u128>,
}

impl Beliefs {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_fact.is_empty()
    }

    pub fn get(&self, fact: &Fact) -> Option<&Arc<Belief>> {
        self.by_fact.get(fact)
    }

    /// Every belief, in the order of the facts.
    pub fn iter(&self) -> impl Iterator<Item = (&Fact, &Belief)> {
        self.by_fact.iter().map(|(fact, belief)| (fact, &**belief))
    }

    /// The facts that have beliefs and are seen with the cells from `first` to `last`.
    pub fn between(&self, first: Cell, last: Cell) -> impl Iterator<Item = &(Cell, Fact)> {
        let least = Fact::Ground(Cell::FIRST);
        let onward = self.by_cell.range((first, least)..);
        onward.take_while(move |(cell, _)| *cell <= last)
    }

    pub fn unpainted(&self) -> impl Iterator<Item = Cell> {
        self.unpainted.iter().copied()
    }

    pub fn saved_bytes(&self) -> u64 {
        self.saved_bytes
    }

    /// The cells whose ground some team has a wrong belief about.
    pub fn doubted_grounds(&self) -> impl Iterator<Item = Cell> {
        self.by_fact.keys().map_while(|fact| match *fact {
            Fact::Ground(cell) => Some(cell),
            _ => None,
        })
    }

    /// Stores or drops a belief, and returns the old belief.
    pub fn replace(
        &mut self,
        grid: &Grid,
        fact: &Fact,
        new: Option<Arc<Belief>>,
    ) -> Option<Arc<Belief>> {
        let old = self.get(fact).cloned();
        let bytes = |belief: &Option<Arc<Belief>>| belief.as_deref().map_or(0, Belief::saved_bytes);
        self.saved_bytes = self.saved_bytes + bytes(&new) - bytes(&old);
        self.digest.take();
        if let Fact::Ground(cell) = *fact {
            let mut values = new.iter().flat_map(|belief| belief.values());
            self.unpainted = match values.any(|value| matches!(value, Change::Ground(_, None))) {
                true => self.unpainted.insert(cell),
                false => self.unpainted.remove(&cell),
            };
        }
        let keys = fact.cells(grid).map(|cell| (cell, fact.clone()));
        if let Some(belief) = new {
            self.by_fact.insert_mut(fact.clone(), belief);
            keys.into_iter()
                .for_each(|key| self.by_cell.insert_mut(key));
        } else {
            self.by_fact.remove_mut(fact);
            for key in &keys {
                self.by_cell.remove_mut(key);
            }
        }
        old
    }
}
