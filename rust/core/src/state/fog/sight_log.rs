//! What a write shows under fog, both along the write's paths and at their end.
//!
//! Vision itself knows only where units stand. A unit walking past a doorway has still looked
//! through the doorway, and may have been seen. So this module checks each tick of a write's paths.

use std::collections::{BTreeMap, BTreeSet};

use super::eyes::Eyes;
use super::viewpoint::Viewpoint;
use crate::base::{Cell, UnitId};
use crate::state::action::{Action, Move};
use crate::state::change::Change;
use crate::state::journal::SeenInWrite;
use crate::state::knowledge::{Explored, Teams};
use crate::state::state::State;

/// What was seen during a write. The log is gathered before the write is applied, since afterwards
/// the board no longer knows who was hidden.
#[derive(Default)]
pub(in crate::state) struct SightLog {
    pub seen_in_write: SeenInWrite,
    /// The hidden units that each moving unit brought into view.
    spotted: BTreeMap<UnitId, BTreeSet<UnitId>>,
    /// The cells seen, stored in pieces as in [`Explored`].
    seen: BTreeMap<(i64, Cell), u64>,
}

impl SightLog {
    /// Follows the paths of an action that has not been applied yet.
    pub fn along_steps(state: &State, action: &Action) -> Self {
        let mut sight_log = Self::default();
        let paths = action.paths();
        let Some(ticks) = paths.iter().map(|(_, path)| path.len()).max() else {
            return sight_log;
        };
        let mut eyes = Eyes::new(state);
        let teams = state.teams();
        for (start, path) in paths
            .iter()
            .filter_map(|&(id, path)| Some((eyes.viewpoint(id)?, path)))
        {
            let view = eyes.view(start.unit, &path[1..]);
            sight_log.add_view(&eyes.informed_teams(start), &view);
            // Looking for a newly seen cell is slow, so look only if such a cell could bar an undo.
            let may_be_barred = !state.rules.sight.free_scouting;
            let shown_to = &mut sight_log.seen_in_write.cells_shown_to;
            if may_be_barred
                && !shown_to.contains(start.unit.team)
                && has_unseen_cell(&eyes, start.unit.team, view)
            {
                shown_to.extend([start.unit.team]);
            }
            let others = teams.iter().filter(|&team| team != start.unit.team);
            let unseen = others.map(|team| (team, Vec::new())).collect();
            sight_log.seen_in_write.seen_steps.insert(start.id, unseen);
        }
        // Units that move together are looked at where they all stand on the same tick.
        for tick in 0..ticks {
            eyes.go_to_tick(&paths, tick);
            let underway = paths.iter().filter(|(_, path)| tick < path.len());
            for viewpoint in underway.filter_map(|&(id, _)| eyes.viewpoint(id)) {
                sight_log.add_step(state, &eyes, viewpoint, tick);
            }
        }
        sight_log
    }

    /// Notes which teams see a unit on a tick of its path, and which units the unit sees.
    fn add_step(&mut self, state: &State, eyes: &Eyes, viewpoint: Viewpoint, tick: usize) {
        let SeenInWrite {
            units_shown_to,
            seen_steps,
            glimpsed,
            ..
        } = &mut self.seen_in_write;
        let mut teams = eyes.seen_by(viewpoint, |_| true);
        let finders = state.found.teams(viewpoint.id).iter().filter(|_| tick == 0);
        teams.extend(finders.copied());
        for team in teams.iter() {
            let ticks = seen_steps
                .get_mut(&viewpoint.id)
                .and_then(|by_team| by_team.get_mut(&team));
            if let Some(ticks) = ticks.filter(|_| !state.hiding.contains(viewpoint.id, team)) {
                ticks.push(tick);
                units_shown_to.extend(state.is_hidden(viewpoint.id, team).then_some(team));
            }
        }
        for (team, other) in eyes.glimpsed_by(viewpoint) {
            glimpsed.insert((team, other), tick);
            if state.is_hidden(other, team) {
                units_shown_to.extend([team]);
                if team == viewpoint.unit.team {
                    self.spotted.entry(viewpoint.id).or_default().insert(other);
                }
            }
        }
    }

