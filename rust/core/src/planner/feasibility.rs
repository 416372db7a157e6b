//! Refusing the orders that no plan could meet, with a reason for each.
//!
//! An order passes if the unit could reach the target with the other moving units ignored. A
//! refused unit stands still, which can close the way for others. So the orders are screened
//! repeatedly until a pass refuses no more.

use rustc_hash::{FxHashMap, FxHashSet};

use super::effort::Effort;
use super::order::{Errand, Order};
use super::views::Views;
use crate::base::{Cell, Refusal, Result, UnitId, limits};
use crate::rules::{Actor, Mover, OtherUnits};
use crate::search::{route_between, route_to_quote};

/// How often the orders are screened again because the winner of a target could not go after all.
const RECOUNTS: usize = 8;

type Refusals = FxHashMap<UnitId, Refusal>;

/// The errands to plan, in the order to route them, and the refusals. `ranking` is strongest first.
pub(super) fn screen<'a>(
    views: &'a Views,
    effort: &'a Effort,
    orders: &[Order],
    ranking: &[usize],
) -> (Vec<Errand<'a>>, Refusals) {
    let mut withdrawn = Refusals::default();
    let mut screened = screen_once(views, effort, orders, ranking, Refusals::default());
    for _ in 0..RECOUNTS {
        let refusals = &screened.1;
        let failed_winners = refusals.values().filter_map(|refusal| match refusal {
            Refusal::LostContest { by, .. } => Some((*by, refusals.get(by)?.clone())),
            _ => None,
        });
        let before = withdrawn.len();
        withdrawn.extend(failed_winners);
        if withdrawn.len() == before {
            break;
        }
        screened = screen_once(views, effort, orders, ranking, withdrawn.clone());
    }
    screened
}

/// Screens the orders and adds to `refusals`. A unit already in `refusals` stands still.
fn screen_once<'a>(
    views: &'a Views,
    effort: &'a Effort,
    orders: &[Order],
    ranking: &[usize],
    mut refusals: Refusals,
) -> (Vec<Errand<'a>>, Refusals) {
    let known = ranking.iter().filter_map(|&position| {
        let order = orders[position];
        let (actor, reserved) = views.of(order.id).ok()?;
        Some(Errand {
            order,
            actor,
            reserved,
            effort,
            lone_path: Vec::new(),
            lone_cost: 0,
        })
    });
    let mut errands: Vec<_> = known
        .filter(|errand| !refusals.contains_key(&errand.order.id))
        .collect();
    // A unit ordered to stay keeps the cell, whatever the other units' initiative.
    errands.sort_by_key(|errand| errand.order.target != errand.actor.unit.cell);
    let mut moving: FxHashSet<_> = errands.iter().map(|errand| errand.order.id).collect();

    // A refused unit stands still, which can rule out orders that had passed.
    loop {
        let mut targets = FxHashMap::default();
        let mut stopped = Vec::new();
        errands.retain_mut(|errand| {
            let checked =
                route_alone(errand, &moving).and_then(|()| take_target(errand, &mut targets));
            let Err(refusal) = checked else { return true };
            moving.remove(&errand.order.id);
            refusals.insert(errand.order.id, refusal);
            stopped.push(errand.actor);
            false
        });
        if stopped.is_empty() {
            break;
        }
        // Refuse a whole queue of blocked units now, to avoid a pass over all orders for each unit.
        let mut by_id: FxHashMap<_, _> = errands
            .iter_mut()
            .map(|errand| (errand.order.id, errand))
            .collect();
        while let Some(Actor { view, unit, .. }) = stopped.pop() {
            let cells = view.grid().footprint(unit.cell, unit.size());
            for id in cells.iter().filter_map(|cell| targets.get(cell)) {
                if let Some(errand) = by_id.remove(id)
                    && let Err(refusal) = route_alone(errand, &moving)
                {
                    moving.remove(id);
                    refusals.insert(*id, refusal);
                    stopped.push(errand.actor);
                }
            }
        }
        errands.retain(|errand| moving.contains(&errand.order.id));
    }
    errands.sort_by_key(|errand| {
        (
            std::cmp::Reverse(errand.order.priority.initiative),
            errand.order.priority.sequence,
            errand.lone_cost,
        )
    });
    (errands, refusals)
}

/// Finds the errand's cheapest route past the units that stand still.
pub(super) fn route_alone(errand: &mut Errand, moving: &FxHashSet<UnitId>) -> Result<()> {
    errand.effort.check()?;
    let actor = &errand.actor;
    let Order { id, target, .. } = errand.order;
    actor.may_stop_among(target, |other| moving.contains(&other))?;
    let others = OtherUnits::around(actor).without(moving);
    let mover = Mover::among(others.passable(false));
    if !errand.lone_path.is_empty() && mover.price(actor, &errand.lone_path, false).is_ok() {
        return Ok(());
    }
    let path = route_to_quote(&mover, actor, target).or_else(|_| {
        // A single move may pass through allies. If such a route exists, the refusal says "no plan"
        // rather than "no path".
        let through_allies = route_between(&Mover::among(others), actor.unit.cell, target)?;
        let by = mover
            .price(actor, &through_allies, false)
            .err()
            .and_then(|refusal| refusal.blocker());
        Err(Refusal::NoPlanFound { id, target, by })
    })?;
    limits::TICKS.check(path.len() as u64 - 1)?;
    errand.lone_cost = mover.affordable_price(actor, &path, false)?.cost;
    errand.lone_path = path;
    Ok(())
}

/// Assigns the target's cells to an errand, unless a stronger order has taken any of the cells.
fn take_target(errand: &Errand, targets: &mut FxHashMap<Cell, UnitId>) -> Result<()> {
    let Order { id, target, .. } = errand.order;
    let size = errand.actor.unit.size();
    let view = errand.actor.view;
    if let Some((at, by)) = view.first_in(target, size, |cell| targets.get(&cell).copied()) {
        return Err(Refusal::LostContest { at, by });
    }
    targets.extend(
        view.grid()
            .footprint(target, size)
            .into_iter()
            .map(|cell| (cell, id)),
    );
    Ok(())
}
