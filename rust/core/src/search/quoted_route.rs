//! Choosing between the cheapest route and one that a generous last step makes affordable.

use super::range::Range;
use super::route::route_between;
use crate::base::{Cell, Result, UnitId};
use crate::rules::{Budget, Mover};
use crate::state::State;
use crate::units::Unit;

/// The route to quote: the cheapest or, if that cannot be paid for and another can, the cheapest
/// such.
pub(crate) fn route_to_quote(
    mover: &Mover,
    state: &State,
    (id, unit): (UnitId, &Unit),
    target: Cell,
) -> Result<Vec<Cell>> {
    let cheapest = route_between(mover, unit.cell, target)?;
    let budget = Budget::of(unit, &state.rules);
    if budget.is_strict() || mover.affordable_part(&cheapest, budget) == cheapest {
        return Ok(cheapest);
    }
    Ok(Range::of(mover, state, (id, unit), budget)?
        .route(target)
        .unwrap_or(cheapest))
}
