//! What a team's copy of a board holds.
//!
//! [`Knowledge::value_of`] is the only rule for the copy's contents. A whole copy applies the rule
//! to every part of the board, and a feed applies the rule to the parts touched by each write.

use std::collections::BTreeSet;

use super::eyes::Eyes;
use super::viewpoint::Viewpoint;
use crate::base::UnitId;
use crate::data::Owner;
use crate::settings::Relation;
use crate::state::change::{Change, Fact};
use crate::state::state::State;
use crate::units::Unit;

/// Somebody who watches a board.
#[derive(Clone, Debug, Default)]
pub struct Viewer {
    /// None for a spectator, who is told everything.
    pub team: Option<i64>,
    /// The data keys a team may read on anything but the units of its own side. None for all keys.
    pub public_keys: Option<Vec<String>>,
}

impl Viewer {
    pub(in crate::state) fn is_public(&self, key: &str) -> bool {
        let keys = self.public_keys.as_ref();
        keys.is_none_or(|keys| keys.iter().any(|public| public == key))
    }
}

/// One team's knowledge of a state.
pub(in crate::state) struct Knowledge<'a> {
    state: &'a State,
    team: i64,
    viewer: &'a Viewer,
    /// The units that the team knows, but would not see on the map the team believes in. This
    /// happens when a line of sight passes a changed cell that is out of view. A copy marks these
    /// units as found.
    pub glimpsed: Vec<UnitId>,
}

impl<'a> Knowledge<'a> {
    /// None for a spectator.
    pub fn of(state: &'a State, viewer: &'a Viewer) -> Option<Self> {
        let team = viewer.team?;
        Some(Self {
            state,
            team,
            viewer,
            glimpsed: state.known_through_unseen_cells(team),
        })
    }

    fn unit(&self, id: UnitId) -> Option<&'a Unit> {
        self.state.known_to(self.team).unit(id).ok()
    }

    fn may_read(&self, owner: Owner, key: &str) -> bool {
        let is_public = self.viewer.is_public(key);
        let is_allied = |unit: &Unit| self.state.relation(self.team, unit.team) == Relation::Allied;
        match owner {
            Owner::Unit(id) => self
                .unit(id)
                .is_some_and(|unit| is_public || is_allied(unit)),
            Owner::Board | Owner::Cell(_) => is_public,
        }
    }

    /// The value in the team's copy for the part of the board that a change is about. For a belief,
    /// the part is the believed fact.
    pub fn value_of(&self, part: &Change) -> Change {
        let (state, team) = (self.state, self.team);
        match *part {
            Change::Unit(id, _) => Change::Unit(id, self.unit(id).cloned()),
            Change::Hidden(id, from, _) => {
                let is_ours = self.unit(id).is_some_and(|unit| unit.team == team);
                Change::Hidden(id, from, is_ours && state.hiding.contains(id, from))
            }
            Change::Found(id, by, _) => {
                let is_found = state.found.contains(id, team) || self.glimpsed.contains(&id);
                Change::Found(id, by, by == team && is_found && self.unit(id).is_some())
            }
            Change::Data(owner, ref key, _) if !self.may_read(owner, key) => {
                Change::Data(owner, key.clone(), None)
            }
            Change::Explored(other, first, _) if other != team => Change::Explored(other, first, 0),
            Change::LastSeen(other, id, _) if other != team => Change::LastSeen(other, id, None),
            Change::HighestLostId(other, _) if other != team => Change::HighestLostId(other, 0),
            Change::Belief(ref fact, _) => self.value_of(&fact.value_on(&state.map, &state.data)),
            Change::Turn(_) => Change::Turn(state.known_to(team).turn()),
            Change::HighestId(_) => Change::HighestId(self.highest_id()),
            _ => {
                let belief = Fact::of(part).and_then(|fact| state.beliefs.get(&fact));
                belief.map_or_else(|| part.value_in(state), |belief| belief.of(team).clone())
            }
        }
    }

    fn known_units(&self) -> impl Iterator<Item = (UnitId, &'a Unit)> {
        let units = self.state.roster.unordered();
        units.filter(|&(id, _)| !self.state.is_hidden(id, self.team))
    }

    fn highest_id(&self) -> i64 {
        let known = self.known_units().map(|(id, _)| id.0);
        let remembered = self.state.last_seen.of(self.team).map(|(id, _)| id.0);
        let lost = self.state.highest_lost_ids.get(&self.team).copied();
        known.chain(remembered).chain(lost).max().unwrap_or(0)
    }

    /// The teams that take turns but have no unit known to this team.
    pub fn unseen_teams(&self) -> BTreeSet<i64> {
        let mut teams = BTreeSet::new();
        if self.state.turn.has_begun() {
            teams.extend(self.state.playing_teams());
            for (_, unit) in self.known_units() {
                teams.remove(&unit.team);
            }
        }
        teams
    }
}

