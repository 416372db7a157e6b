//! The list of everything that can change, and the one place where a state is edited.

use std::mem::replace;
use std::sync::Arc;

use super::fog::{Belief, Fact, LastSeen};
use super::state::{Bounds, State};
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

    /// Stores the new value, and returns an edit with both the old and the new value.
    pub(super) fn apply(self, state: &mut State) -> Edit {
        let State {
            map,
            rules,
            relations,
            bounds,
            roster,
            hiding,
            data,
            explored,
            found,
            last_seen,
            beliefs,
            has_play_begun,
            turn,
            unseen_teams,
            highest_id,
            highest_lost_ids,
            vision: _,
            team_maps: _,
            revision: _,
            data_writes: _,
        } = state;
        let before = match self {
            Self::Unit(id, ref unit) => Self::Unit(id, roster.replace(&map.grid, id, unit.clone())),
            Self::Hidden(id, team, on) => Self::Hidden(id, team, hiding.replace(id, team, on)),
            Self::Ground(..)
            | Self::Height(..)
            | Self::Blocked(..)
            | Self::Wall(..)
            | Self::Edge(..)
            | Self::Base(..)
            | Self::Link(..) => self.apply_to_map(map),
            Self::Found(id, team, on) => Self::Found(id, team, found.replace(id, team, on)),
            Self::LastSeen(team, id, ref entry) => {
                Self::LastSeen(team, id, last_seen.replace(team, id, entry.clone()))
            }
            Self::Belief(ref fact, ref belief) => {
                // A save leaves out the margin around the map, where a team may remember a cell.
                if let Fact::Ground(cell) = *fact
                    && belief.is_some()
                    && map.frame.locate(cell).is_none()
                {
                    Arc::make_mut(map).keep_room_for(cell);
                }
                Self::Belief(
                    fact.clone(),
                    beliefs.replace(&map.grid, fact, belief.clone()),
                )
            }
            Self::PlayBegun(on) => Self::PlayBegun(replace(has_play_begun, on)),
            Self::Rules(ref new) => Self::Rules(replace(rules, new.clone())),
            Self::Relation(teams, relation) => {
                let old = match relation {
                    Relation::Enemy => relations.remove(&teams),
                    _ => relations.insert(teams, relation),
                };
                Self::Relation(teams, old.unwrap_or(Relation::Enemy))
            }
            Self::Bounds(new) => Self::Bounds(replace(bounds, new)),
            Self::Data(owner, ref key, ref value) => {
                Self::Data(owner, key.clone(), data.replace(owner, key, value.as_ref()))
            }
            Self::Patch(owner, key, patch) => {
                let patched = data.get(owner, &key).map(|old| patch.apply(old));
                return Self::Data(owner, key, patched).apply(state);
            }
            Self::Explored(team, first, bits) => {
                Self::Explored(team, first, explored.replace(team, first, bits))
            }
            Self::Turn(new) => Self::Turn(replace(turn, new)),
            Self::UnseenTeam(team, true) => Self::UnseenTeam(team, !unseen_teams.insert(team)),
            Self::UnseenTeam(team, false) => Self::UnseenTeam(team, unseen_teams.remove(&team)),
            Self::HighestId(id) => Self::HighestId(replace(highest_id, id)),
            Self::HighestLostId(team, id) => {
                let old = match id {
                    0 => highest_lost_ids.remove(&team),
                    _ => highest_lost_ids.insert(team, id),
                };
                Self::HighestLostId(team, old.unwrap_or(0))
            }
        };
        Edit {
            before,
            after: self,
        }
    }

    /// A change holding the state's current value for the same part of the board.
    pub(super) fn value_in(&self, state: &State) -> Self {
        match *self {
            Self::Unit(id, _) => Self::Unit(id, state.roster.get(id).cloned()),
            Self::Hidden(id, team, _) => Self::Hidden(id, team, state.hiding.contains(id, team)),
            Self::Found(id, team, _) => Self::Found(id, team, state.found.contains(id, team)),
            Self::Rules(_) => Self::Rules(state.rules.clone()),
            Self::Relation((a, b), _) => Self::Relation((a, b), state.relation(a, b)),
            Self::Bounds(_) => Self::Bounds(state.bounds),
            Self::Data(owner, ref key, _) | Self::Patch(owner, ref key, _) => {
                Self::Data(owner, key.clone(), state.data.get(owner, key).cloned())
            }
            Self::Explored(team, first, _) => {
                Self::Explored(team, first, state.explored.bits(team, first))
            }
            Self::LastSeen(team, id, _) => {
                Self::LastSeen(team, id, state.last_seen.get(team, id).cloned())
            }
            Self::Belief(ref fact, _) => {
                Self::Belief(fact.clone(), state.beliefs.get(fact).cloned())
            }
            Self::PlayBegun(_) => Self::PlayBegun(state.has_play_begun),
            Self::Turn(_) => Self::Turn(state.turn),
            Self::UnseenTeam(team, _) => Self::UnseenTeam(team, state.unseen_teams.contains(&team)),
            Self::HighestId(_) => Self::HighestId(state.highest_id),
            Self::HighestLostId(team, _) => Self::HighestLostId(
                team,
                state.highest_lost_ids.get(&team).copied().unwrap_or(0),
            ),
            Self::Ground(..)
            | Self::Height(..)
            | Self::Blocked(..)
            | Self::Wall(..)
            | Self::Edge(..)
            | Self::Base(..)
            | Self::Link(..) => Fact::of(self).map_or_else(
                || self.clone(),
                |fact| fact.value_on(&state.map, &state.data),
            ),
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
