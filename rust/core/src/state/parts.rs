//! Reading and writing the part of a state that a change names. A state is edited nowhere else.

use std::mem::replace;
use std::sync::Arc;

use super::change::{Change, Edit, Fact};
use super::state::State;
use crate::settings::Relation;

impl Change {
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
}
