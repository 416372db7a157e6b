//! The way to the nearest place to a target that cannot itself be reached.

use super::range::Range;
use super::route::cheapest_route;
use crate::base::{Cell, Result, UnitId};
use crate::grid::IndexedCell;
use crate::rules::{Budget, Mover, NOBODY, may_stop};
use crate::state::State;
use crate::units::Unit;

/// How far from the target to try places one by one.
const NEARBY: i64 = 4;

/// The route to the stop that is fewest grid steps from `target`, and the cheapest among equals.
pub(crate) fn route_to_nearest_stop(
    mover: &Mover,
    state: &State,
    (id, unit): (UnitId, &Unit),
    target: Cell,
) -> Result<Vec<Cell>> {
    let start = state.map.require(unit.cell)?;
    let may_stop_on = |cell| may_stop(state, (id, unit), cell, NOBODY).is_ok();
    if let Some(route) = route_to_nearby_stop(mover, start, target, may_stop_on) {
        return Ok(route);
    }
    let diagonals = state.rules.allow_diagonals();
    let everywhere = Range::of(mover, state, (id, unit), Budget::UNLIMITED)?;
    let nearest = everywhere
        .entries()
        .min_by_key(|&(cell, cost)| (state.grid().steps_between(cell, target, diagonals), cost));
    Ok(everywhere.path(nearest.map_or(unit.cell, |(cell, _)| cell)))
}

/// The same route without a flood of the map, if a stop is nearby and finding it takes less work.
fn route_to_nearby_stop(
    mover: &Mover,
    start: IndexedCell,
    target: Cell,
    may_stop_on: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    let map = mover.map;
    let centre = map.grid.lattice(target);
    let mut work = 0;
    for steps in 0..=NEARBY {
        let ring = centre
            .square(steps)
            .filter_map(|place| map.locate(map.grid.cell(place)))
            .filter(|place| {
                map.grid
                    .steps_between(place.cell, target, mover.rules.allow_diagonals())
                    == steps as u64
            });
        let mut routes = Vec::new();
        for stop in ring.filter(|stop| may_stop_on(stop.cell)) {
            if work > map.painted() {
                return None;
            }
            if let Some(route) = cheapest_route(mover, start, stop, &mut work) {
                routes.push((mover.tally(&route, false).ok()?.cost(), stop.cell, route));
            }
        }
        if let Some((_, _, route)) = routes.into_iter().min() {
            return Some(route);
        }
    }
    None
}
