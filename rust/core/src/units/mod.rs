//! Units, where they are now, and where their reserved routes will take them.

mod collision;
mod presence;
mod roster;
mod timeline;
mod turn;
mod unit;

pub(crate) use collision::{Forbidden, Stride, Traffic, collisions};
pub(crate) use roster::{Roster, check_agent_id, reserved_cells};
pub(crate) use timeline::{FOREVER, Span, Timeline, Track, trimmed};
pub(crate) use turn::Queue;
pub use turn::{FULL_CHARGE, Pace, Turn};
pub(crate) use unit::Reservation;
pub use unit::Unit;