    /// For a team and a unit, the last tick of the write's paths on which the team saw the unit.
    pub fn glimpses(&self) -> BTreeMap<(i64, UnitId), usize> {
        let mut glimpses = self.seen_in_write.glimpsed.clone();
        for (&id, by_team) in &self.seen_in_write.seen_steps {
            for (&team, &tick) in by_team
                .iter()
                .filter_map(|(team, ticks)| Some((team, ticks.last()?)))
            {
                let latest = glimpses.entry((team, id)).or_default();
                *latest = tick.max(*latest);
            }
        }
        glimpses
    }

    /// Adds cells, which must be sorted, to what some teams have seen.
    fn add_view(&mut self, teams: &Teams, cells: &[Cell]) {
        for (first, bits) in Explored::pieces_of(cells) {
            for team in teams.iter() {
                *self.seen.entry((team, first)).or_default() |= bits;
            }
        }
    }

    /// Adds what `changed_viewers` see now that the write has been applied, and the cells that the
    /// action shows by itself.
    pub fn look_at_the_end(&mut self, state: &State, action: &Action, changed_viewers: &[UnitId]) {
        for made in action
            .moves()
            .iter()
            .filter(|made| !made.discovery.cells.is_empty())
        {
            let informed_teams = state.informed_teams(made.unit);
            self.add_view(&informed_teams, &made.discovery.cells);
            self.seen_in_write
                .cells_shown_to
                .extend(informed_teams.iter());
        }
        if let Action::Reveal(team, cells) = action {
            let side = state.side_of(*team);
            self.add_view(&side, cells);
            let may_bar = |_: &i64| !state.rules.sight.free_scouting;
            self.seen_in_write
                .cells_shown_to
                .extend(side.iter().filter(may_bar));
        }
        let eyes = Eyes::new(state);
        for viewpoint in changed_viewers.iter().filter_map(|&id| eyes.viewpoint(id)) {
            let informed_teams = eyes.informed_teams(viewpoint);
            self.add_view(
                &informed_teams,
                &eyes.view(viewpoint.unit, &[viewpoint.anchor]),
            );
            let has_walked = self.seen_in_write.seen_steps.contains_key(&viewpoint.id);
            if !has_walked && !state.rules.sight.free_scouting {
                self.seen_in_write
                    .views_changed
                    .extend(informed_teams.iter());
            }
        }
    }

    /// Each piece of a row that a team saw, as [`Explored`] has such pieces.
    pub fn seen(&self) -> impl Iterator<Item = (i64, Cell, u64)> {
        self.seen
            .iter()
            .map(|(&(team, first), &bits)| (team, first, bits))
    }

    /// The changes that mark the seen cells as explored.
    pub fn explored(&self, state: &State) -> impl Iterator<Item = Change> {
        self.seen().filter_map(|(team, first, bits)| {
            let old = state.explored.bits(team, first);
            (bits & !old != 0).then_some(Change::Explored(team, first, old | bits))
        })
    }

    /// Adds the units spotted during a move to `revealed`, which already lists the units the mover
    /// ran into.
    pub fn add_spotted(&mut self, made: &mut Move) {
        if let Some(mut revealed) = self.spotted.remove(&made.unit) {
            revealed.extend(&made.revealed);
            made.revealed = revealed.into_iter().collect();
        }
    }
}

/// Whether `view` has a cell that a team does not see now. When a unit sees a cell of `view`, the
/// unit's whole field of view is removed from `view`, so few units need to be tested.
fn has_unseen_cell(eyes: &Eyes, team: i64, mut view: Vec<Cell>) -> bool {
    while let Some(&cell) = view.last() {
        let mut near = eyes.near_cell(cell, eyes.widest()).into_iter();
        let Some(friend) =
            near.find(|&one| eyes.informed_teams(one).contains(team) && eyes.sees_cell(one, cell))
        else {
            return true;
        };
        let seen = eyes.view(friend.unit, &[friend.anchor]);
        view.pop();
        view.retain(|cell| seen.binary_search(cell).is_err());
    }
    false
}
