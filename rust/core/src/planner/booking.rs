//! One agent's part of a plan.

use crate::base::{Cell, Cost};

/// A timed path, and the score that the path adds to the plan's total.
#[derive(Clone, Default)]
pub(super) struct Booking {
    pub path: Vec<Cell>,
    pub score: Cost,
}
