//! Turns a painted map into a board, or explains why the map cannot be read.
//!
//! The binding copies the engine's layers into a [`Scene`] of plain data. From there:
//!
//! 1. `reading` applies a mapping to the scene, which gives each cell its ground.
//! 2. `checks` looks for evidence that the reading left out. Each [`Finding`] is a warning or a
//!    doubt, and most carry the mapping entries that settle them. A doubt stops the import.
//! 3. [`suggest`] adds the entries, one finding at a time, until none is left to settle.
#![forbid(unsafe_code)]

mod checks;
mod columns;
mod fields;
mod finding;
mod list;
mod mapping;
mod reading;
mod scene;
mod suggest;
mod value;
mod words;

pub use checks::{Import, import};
pub use finding::Finding;
pub use list::{ListedTile, TileList, list_tiles};
pub use mapping::{Entries, keys};
pub use scene::{Collision, Layer, Offsets, Scene, Tile};
pub use suggest::{Suggestion, merged, suggest};
pub use value::Value;
