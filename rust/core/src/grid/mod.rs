//! Geometry: which cells are neighbours, which a large unit covers, and where each is stored.

mod extent;
mod facing;
mod footprint;
mod frame;
mod line;
mod slot_set;
mod topology;

pub(crate) use extent::Extent;
pub use facing::{Facing, Side};
pub(crate) use footprint::Footprint;
pub use footprint::Size;
pub(crate) use frame::{Frame, IndexedCell};
pub(crate) use line::{Lean, Line};
pub(crate) use slot_set::SlotSet;
pub use topology::Grid;
pub(crate) use topology::{Direction, Lattice};
