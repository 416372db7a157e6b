//! What an attack is aimed at.

use std::cell::OnceCell;

use crate::base::{Cause, Cell, Refusal, Result, UnitId};
use crate::grid::{Footprint, Grid};
use crate::rules::Actor;
use crate::state::View;
use crate::units::Unit;

/// A cell, or a whole unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A cell, whoever stands there.
    Cell(Cell),
    /// A unit. Striking any cell of the unit is enough, but no cell may be inside the least range.
    Unit(UnitId),
}

/// A target that has been found on the board, for one attacker.
pub(crate) struct Aim {
    pub target: Target,
    pub cells: Footprint,
    /// Whether the attacker's team would know the target without the attacker's own eyes.
    is_known_anyway: OnceCell<bool>,
}

impl Aim {
    /// Refuses a cell that is off the map, and a unit that is not in view.
    pub fn new(target: Target, view: &View) -> Result<Self> {
        match target {
            Target::Unit(id) => Ok(Self::at_unit(view.grid(), id, view.unit(id)?)),
            Target::Cell(cell) if view.map().locate(cell).is_some() => Ok(Self {
                target,
                cells: [cell].into_iter().collect(),
                is_known_anyway: OnceCell::new(),
            }),
            Target::Cell(cell) => Err(Refusal::NoPath {
                cause: Cause::OffMap,
                at: Some(cell),
            }),
        }
    }

    pub fn at_unit(grid: &Grid, id: UnitId, unit: &Unit) -> Self {
        Self {
            target: Target::Unit(id),
            cells: grid.footprint(unit.cell, unit.size()),
            is_known_anyway: OnceCell::new(),
        }
    }

    /// Whether the attacker could name this target from `anchor`. A unit can never target itself,
    /// and under fog a unit that steps back can lose sight of the target.
    pub(super) fn holds_from(&self, attacker: &Actor, anchor: Cell) -> bool {
        let Target::Unit(target) = self.target else {
            return true;
        };
        let view = &attacker.view;
        let is_known_anyway = || view.knows_without_eyes_of(attacker.id, target);
        target != attacker.id
            && (!view.rules().sight.fog
                || self.is_known_anyway.get() == Some(&true)
                || view.would_see(attacker.id, anchor, target)
                || *self.is_known_anyway.get_or_init(is_known_anyway))
    }
}
