//! Many units at once: contested requests, paths walked together, and plans.

mod contest;
mod plan;
mod priority;
mod requests;
mod resolve;

pub use plan::{Plan, PlanTerms, PlannedMove};
pub(crate) use plan::{confirm_plan, plan_of, planned};
pub use priority::Priority;
pub(crate) use priority::ranking;
pub use requests::Request;
pub(crate) use requests::{resolve_requests, resolve_single_cells, winners_moves};
pub use resolve::Walk;
pub(crate) use resolve::resolve_moves;
