//! What a board holds, apart from its history.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::settings::{Relation, Rules};
use crate::base::Rect;
use crate::grid::Grid;
use crate::map::{Map, TerrainName};
use crate::units::Roster;

/// Where units may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Bounds {
    /// On painted cells.
    #[default]
    Map,
    /// Anywhere.
    None,
    /// Inside a rectangle.
    Rect(Rect),
}

/// A board at one revision. A `&State` is the read-only view that every query and command is given.
///
/// Only a [`Change`](super::Change) writes to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    /// Shared between copies of a board until one of them edits it.
    pub map: Arc<Map>,
    pub rules: Rules,
    /// The terrains that block sight. They are kept apart so that `Rules` can be `Copy`.
    pub opaque: Arc<BTreeSet<TerrainName>>,
    /// The teams that are not enemies, the lower of each pair first.
    pub relations: BTreeMap<(i64, i64), Relation>,
    pub bounds: Bounds,
    pub roster: Roster,
    /// Rises with every write. It is the one part that is not saved or hashed.
    pub revision: u64,
}

impl State {
    pub fn grid(&self) -> &Grid {
        &self.map.grid
    }

    /// How two teams stand. A team is its own ally.
    #[inline]
    pub fn relation(&self, a: i64, b: i64) -> Relation {
        if a == b {
            return Relation::Allied;
        }
        *self
            .relations
            .get(&(a.min(b), a.max(b)))
            .unwrap_or(&Relation::Enemy)
    }
}
