//! The step rule, and the quotes and confirms that follow from it.

mod cell_rule;
mod confirm;
mod crowd;
mod memo;
mod prices;
mod quote;
mod step;
mod steps;

pub(crate) use crowd::Crowd;
pub(crate) use memo::{Memo, Table};
pub(crate) use prices::NO_STEP;
pub(crate) use quote::Fare;
pub use quote::{Quote, Terms};
pub(crate) use step::Mover;
pub(crate) use steps::{Stepper, Via};
