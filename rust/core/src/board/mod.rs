//! The public face of the crate. Each method hands its work to a query or a command.

mod cells;
mod fog;
mod members;
mod movement;
mod reservations;
mod sight;
mod undo;
mod whole;

pub use cells::CellInfo;
pub use whole::Board;
