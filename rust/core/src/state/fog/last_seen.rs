//! Where each team last saw the units that have gone out of the team's sight.
//!
//! An entry is dropped when the team sees the unit again, or would see the unit if the unit were
//! still there. So a unit that walks out of a team's view leaves no entry, since the team sees the
//! empty cell.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::eyes::Eyes;
use super::viewpoint::Viewpoint;
use crate::base::{Cell, UnitId};
use crate::state::change::{Change, LastSeen};
use crate::state::state::State;
use crate::units::Unit;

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
                eyes.sees_from_any(*viewpoint, anchors, Viewpoint::of(id, &entry.unit))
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
