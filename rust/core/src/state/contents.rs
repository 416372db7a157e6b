//! What a board holds, apart from its history.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::hiding::Hiding;
use crate::base::{Rect, UnitId};
use crate::grid::Grid;
use crate::map::Map;
use crate::settings::{Relation, Rules};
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

/// A board at one revision. Commands read all of it, and queries only a [`View`](super::View).
///
/// Only a [`Change`](super::Change) writes to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    /// Shared between copies of a board until one of them edits it.
    pub map: Arc<Map>,
    pub rules: Arc<Rules>,
    /// The teams that are not enemies, the lower of each pair first.
    pub relations: BTreeMap<(i64, i64), Relation>,
    pub bounds: Bounds,
    pub roster: Roster,
    pub hiding: Hiding,
    /// Rises with every write. It is the one part that is not saved or hashed.
    pub revision: u64,
}

impl State {
    pub fn grid(&self) -> &Grid {
        &self.map.grid
    }

    /// Whether any unit may be hidden from any team.
    #[inline]
    pub fn has_secrets(&self) -> bool {
        self.hiding.len() > 0
    }

    #[inline]
    pub fn is_hidden(&self, id: UnitId, team: i64) -> bool {
        self.hiding.contains(id, team)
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
