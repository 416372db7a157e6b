//! Copies TileMapLayers and GridMaps into the plain data that `tactical_move_import` works on.
//!
//! The engine is asked about each distinct tile once, and not once for each cell.

mod grid_map;
mod layer;
mod source;
mod tile;
mod values;

pub use source::{Accepts, scene, scene_in_part};
pub use values::{dictionary, entries, variant};
