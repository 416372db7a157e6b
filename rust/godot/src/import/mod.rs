//! Copies TileMapLayers, GridMaps and collision shapes into the plain data that `tactical_move_import` works on.
//!
//! The engine is asked about each distinct tile once, and not once for each cell.

mod grid_map;
mod layer;
mod rays;
mod shapes;
mod source;
mod tile;
mod values;

pub use source::{Accepts, Part, scene, scene_in_part};
pub use values::{dictionary, entries, variant};
