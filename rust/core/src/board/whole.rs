//! The board as a whole: making, copying, saving and committing to it.

use std::sync::Arc;

use crate::base::{Refusal, Result, limits};
use crate::grid::Grid;
use crate::map::Painting;
use crate::state::{Bounds, Change, Commit, History, Move, State};
use crate::{commands, save};

/// A map, the units on it and the history of both. The default is an empty map.
///
/// Queries read it. Commands either refuse and change nothing, or commit as one undoable entry.
///
/// ```
/// # use tactical_move_core::*;
/// let mut board = Board::default();
/// board.set_cell(Cell::new(0, 0), Ground::new("grass", 1.0)?)?;
/// let empty = board.state_hash();
/// board.add_unit(UnitId(1), Cell::new(0, 0), 5, Profile::default(), 0)?;
///
/// let mut copy = Board::default();
/// copy.load(&board.save()?)?;
/// assert_eq!(copy.state_hash(), board.state_hash());
/// board.undo()?;
/// assert_eq!(board.state_hash(), empty);
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Board {
    pub(super) state: State,
    pub(super) history: History,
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

    /// Replaces the map, and clears the units and the history. The rules and relations stay.
    pub fn setup(&mut self, grid: Grid, painting: &Painting) -> Result<()> {
        let map = Arc::new(painting.to_map(grid)?);
        self.restart(State {
            map,
            rules: self.state.rules,
            relations: self.state.relations.clone(),
            opaque: self.state.opaque.clone(),
            ..State::default()
        });
        Ok(())
    }

    /// A number that rises whenever the board changes, and never falls.
    pub fn revision(&self) -> u64 {
        self.state.revision
    }

    /// An independent copy with an empty history. The map is not copied until one side edits it.
    pub fn duplicate(&self) -> Self {
        Self {
            state: self.state.clone(),
            history: self.history.emptied(),
            ..*self
        }
    }

    /// Everything but the history and the revision, as JSON. Equal boards give equal bytes.
    ///
    /// A save too large to load again is refused. So is a [table](Self::table) that has had cells
    /// painted on it, since a table's save has no place for them.
    pub fn save(&self) -> Result<String> {
        if self.state.bounds != Bounds::Map && self.state.map.painted() > 0 {
            return Err(Refusal::invalid(
                "a table cannot be saved with painted cells; paint a Board::default() instead",
            ));
        }
        let text = save::canonical_text(&self.state);
        limits::SAVE_BYTES.check(text.len() as u64)?;
        Ok(text)
    }

    /// The XXH3-128 hash of the save, as 32 hexadecimal digits.
    pub fn state_hash(&self) -> String {
        save::state_hash(&self.state)
    }

    /// Validates a save whole, then replaces the state with it and clears the history.
    pub fn load(&mut self, text: &str) -> Result<()> {
        let state = save::read_state(text)?;
        if state.bounds != Bounds::Map && !self.stands_alone {
            return Err(Refusal::InvalidSave(
                "it is a standalone ReservationTable's and has no map".into(),
            ));
        }
        self.restart(state);
        Ok(())
    }

    /// Starts over from a state that has been validated whole.
    fn restart(&mut self, state: State) {
        self.state = State {
            revision: self.state.revision + 1,
            ..state
        };
        self.history = self.history.emptied();
    }

    /// Applies what a command has validated, as one history entry.
    pub(super) fn commit(&mut self, commit: impl Into<Commit>) {
        let Commit { changes, moves } = commit.into();
        self.history.record(self.state.apply(changes), moves);
    }

    /// Commits a command's outcome, or passes on its refusal.
    pub(super) fn run(&mut self, outcome: Result<impl Into<Commit>>) -> Result<()> {
        outcome.map(|commit| self.commit(commit))
    }

    pub(super) fn commit_move(&mut self, (change, made): (Change, Move)) -> Move {
        self.commit(commands::commit_of(&self.state, [(change, made.clone())]));
        made
    }

    /// Commits moves as one entry, by ascending id so that input order leaves no trace.
    pub(super) fn commit_batch(&mut self, mut batch: Vec<(Change, Move)>) -> Vec<Move> {
        batch.sort_unstable_by_key(|(_, made)| made.unit);
        let commit = commands::commit_of(&self.state, batch);
        let moves = commit.moves.clone();
        if !moves.is_empty() {
            self.commit(commit);
        }
        moves
    }
}

#[cfg(test)]
impl Board {
    pub(crate) fn state(&self) -> &State {
        &self.state
    }
}
