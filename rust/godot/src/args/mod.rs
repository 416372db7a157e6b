//! Reading what GDScript hands over. Every refusal names the argument, key or index at fault.

mod arg;
pub mod attacks;
pub mod batches;
pub mod data;
pub mod map;
pub mod quotes;
mod record;

pub use arg::{Arg, NO_LIMIT, cell, rect, show};
pub use record::{OtherKeys, Record};
pub use tactical_move_core::limits::count;
