//! A board that holds only what one team knows.

use std::collections::BTreeSet;

use super::beliefs::Fact;
use super::eyes::Eyes;
use crate::base::UnitId;
use crate::data::Owner;
use crate::settings::Relation;
use crate::state::change::Change;
use crate::state::contents::State;

impl State {
    /// Whether a team's copy holds a key of some owner's data, given the keys that are public.
    pub fn shares_data(&self, team: i64, owner: Owner, is_public: bool) -> bool {
        let Owner::Unit(id) = owner else {
            return is_public;
        };
        let unit = self.known_to(team).unit(id);
        unit.is_ok_and(|unit| is_public || self.relation(team, unit.team) == Relation::Allied)
    }

    /// The changes that drop every belief, and the memories of units that some teams have.
    pub(super) fn all_memories_dropped(&self, forgets: impl Fn(i64) -> bool) -> Vec<Change> {
        let mut changes = Vec::new();
        for (id, team) in self.found.pairs() {
            changes.extend(forgets(team).then_some(Change::Found(id, team, false)));
        }
        for team in self.last_seen.teams().filter(|&team| forgets(team)) {
            let entries = self.last_seen.of(team);
            changes.extend(entries.map(|(id, _)| Change::LastSeen(team, id, None)));
        }
        let beliefs = self.beliefs.iter();
        changes.extend(beliefs.map(|(fact, _)| Change::Belief(fact.clone(), None)));
        changes
    }

    /// The changes that give a team's copy what is public of the turn, and the ids that it knows.
    pub fn turn_and_ids_for(&self, team: i64) -> Vec<Change> {
        let view = self.known_to(team);
        let (mut seen_teams, mut highest) = (BTreeSet::new(), 0);
        for (id, unit) in self
            .roster
            .unordered()
            .filter(|&(id, _)| !self.is_hidden(id, team))
        {
            seen_teams.insert(unit.team);
            highest = highest.max(id.0);
        }
        let remembered = self.last_seen.of(team).map(|(id, _)| id.0);
        let lost = self.highest_lost_ids.get(&team).copied();
        let highest = remembered.chain(lost).fold(highest, i64::max);
        let mut changes = vec![Change::Turn(view.turn()), Change::HighestId(highest)];
        for other in self.playing_teams() {
            let is_unseen = self.turn.has_begun() && !seen_teams.contains(&other);
            changes.push(Change::UnseenTeam(other, is_unseen));
        }
        changes
    }

    /// The units that a team knows, though its eyes would not show them on the map that it believes.
    /// That is so only where a look passes a cell which is not in view, and which has changed.
    pub fn known_through_unseen_cells(&self, team: i64) -> Vec<UnitId> {
        if self.outdated_cells(team).next().is_none() {
            return Vec::new();
        }
        let eyes = Eyes::on_map(self, self.map_of(team));
        let is_out_of_view = |&id: &UnitId| {
            let stance = eyes.stance(id);
            stance.is_some_and(|stance| !eyes.seen_by(stance, |_| true).contains(team))
        };
        let foreign = self.known_to(team).units(|unit| unit.team != team);
        foreign
            .into_iter()
            .map(|(id, _)| id)
            .filter(is_out_of_view)
            .collect()
    }

    /// Turns this state into a team's copy of itself.
    pub fn keep_known_to(&mut self, team: i64, public_keys: &[String]) {
        let mut changes = self.turn_and_ids_for(team);
        for (id, _) in self.roster.select(|unit| unit.team != team) {
            let teams = self.hiding.teams(id).iter();
            changes.extend(teams.map(|&other| Change::Hidden(id, other, false)));
            if self.is_hidden(id, team) {
                changes.extend([Change::Found(id, team, false), Change::Unit(id, None)]);
            }
        }
        let is_public = |key: &str| public_keys.iter().any(|public| public == key);
        for owner in self.data.owners() {
            let keys = self.data.entries(owner).map(|(key, _)| key);
            let private = keys.filter(|key| !self.shares_data(team, owner, is_public(key)));
            changes.extend(private.map(|key| Change::Data(owner, key.clone(), None)));
        }
        for (fact, belief) in self.beliefs.iter() {
            if matches!(fact, Fact::Data(_, key) if is_public(key)) {
                changes.push(belief.of(team).clone());
            }
        }
        let explored = self.explored.pieces().filter(|&(other, ..)| other != team);
        changes.extend(explored.map(|(other, first, _)| Change::Explored(other, first, 0)));
        let others = self.highest_lost_ids.keys().filter(|&&other| other != team);
        changes.extend(others.map(|&other| Change::HighestLostId(other, 0)));
        let glimpsed = self.known_through_unseen_cells(team).into_iter();
        changes.extend(glimpsed.map(|id| Change::Found(id, team, true)));

        let map = self.map_of(team).clone();
        self.beliefs = Default::default();
        changes.extend(self.all_memories_dropped(|other| other != team));
        let is_another_map = map.version != self.map.version;
        self.map = map;
        self.apply(changes);
        if is_another_map {
            self.look_afresh();
        }
    }
}
