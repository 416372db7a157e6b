//! Bringing a viewer's copy up to date with some parts of a board.

use std::collections::BTreeSet;

use crate::base::{Cell, UnitId};
use crate::data::{DataKey, Owner};
use crate::state::change::{Change, Edit, Fact};
use crate::state::fog::{Knowledge, Viewer};
use crate::state::state::State;

/// The sort key of a change within a feed's write. Each change comes after the changes it relies
/// on, and the order reveals nothing about the order in which the board was edited.
fn rank(change: &Change) -> (u8, i64, i64, Cell, Option<Fact>, Option<DataKey>) {
    let at = |rank, a, b| (rank, a, b, Cell::default(), None, None);
    let of_cell = |rank| (rank, 0, 0, Cell::default(), Fact::of(change), None);
    let of_data = |id, key: &DataKey| (7, id, 0, Cell::default(), None, Some(key.clone()));
    match *change {
        Change::Rules(_) | Change::Bounds(_) => at(0, 0, 0),
        Change::Relation((a, b), _) => at(1, a, b),
        Change::Ground(_, Some(_)) => of_cell(2),
        Change::Unit(id, _) => at(4, id.0, 0),
        Change::Hidden(id, team, _) => at(5, id.0, team),
        Change::Found(id, team, _) => at(6, id.0, team),
        Change::Data(Owner::Board, ref key, _) => of_data(0, key),
        Change::Data(Owner::Unit(id), ref key, _) => of_data(id.0, key),
        Change::PlayBegun(_) => at(8, 0, 0),
        Change::Turn(_) => at(9, 0, 0),
        Change::UnseenTeam(team, _) => at(10, team, 0),
        Change::HighestId(_) => at(11, 0, 0),
        Change::HighestLostId(team, _) => at(12, team, 0),
        Change::LastSeen(team, id, _) => at(13, team, id.0),
        Change::Belief(ref fact, _) => (14, 0, 0, Cell::default(), Some(fact.clone()), None),
        Change::Explored(team, first, _) => (15, team, 0, first, None, None),
        Change::Ground(_, None) => of_cell(16),
        _ => of_cell(3),
    }
}

/// The units whose visibility to a team may have changed, beyond what the edits themselves say.
fn reconsidered(
    state: &State,
    copy: &State,
    touched: &[&Change],
    sighted: &[UnitId],
) -> BTreeSet<UnitId> {
    let mut ids = BTreeSet::from_iter(sighted.iter().copied());
    for change in touched {
        match **change {
            Change::Rules(_) | Change::Relation(..) => {
                let everybody = state.roster.unordered().chain(copy.roster.unordered());
                ids.extend(everybody.map(|(id, _)| id));
            }
            Change::Hidden(id, ..) | Change::Found(id, ..) => ids.extend([id]),
            _ => {}
        }
    }
    ids
}

/// Makes `copy` agree with what a viewer knows of `state`, and returns the edits made to `copy`.
/// `touched` has a change for each part that may differ. `sighted` lists the units that the viewer
/// may have begun or ceased to see, and the units that came, left or changed teams.
pub(super) fn update(
    copy: &mut State,
    state: &State,
    viewer: &Viewer,
    touched: &[&Change],
    sighted: &[UnitId],
) -> Vec<Edit> {
    let mut wanted = Vec::with_capacity(touched.len());
    if let (Some(knowledge), Some(team)) = (Knowledge::of(state, viewer), viewer.team) {
        // What other teams learn is never in the copy, and the unseen teams are worked out below.
        let is_foreign = |part: &Change| match *part {
            Change::Explored(other, ..) | Change::LastSeen(other, ..) => other != team,
            _ => matches!(part, Change::UnseenTeam(..)),
        };
        let ours = touched.iter().filter(|part| !is_foreign(part));
        wanted.extend(ours.map(|part| knowledge.value_of(part)));
        let ids = reconsidered(state, copy, touched, sighted);
        let is_about_turns = |part: &&Change| {
            matches!(
                part,
                Change::Turn(_)
                    | Change::UnseenTeam(..)
                    | Change::LastSeen(..)
                    | Change::HighestLostId(..)
            )
        };
        let mut parts = Vec::new();
        if !ids.is_empty() || touched.iter().any(is_about_turns) {
            parts.extend([Change::Turn(state.turn), Change::HighestId(0)]);
            let unseen = knowledge.unseen_teams();
            let changed = unseen.symmetric_difference(&copy.unseen_teams);
            wanted.extend(changed.map(|team| Change::UnseenTeam(*team, unseen.contains(team))));
        }
        parts.extend(
            ids.into_iter()
                .flat_map(|id| state.parts_of(id).chain(copy.parts_of(id))),
        );
        let found = copy.found.pairs().into_iter().map(|(id, _)| id);
        let found = found.chain(knowledge.glimpsed.iter().copied());
        parts.extend(found.map(|id| Change::Found(id, team, true)));
        wanted.extend(parts.iter().map(|part| knowledge.value_of(part)));
    } else {
        wanted.extend(touched.iter().map(|part| part.value_in(state)));
    }
    if wanted.len() > 1 {
        wanted.sort_by_cached_key(rank);
    }
    let mut edits = Vec::with_capacity(wanted.len());
    for change in wanted {
        // An edit of the map would copy the map, even if the edit changed nothing.
        if Fact::of(&change).is_none() || change.value_in(copy) != change {
            edits.extend(Some(change.apply(copy)).filter(|edit| edit.before != edit.after));
        }
    }
    edits
}
