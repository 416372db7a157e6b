//! Refusing the orders that no plan could meet, each with its own reason.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Order, Trip};
use crate::movement::{Crowd, Mover};
use crate::{Board, Cell, Refusal, Result, UnitId, limits};

/// How often the orders are screened again because the winner of a target could not go after all.
const RECOUNTS: usize = 8;

type Refusals = FxHashMap<UnitId, Refusal>;

/// The trips to plan, in the order to route them, and the refusals. `ranking` is strongest first.
pub(super) fn screen<'a>(board: &'a Board, orders: &[Order], ranking: &[usize]) -> (Vec<Trip<'a>>, Refusals) {
    let mut withdrawn = Refusals::default();
    let mut screened = screen_once(board, orders, ranking, Refusals::default());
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
        screened = screen_once(board, orders, ranking, withdrawn.clone());
    }
    screened
}

fn screen_once<'a>(
    board: &'a Board,
    orders: &[Order],
    ranking: &[usize],
    mut refusals: Refusals,
) -> (Vec<Trip<'a>>, Refusals) {
    let known = ranking.iter().filter_map(|&position| {
        let order = orders[position];
        Some(Trip { order, unit: board.unit(order.id).ok()?, lone_path: Vec::new(), lone_cost: 0 })
    });
    let mut trips: Vec<_> = known.filter(|trip| !refusals.contains_key(&trip.order.id)).collect();
    // A unit told to stay keeps its cell against any initiative.
    trips.sort_by_key(|trip| trip.order.target != trip.unit.cell);
    let mut moving: FxHashSet<_> = trips.iter().map(|trip| trip.order.id).collect();

    // A refused unit stands still, which can rule out orders that had passed.
    loop {
        let before = trips.len();
        let mut targets = FxHashMap::default();
        trips.retain_mut(|trip| {
            let checked =
                route_alone(board, trip, &moving).and_then(|()| take_target(board, trip, &mut targets));
            let Err(refusal) = checked else { return true };
            moving.remove(&trip.order.id);
            refusals.insert(trip.order.id, refusal);
            false
        });
        if trips.len() == before {
            break;
        }
    }
    trips.sort_by_key(|trip| {
        (std::cmp::Reverse(trip.order.priority.initiative), trip.order.priority.sequence, trip.lone_cost)
    });
    (trips, refusals)
}

/// Finds the trip's cheapest route past the units that stand still.
pub(super) fn route_alone(board: &Board, trip: &mut Trip, moving: &FxHashSet<UnitId>) -> Result<()> {
    let (state, unit, Order { id, target, .. }) = (board.state(), trip.unit, trip.order);
    if target != unit.cell {
        state.check_unowned(target, unit.size(), |other| moving.contains(&other))?;
        state.check_unreserved(target, unit.size(), |other| other == id)?;
    }
    let crowd = Crowd::around(state, id, unit).without(moving);
    let mover = Mover::among(crowd.passable(false));
    if !trip.lone_path.is_empty() && mover.fare(unit, &trip.lone_path, false).is_ok() {
        return Ok(());
    }
    let path = mover.route(unit.cell, target).or_else(|_| {
        // A move by itself may pass through allies. If it could, a path exists and only a plan does not.
        let through_allies = Mover::among(crowd).route(unit.cell, target)?;
        let by = mover.fare(unit, &through_allies, false).err().and_then(|refusal| refusal.blocker());
        Err(Refusal::NoPlanFound { id, target, by })
    })?;
    limits::TICKS.check(path.len() as u64 - 1)?;
    trip.lone_cost = mover.fare(unit, &path, false)?.check(id, unit, &path)?.cost;
    trip.lone_path = path;
    Ok(())
}

fn take_target(board: &Board, trip: &Trip, targets: &mut FxHashMap<Cell, UnitId>) -> Result<()> {
    let (Order { id, target, .. }, size) = (trip.order, trip.unit.size());
    if let Some((at, by)) = board.state().first_in(target, size, |cell| targets.get(&cell).copied()) {
        return Err(Refusal::LostContest { at, by });
    }
    targets.extend(board.grid().footprint(target, size).into_iter().map(|cell| (cell, id)));
    Ok(())
}
