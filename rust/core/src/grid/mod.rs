//! Geometry: cells, which of them are neighbours, and which a large unit covers.

mod cell;
mod footprint;
mod frame;
mod topology;

pub use cell::{Cell, Rect};
pub use footprint::Size;
pub(crate) use frame::{Frame, Spot};
pub use topology::Grid;
pub(crate) use topology::{Direction, Lattice};
