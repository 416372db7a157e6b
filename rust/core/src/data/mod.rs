//! The game's own data, such as hit points and loot.
//!
//! The board gives the data no meaning. The board stores the data so that a single undo, save, copy
//! or hash covers a whole game. The data is not in a `Unit` or the `Map`, so no search ever touches
//! the data.

mod patch;
mod store;
mod value;

pub(crate) use patch::Patch;
pub use store::Owner;
pub(crate) use store::{DataStore, entry_bytes};
pub use value::{DataKey, DataKind, DataValue, Float, ListType};
