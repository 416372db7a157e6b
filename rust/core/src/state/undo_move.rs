//! The player's undo button, which takes back the latest move and leaves later writes in place.
//!
//! Four things can stop the undo, and they are tested in this order.
//!
//! **A new turn.** No move from before the present turn is taken back.
//!
//! **Another team's move.** The asking team can take back only its own move, and only if no other
//! team has moved since.
//!
//! **A mismatch.** A later write relies on the move. `undo_mismatch.rs` has the rule.
//!
//! **A bar.** Some undos are possible but unfair, because the player would keep what the move won:
//! a kill, a hit, the sight of a hidden unit or of new cells, or action points that were refreshed.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::action::Action;
use super::bounds::Bounds;
use super::change::Change;
use super::feed::Feeds;
use super::fog::Eyes;
use super::history::{Entry, History};
use super::journal::{Record, Write};
use super::knowledge::{Sighting, Teams};
use super::state::State;
use super::undo_mismatch::is_mismatched;
use crate::base::{Bar, Refusal, Result, UnitId, limits};
use crate::grid::Grid;
use crate::units::reserved_cells;

/// The units that acted in an entry, each with the unit's team at the time. The actors are the
/// units that moved or, if none moved, the units of the first payment. A later payer may be a
/// victim.
struct Actors(Vec<(UnitId, i64)>);

impl Actors {
    fn of(state: &State, entry: &Entry) -> Self {
        let actions = || entry.writes.iter().map(|write| &write.action);
        let mut ids: Vec<_> = actions()
            .flat_map(Action::moves)
            .map(|made| made.unit)
            .collect();
        if ids.is_empty() {
            let first_payers = actions().find_map(|action| match action {
                Action::Ap(ids) => Some(ids),
                _ => None,
            });
            ids.extend(first_payers.into_iter().flatten());
        }
        // The earliest edit of a unit comes last here, so the map keeps the unit's first team.
        let teams: FxHashMap<_, _> = (entry.edits().rev())
            .filter_map(|edit| match &edit.before {
                Change::Unit(id, Some(unit)) => Some((*id, unit.team)),
                _ => None,
            })
            .collect();
        let team_of = |id| {
            teams
                .get(&id)
                .copied()
                .or_else(|| Some(state.roster.get(id)?.team))
        };
        Self(
            ids.into_iter()
                .filter_map(|id| Some((id, team_of(id)?)))
                .collect(),
        )
    }

    /// The unit to name in a refusal. The id is 0 if nobody acted, or nobody of `team` acted.
    fn named(&self, team: Option<i64>) -> UnitId {
        let mut actors = self.0.iter().rev();
        let named = actors.find(|&&(_, own)| team.is_none_or(|team| team == own));
        named.map_or(UnitId(0), |&(id, _)| id)
    }

    /// Whether an actor belongs to `team`. If nobody moved or paid, the acting team is unknown, and
    /// every team counts.
    fn include(&self, team: i64) -> bool {
        self.0.is_empty() || self.0.iter().any(|&(_, own)| own == team)
    }

    fn are_all_of(&self, team: i64) -> bool {
        self.0.iter().all(|&(_, own)| own == team)
    }
}

/// The bar, if any, that a write's action puts on undoing earlier moves.
fn bar_of_action(write: &Write) -> Option<Bar> {
    match write.action {
        Action::Ap(_) => Some(Bar::Ap),
        Action::Add | Action::Shift(..) => Some(Bar::Placed),
        Action::Data => Some(Bar::Data),
        Action::Remove => Some(Bar::Removed),
        Action::Turn(..) => Some(Bar::Turn),
        Action::Moves(_)
        | Action::Face(_)
        | Action::Reveal(..)
        | Action::Repaint(_)
        | Action::Edit => None,
    }
}

/// Whether a write brought a cell into a team's view other than by moving a unit. Only teams
/// accepted by `is_ours` count. `writes` are the latest writes, oldest first, and are taken back on
/// a copy of the state.
fn shows_new_cells(state: &State, writes: &[&Arc<Write>], is_ours: impl Fn(i64) -> bool) -> bool {
    let teams = |write: &Write| {
        Vec::from_iter(
            write
                .seen_in_write
                .views_changed
                .iter()
                .filter(|&team| is_ours(team)),
        )
    };
    let Some(first) = writes.iter().position(|write| !teams(write).is_empty()) else {
        return false;
    };
    let mut past = state.clone();
    writes[first..].iter().rev().any(|write| {
        let teams = teams(write);
        let views = |state: &State| {
            Vec::from_iter(teams.iter().map(|&team| Eyes::new(state).seen_cells(team)))
        };
        let after = views(&past);
        past.revert(write);
        let before = views(&past);
        let mut pairs = after.iter().zip(&before);
        pairs.any(|(after, before)| after.iter().any(|cell| before.binary_search(cell).is_err()))
    })
}

/// The net effect of a series of sightings, for the units still on the board.
fn net_effect(state: &State, sightings: Vec<Sighting>) -> Vec<Sighting> {
    let mut net = BTreeMap::new();
    for sighting in sightings {
        let pair = (sighting.unit, sighting.team);
        // Being shown and being hidden cancel each other.
        let earlier: Option<Sighting> = net.remove(&pair);
        if earlier.is_none_or(|earlier| earlier.is_shown == sighting.is_shown) {
            net.insert(pair, sighting);
        }
    }
    net.into_values()
        .filter(|sighting| state.roster.get(sighting.unit).is_some())
        .collect()
}

