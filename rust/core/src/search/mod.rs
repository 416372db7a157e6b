//! Ranges, routes and fields, all found through the step rule.
//!
//! **Which route.** Among the cheapest routes, one with the fewest free steps is taken, and among
//! those the one that, read backwards from its end, always takes the first step in
//! [`Via`](crate::movement::Via) order. The rule names no algorithm, so a flood and any A* agree.

mod distances;
mod estimate;
mod explore;
mod field;
mod flood;
mod landmarks;
mod queries;
mod queue;
mod range;
mod route;
mod threat;
mod weight;

pub(crate) use distances::CostsToward;
pub(crate) use estimate::Geometry;
pub use field::Field;
pub(crate) use route::cheapest_route;
