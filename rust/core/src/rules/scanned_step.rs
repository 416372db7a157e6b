//! A step as a scan reports it to a search.

use crate::base::Cost;
use crate::grid::{Frame, Grid, IndexedCell};

/// How a step reaches a cell: by a direction on the same level, or else from the slot with a given
/// index.
///
/// The order ranks steps into the same cell: straight steps, diagonals, then links and steps
/// between levels by their origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct IncomingStep(pub(super) u32);

impl IncomingStep {
    pub(super) const FIRST_LINK: u32 = 8;

    pub(super) fn link_from(origin: IndexedCell) -> Self {
        Self(Self::FIRST_LINK + origin.index as u32)
    }

    /// Where a step that reached `to` in this way began.
    pub fn origin(self, frame: &Frame, grid: &Grid, to: IndexedCell) -> IndexedCell {
        match self.0.checked_sub(Self::FIRST_LINK) {
            Some(index) => frame.at(index as usize),
            None => frame.step(grid, to, self.0 as usize ^ 1),
        }
    }
}

/// A step, seen from either end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Step {
    /// The other end.
    pub index: usize,
    /// The step's cost, or [`NO_STEP`](super::NO_STEP) if the step is forbidden.
    pub cost: Cost,
    pub incoming: IncomingStep,
}
