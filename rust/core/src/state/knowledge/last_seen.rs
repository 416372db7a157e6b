//! The units that each team remembers, as the team last saw them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::UnitId;
use crate::state::change::LastSeen;

/// The entries of every team. A copy of a board shares them until one side edits them.
#[derive(Clone, Debug, Default)]
pub(crate) struct LastSeenUnits {
    by_team: BTreeMap<i64, Arc<BTreeMap<UnitId, Arc<LastSeen>>>>,
    saved_bytes: u64,
}

impl LastSeenUnits {
    pub fn is_empty(&self) -> bool {
        self.by_team.is_empty()
    }

    pub fn teams(&self) -> impl Iterator<Item = i64> {
        self.by_team.keys().copied()
    }

    pub fn get(&self, team: i64, id: UnitId) -> Option<&Arc<LastSeen>> {
        self.by_team.get(&team)?.get(&id)
    }

    /// A team's entries, by ascending id.
    pub fn of(&self, team: i64) -> impl Iterator<Item = (UnitId, &LastSeen)> {
        let entries = self.by_team.get(&team).into_iter();
        entries.flat_map(|entries| entries.iter().map(|(&id, entry)| (id, &**entry)))
    }

    pub fn oldest_first(&self, team: i64) -> Vec<(UnitId, &LastSeen)> {
        let mut entries = Vec::from_iter(self.of(team));
        entries.sort_by_key(|(_, entry)| entry.age_rank);
        entries
    }

    pub fn saved_bytes(&self) -> u64 {
        self.saved_bytes
    }

    /// Stores or drops an entry, and returns the old entry.
    pub fn replace(
        &mut self,
        team: i64,
        id: UnitId,
        new: Option<Arc<LastSeen>>,
    ) -> Option<Arc<LastSeen>> {
        let bytes = |entry: &Option<Arc<LastSeen>>| {
            entry.as_ref().map_or(0, |entry| entry.unit.saved_bytes())
        };
        self.saved_bytes += bytes(&new);
        let entries = Arc::make_mut(self.by_team.entry(team).or_default());
        let old = match new {
            Some(entry) => entries.insert(id, entry),
            None => entries.remove(&id),
        };
        if entries.is_empty() {
            self.by_team.remove(&team);
        }
        self.saved_bytes -= bytes(&old);
        old
    }
}
