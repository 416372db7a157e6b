//! The map: what is painted on each cell, with its heights, doors, thin walls, edges and links.

mod caches;
mod contact;
mod edges;
mod edits;
mod floor_tables;
mod floors;
mod ground;
mod heights;
mod links;
#[allow(clippy::module_inception)]
mod map;
mod memory_budget;
mod openings;
mod painting;
mod palette;
mod pool;
mod terrain_name;
mod tile;

pub use edges::Edge;
pub(crate) use edges::{EdgeKinds, edge_kind};
pub(crate) use floor_tables::SKY;
pub use ground::Ground;
pub(crate) use heights::Heights;
pub(crate) use map::{Layers, Map};
pub(crate) use memory_budget::{MemoryBudget, MemoryLease};
pub use painting::{Decision, Decisions, Overlap, PaintedTile, Painting, Stacking, TileId};
pub use terrain_name::{TerrainName, words};
pub(crate) use tile::Tile;
