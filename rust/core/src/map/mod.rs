//! The map: what is painted on each cell, with its heights, doors, thin walls, edges and links.

mod contact;
mod edges;
mod floors;
mod ground;
mod heights;
mod links;
mod memory_budget;
mod openings;
mod painting;
mod palette;
mod pool;
mod storage;
mod tables;
mod terrain_name;
mod tile;

pub use edges::Edge;
pub(crate) use edges::{EdgeKinds, edge_kind};
pub(crate) use floors::SKY;
pub use ground::Ground;
pub(crate) use heights::Heights;
pub(crate) use memory_budget::{MemoryBudget, MemoryLease};
pub use painting::{Decision, Decisions, Overlap, PaintedTile, Painting, Stacking, TileId};
pub(crate) use storage::{Layers, Map};
pub use terrain_name::{TerrainName, words};
pub(crate) use tile::Tile;
