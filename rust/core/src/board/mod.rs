//! [`Board`], the public face of the crate. The board's methods are spread over this folder by
//! subject, and each method calls a query or a command to do the work.

mod aiming;
mod cells;
mod data;
pub(crate) mod feeds;
mod fog;
mod movement;
pub(crate) mod playback;
mod reservations;
mod saves;
mod sight;
mod turns;
mod undo;
mod units;

use std::sync::Arc;

use crate::base::{Result, UnitId};
use crate::commands;
use crate::grid::Grid;
use crate::map::Painting;
use crate::rules::Actor;
use crate::state::{Bounds, Commit, Feeds, History, Move, Record, State};

/// A map, the units on the map, and the history of both. The default is an empty map.
///
/// Queries read the board. Commands either refuse and change nothing, or commit as one undoable
/// entry.
///
/// ```
/// # use tactical_move_core::*;
/// let mut board = Board::default();
/// board.set_cell(Cell::new(0, 0), Ground::new("grass", 1.0)?)?;
/// let empty = board.state_hash();
/// board.add_unit(UnitId(1), Cell::new(0, 0), 5, Profile::default(), 0)?;
///
/// let mut copy = Board::default();
/// copy.load(&board.save())?;
/// assert_eq!(copy.state_hash(), board.state_hash());
/// board.undo()?;
/// assert_eq!(board.state_hash(), empty);
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Board {
    state: State,
    history: History,
    latest: Record,
    feeds: Feeds,
    /// The id of the last take applied to this board, and the board's revision after that take.
    last_take: Option<(u64, u64)>,
    /// Whether this board was made for reservations alone, and so can do without a map.
    stands_alone: bool,
}

impl Board {
    /// An unbounded board with no terrain, for reservations alone.
    pub fn table() -> Self {
        let state = State {
            bounds: Bounds::None,
            ..State::default()
        };
        Self {
            state,
            stands_alone: true,
            ..Self::default()
        }
    }

    /// Replaces the map, and clears the units, the data and the history. The rules and relations
    /// stay.
    pub fn setup(&mut self, grid: Grid, painting: &Painting) -> Result<()> {
        self.restart(State {
            map: Arc::new(painting.to_map(grid)?),
            rules: self.state.rules.clone(),
            relations: self.state.relations.clone(),
            ..State::default()
        })
    }

    /// A number that rises whenever the board changes, and never falls.
    pub fn revision(&self) -> u64 {
        self.state.revision
    }

    /// A number that changes with the revision, except when a write changes only the game's data.
    /// No range, route or threat depends on the game's data.
    pub fn revision_without_data(&self) -> u64 {
        self.state.revision - self.state.data_writes
    }

    /// The record of the last call that raised the revision.
    pub fn latest(&self) -> &Record {
        &self.latest
    }

    /// An independent copy with an empty history. The two boards share the map until either board
    /// edits it.
    pub fn duplicate(&self) -> Self {
        self.with_state(self.state.clone())
    }

    /// A board with the given state, this board's settings and an empty history.
    fn with_state(&self, state: State) -> Self {
        Self {
            state,
            history: self.history.emptied(),
            latest: Record::default(),
            feeds: Feeds::default(),
            last_take: None,
            stands_alone: self.stands_alone,
        }
    }

    /// A unit, together with its team's view of the board. Every query about a unit starts here.
    fn actor(&self, id: UnitId) -> Result<Actor<'_>> {
        Actor::new(self.state.seen_by(id)?, id)
    }

    /// Starts over from a fully validated state.
    fn restart(&mut self, state: State) -> Result<()> {
        state.check_size()?;
        self.state = State {
            revision: self.state.revision + 1,
            data_writes: self.state.data_writes,
            ..state
        };
        self.history = self.history.emptied();
        self.latest = Record::reset();
        self.feeds.each(|feed| feed.restart(&self.state, 0));
        Ok(())
    }

    /// Applies what a command has validated, as one history entry.
    fn commit(&mut self, commit: impl Into<Commit>) -> Result<()> {
        self.latest = self.history.commit(&mut self.state, commit.into())?;
        self.feeds.follow_record(&self.state, &self.latest);
        Ok(())
    }

    /// Commits moves as one history entry, and returns them by ascending id. If there are no moves,
    /// nothing is written.
    fn commit_moves(&mut self, moves: Vec<Move>) -> Result<&[Move]> {
        if moves.is_empty() {
            return Ok(&[]);
        }
        self.commit(commands::commit_of(&self.state, moves)?)?;
        Ok(self.latest.last_batch())
    }
}

#[cfg(test)]
impl Board {
    pub(crate) fn state(&self) -> &State {
        &self.state
    }
}
