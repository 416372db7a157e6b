//! A cache of which teams see each unit through the fog. `fog/vision_update.rs` keeps the cache
//! up to date.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::UnitId;

/// A set of teams, in ascending order. A set seldom has more than a few teams.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Teams(SmallVec<[i64; 2]>);

impl Teams {
    #[inline]
    pub fn only(team: i64) -> Self {
        Self(SmallVec::from_buf_and_len([team; 2], 1))
    }
    #[inline]
    pub fn contains(&self, team: i64) -> bool {
        self.0.binary_search(&team).is_ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = i64> {
        self.0.iter().copied()
    }
}

impl Extend<i64> for Teams {
    fn extend<I: IntoIterator<Item = i64>>(&mut self, teams: I) {
        for team in teams {
            if let Err(gap) = self.0.binary_search(&team) {
                self.0.insert(gap, team);
            }
        }
    }
}

impl FromIterator<i64> for Teams {
    fn from_iter<I: IntoIterator<Item = i64>>(teams: I) -> Self {
        let mut set = Self::default();
        set.extend(teams);
        set
    }
}

/// A unit that a team has begun or ceased to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sighting {
    pub unit: UnitId,
    pub team: i64,
    pub is_shown: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Vision {
    /// Whether the rule `fog` was on at the last update. If not, the rest is empty.
    pub(in crate::state) is_on: bool,
    /// For each unit, the teams that see or have found the unit, even if the game hides the unit.
    pub(in crate::state) seen_by: FxHashMap<UnitId, Teams>,
    /// Every team that the board has had since the fog came on. Events keep these teams informed,
    /// also while a team has no unit.
    pub(in crate::state) teams: Teams,
    /// An upper bound on the units' own radii. The bound need not fall when a unit leaves.
    pub(in crate::state) widest: u64,
    /// The map's count of renamings at the last update.
    pub(in crate::state) renamings: u64,
}

impl Vision {
    #[inline]
    pub fn hides(&self, id: UnitId, team: i64) -> bool {
        self.is_on
            && !self
                .seen_by
                .get(&id)
                .is_some_and(|teams| teams.contains(team))
    }
}
