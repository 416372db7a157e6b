//! Which reserved routes use a cell, an edge or a link, so that a game can reconsider them.

use crate::base::{Cell, UnitId};
use crate::state::View;
use crate::units::Unit;

/// The units whose reserved route covers `cell` now or later, by ascending id.
pub(crate) fn routes_through(view: View, cell: Cell) -> Vec<UnitId> {
    routes_on(view, &[cell], |_| true)
}

/// The units whose reserved route meets the edge between two neighbours, by ascending id.
///
/// A reserved route ignores terrain, so the test uses geometry alone. A route meets the edge by
/// stepping across, by stepping diagonally past either end, or by putting a footprint on both
/// sides.
pub(crate) fn routes_across(view: View, a: Cell, b: Cell) -> Vec<UnitId> {
    let grid = view.grid();
    let meets_edge = |unit: &Unit| {
        unit.route().windows(2).any(|step| {
            let straddles = [a, b]
                .iter()
                .all(|&side| grid.covers(step[1], unit.size(), side));
            let Some(direction) = grid.direction(step[0], step[1], grid.directions(true)) else {
                return straddles;
            };
            // A wall belongs to the higher level of the two cells, and so does a step.
            let wall = [a, b].map(|cell| cell.on_level(a.level.max(b.level)));
            let footprint = grid.footprint(
                step[0].on_level(step[0].level.max(step[1].level)),
                unit.size(),
            );
            straddles
                || footprint
                    .iter()
                    .any(|&cell| grid.step_meets_edge(cell, direction, wall))
        })
    };
    // A unit that meets the edge is on `a` or `b` before or after the step.
    routes_on(view, &[a, b], meets_edge)
}

/// The units whose reserved route takes any of their cells from `a` to `b` or back, by ascending
/// id.
pub(crate) fn routes_between(view: View, a: Cell, b: Cell) -> Vec<UnitId> {
    let grid = view.grid();
    routes_on(view, &[a], |unit| {
        unit.route().windows(2).any(|step| {
            let [before, after] =
                [step[0], step[1]].map(|anchor| grid.footprint(anchor, unit.size()));
            before
                .into_iter()
                .zip(after)
                .any(|ends| ends == (a, b) || ends == (b, a))
        })
    })
}

/// The units whose reserved route steps straight from `from` to `to`, by ascending id.
pub(crate) fn routes_along(view: View, from: Cell, to: Cell) -> Vec<UnitId> {
    routes_on(view, &[from], |unit| {
        unit.route().windows(2).any(|step| step == [from, to])
    })
}

/// The units whose route covers any of `cells` and which `keep` accepts, by ascending id.
fn routes_on(view: View, cells: &[Cell], keep: impl Fn(&Unit) -> bool) -> Vec<UnitId> {
    let spans = cells.iter().flat_map(|&cell| view.stays_on(cell, 0));
    let mut ids: Vec<_> = spans.map(|span| span.id).collect();
    ids.sort_unstable();
    ids.dedup();
    ids.retain(|&id| view.unit(id).is_ok_and(&keep));
    ids
}
