//! Where each team last saw the units that have gone out of the team's sight.
//!
//! An entry is dropped when the team sees the unit again, or would see the unit if the unit were
//! still there. So a unit that walks out of a team's view leaves no entry, since the team sees the
//! empty cell.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::eyes::{Eyes, Viewpoint};
use crate::base::{Cell, UnitId};
use crate::state::change::Change;
use crate::state::state::State;
use crate::units::Unit;

/// A team's memory of a unit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LastSeen {
    /// Only the cell, the team and the profile are set.
    pub unit: Unit,
    /// Higher for a later entry of the same team.
    pub age_rank: u64,
}

impl LastSeen {
    fn viewpoint(&self, id: UnitId) -> Viewpoint<'_> {
        Viewpoint::of(id, &self.unit)
    }
}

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

/// A team's last sight of a unit during a write. The unit is now hidden from the team.
pub(super) struct Glimpse {
    pub team: i64,
    pub id: UnitId,
    pub unit: Unit,
    /// The tick of the write's paths after which the unit may have left the cell.
    pub tick: usize,
}

/// The places from which a unit looked around during a write, one for each tick.
pub(super) type Looks<'a> = (UnitId, &'a [Cell]);

/// The changes that record some glimpses, and drop the entries whose cells were seen to be empty.
/// `changed_viewers` are the units that may have a new view where they now stand.
pub(super) fn changes(
    state: &State,
    glimpses: Vec<Glimpse>,
    paths: &[Looks],
    changed_viewers: &[UnitId],
) -> Vec<Change> {
    if glimpses.is_empty() && state.last_seen.is_empty() {
        return Vec::new();
    }
    let eyes = Eyes::new(state);
    let standing = changed_viewers
        .iter()
        .filter(|&&id| paths.binary_search_by_key(&id, |path| path.0).is_err());
    let standing =
        standing.filter_map(|&id| Some((id, std::slice::from_ref(&state.roster.get(id)?.cell))));
    let watchers = paths.iter().copied().chain(standing);
    let watchers = watchers.filter_map(|(id, anchors)| Some((eyes.viewpoint(id)?, anchors)));
    let watchers = Vec::from_iter(
        watchers.map(|(viewpoint, anchors)| (viewpoint, eyes.informed_teams(viewpoint), anchors)),
    );

    let mut changes = Vec::new();
    for (viewpoint, informed_teams, anchors) in &watchers {
        for team in informed_teams.iter() {
            let entries = state.last_seen.of(team);
            let seen = entries.filter(|&(id, entry)| {
                eyes.sees_from_any(*viewpoint, anchors, entry.viewpoint(id))
            });
            changes.extend(seen.map(|(id, _)| Change::LastSeen(team, id, None)));
        }
    }
    let mut ranks = BTreeMap::new();
    for Glimpse {
        team,
        id,
        unit,
        tick,
    } in glimpses
    {
        let ghost = Viewpoint::of(id, &unit);
        let mut passing = watchers
            .iter()
            .filter(|(_, informed_teams, _)| informed_teams.contains(team));
        let is_seen_empty = eyes.teams_that_would_see(ghost).contains(team)
            || passing.any(|(viewpoint, _, anchors)| {
                eyes.sees_from_any(*viewpoint, anchors.get(tick + 1..).unwrap_or(&[]), ghost)
            });
        let latest = || {
            state
                .last_seen
                .of(team)
                .map(|(_, entry)| entry.age_rank)
                .max()
        };
        let entry = (!is_seen_empty).then(|| {
            let age_rank = ranks.entry(team).or_insert_with(|| latest().unwrap_or(0));
            *age_rank += 1;
            Arc::new(LastSeen {
                unit,
                age_rank: *age_rank,
            })
        });
        changes.push(Change::LastSeen(team, id, entry));
    }
    changes
}

impl State {
    /// A scratch copy on which some of a team's entries are visible units. If two entries overlap,
    /// the later entry stays. An entry under a unit known to the team is left out.
    pub(in crate::state) fn with_last_seen(
        &self,
        team: i64,
        entries: &[(UnitId, &LastSeen)],
    ) -> Self {
        let mut state = self.clone();
        for &(id, entry) in entries.iter().rev() {
            let cells = self.grid().footprint(entry.unit.cell, entry.unit.size());
            let holders = Vec::from_iter(cells.iter().filter_map(|&cell| state.roster.owner(cell)));
            if holders.iter().all(|&holder| state.is_hidden(holder, team)) {
                holders
                    .into_iter()
                    .for_each(|holder| state.suppose(holder, None));
                state.suppose(id, Some(entry.unit.clone()));
                state.hiding.replace(id, team, false);
                state
                    .vision
                    .seen_by
                    .insert(id, [team].into_iter().collect());
            }
        }
        state
    }
}
