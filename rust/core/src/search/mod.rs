//! Ranges, routes and fields, all found through the step rule.
//!
//! **Which route.** Among the cheapest routes, one with the fewest free steps is taken, and among
//! those the one that, read backwards from its end, always takes the first step in
//! [`IncomingStep`](crate::rules::IncomingStep) order. The rule names no algorithm, so a flood and
//! any A* agree.

#[cfg(test)]
mod cache_tests;
mod credit;
mod cut_off;
mod distances;
mod estimate;
mod explore;
mod flood;
mod frontier;
mod goal;
mod landmark_building;
mod landmarks;
mod lanes;
mod lower_bounds;
mod queue;
mod quoted_route;
mod range;
mod recheck;
mod route;
mod row;
mod safest;
mod trip;
mod weight;

pub(crate) use cut_off::is_in_pocket;
pub(crate) use distances::{CostsToward, Distances};
pub(crate) use estimate::Geometry;
pub(crate) use frontier::Frontier;
pub(crate) use goal::Goal;
pub(crate) use quoted_route::route_to_quote;
pub(crate) use range::Range;
pub(crate) use route::route_between;
pub(crate) use safest::safest_route;
pub(crate) use trip::{Itinerary, best_trip};
