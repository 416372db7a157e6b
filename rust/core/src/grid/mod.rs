//! Geometry: which cells are neighbours, which a large unit covers, and where each is stored.

mod footprint;
mod frame;
mod topology;

pub use footprint::Size;
pub(crate) use frame::{Frame, IndexedCell};
pub use topology::Grid;
pub(crate) use topology::{Direction, Lattice};
