//! A set of pairs of a unit and a team, such as the units that the game hides from each team.
//!
//! The pairs are kept apart from the units themselves. Showing a unit to a team is then a separate
//! change, which does not prevent undoing the unit's move.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::UnitId;

#[derive(Clone, Debug, Default)]
pub(crate) struct UnitTeams {
    /// The teams paired with each unit, in ascending order. A unit in no pair is not listed.
    teams: FxHashMap<UnitId, SmallVec<[i64; 2]>>,
    pairs: usize,
}

impl UnitTeams {
    /// The number of pairs.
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

    /// Every pair, in order.
    pub fn pairs(&self) -> Vec<(UnitId, i64)> {
        let units = self.teams.iter();
        let mut pairs = Vec::from_iter(
            units.flat_map(|(&id, teams)| teams.iter().map(move |&team| (id, team))),
        );
        pairs.sort_unstable();
        pairs
    }

    /// Adds or removes a pair, and returns whether the pair was there before.
    pub fn replace(&mut self, id: UnitId, team: i64, is_present: bool) -> bool {
        let teams = self.teams.entry(id).or_default();
        let position = teams.binary_search(&team);
        match (position, is_present) {
            (Err(gap), true) => teams.insert(gap, team),
            (Ok(found), false) => drop(teams.remove(found)),
            _ => {}
        }
        if teams.is_empty() {
            self.teams.remove(&id);
        }
        self.pairs = self.pairs + usize::from(is_present) - usize::from(position.is_ok());
        position.is_ok()
    }
}
