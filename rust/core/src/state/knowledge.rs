//! The board as a team knows it.
//!
//! A query about a unit is handed a state from which the units hidden from its team have been
//! removed. It cannot give away what it was never given.

use std::borrow::Cow;

use super::change::Change;
use super::contents::State;
use crate::base::UnitId;
use crate::units::Unit;

impl State {
    /// This state without the units that `is_left_out` accepts, or their claims and routes.
    pub fn without(&self, is_left_out: impl Fn(UnitId, &Unit) -> bool) -> Cow<'_, Self> {
        let units = self.roster.select(|_| true).into_iter();
        let left_out = units.filter(|&(id, unit)| is_left_out(id, unit));
        self.with(left_out.map(|(id, _)| Change::Unit(id, None)).collect())
    }

    /// This state with some changes, at the same revision.
    fn with(&self, changes: Vec<Change>) -> Cow<'_, Self> {
        if changes.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut state = self.clone();
        state.apply(changes);
        state.revision = self.revision;
        Cow::Owned(state)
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
        let hidden = self
            .roster
            .select(|unit| !unit.hidden_from.is_empty())
            .into_iter();
        let reveal = |(id, unit): (UnitId, &Unit)| {
            Change::Unit(
                id,
                Some(Unit {
                    hidden_from: Default::default(),
                    ..unit.clone()
                }),
            )
        };
        self.with(hidden.map(reveal).collect())
    }
}
