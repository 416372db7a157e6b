//! Telling a place that is too high or too low to reach from one that is walled off.

use std::sync::Arc;

use crate::base::{Cause, Cell, UnitId};
use crate::rules::Mover;
use crate::search::route_between;
use crate::state::State;
use crate::units::{Profile, Unit};

/// Why no route leads to a cell that the unit could stand on.
pub(super) fn why_unreachable(state: &State, (id, unit): (UnitId, &Unit), target: Cell) -> Cause {
    let has_limit = unit.profile.max_climb.or(unit.profile.max_drop).is_some();
    if !has_limit || state.map.heights().is_flat() {
        return Cause::Unreachable;
    }
    let climber = Unit {
        profile: Arc::new(Profile {
            max_climb: None,
            max_drop: None,
            ..Profile::clone(&unit.profile)
        }),
        ..unit.clone()
    };
    match route_between(&Mover::for_unit(state, id, &climber), unit.cell, target) {
        Ok(_) => Cause::Cliff,
        Err(_) => Cause::Unreachable,
    }
}
