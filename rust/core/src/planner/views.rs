//! What each team in a plan knows of the board.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Result, UnitId};
use crate::rules::Actor;
use crate::state::State;
use crate::units::Timeline;

pub(super) struct Views<'a> {
    state: &'a State,
    /// Units that are ordered in one call must avoid each other, so they are in every view.
    ordered: &'a FxHashSet<UnitId>,
    routes_by_team: FxHashMap<i64, Cow<'a, Timeline>>,
}

impl<'a> Views<'a> {
    pub fn new(state: &'a State, ordered: &'a FxHashSet<UnitId>) -> Self {
        let mut routes_by_team = FxHashMap::default();
        for unit in ordered.iter().filter_map(|&id| state.roster.get(id)) {
            let routes = || state.known_to(unit.team).with(ordered).routes();
            routes_by_team.entry(unit.team).or_insert_with(routes);
        }
        Self {
            state,
            ordered,
            routes_by_team,
        }
    }

    /// An ordered unit, and the reserved routes known to the unit's team.
    pub fn of(&self, id: UnitId) -> Result<(Actor<'a>, &Timeline)> {
        let actor = Actor::new(self.state.seen_by(id)?.with(self.ordered), id)?;
        Ok((actor, &self.routes_by_team[&actor.unit.team]))
    }
}
