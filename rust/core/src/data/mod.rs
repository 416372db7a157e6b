//! The game's own data, such as hit pointsand loot.
//!
//! The board gives it no meaning. It keeps it so that one undo, save, copy or hash covers a whole
//! game. The data is not in a `Unit` or the `Map`, so no search ever touches it.

mod patch;
mod store;
mod value;

pub(crate) use patch::Patch;
pub use store::Owner;
pub(crate) use store::{DataStore, entry_bytes};
pub use value::{DataKey, DataKind, DataValue, Float, ListType};
