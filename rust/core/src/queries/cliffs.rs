//! Telling a place that is too high or too low to reach from a place that is walled off.

use std::sync::Arc;

use crate::base::{Cause, Cell};
use crate::rules::{Actor, Mover};
use crate::search::route_between;
use crate::settings::Profile;

/// Why no route leads to a cell where the unit could stand. A cliff is blamed only if the cliff
/// would bar the way with no other unit on the board.
pub(super) fn why_unreachable(actor: &Actor, target: Cell) -> Cause {
    let Actor { view, unit, .. } = actor;
    let has_limit = unit.profile.max_climb.or(unit.profile.max_drop).is_some();
    if !has_limit || view.map().heights().is_flat() {
        return Cause::Unreachable;
    }
    let climber = Arc::new(Profile {
        max_climb: None,
        max_drop: None,
        ..Profile::clone(&unit.profile)
    });
    let has_route = |profile| {
        route_between(
            &Mover::alone(view.map(), &view.rules().movement, profile),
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
