//! Choosing between the cheapest route and a route that a generous last step makes affordable.

use super::range::Range;
use super::route::route_between;
use crate::base::{Cell, Result};
use crate::rules::{Actor, Mover};

/// The route to quote. This is the cheapest affordable route or, if no route is affordable, the
/// cheapest route.
pub(crate) fn route_to_quote(mover: &Mover, actor: &Actor, target: Cell) -> Result<Vec<Cell>> {
    let cheapest = route_between(mover, actor.unit.cell, target)?;
    let budget = actor.budget();
    if budget.is_strict() || mover.affordable_part(&cheapest, budget) == cheapest {
        return Ok(cheapest);
    }
    Ok(Range::of(mover, actor, budget)?
        .route(target)
        .unwrap_or(cheapest))
}
