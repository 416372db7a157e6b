//! Each team's beliefs as a map that searches can use.
//!
//! The maps are a cache. A team whose beliefs are all true uses the true map, and teams that have
//! seen the same things share a map. A team's map is edited in place, so the map's search tables
//! are kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use rpds::RedBlackTreeSetSync as TreeSet;

use super::beliefs::{Belief, Fact};
use crate::base::Cell;
use crate::data::DataStore;
use crate::map::Map;
use crate::state::change::{Change, Edit};
use crate::state::state::State;

#[derive(Clone, Debug, Default)]
struct TeamMap {
    /// The facts that are not as the team believes.
    outdated: TreeSet<Fact>,
    /// None while no fact is outdated.
    map: Option<Arc<Map>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TeamMaps {
    /// For the teams that have seen no change.
    usual: TeamMap,
    by_team: BTreeMap<i64, TeamMap>,
}

impl TeamMaps {
    fn of(&self, team: i64) -> &TeamMap {
        self.by_team.get(&team).unwrap_or(&self.usual)
    }

    /// Each map with its team, which is none for the usual map.
    fn all(&mut self) -> impl Iterator<Item = (Option<i64>, &mut TeamMap)> {
        let own = self
            .by_team
            .iter_mut()
            .map(|(&team, map)| (Some(team), map));
        own.chain([(None, &mut self.usual)])
    }

    /// Sets a fact on every map to the value believed by the map's team.
    fn follow(&mut self, fact: &Fact, belief: Option<&Belief>, true_map: &Arc<Map>) {
        for &team in belief.iter().flat_map(|belief| belief.by_team.keys()) {
            self.by_team
                .entry(team)
                .or_insert_with(|| self.usual.clone());
        }
        let no_data = DataStore::default();
        let truth = fact.value_on(true_map, &no_data);
        // Teams that shared a map and get the same value go on sharing a map.
        let mut edited: Vec<(u64, &Change, Arc<Map>)> = Vec::new();
        for (team, own) in self.all() {
            let value = belief.map_or(&truth, |belief| believed(belief, team));
            own.outdated = match *value == truth {
                true => own.outdated.remove(fact),
                false => own.outdated.insert(fact.clone()),
            };
            if own.outdated.is_empty() {
                own.map = None;
                continue;
            }
            let map = own.map.get_or_insert_with(|| true_map.clone());
            let version = map.version;
            if let Some((.., twin)) = edited
                .iter()
                .find(|done| (done.0, done.1) == (version, value))
            {
                *map = twin.clone();
            } else if fact.value_on(map, &no_data) != *value {
                value.apply_to_map(map);
                edited.push((version, value, map.clone()));
            }
        }
    }
}

fn believed(belief: &Belief, team: Option<i64>) -> &Change {
    team.map_or(&belief.usual, |team| belief.of(team))
}

impl State {
    /// The map a team believes in.
    #[inline]
    pub fn map_of(&self, team: i64) -> &Arc<Map> {
        self.team_maps.of(team).map.as_ref().unwrap_or(&self.map)
    }

    /// The cells of the facts a team has wrong. A cell may be listed more than once.
    pub fn outdated_cells(&self, team: i64) -> impl Iterator<Item = Cell> {
        let facts = self.team_maps.of(team).outdated.iter();
        facts.flat_map(|fact| fact.cells(self.grid()))
    }

    /// Brings the teams' maps up to date with edits that have been made.
    pub(in crate::state) fn update_team_maps(&mut self, edits: &[Edit]) {
        if self.beliefs.is_empty() {
            if self.team_maps.usual.map.is_some() || !self.team_maps.by_team.is_empty() {
                self.team_maps = TeamMaps::default();
            }
            return;
        }
        let fact_of = |edit: &Edit| match &edit.after {
            Change::Belief(fact, _) => Some(fact.clone()),
            change => Fact::of(change),
        };
        let mut facts = Vec::from_iter(edits.iter().filter_map(fact_of));
        // The planner numbers the cells of all teams' maps alike, so the maps need one frame.
        let frame = self.map.frame;
        if (self.team_maps.all())
            .any(|(_, own)| own.map.as_ref().is_some_and(|map| map.frame != frame))
        {
            self.team_maps = TeamMaps::default();
            facts = self.beliefs.iter().map(|(fact, _)| fact.clone()).collect();
        }
        // Every team's map keeps the true map's frame.
        let is_in_frame = |fact: &Fact| frame.locate(fact.cells(self.grid())[0]).is_some();
        facts.retain(|fact| !matches!(fact, Fact::Data(..)) && is_in_frame(fact));
        for fact in facts {
            let belief = self.beliefs.get(&fact).map(|belief| &**belief);
            self.team_maps.follow(&fact, belief, &self.map);
        }
    }
}
