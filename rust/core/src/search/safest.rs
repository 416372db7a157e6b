//! The affordable route that enters the least danger, and then the cheapest.
//!
//! The safest way to a cell may be too dear to finish, so a cell keeps several routes. Routes leave
//! the queue safest first, and a later route is useful only if lighter than all the earlier routes
//! to the cell. The first route to reach the target is therefore the answer.
//!
//! Routes that could not be paid for to the end are dropped early. With many action points and many
//! different dangers, the routes kept can still multiply, so their number has a limit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::estimate::Geometry;
use super::weight::{Scale, Weight};
use crate::base::{Cell, Result, limits};
use crate::grid::IndexedCell;
use crate::map::Map;
use crate::rules::{Budget, GoalBudget, Mover};

/// A partial route, stored as the last step. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Partial {
    danger: u64,
    weight: Weight,
    index: usize,
    /// The route before this step, as an index into the routes kept.
    previous: Option<usize>,
}

/// The safest route and the total danger. None if no route can be paid for.
pub(crate) fn safest_route(
    mover: &Mover,
    budget: Budget,
    start: IndexedCell,
    target: IndexedCell,
    danger: impl Fn(Cell) -> u32,
) -> Result<Option<(Vec<Cell>, u64)>> {
    let Map { frame, grid, .. } = mover.map;
    let size = mover.profile.size;
    let scale = Scale::of(mover);
    let budget = GoalBudget::new(mover, budget, start, target);
    let to_come = Geometry::toward(mover, target.cell);
    let mut lightest = FxHashMap::default();
    let mut kept: Vec<Partial> = Vec::new();
    let mut queue = BinaryHeap::from([Reverse(Partial {
        danger: 0,
        weight: 0,
        index: start.index,
        previous: None,
    })]);
    while let Some(Reverse(route)) = queue.pop() {
        let known = lightest.entry(route.index).or_insert(Weight::MAX);
        if route.weight >= *known {
            continue;
        }
        *known = route.weight;
        if route.index == target.index {
            let back = std::iter::successors(Some(route), |route| Some(kept[route.previous?]));
            let mut path: Vec<_> = back.map(|route| frame.at(route.index).cell).collect();
            path.reverse();
            return Ok(Some((path, route.danger)));
        }
        kept.push(route);
        limits::SAFEST_ROUTES.check(kept.len() as u64)?;
        if !mover.may_go_on(route.index, start.index) {
            continue;
        }
        let from = frame.at(route.index);
        mover.steps_from(from, |to, cost| {
            let weight = route.weight + scale.step(cost);
            if lightest.get(&to.index).is_none_or(|&known| weight < known)
                && budget.allows(
                    from,
                    to,
                    scale.cost(route.weight),
                    cost,
                    to_come.cost(to.cell),
                )
            {
                let entered = grid
                    .footprint(to.cell, size)
                    .into_iter()
                    .filter(|&cell| !grid.covers(from.cell, size, cell));
                let danger =
                    route.danger + entered.map(|cell| u64::from(danger(cell))).sum::<u64>();
                queue.push(Reverse(Partial {
                    danger,
                    weight,
                    index: to.index,
                    previous: Some(kept.len() - 1),
                }));
            }
        });
    }
    Ok(None)
}
