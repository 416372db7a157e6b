//! What each team sees and knows.

use std::collections::BTreeSet;

use super::Board;
use crate::base::{Cell, Radius, Result, UnitId};
use crate::commands;
use crate::data::{DataStore, Owner};
use crate::settings::Relation;
use crate::state::{Change, Eyes};

impl Board {
    /// Hides a unit from another team, or shows it. Queries about that team's units then ignore it.
    pub fn set_hidden(&mut self, id: UnitId, team: i64, hidden: bool) -> Result<()> {
        self.commit(commands::set_hidden(&self.state, id, team, hidden)?)
    }

    /// Whether a unit is hidden from a team, by [`Self::set_hidden`] or by the fog.
    pub fn is_hidden(&self, id: UnitId, team: i64) -> Result<bool> {
        self.unit(id).map(|_| self.state.is_hidden(id, team))
    }

    /// The teams from which [`Self::set_hidden`] hides a unit, in ascending order.
    pub fn hidden_from(&self, id: UnitId) -> &[i64] {
        self.state.hiding.teams(id)
    }

    /// Gives a unit a radius of vision of its own, or with none that of the rules.
    pub fn set_vision(&mut self, id: UnitId, radius: Option<Radius>) -> Result<()> {
        self.commit(commands::set_vision(&self.state, id, radius)?)
    }

    /// The cells that a team's units and its allies' see, in order, whether or not `fog` is on.
    pub fn seen_cells(&self, team: i64) -> Vec<Cell> {
        Eyes::new(&self.state).seen_cells(team)
    }

    /// The cells that a team has seen while `fog` was on, in order.
    pub fn explored_cells(&self, team: i64) -> Vec<Cell> {
        let cells = self.state.explored.cells(team);
        cells
            .filter(|&cell| self.state.map.locate(cell).is_some())
            .collect()
    }

    /// The enemies of a team that are not hidden from it, by ascending id.
    pub fn known_enemies(&self, team: i64) -> Vec<UnitId> {
        let enemies = self.state.known_to(team).enemies_of(team);
        enemies.into_iter().map(|(id, _)| id).collect()
    }

    /// The unit whose footprint covers a cell, unless it is hidden from a team.
    pub fn known_unit_at(&self, cell: Cell, team: i64) -> Option<UnitId> {
        self.state.known_to(team).owner(cell)
    }

    /// [`Self::duplicate`] with only what a team knows.
    ///
    /// The units hidden from it are gone, with their claims and routes, and only its own units
    /// still say whom they are hidden from. The data of its side's units stays, and so does what
    /// its side has explored. Of all other data, only the `public_keys` do.
    pub fn duplicate_for(&self, team: i64, public_keys: &[String]) -> Self {
        self.duplicate().without_secrets(team, public_keys)
    }

    /// [`Self::duplicate_for`] with no data and nothing explored. No range or route depends on
    /// those, and sorting out a team's share of them takes time.
    pub fn duplicate_to_draw(&self, team: i64) -> Self {
        let mut copy = self.duplicate();
        copy.state.data = DataStore::default();
        copy.state.explored = Default::default();
        copy.without_secrets(team, &[])
    }

    fn without_secrets(mut self, team: i64, public_keys: &[String]) -> Self {
        let state = &self.state;
        let is_ally = |other| state.relation(team, other) == Relation::Allied;
        let mut secrets = Vec::new();
        for (id, _) in state.roster.select(|unit| unit.team != team) {
            let teams = state.hiding.teams(id).iter();
            secrets.extend(teams.map(|&other| Change::Hidden(id, other, false)));
            secrets.extend(state.is_hidden(id, team).then_some(Change::Unit(id, None)));
        }
        let is_public = |key: &str| public_keys.iter().any(|public| public == key);
        let is_private =
            |change: &Change| !matches!(change, Change::Data(_, key, _) if is_public(key));
        for owner in state.data.owners() {
            let erasures = commands::erase_data(state, owner);
            match owner {
                Owner::Unit(id) if state.is_hidden(id, team) => secrets.extend(erasures),
                Owner::Unit(id) if self.unit(id).is_ok_and(|unit| is_ally(unit.team)) => {}
                _ => secrets.extend(erasures.filter(is_private)),
            }
        }
        let foreign = state
            .explored
            .pieces()
            .filter(|&(other, ..)| !is_ally(other));
        secrets.extend(foreign.map(|(other, first, _)| Change::Explored(other, first, 0)));
        let view = state.known_to(team);
        let known = view.units(|_| true);
        let lost_id = state.highest_lost_ids.get(&team).copied().unwrap_or(0);
        let highest_id = known.last().map_or(lost_id, |(id, _)| id.0.max(lost_id));
        secrets.extend([Change::Turn(view.turn()), Change::HighestId(highest_id)]);
        let others = state
            .highest_lost_ids
            .keys()
            .filter(|&&other| other != team);
        secrets.extend(others.map(|&other| Change::HighestLostId(other, 0)));
        let seen_teams = BTreeSet::from_iter(known.iter().map(|(_, unit)| unit.team));
        for other in state.playing_teams() {
            let is_unseen = state.turn.has_begun() && !seen_teams.contains(&other);
            secrets.push(Change::UnseenTeam(other, is_unseen));
        }
        self.state.apply(secrets);
        self
    }
}
