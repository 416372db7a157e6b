//! The rules of movement. Each question has one answer, which quotes, searches, batches and the
//! planner all use:
//!
//! | Question | Answer |
//! |---|---|
//! | May it step, and for how much? | [`Mover::step`] |
//! | Must it halt? | [`Mover::after_entering`] |
//! | May it stop? | [`may_stop`] |
//! | What is its budget? | [`Budget`] |
//! | Do two moves collide? | [`collisions`](crate::units::collisions) |

mod budget;
mod cell_rule;
mod charge;
mod fare;
#[cfg(test)]
mod fast_path_tests;
mod footprint_rule;
mod other_units;
mod outline;
mod prices;
mod purse;
mod shortcuts;
mod step;
mod step_scan;
mod stop;
mod surprise;

pub(crate) use budget::{Budget, Fare, Tally};
pub(crate) use charge::NO_STEP;
pub(crate) use other_units::OtherUnits;
pub(crate) use purse::Purse;
pub(crate) use shortcuts::CacheKey;
pub(crate) use step::Mover;
pub(crate) use step_scan::{IncomingStep, Step, StepScan};
pub(crate) use stop::{NOBODY, may_jump, may_stop, up_to_last_stop};
pub(crate) use surprise::{Surprise, first_surprise};
