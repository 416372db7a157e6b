//! The game's own data.

use super::Board;
use crate::base::{Cell, Result};
use crate::commands;
use crate::data::{DataKey, DataValue, Owner};

impl Board {
    /// Stores a value, or erases the key if `value` is none. The write bars the undo button for
    /// earlier moves.
    ///
    /// ```
    /// # use tactical_move_core::*;
    /// let mut board = Board::default();
    /// board.set_data(Owner::Board, "turn", Some(DataValue::Int(2)))?;
    /// assert_eq!(board.data(Owner::Board, "turn")?, Some(&DataValue::Int(2)));
    /// board.undo()?;
    /// assert_eq!(board.data(Owner::Board, "turn")?, None);
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn set_data(&mut self, owner: Owner, key: &str, value: Option<DataValue>) -> Result<()> {
        self.commit(commands::set_data(&self.state, owner, key, value)?)
    }

    /// The value stored under a key, if any.
    pub fn data(&self, owner: Owner, key: &str) -> Result<Option<&DataValue>> {
        commands::require_owner(&self.state, owner)?;
        Ok(self.state.data.get(owner, key))
    }

    /// All of an owner's data, sorted by key.
    pub fn data_of(&self, owner: Owner) -> impl Iterator<Item = (&DataKey, &DataValue)> {
        self.state.data.entries(owner)
    }

    /// The cells that have a value under a key, by row and then by column.
    pub fn cells_with_data(&self, key: &str) -> Vec<Cell> {
        self.state.data.cells_with(key).collect()
    }
}
