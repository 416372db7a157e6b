//! What each team in a plan knows of the board.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::order::Order;
use crate::base::UnitId;
use crate::grid::Grid;
use crate::state::State;
use crate::units::Unit;

pub(super) struct Views<'a> {
    state: &'a State,
    by_team: FxHashMap<i64, Cow<'a, State>>,
}

impl<'a> Views<'a> {
    /// Units that are ordered in one call must avoid each other, so they are in every view.
    pub fn new(state: &'a State, orders: &[Order]) -> Self {
        let mut by_team = FxHashMap::default();
        if state.roster.has_hidden() {
            let ordered: FxHashSet<_> = orders.iter().map(|order| order.id).collect();
            for team in ordered
                .iter()
                .filter_map(|&id| Some(state.roster.get(id)?.team))
            {
                let is_unknown =
                    |id, unit: &Unit| unit.is_hidden_from(team) && !ordered.contains(&id);
                by_team
                    .entry(team)
                    .or_insert_with(|| state.without(is_unknown));
            }
        }
        Self { state, by_team }
    }

    pub fn grid(&self) -> &Grid {
        self.state.grid()
    }

    /// None for an unknown unit.
    pub fn of(&self, id: UnitId) -> Option<&State> {
        let team = self.state.roster.get(id)?.team;
        Some(self.by_team.get(&team).map_or(self.state, |view| view))
    }
}
