//! The list of everything that can change.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bounds::Bounds;
use crate::base::{Cell, Height, UnitId};
use crate::data::{DataKey, DataValue, Owner, Patch};
use crate::grid::{Direction, Grid};
use crate::map::{Edge, Ground, Map};
use crate::settings::{Relation, Rules};
use crate::units::{Turn, Unit};

/// A new value for one part of the state.
///
/// A command's change holds the new value, never a difference from the old value. So the reverse is
/// a change of the same kind holding the old value, and no write needs its own undo code.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Unit(UnitId, Option<Unit>),
    /// Whether a unit is hidden from a team.
    Hidden(UnitId, i64, bool),
    Ground(Cell, Option<Ground>),
    Height(Cell, Height),
    /// Where a cell of a map with levels starts to be solid.
    Base(Cell, Height),
    Blocked(Cell, bool),
    Wall(Cell, Direction, bool),
    /// An edge between two cells. The direction is always even.
    Edge(Cell, Direction, Option<Edge>),
    Link(Cell, Cell, Option<Ground>),
    Rules(Arc<Rules>),
    /// The relation between two teams, with the lower team first.
    Relation((i64, i64), Relation),
    Bounds(Bounds),
    Data(Owner, DataKey, Option<DataValue>),
    /// The history's form of a `Data` change to a large value. Applying the patch yields the
    /// original `Data` change.
    Patch(Owner, DataKey, Arc<Patch>),
    /// A bit for each cell that a team has explored, in the piece of a row that starts at a cell.
    Explored(i64, Cell, u64),
    /// Whether a team has found a unit.
    Found(UnitId, i64, bool),
    LastSeen(i64, UnitId, Option<Arc<LastSeen>>),
    Belief(Fact, Option<Arc<Belief>>),
    PlayBegun(bool),
    Turn(Turn),
    /// Whether a team has units, and all of them are missing from this copy of the board.
    UnseenTeam(i64, bool),
    HighestId(i64),
    /// A team, and the highest id that the team has lost. 0 is none.
    HighestLostId(i64, i64),
}

/// A property of a cell that can change independently. The fields match the fields of the
/// corresponding [`Change`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fact {
    Ground(Cell),
    Height(Cell),
    Base(Cell),
    Blocked(Cell),
    Wall(Cell, Direction),
    Edge(Cell, Direction),
    Link(Cell, Cell),
    Data(Cell, DataKey),
}

/// What each team believes about one fact.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Belief {
    /// The value everybody once knew. A team that joins the game later also believes this value.
    pub usual: Change,
    /// The teams that last saw another value.
    pub by_team: BTreeMap<i64, Change>,
}

/// A team's memory of a unit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LastSeen {
    /// Only the cell, the team and the profile are set.
    pub unit: Unit,
    /// Higher for a later entry of the same team.
    pub age_rank: u64,
}

/// A change that was made, and the change that reverses it.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub before: Change,
    pub after: Change,
}

impl Edit {
    pub fn reversed(self) -> Self {
        Self {
            before: self.after,
            after: self.before,
        }
    }
}

impl Change {
    /// Applies a change to the map, and returns the reverse change. A change to anything but the
    /// map is not applied, and is returned unchanged.
    ///
    /// A map is shared between copies of a board, so the first edit copies the map.
    pub(super) fn apply_to_map(&self, map: &mut Arc<Map>) -> Self {
        let map = Arc::make_mut(map);
        match *self {
            Self::Ground(cell, ref new) => Self::Ground(cell, map.set_ground(cell, new.as_ref())),
            Self::Height(cell, height) => Self::Height(cell, map.set_height(cell, height)),
            Self::Base(cell, base) => Self::Base(cell, map.set_base(cell, base)),
            Self::Blocked(cell, on) => Self::Blocked(cell, map.set_blocked(cell, on)),
            Self::Wall(cell, side, on) => Self::Wall(cell, side, map.set_wall(cell, side, on)),
            Self::Edge(cell, way, ref new) => {
                Self::Edge(cell, way, map.set_edge(cell, way, new.as_ref()))
            }
            Self::Link(from, to, ref new) => {
                Self::Link(from, to, map.set_link(from, to, new.as_ref()))
            }
            _ => self.clone(),
        }
    }

    /// The cells of the map that this change edits.
    pub(crate) fn map_cells(&self, grid: &Grid) -> Vec<Cell> {
        match *self {
            Self::Ground(cell, _)
            | Self::Height(cell, _)
            | Self::Base(cell, _)
            | Self::Blocked(cell, _) => vec![cell],
            Self::Wall(cell, edge, _) | Self::Edge(cell, edge, _) => {
                vec![cell, grid.step(cell, edge)]
            }
            Self::Link(from, to, _) => vec![from, to],
            _ => Vec::new(),
        }
    }

    /// Whether this change records what a team has learnt. A write adds such changes by itself.
    pub(super) fn is_learnt(&self) -> bool {
        matches!(
            self,
            Self::Explored(..)
                | Self::HighestLostId(..)
                | Self::Found(..)
                | Self::LastSeen(..)
                | Self::Belief(..)
                | Self::PlayBegun(_)
        )
    }
}
