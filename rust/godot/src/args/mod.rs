//! Reading what GDScript hands over. Every refusal names the argument, key or index at fault.

mod arg;
pub mod attacks;
pub mod batches;
pub mod map;
pub mod quotes;
mod record;

pub use arg::{Arg, cell, rect};
pub use record::{OtherKeys, Record};
pub use tactical_move_core::limits::count;

/// A limit from this size up is none, just as a cost of this size is a wall.
pub const UNBOUNDED: f64 = 1e6;
/// How to say that there is no limit. Unlike INF, it survives JSON.
pub const NO_LIMIT: f64 = -1.0;
