//! Ranges, routes and fields, all found through the step rule.
//!
//! | Question | Search | File |
//! |---|---|---|
//! | Where can a unit go for these AP? | Dijkstra's, up to the budget | `range.rs` |
//! | What is the cheapest way there? | A* | `route.rs` |
//! | How far is every cell from these? | Dijkstra's, over the whole map | `flood.rs` |
//! | How does a unit get there in the fewest turns? | A* over cells and turns | `trip.rs` |
//! | Which affordable way is the safest? | Several routes to each cell | `safest.rs` |
//!
//! **Which route.** A range and a quote must show the same route, so ties are broken by a rule that
//! does not depend on the algorithm. Among the cheapest routes, the routes with the fewest free
//! steps are preferred. Of these, the chosen route, read backwards from the end, always takes the
//! first step in [`IncomingStep`](crate::rules::IncomingStep) order. A cache or a heuristic can
//! therefore change how long a search takes, but never the result.

#[cfg(test)]
mod cache_tests;
mod clusters;
mod cut_off;
mod distances;
mod estimate;
mod explore;
mod flood;
mod frontier;
mod goal;
mod landmarks;
mod queue;
mod quoted_route;
mod range;
mod recheck;
mod regions;
mod route;
mod safest;
mod trip;
mod trip_search;
mod walking_costs;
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
pub(crate) use trip::best_trip;
pub(crate) use trip_search::Itinerary;
pub(crate) use walking_costs::WalkingCosts;
