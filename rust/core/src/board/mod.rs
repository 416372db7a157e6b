//! The one board: terrain, units, occupancy, history and saves.

mod change;
mod history;
mod occupancy;
mod painting;
mod palette;
mod profile;
mod roster;
mod rules;
mod save;
mod selective_undo;
mod stamp;
mod table;
mod terrain;
mod terrain_edits;
mod timeline;
mod unit;
mod unit_edits;

use std::sync::Arc;

pub(crate) use change::Change;
pub use change::{Move, Replay, UnitChange};
use history::History;
pub(crate) use occupancy::Bounds;
pub use painting::{Decision, Decisions, Painting, Stacking, TileId, TileValues, WallHabits};
pub use palette::{Ground, TerrainName};
pub use profile::Profile;
use roster::Roster;
pub use rules::{Diagonals, Rules, ZoneOfControl};
pub(crate) use stamp::{Stamp, WeakStamp};
pub(crate) use terrain::{Terrain, Tile};
pub use terrain_edits::CellInfo;
pub(crate) use timeline::{FOREVER, Span, Timeline, Track, trimmed};
pub(crate) use unit::Route;
pub use unit::{Unit, UnitId};

use crate::{Grid, Result};

/// Everything that is saved and hashed. Only [`Change`]s write to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    /// Shared between copies of a board until one of them edits it.
    pub terrain: Arc<Terrain>,
    pub rules: Rules,
    pub bounds: Bounds,
    pub roster: Roster,
}

impl State {
    pub fn grid(&self) -> &Grid {
        &self.terrain.grid
    }
}

/// A map, the units on it and the history of both. The default is an empty map.
#[derive(Clone, Debug, Default)]
pub struct Board {
    state: State,
    history: History,
    revision: u64,
    /// Whether this board was made for reservations alone, and so can do without a map.
    stands_alone: bool,
}

impl Board {
    /// An unbounded board with no terrain, for reservations alone.
    pub fn table() -> Self {
        let state = State { bounds: Bounds::None, ..State::default() };
        Self { state, stands_alone: true, ..Self::default() }
    }

    /// Replaces the map, and clears the units and the history. The rules stay.
    pub fn setup(&mut self, grid: Grid, painting: &Painting) -> Result<()> {
        let terrain = Arc::new(painting.terrain(grid)?);
        self.restart(State { terrain, rules: self.state.rules, ..State::default() });
        Ok(())
    }

    /// A number that rises whenever the board changes, and never falls.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// An independent copy with an empty history. The map is not copied until one side edits it.
    pub fn duplicate(&self) -> Self {
        Self { state: self.state.clone(), history: self.history.emptied(), ..*self }
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// Starts over from a state that has been validated whole.
    fn restart(&mut self, state: State) {
        self.state = state;
        self.history = self.history.emptied();
        self.revision += 1;
    }

    /// Applies changes that a command has validated, as one history entry.
    pub(crate) fn commit(&mut self, changes: impl IntoIterator<Item = Change>, moves: Vec<Move>) {
        let edits = self.apply(changes);
        self.history.record(edits, moves);
    }

    /// The one place where the state is edited, whether by a command, an undo or a redo.
    fn apply(&mut self, changes: impl IntoIterator<Item = Change>) -> Vec<change::Edit> {
        self.revision += 1;
        let edits = changes.into_iter().map(|change| change.apply(&mut self.state));
        // An edit that changed nothing must not bring its value back when it is undone later.
        edits.filter(|edit| edit.before != edit.after).collect()
    }
}
