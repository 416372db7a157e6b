//! The list of everything that can change, and the one place where a state is edited.

use std::collections::BTreeSet;
use std::mem::replace;
use std::sync::Arc;

use super::contents::{Bounds, State};
use super::settings::{Relation, Rules};
use crate::base::{Ap, Cell, Cost, EntryCost, Height, UnitId};
use crate::grid::{Direction, Grid};
use crate::map::{Edge, Ground, TerrainName};
use crate::units::Unit;

/// A new value for one part of the state.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Unit(UnitId, Option<Unit>),
    Ground(Cell, Option<Ground>),
    Height(Cell, Height),
    Blocked(Cell, bool),
    Wall(Cell, Direction, bool),
    /// In an even direction.
    Edge(Cell, Direction, Option<Edge>),
    Link(Cell, Cell, Option<EntryCost>),
    Rules(Rules),
    Opaque(Arc<BTreeSet<TerrainName>>),
    /// The lower team first.
    Relation((i64, i64), Relation),
    Bounds(Bounds),
}

/// A change that was made, and the change that reverses it.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub before: Change,
    pub after: Change,
}

impl Change {
    fn apply(self, state: &mut State) -> Edit {
        let State {
            map,
            rules,
            opaque,
            relations,
            bounds,
            roster,
            revision: _,
        } = state;
        let before = match self {
            Self::Unit(id, ref unit) => Self::Unit(id, roster.replace(&map.grid, id, unit.clone())),
            Self::Ground(cell, ref ground) => {
                Self::Ground(cell, Arc::make_mut(map).set_ground(cell, ground.as_ref()))
            }
            Self::Height(cell, height) => {
                Self::Height(cell, Arc::make_mut(map).set_height(cell, height))
            }
            Self::Blocked(cell, on) => {
                Self::Blocked(cell, Arc::make_mut(map).set_blocked(cell, on))
            }
            Self::Wall(cell, edge, on) => {
                Self::Wall(cell, edge, Arc::make_mut(map).set_wall(cell, edge, on))
            }
            Self::Edge(cell, direction, ref edge) => Self::Edge(
                cell,
                direction,
                Arc::make_mut(map).set_edge(cell, direction, edge.as_ref()),
            ),
            Self::Link(from, to, cost) => {
                Self::Link(from, to, Arc::make_mut(map).set_link(from, to, cost))
            }
            Self::Rules(new) => Self::Rules(replace(rules, new)),
            Self::Relation(teams, relation) => {
                let old = match relation {
                    Relation::Enemy => relations.remove(&teams),
                    _ => relations.insert(teams, relation),
                };
                Self::Relation(teams, old.unwrap_or(Relation::Enemy))
            }
            Self::Opaque(ref new) => Self::Opaque(replace(opaque, new.clone())),
            Self::Bounds(new) => Self::Bounds(replace(bounds, new)),
        };
        Edit {
            before,
            after: self,
        }
    }

    /// The cells of the map that this change edits.
    pub(crate) fn map_cells(&self, grid: &Grid) -> Vec<Cell> {
        match *self {
            Self::Ground(cell, _) | Self::Height(cell, _) | Self::Blocked(cell, _) => vec![cell],
            Self::Wall(cell, edge, _) | Self::Edge(cell, edge, _) => {
                vec![cell, grid.step(cell, edge)]
            }
            Self::Link(from, to, _) => vec![from, to],
            Self::Unit(..)
            | Self::Rules(_)
            | Self::Opaque(_)
            | Self::Relation(..)
            | Self::Bounds(_) => Vec::new(),
        }
    }
}

/// A move that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Who moved.
    pub unit: UnitId,
    /// The anchors walked, from the start. Never empty.
    pub path: Vec<Cell>,
    /// What the path cost.
    pub cost: Cost,
    /// The action points charged.
    pub spent_ap: Ap,
    /// The action points left afterwards.
    pub remaining_ap: Ap,
    /// Whether it ended short of its quote, or in an ambush.
    pub interrupted: bool,
    /// The hidden units that it ran into, by ascending id.
    pub revealed: Vec<UnitId>,
}

impl Move {
    /// Where it started.
    pub fn from(&self) -> Cell {
        self.path[0]
    }

    /// Where it ended.
    pub fn to(&self) -> Cell {
        self.path[self.path.len() - 1]
    }
}

/// What a command has validated: changes to make as one history entry, and the moves among them.
#[derive(Debug, Default)]
pub(crate) struct Commit {
    pub changes: Vec<Change>,
    pub moves: Vec<Move>,
}

impl From<Change> for Commit {
    fn from(change: Change) -> Self {
        Self::from_iter([change])
    }
}

impl FromIterator<Change> for Commit {
    fn from_iter<I: IntoIterator<Item = Change>>(changes: I) -> Self {
        Self {
            changes: changes.into_iter().collect(),
            moves: Vec::new(),
        }
    }
}

impl State {
    /// Makes changes, whether for a command, an undo or a redo, and returns how to reverse them.
    pub fn apply(&mut self, changes: impl IntoIterator<Item = Change>) -> Vec<Edit> {
        self.revision += 1;
        let mut edits: Vec<_> = changes
            .into_iter()
            .map(|change| change.apply(self))
            .collect();
        let replaced = edits.iter().filter_map(|edit| match &edit.before {
            Change::Unit(id, old) => Some((*id, old.as_ref())),
            _ => None,
        });
        self.roster.index_routes(&self.map.grid, replaced);
        // An edit that changed nothing must not bring its value back when it is undone later.
        edits.retain(|edit| edit.before != edit.after);
        edits
    }
}
