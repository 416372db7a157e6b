//! Ranges, routes and fields, all found through the step rule.
//!
//! **Which route.** Among the cheapest routes, one with the fewest free steps is taken, and among
//! those the one that, read backwards from its end, always takes the first step in
//! [`IncomingStep`](crate::rules::IncomingStep) order. The rule names no algorithm, so a flood and
//! any A* agree.

mod distances;
mod estimate;
mod explore;
mod flood;
mod landmarks;
mod queue;
mod range;
mod route;
mod safest;
mod trip;
mod weight;

pub(crate) use distances::{CostsToward, Distances};
pub(crate) use estimate::Geometry;
pub(crate) use range::{Range, route_to_quote, sort_distinct};
pub(crate) use route::route_between;
pub(crate) use safest::safest_route;
pub(crate) use trip::{Itinerary, best_trip};
