//! The board as a team knows it.
//!
//! A query about a unit is handed a state from which the units hidden from its team have been
//! removed. It cannot give away what it was never given.

use std::borrow::Cow;

use super::contents::State;
use crate::base::UnitId;
use crate::units::Unit;

impl State {
    /// This state without the units that `is_left_out` accepts, or their claims and routes.
    pub fn without(&self, is_left_out: impl Fn(UnitId, &Unit) -> bool) -> Cow<'_, Self> {
        let mut state = Cow::Borrowed(self);
        for (id, unit) in self.roster.select(|_| true) {
            if is_left_out(id, unit) {
                state.to_mut().roster.replace(self.grid(), id, None);
            }
        }
        state
    }

    #[inline]
    pub fn known_to(&self, team: i64) -> Cow<'_, Self> {
        if !self.roster.has_hidden() {
            return Cow::Borrowed(self);
        }
        self.without(|_, unit| unit.is_hidden_from(team))
    }

    /// As the team of a unit knows it. An unknown unit is left for the query to refuse.
    #[inline]
    pub fn seen_by(&self, id: UnitId) -> Cow<'_, Self> {
        match self
            .roster
            .has_hidden()
            .then(|| self.roster.get(id))
            .flatten()
        {
            Some(unit) => self.known_to(unit.team),
            None => Cow::Borrowed(self),
        }
    }

    /// This state with every unit in plain sight.
    pub fn revealed(&self) -> Cow<'_, Self> {
        let mut state = Cow::Borrowed(self);
        for (id, unit) in self.roster.select(|unit| !unit.hidden_from.is_empty()) {
            let seen = Unit {
                hidden_from: Default::default(),
                ..unit.clone()
            };
            state.to_mut().roster.replace(self.grid(), id, Some(seen));
        }
        state
    }
}
