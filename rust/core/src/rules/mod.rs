//! The rules of movement. Each question has one answer, which quotes, searches, batches and the
//! planner all use:
//!
//! | Question | Answer |
//! |---|---|
//! | May the unit step, and for how much? | [`Mover::step`] |
//! | Must the unit halt? | [`Mover::after_entering`] |
//! | May the unit stop? | [`Actor::may_stop`] |
//! | Where does a push take the unit? | [`Actor::slide`] |
//! | What can the unit pay for? | [`Budget`] |
//! | Do two moves collide? | [`collisions`](crate::units::collisions) |
//!
//! Amounts come in three forms. An `ExactCost` is one part of a step, before rounding. A
//! [`Cost`](crate::base::Cost) is a step or a sum of steps, in 1024ths of an action point. A
//! [`Price`] is the cost of a whole move together with the action points charged for the move.

mod actor;
mod budget;
mod cell_rule;
mod cost_table;
mod exact_cost;
#[cfg(test)]
mod fast_path_tests;
mod footprint_rule;
mod goal_budget;
mod known_steps;
mod other_units;
mod outline;
mod path_price;
mod push;
mod scanned_step;
mod shortcuts;
mod step;
mod step_scan;
mod step_summary;
mod stop;

pub(crate) use actor::Actor;
pub(crate) use budget::{Budget, PathCost, Price};
pub(crate) use exact_cost::NO_STEP;
pub(crate) use goal_budget::GoalBudget;
pub(crate) use other_units::OtherUnits;
pub use push::{Push, Slide, Stop};
pub(crate) use scanned_step::{IncomingStep, Step};
pub(crate) use shortcuts::CacheKey;
pub(crate) use step::Mover;
pub(crate) use step_scan::StepScan;
pub(crate) use stop::EVERYBODY;