/// How many fewer cells were reserved after an entry than before the entry.
fn freed(grid: &Grid, entry: &Entry) -> i64 {
    let count = |change: &Change| match change {
        Change::Unit(_, Some(unit)) => reserved_cells(grid, unit) as i64,
        _ => 0,
    };
    let edits = entry.edits();
    edits
        .map(|edit| count(&edit.before) - count(&edit.after))
        .sum()
}

impl History {
    /// Reverses the latest entry that counts as a move. With a `team`, the move must be the team's
    /// own.
    pub fn undo_last_move(
        &mut self,
        state: &mut State,
        feeds: &Feeds,
        team: Option<i64>,
    ) -> Result<Record> {
        let position = self.undoable_move(state, team)?;
        let mut record;
        if self.independent_entries_after(position).next().is_none() {
            record = self.undo_back_to(state, feeds, position);
        } else {
            let mut sightings = Vec::new();
            record = self.undo_from_under(state, feeds, position, &mut sightings)?;
            if let Some(last) = record.played.last_mut() {
                last.sightings = net_effect(state, sightings);
            }
        }
        record.asked_by = team;
        Ok(record)
    }

    /// The entries after a move that are not undone with the move.
    fn independent_entries_after(&self, position: usize) -> impl Iterator<Item = &Entry> {
        let later = self.done().range(position + 1..);
        later.filter(move |entry| !entry.is_facing_after(&self.done()[position]))
    }

    /// The position of the latest entry that counts as a move, or the reason why the entry may not
    /// be undone.
    pub fn undoable_move(&self, state: &State, team: Option<i64>) -> Result<usize> {
        self.require_no_group()?;
        let entries = self.done().iter().enumerate().rev();
        let this_turn = entries.take_while(|(_, entry)| !entry.begins_turn);
        let moves = this_turn.filter(|(_, entry)| entry.is_move);
        let no_move = || match self.done().iter().any(|entry| entry.begins_turn) {
            true => Refusal::UndoBarred {
                id: UnitId(0),
                bar: Bar::Turn,
            },
            false => self.nothing_to_undo(true),
        };
        let mut moves = moves
            .map(|(position, entry)| (position, Actors::of(state, entry)))
            .enumerate();
        let (later_moves, (position, actors)) = moves
            .find(|(_, (_, actors))| team.is_none_or(|team| actors.include(team)))
            .ok_or_else(no_move)?;
        let id = actors.named(team);
        if later_moves > 0 || team.is_some_and(|team| !actors.are_all_of(team)) {
            return Err(Refusal::UndoBarred {
                id,
                bar: Bar::OtherTeam,
            });
        }
        if position + 1 < self.done().len() {
            self.check_for_mismatch(state, position, id)?;
            self.check_limits(state, position)?;
        }
        // A ReservationTable with no map has no action points and no secrets, so no bar applies.
        let is_ours = |other| team.map_or_else(|| actors.include(other), |team| team == other);
        match (state.bounds == Bounds::Map).then(|| self.bar(state, position, is_ours)) {
            Some(Some(bar)) => Err(Refusal::UndoBarred { id, bar }),
            _ => Ok(position),
        }
    }

    /// Refuses if a later entry changed a unit, cell or corner that the move of `id` also changed.
    fn check_for_mismatch(&self, state: &State, position: usize, id: UnitId) -> Result<()> {
        let entry = &self.done()[position];
        let later = self
            .independent_entries_after(position)
            .flat_map(Entry::edits);
        if !is_mismatched(state.grid(), entry, later) {
            return Ok(());
        }
        let actual = state.roster.get(id).map(|unit| unit.cell);
        let left_on = entry.edits().rev().find_map(|edit| match &edit.after {
            Change::Unit(edited, Some(unit)) if *edited == id => Some(unit.cell),
            _ => None,
        });
        let moves = entry.writes.iter().flat_map(|write| write.action.moves());
        let expected = moves.last().map(|made| made.to()).or(left_on).or(actual);
        Err(Refusal::UndoStateMismatch {
            id,
            expected: expected.unwrap_or_default(),
            actual,
        })
    }

    /// The bar on an undo, if the move or a later write gave the player knowledge or a gain that
    /// the undo would not take away.
    fn bar(&self, state: &State, position: usize, is_ours: impl Fn(i64) -> bool) -> Option<Bar> {
        let since: Vec<_> = self
            .done()
            .range(position..)
            .flat_map(|entry| &entry.writes)
            .collect();
        let later = &since[self.done()[position].writes.len()..];
        let has_ours = |teams: &Teams| teams.iter().any(&is_ours);
        if since
            .iter()
            .any(|write| has_ours(&write.seen_in_write.units_shown_to))
        {
            return Some(Bar::Revealed);
        }
        if since
            .iter()
            .any(|write| has_ours(&write.seen_in_write.cells_shown_to))
        {
            return Some(Bar::Scouted);
        }
        let bar = later.iter().find_map(|write| bar_of_action(write));
        bar.or_else(|| shows_new_cells(state, &since, &is_ours).then_some(Bar::Scouted))
    }

    /// Refuses if restoring the cells that the move released would pass a limit, either now or
    /// after further undos.
    fn check_limits(&self, state: &State, position: usize) -> Result<()> {
        let entry = &self.done()[position];
        let mut reserved = state.roster.reserved_cells();
        for entry in [entry]
            .into_iter()
            .chain(self.done().range(position + 1..).rev())
        {
            reserved = reserved.saturating_add_signed(freed(state.grid(), entry));
            limits::RESERVED_CELLS.check(reserved)?;
        }
        state.check_growth(entry.edits().map(|edit| &edit.before))
    }
}
