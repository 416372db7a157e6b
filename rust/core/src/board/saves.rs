//! Saving, loading and hashing.

use super::Board;
use crate::base::{Refusal, Result};
use crate::save;
use crate::state::Bounds;

impl Board {
    /// Everything but the history and the revision, as JSON. Equal boards give equal bytes.
    pub fn save(&self) -> String {
        save::canonical_text(&self.state)
    }

    /// 32 hexadecimal digits that are equal for boards whose saves are equal.
    pub fn state_hash(&self) -> String {
        save::state_hash(&self.state)
    }

    /// Validates the whole save, then replaces the board's state and clears the history.
    pub fn load(&mut self, text: &str) -> Result<()> {
        let state = save::read_state(text)?;
        if state.bounds != Bounds::Map && !self.stands_alone {
            return Err(Refusal::InvalidSave(
                "it is a standalone ReservationTable's and has no map".into(),
            ));
        }
        self.restart(state)
    }
}
