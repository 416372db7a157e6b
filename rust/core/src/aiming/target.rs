//! What an attack is aimed at.

use crate::base::{Cause, Cell, Refusal, Result, UnitId};
use crate::grid::Footprint;
use crate::state::View;

/// A cell, or a whole unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// One cell, whoever stands on it.
    Cell(Cell),
    /// A unit. Striking any of its cells will do, but none may be inside the least range.
    Unit(UnitId),
}

impl Target {
    /// Refuses a cell that is off the map, and a unit that is not in view.
    pub(crate) fn cells(self, view: &View) -> Result<Footprint> {
        match self {
            Self::Unit(id) => view
                .unit(id)
                .map(|unit| view.grid().footprint(unit.cell, unit.size())),
            Self::Cell(cell) if view.map().locate(cell).is_some() => {
                Ok([cell].into_iter().collect())
            }
            Self::Cell(cell) => Err(Refusal::NoPath {
                cause: Cause::OffMap,
                at: Some(cell),
            }),
        }
    }
}
