//! Copies TileMapLayers, GridMaps and collision shapes into plain data for `tactical_move_import`.
//!
//! The engine is asked about each distinct tile once, and not once for each cell.

mod grid_map;
mod layer;
mod rays;
mod shapes;
mod source;
mod tile;
mod values;

pub use shapes::Part;
pub use source::{Accepts, scene, scene_in_part};
pub use values::{dictionary, entries, variant};
