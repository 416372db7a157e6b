//! Routes that take several turns.

use super::cliffs::why_unreachable;
use super::last_seen::around_last_seen;
use super::quotes::{Quote, quote_for};
use crate::base::{Ap, Cause, Cell, Refusal, Result};
use crate::rules::{Actor, Mover};
use crate::search::{Goal, Itinerary, best_trip, route_between};

/// A route over several turns. Each turn is one move, and leftover action points are lost.
///
/// ```
/// # use tactical_move_core::*;
/// # let mut board = Board::default();
/// # (0..6).try_for_each(|x| board.set_cell(Cell::new(x, 0), Ground::new("grass", 1.0)?))?;
/// board.add_unit(UnitId(1), Cell::new(0, 0), 2, Profile::default(), 0)?;
/// let trip = board.quote_trip(UnitId(1), Cell::new(5, 0))?;
/// assert_eq!((trip.turn_ends, trip.remaining_ap), (vec![2, 4, 5], 1));
/// assert_eq!(board.confirm(UnitId(1), &trip.quote.terms)?.to(), Cell::new(2, 0));
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trip {
    /// The anchors of the whole route, from the start.
    pub path: Vec<Cell>,
    /// For each turn, the index in `path` where the turn ends.
    pub turn_ends: Vec<usize>,
    /// The action points left on arrival.
    pub remaining_ap: Ap,
    /// This turn's move.
    pub quote: Quote,
}

fn trip_to(mover: &Mover, actor: &Actor, targets: &[Cell], or_nearest: bool) -> Option<Itinerary> {
    best_trip(mover, actor, &Goal::on(actor, targets, or_nearest))
}

/// The best trip to any of some cells or, with none, to the nearest cell that a trip leads to.
pub(crate) fn trip_toward(mover: &Mover, actor: &Actor, targets: &[Cell]) -> Result<Itinerary> {
    // Staying put is a trip too, so there is none only for a unit that is not on a map.
    trip_to(mover, actor, targets, true).ok_or(Refusal::OutOfBounds(actor.unit.cell))
}

pub(crate) fn quote_trip(actor: &Actor, target: Cell) -> Result<Trip> {
    let trip = around_last_seen(actor, |actor| itinerary(actor, target), |_| 0)?;
    let quote = quote_for(actor, &Mover::for_unit(actor), trip.first_move().to_vec())?;
    Ok(Trip {
        remaining_ap: if trip.turn_ends.len() == 1 {
            quote.remaining_ap
        } else {
            trip.remaining_ap
        },
        quote,
        path: trip.path,
        turn_ends: trip.turn_ends,
    })
}

fn itinerary(actor: &Actor, target: Cell) -> Result<Itinerary> {
    let mover = Mover::for_unit(actor);
    let no_path = |cause| Refusal::NoPath {
        cause,
        at: Some(target),
    };
    if target != actor.unit.cell {
        mover.map.locate(target).ok_or(no_path(Cause::OffMap))?;
        mover.entry_cost(target).map_err(no_path)?;
        actor
            .may_stop(target)
            .map_err(|refusal| no_path(refusal.blocker().map_or(Cause::NoStop, Cause::Unit)))?;
    }
    trip_to(&mover, actor, &[target], false).ok_or_else(|| {
        let has_route = route_between(&mover, actor.unit.cell, target).is_ok();
        no_path(if has_route {
            Cause::BeyondATurn
        } else {
            why_unreachable(actor, target)
        })
    })
}

/// This turn's move of the best trip to `target`, or to the nearest cell that a trip leads to.
pub(crate) fn quote_toward(actor: &Actor, target: Cell) -> Result<Quote> {
    let plan = |actor: &Actor| trip_toward(&Mover::for_unit(actor), actor, &[target]);
    let diagonals = actor.view.rules().movement.allow_diagonals();
    let steps_left = |trip: &Itinerary| {
        actor
            .view
            .grid()
            .shortfall(trip.path[trip.path.len() - 1], target, diagonals)
    };
    let trip = around_last_seen(actor, plan, steps_left)?;
    quote_for(actor, &Mover::for_unit(actor), trip.first_move().to_vec())
}
