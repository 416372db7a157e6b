//! Runs the planner's stages in turn, and makes a [`Plan`] of what they find.

use rustc_hash::{FxHashMap, FxHashSet};

use super::agent::Agent;
use super::effort::Effort;
use super::order::{Errand, Order};
use super::schedule::Schedule;
use super::views::Views;
use super::{fallback, feasibility, idle_ticks, improve, prioritised};
use crate::base::{Cell, Refusal, Result, UnitId};
use crate::map::Map;
use crate::simultaneous::{Plan, plan_of, planned, ranking};
use crate::state::State;

/// The work of [`Board::plan_moves`](crate::Board::plan_moves).
pub(crate) fn plan_moves(state: &State, orders: &[Order], effort: &Effort) -> Result<Plan> {
    let order = ranking(
        orders.iter().map(|order| (order.id, order.priority)),
        "orders",
    )?;
    let ordered = orders.iter().map(|order| order.id).collect();
    let views = Views::new(state, &ordered);
    let (errands, mut refusals) = feasibility::screen(&views, effort, orders, &order);
    let moving = errands.iter().map(|errand| errand.order.id).collect();
    let mut paths = solve(&state.map, &errands, &moving, effort);
    effort.check()?;

    let outcomes = orders.iter().map(|order| {
        let outcome = match (refusals.remove(&order.id), paths.remove(&order.id)) {
            (Some(refusal), _) => Err(refusal),
            (None, Some(path)) if path.last() == Some(&order.target) => views
                .of(order.id)
                .and_then(|(actor, _)| planned(&actor, path)),
            (None, Some(_)) => Err(Refusal::NoPlanFound {
                id: order.id,
                target: order.target,
                by: None,
            }),
            (None, None) => Err(Refusal::UnknownUnit(order.id)),
        };
        (order.id, outcome)
    });
    Ok(plan_of(state.whole(), outcomes))
}

fn solve(
    map: &Map,
    errands: &[Errand],
    moving: &FxHashSet<UnitId>,
    effort: &Effort,
) -> FxHashMap<UnitId, Vec<Cell>> {
    let agents: Vec<_> = errands
        .iter()
        .map(|errand| Agent::new(errand, moving))
        .collect();
    let mut schedule = Schedule::new(map, &agents);
    if !prioritised::route_all(&mut schedule) {
        schedule = fallback::rescue(map, schedule);
    }
    improve::improve(&mut schedule, effort);
    let mut paths: Vec<_> = schedule.into_paths().collect();
    idle_ticks::remove(&agents, &mut paths);
    agents.iter().map(|agent| agent.id).zip(paths).collect()
}
