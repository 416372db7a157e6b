//! Questions about a board. Each is a function of a `&State`, which has no way to the history.

mod attacks;
mod cliffs;
mod crossed_routes;
mod field;
mod quotes;
mod steps;
mod threat;
mod trips;

pub use attacks::Approach;
pub(crate) use attacks::{attack_cells, attack_origins, quote_approach, visible_cells};
pub(crate) use crossed_routes::{routes_across, routes_along, routes_between, routes_through};
pub use field::Field;
pub(crate) use field::{distance_field, movement_range};
pub use quotes::{Quote, Terms};
pub(crate) use quotes::{find_path, quote, quote_safest, quote_to, quote_toward, with_lone_mover};
pub(crate) use steps::{steps, zone_cells};
pub use threat::Threats;
pub(crate) use threat::{threat_map, threats};
pub use trips::Trip;
pub(crate) use trips::quote_trip;
