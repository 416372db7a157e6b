//! How a team notices that a cell is gone.
//!
//! There is no line of sight to an erased cell. So the cell is put back on a copy of the true map,
//! and the team notices the gap if the team would see the cell on the copy.

use super::eyes::Eyes;
use super::viewpoint::Viewpoint;
use crate::base::Cell;
use crate::state::action::Action;
use crate::state::change::Change;
use crate::state::state::State;

/// An erased cell that a team still believes in.
pub(super) struct Gap {
    pub team: i64,
    pub cell: Cell,
    /// The changes that restore the cell as the team remembers it.
    pub changes: Vec<Change>,
}

/// Pairs each team with each gap the team sees now, or saw along a write's paths.
pub(super) fn noticed(state: &State, action: &Action, gaps: &[Gap]) -> Vec<(i64, Cell)> {
    if gaps.is_empty() {
        return Vec::new();
    }
    let (eyes, paths) = (Eyes::new(state), action.paths());
    let on_the_way = paths.iter().flat_map(|&(id, path)| {
        let walker = eyes.viewpoint(id);
        path[1..]
            .iter()
            .filter_map(move |&anchor| Some(Viewpoint { anchor, ..walker? }))
    });
    let on_the_way = Vec::from_iter(on_the_way);
    let is_noticed = |gap: &&Gap| {
        let mut watchers = eyes.near_cell(gap.cell, eyes.widest());
        watchers.extend(&on_the_way);
        watchers.retain(|&watcher| {
            eyes.informed_teams(watcher).contains(gap.team) && eyes.is_in_radius(watcher, gap.cell)
        });
        !watchers.is_empty() && {
            let mut map = state.map.clone();
            gap.changes
                .iter()
                .for_each(|change| drop(change.apply_to_map(&mut map)));
            let eyes = Eyes::on_map(state, &map);
            watchers
                .iter()
                .any(|&watcher| eyes.sees_cell(watcher, gap.cell))
        }
    };
    let noticed = gaps.iter().filter(is_noticed);
    noticed.map(|gap| (gap.team, gap.cell)).collect()
}
