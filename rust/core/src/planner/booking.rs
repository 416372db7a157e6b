//! One agent's part of a plan.

use crate::base::{Cell, Cost};

/// A timed path and its share of the total.
#[derive(Clone, Default)]
pub(super) struct Booking {
    pub path: Vec<Cell>,
    pub score: Cost,
}
