//! Telling a place that is too high or too low to reach from one that is walled off.

use std::sync::Arc;

use crate::base::{Cause, Cell};
use crate::rules::Mover;
use crate::search::route_between;
use crate::state::State;
use crate::units::{Profile, Unit};

/// Why no route leads to a cell that the unit could stand on. A cliff is blamed only if it would
/// bar the way with no other unit on the board.
pub(super) fn why_unreachable(state: &State, unit: &Unit, target: Cell) -> Cause {
    let has_limit = unit.profile.max_climb.or(unit.profile.max_drop).is_some();
    if !has_limit || state.map.heights().is_flat() {
        return Cause::Unreachable;
    }
    let climber = Arc::new(Profile {
        max_climb: None,
        max_drop: None,
        ..Profile::clone(&unit.profile)
    });
    let has_route = |profile| {
        route_between(
            &Mover::alone(&state.map, &state.rules, profile),
            unit.cell,
            target,
        )
        .is_ok()
    };
    if has_route(&climber) && !has_route(&unit.profile) {
        Cause::Cliff
    } else {
        Cause::Unreachable
    }
}
