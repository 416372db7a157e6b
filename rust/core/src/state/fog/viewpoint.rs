//! The place from which a unit looks, and on which the unit is seen.

use crate::base::{Cell, UnitId};
use crate::units::Unit;

/// A unit on an anchor, which may differ from the unit's anchor on the board.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint<'a> {
    pub id: UnitId,
    pub unit: &'a Unit,
    pub anchor: Cell,
}

impl<'a> Viewpoint<'a> {
    /// The viewpoint of a unit on its current anchor.
    pub fn of(id: UnitId, unit: &'a Unit) -> Self {
        Self {
            id,
            unit,
            anchor: unit.cell,
        }
    }
}
