//! Many units at once: claims, contested batches, reserved routes and plans.

mod claims;
mod contest;
mod crossed_routes;
mod plan;
mod planner;
mod priority;
mod requests;
mod resolve;
mod routes;

pub use plan::{Plan, PlanTerms, PlannedMove};
pub use planner::Order;
pub use priority::Priority;
pub use requests::Request;
pub use resolve::Walk;
