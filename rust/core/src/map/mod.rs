//! The map: what is painted on each cell, with its heights, doors, thin walls, edges and links.

mod edges;
mod ground;
mod heights;
mod openings;
mod painting;
mod palette;
mod pool;
mod quota;
mod storage;
mod tables;
mod tile;

pub use edges::Edge;
pub(crate) use edges::{EdgeKinds, edge_kind};
pub use ground::{Ground, TerrainName};
pub use painting::{Decision, Decisions, Painting, Stacking, TileId, TileValues, WallHabits};
pub(crate) use quota::{Allowance, Quota};
pub(crate) use storage::Map;
pub(crate) use tile::Tile;