impl State {
    fn known_through_unseen_cells(&self, team: i64) -> Vec<UnitId> {
        let map = self.map_of(team);
        if map.version == self.map.version {
            return Vec::new();
        }
        let (grid, eyes) = (self.grid(), Eyes::on_map(self, map));
        let changed = Vec::from_iter(self.outdated_cells(team).map(|cell| grid.lattice(cell)));
        // A terrain that differs from another only in case can matter from any distance.
        let matters_anywhere = map.renamings + self.map.renamings > 0;
        let is_near_a_change = |unit: &Unit| {
            let (place, reach) = (
                grid.lattice(unit.cell),
                eyes.widest() + unit.size().extent() + 1,
            );
            matters_anywhere || changed.iter().any(|cell| cell.chebyshev_to(place) <= reach)
        };
        let is_out_of_view = |&(id, unit): &(UnitId, &Unit)| {
            unit.team != team
                && !self.is_hidden(id, team)
                && is_near_a_change(unit)
                && !eyes
                    .seen_by(Viewpoint::of(id, unit), |_| true)
                    .contains(team)
        };
        self.roster
            .unordered()
            .filter(is_out_of_view)
            .map(|(id, _)| id)
            .collect()
    }

    /// A change for each part of the board that belongs to a unit.
    pub(in crate::state) fn parts_of(&self, id: UnitId) -> impl Iterator<Item = Change> {
        let hidden = self
            .hiding
            .teams(id)
            .iter()
            .map(move |&team| Change::Hidden(id, team, true));
        let found = self
            .found
            .teams(id)
            .iter()
            .map(move |&team| Change::Found(id, team, true));
        let data = self.data.entries(Owner::Unit(id));
        let data = data.map(move |(key, _)| Change::Data(Owner::Unit(id), key.clone(), None));
        [Change::Unit(id, None)]
            .into_iter()
            .chain(hidden)
            .chain(found)
            .chain(data)
    }

    /// A change that drops each belief, found unit and unit last seen.
    pub(super) fn all_memories_dropped(&self) -> Vec<Change> {
        let found = self.found.pairs().into_iter();
        let mut changes = Vec::from_iter(found.map(|(id, team)| Change::Found(id, team, false)));
        for team in self.last_seen.teams() {
            let entries = self.last_seen.of(team);
            changes.extend(entries.map(|(id, _)| Change::LastSeen(team, id, None)));
        }
        let beliefs = self.beliefs.iter();
        changes.extend(beliefs.map(|(fact, _)| Change::Belief(fact.clone(), None)));
        changes
    }

    /// A copy of the state holding only what a viewer knows.
    pub fn copy_for(&self, viewer: &Viewer) -> Self {
        let mut copy = self.clone();
        let Some(knowledge) = Knowledge::of(self, viewer) else {
            return copy;
        };
        let team = knowledge.team;
        let mut parts = self.all_memories_dropped();
        // The team's map already holds all the team's beliefs, except beliefs about data.
        parts.retain(
            |part| !matches!(part, Change::Belief(fact, _) if !matches!(fact, Fact::Data(..))),
        );
        let hidden = self
            .roster
            .unordered()
            .filter(|&(id, _)| self.is_hidden(id, team));
        parts.extend(hidden.map(|(id, _)| Change::Unit(id, None)));
        parts.extend(
            self.hiding
                .pairs()
                .into_iter()
                .map(|(id, from)| Change::Hidden(id, from, true)),
        );
        parts.extend(
            knowledge
                .glimpsed
                .iter()
                .map(|&id| Change::Found(id, team, true)),
        );
        for owner in self.data.owners() {
            let private = self
                .data
                .entries(owner)
                .filter(|(key, _)| !knowledge.may_read(owner, key));
            parts.extend(private.map(|(key, _)| Change::Data(owner, key.clone(), None)));
        }
        let foreign = self.explored.pieces().filter(|&(other, ..)| other != team);
        parts.extend(foreign.map(|(other, first, _)| Change::Explored(other, first, 0)));
        parts.extend(
            self.highest_lost_ids
                .keys()
                .map(|&other| Change::HighestLostId(other, 0)),
        );
        parts.extend([Change::Turn(self.turn), Change::HighestId(0)]);

        copy.map = self.map_of(team).clone();
        copy.beliefs = Default::default();
        copy.unseen_teams = knowledge.unseen_teams();
        copy.apply(parts.iter().map(|part| knowledge.value_of(part)));
        if copy.map.version != self.map.version {
            copy.look_afresh();
        }
        copy
    }
}
