//! Each team's beliefs as a map that searches can use.
//!
//! The maps are a cache. A team whose beliefs are all true uses the true map, and teams that have
//! seen the same things share a map. A team's map is edited in place, so the map's search tables
//! are kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use rpds::RedBlackTreeSetSync as TreeSet;

use super::beliefs::Beliefs;
use crate::data::DataStore;
use crate::map::Map;
use crate::state::change::{Belief, Change, Edit, Fact};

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

    /// The map that a team believes in, or none if that map is the true map.
    #[inline]
    pub fn map_of(&self, team: i64) -> Option<&Arc<Map>> {
        self.of(team).map.as_ref()
    }

    /// The facts that a team has wrong.
    pub fn outdated(&self, team: i64) -> impl Iterator<Item = &Fact> {
        self.of(team).outdated.iter()
    }

    /// Brings the teams' maps up to date with edits that have been made.
    pub fn update(&mut self, edits: &[Edit], beliefs: &Beliefs, true_map: &Arc<Map>) {
        if beliefs.is_empty() {
            if self.usual.map.is_some() || !self.by_team.is_empty() {
                *self = Self::default();
            }
            return;
        }
        let fact_of = |edit: &Edit| match &edit.after {
            Change::Belief(fact, _) => Some(fact.clone()),
            change => Fact::of(change),
        };
        let mut facts = Vec::from_iter(edits.iter().filter_map(fact_of));
        // The planner numbers the cells of all teams' maps alike, so the maps need one frame.
        let frame = true_map.frame;
        if self
            .all()
            .any(|(_, own)| own.map.as_ref().is_some_and(|map| map.frame != frame))
        {
            *self = Self::default();
            facts = beliefs.iter().map(|(fact, _)| fact.clone()).collect();
        }
        // Every team's map keeps the true map's frame.
        let is_in_frame = |fact: &Fact| frame.locate(fact.cells(&true_map.grid)[0]).is_some();
        facts.retain(|fact| !matches!(fact, Fact::Data(..)) && is_in_frame(fact));
        for fact in facts {
            let belief = beliefs.get(&fact).map(|belief| &**belief);
            self.follow(&fact, belief, true_map);
        }
    }
}

fn believed(belief: &Belief, team: Option<i64>) -> &Change {
    team.map_or(&belief.usual, |team| belief.of(team))
}
