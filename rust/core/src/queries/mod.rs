//! Questions about a board.
//!
//! Each is a function of an `Actor` or a `View`. Neither has a way to the history, or to a unit
//! that is hidden from the team that asks.

mod approach;
mod attacks;
mod cliffs;
mod crossed_routes;
mod field;
mod last_seen;
mod quotes;
mod steps;
mod threat;
mod trips;

pub use approach::Approach;
pub(crate) use approach::quote_approach;
pub use attacks::Strike;
pub(crate) use attacks::{attack_cells, attack_origins, can_strike, strikes};
pub(crate) use crossed_routes::{routes_across, routes_along, routes_between, routes_through};
pub use field::Field;
pub(crate) use field::{distance_field, movement_range};
pub use quotes::{Quote, Terms};
pub(crate) use quotes::{
    find_lone_path, find_path, quote, quote_safest, quote_to, with_lone_mover,
};
pub(crate) use steps::{steps, zone_cells};
pub use threat::Threats;
pub(crate) use threat::threats;
pub use trips::Trip;
pub(crate) use trips::{quote_toward, quote_trip, trip_toward};
