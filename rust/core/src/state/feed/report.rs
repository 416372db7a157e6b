//! What a viewer saw of the steps of one write.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Cell, UnitId};
use crate::state::action::{Action, How, Move};
use crate::state::change::Change;
use crate::state::events::Event;
use crate::state::journal::Write;
use crate::state::report::{Report, SeenWalk};
use crate::state::state::State;

/// The complete paths of a write, in the direction of play, so backwards for an undo.
fn whole_walks(write: &Write, is_undo: bool) -> Vec<SeenWalk> {
    if let Some(report) = &write.seen_in_write.report {
        return report.walks.clone();
    }
    let walk = |(id, path): (UnitId, &[Cell])| {
        let mut cells = Vec::from_iter(path.iter().copied().map(Some));
        if is_undo {
            cells.reverse();
        }
        SeenWalk { id, cells }
    };
    match &write.action {
        Action::Moves(moves) => moves
            .iter()
            .map(|made| walk((made.unit, &made.path)))
            .collect(),
        other => other.paths().into_iter().map(walk).collect(),
    }
}

/// The walks of a write as a team saw them. `copy` is the team's copy from before the write.
pub(super) fn seen_walks(
    write: &Write,
    is_undo: bool,
    copy: &State,
    team: Option<i64>,
) -> Vec<SeenWalk> {
    let mut walks = whole_walks(write, is_undo);
    let report = write.seen_in_write.report.as_ref();
    let Some(team) = team.filter(|_| report.is_none_or(|report| report.team.is_none())) else {
        return walks;
    };
    let is_backwards = is_undo && report.is_none();
    let mut is_all_seen = true;
    walks.retain_mut(|SeenWalk { id, cells }| {
        let known = copy.roster.get(*id);
        if known.is_some_and(|unit| unit.team == team) {
            return true;
        }
        let (length, by_team) = (cells.len(), write.seen_in_write.seen_steps.get(id));
        for (tick, cell) in cells.iter_mut().enumerate() {
            let tick = if is_backwards {
                length - 1 - tick
            } else {
                tick
            };
            let is_seen = by_team.map_or(known.is_some(), |by_team| {
                by_team
                    .get(&team)
                    .is_some_and(|ticks| ticks.binary_search(&tick).is_ok())
            });
            *cell = cell.filter(|_| is_seen);
            is_all_seen &= is_seen;
        }
        // A unit seen only on its starting cell has simply gone out of sight, so drop the walk.
        cells.iter().skip(1).any(Option::is_some)
    });
    if !is_all_seen {
        drop_unseen_ticks(&mut walks);
    }
    walks
}

fn drop_unseen_ticks(walks: &mut [SeenWalk]) {
    let ticks = walks.iter().map(|walk| walk.cells.len()).max().unwrap_or(0);
    let is_seen = |tick: usize| {
        walks
            .iter()
            .any(|walk| matches!(walk.cells.get(tick), Some(Some(_))))
    };
    let is_kept =
        Vec::from_iter((0..ticks).map(|tick| tick == 0 || is_seen(tick) || is_seen(tick - 1)));
    for SeenWalk { cells, .. } in walks {
        let mut is_kept = is_kept.iter();
        cells.retain(|_| is_kept.next() == Some(&true));
        while cells.ends_with(&[None, None]) {
            cells.pop();
        }
    }
}

/// The moves of a write, as far as a team saw them. Only the team's own moves have an exact cost
/// and say what cut them short. Only moves seen from start to end give the action points spent.
pub(super) fn seen_moves(
    write: &Write,
    is_undo: bool,
    walks: &[SeenWalk],
    copy: &State,
    team: Option<i64>,
) -> Vec<Move> {
    let mut walks = walks.iter().peekable();
    let seen = |made: &Move| {
        let walk = walks.next_if(|walk| walk.id == made.unit)?;
        let unit = copy.roster.get(made.unit);
        let is_ours = team.is_none_or(|team| unit.is_some_and(|unit| unit.team == team));
        let is_whole = walk.cells.iter().all(Option::is_some);
        let mut seen = walk.as_move(is_undo, copy)?;
        if is_whole {
            seen.spent_ap = made.spent_ap;
        }
        if is_ours {
            seen.cost = made.cost;
            (seen.interrupted, seen.revealed) = (made.interrupted, made.revealed.clone());
        }
        Some(seen)
    };
    write.action.moves().iter().filter_map(seen).collect()
}

impl SeenWalk {
    /// The last stretch seen, as a move with no cost. `state` is the state after the walk.
    pub fn as_move(&self, is_undo: bool, state: &State) -> Option<Move> {
        let (mut path, _) = self.stretches().last()?;
        if is_undo {
            path.reverse();
        }
        let unit = state.roster.get(self.id);
        Some(Move {
            unit: self.id,
            path,
            cost: 0,
            spent_ap: 0,
            remaining_ap: unit.map_or(0, |unit| unit.ap),
            prepaid: unit.map_or(0, |unit| unit.prepaid),
            interrupted: false,
            revealed: Vec::new(),
            discovery: Default::default(),
        })
    }
}

impl Report {
    /// Returns two lists: the events of the walks, and the events of units entering or leaving the
    /// view at the end. `edits` has the anchor of each edited unit, before and after the write.
    pub(in crate::state) fn events(
        &self,
        how: How,
        edits: &BTreeMap<UnitId, [Option<Cell>; 2]>,
    ) -> [Vec<Event>; 2] {
        let team = self.team.unwrap_or_default();
        let mut anchors = edits.clone();
        for change in &self.passers_by {
            if let Change::Unit(id, _) = *change {
                anchors.insert(id, [None; 2]);
            }
        }
        let arriving = anchors.iter().filter(|(_, [before, _])| before.is_none());
        let mut absent = BTreeSet::from_iter(arriving.map(|(&id, _)| id));
        let mut walking = Vec::new();
        let mut stretches =
            Vec::from_iter(self.walks.iter().map(|walk| (walk.id, walk.stretches())));
        // The first stretches of all units are walked together, then the second, and so on.
        loop {
            let next = stretches
                .iter_mut()
                .filter_map(|(id, rest)| Some((*id, rest.next()?)));
            let round = Vec::from_iter(next);
            if round.is_empty() {
                break;
            }
            let appearing = round.iter().filter(|(id, _)| absent.remove(id));
            walking.extend(appearing.map(|(id, (path, _))| Event::Appeared(*id, team, path[0])));
            let moving = round
                .iter()
                .filter(|(_, (path, _))| path.iter().any(|&cell| cell != path[0]));
            for (position, (id, (path, _))) in moving.enumerate() {
                walking.push(Event::Moved {
                    unit: *id,
                    path: path.clone(),
                    how,
                    together: position > 0,
                    seen_steps: None,
                });
            }
            let leaving = round
                .iter()
                .filter(|(id, (_, leaves))| *leaves && absent.insert(*id));
            walking.extend(leaving.map(|(id, _)| Event::Hidden(*id, team)));
        }
        let has_walked = |id| self.walks.iter().any(|walk| walk.id == id);
        let at_the_end = anchors.into_iter().filter_map(|(id, [_, after])| {
            let event = match (absent.contains(&id), after) {
                (true, Some(cell)) => Event::Appeared(id, team, cell),
                (false, None) => Event::Hidden(id, team),
                _ => return None,
            };
            (self.by_sight.contains(&id) || has_walked(id)).then_some(event)
        });
        [walking, at_the_end.collect()]
    }
}
