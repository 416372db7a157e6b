//! Many units at once: contested requests, paths walked together, and plans.
//!
//! `requests.rs` settles who gets a cell that several units want. `resolve.rs` walks secretly
//! chosen paths, tick by tick, and stops whoever loses a contest. Both `resolve.rs` and the planner
//! produce a [`Plan`], which changes nothing until `confirm.rs` has checked the plan again.

mod confirm;
mod contest;
mod plan;
mod priority;
mod requests;
mod resolve;

pub(crate) use confirm::confirm_plan;
pub use plan::{Plan, PlanTerms, PlannedMove};
pub(crate) use plan::{plan_of, planned};
pub use priority::Priority;
pub(crate) use priority::ranking;
pub use requests::Request;
pub(crate) use requests::{resolve_requests, resolve_single_cells};
pub use resolve::Walk;
pub(crate) use resolve::resolve_moves;
