//! Which units the game has hidden from which teams.
//!
//! This is kept apart from the units themselves. Showing a unit to a team is then a change of its
//! own, which does not stand in the way of undoing that unit's move.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::UnitId;

#[derive(Clone, Debug, Default)]
pub(crate) struct Hiding {
    /// For each unit that is hidden at all, the teams that it is hidden from, in ascending order.
    teams: FxHashMap<UnitId, SmallVec<[i64; 2]>>,
    pairs: usize,
}

impl Hiding {
    /// The number of pairs of a unit and a team that it is hidden from.
    #[inline]
    pub fn len(&self) -> usize {
        self.pairs
    }

    pub fn teams(&self, id: UnitId) -> &[i64] {
        self.teams.get(&id).map_or(&[], |teams| teams)
    }

    #[inline]
    pub fn contains(&self, id: UnitId, team: i64) -> bool {
        self.pairs > 0 && self.teams(id).binary_search(&team).is_ok()
    }

    /// Hides or shows a unit, and returns whether it was hidden before.
    pub fn replace(&mut self, id: UnitId, team: i64, is_hidden: bool) -> bool {
        let teams = self.teams.entry(id).or_default();
        let position = teams.binary_search(&team);
        match (position, is_hidden) {
            (Err(gap), true) => teams.insert(gap, team),
            (Ok(found), false) => drop(teams.remove(found)),
            _ => {}
        }
        if teams.is_empty() {
            self.teams.remove(&id);
        }
        self.pairs = self.pairs + usize::from(is_hidden) - usize::from(position.is_ok());
        position.is_ok()
    }
}
