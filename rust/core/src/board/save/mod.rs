//! Saves and the state hash. The format is described in `docs/saves.md`.

mod format;
mod read;
mod rows;
mod write;

use xxhash_rust::xxh3::xxh3_128;

use super::{Board, Bounds};
use crate::{Refusal, Result, limits};

impl Board {
    /// Everything but the history and the revision, as JSON. Equal boards give equal bytes.
    ///
    /// A save too large to load again is refused.
    pub fn save(&self) -> Result<String> {
        let text = write::canonical_text(&self.state);
        limits::SAVE_BYTES.check(text.len() as u64)?;
        Ok(text)
    }

    /// The XXH3-128 hash of the save, as 32 hexadecimal digits.
    pub fn state_hash(&self) -> String {
        format!("{:032x}", xxh3_128(write::canonical_text(&self.state).as_bytes()))
    }

    /// Validates a save whole, then replaces the state with it and clears the history.
    pub fn load(&mut self, text: &str) -> Result<()> {
        let state = read::state(text)?;
        if state.bounds != Bounds::Map && !self.stands_alone {
            return Err(Refusal::InvalidSave("it is a standalone ReservationTable's and has no map".into()));
        }
        self.restart(state);
        Ok(())
    }
}
