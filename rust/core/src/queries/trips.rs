//! Routes that take several turns.

use super::cliffs::why_unreachable;
use super::quotes::{Quote, quote_for};
use crate::base::{Ap, Cause, Cell, Refusal, Result, UnitId};
use crate::rules::{Mover, NOBODY, may_stop};
use crate::search::{Itinerary, best_trip, route_between};
use crate::state::State;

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
    /// For each turn, the index in `path` where it ends.
    pub turn_ends: Vec<usize>,
    /// The action points left on arrival.
    pub remaining_ap: Ap,
    /// This turn's move.
    pub quote: Quote,
}

pub(crate) fn quote_trip(state: &State, id: UnitId, target: Cell) -> Result<Trip> {
    let unit = state.roster.require(id)?;
    let mover = Mover::for_unit(state, id, unit);
    let no_path = |cause| Refusal::NoPath {
        cause,
        at: Some(target),
    };
    if target != unit.cell {
        state.map.locate(target).ok_or(no_path(Cause::OffMap))?;
        mover.entry_cost(target).map_err(no_path)?;
        may_stop(state, (id, unit), target, NOBODY)
            .map_err(|refusal| no_path(refusal.blocker().map_or(Cause::NoStop, Cause::Unit)))?;
    }
    let found = best_trip(&mover, state, (id, unit), |cell| cell == target);
    let Itinerary {
        path,
        turn_ends,
        remaining_ap,
    } = found.ok_or_else(|| {
        let has_route = route_between(&mover, unit.cell, target).is_ok();
        no_path(if has_route {
            Cause::BeyondATurn
        } else {
            why_unreachable(state, unit, target)
        })
    })?;
    let quote = quote_for(state, (id, unit), &mover, path[..=turn_ends[0]].to_vec())?;
    Ok(Trip {
        path,
        turn_ends,
        remaining_ap,
        quote,
    })
}
