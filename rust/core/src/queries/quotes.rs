//! Quotes: the price of a given path, or of one that the board picks.

use std::sync::{Arc, LazyLock};

use super::cliffs::why_unreachable;
use crate::base::{Ap, Cause, Cell, Refusal, Result, UnitId};
use crate::rules::{Budget, Mover, NOBODY, may_stop, up_to_last_stop};
use crate::search::{route_between, route_to_nearest_stop, route_to_quote, safest_route};
use crate::state::State;
use crate::units::{Profile, Unit};

/// What a quote promises. A confirm believes none of it, so the numbers may be anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    /// Who would move.
    pub unit: UnitId,
    /// Where it stood when quoted.
    pub from: Cell,
    /// Where it would end.
    pub target: Cell,
    /// Its anchors, from the start.
    pub path: Vec<Cell>,
    /// The exact cost.
    pub cost: i64,
    /// The action points that would be charged.
    pub required_ap: i64,
    /// The board's revision when quoted.
    pub revision: i64,
}

/// A legal, affordable move.
///
/// ```
/// # use tactical_move_core::*;
/// # let mut board = Board::default();
/// # (0..3).try_for_each(|x| board.set_cell(Cell::new(x, 0), Ground::new("grass", 1.0)?))?;
/// board.add_unit(UnitId(1), Cell::new(0, 0), 5, Profile::default(), 0)?;
/// let quote = board.quote_to(UnitId(1), Cell::new(2, 0))?;
/// assert_eq!(quote.remaining_ap, 3);
///
/// // Any write makes it stale.
/// board.spend_ap(UnitId(1), 1)?;
/// let refusal = board.confirm(UnitId(1), &quote.terms).unwrap_err();
/// assert_eq!(refusal.reason(), Reason::StalePreview);
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quote {
    /// What to hand to [`Board::confirm`].
    pub terms: Terms,
    /// The action points that would be left.
    pub remaining_ap: Ap,
    /// Who holds, claims or has a route through the target. If anyone does, the confirm refuses.
    pub occupied_by: Option<UnitId>,
}

pub(crate) fn quote(state: &State, id: UnitId, path: Vec<Cell>) -> Result<Quote> {
    let unit = state.roster.get(id).ok_or(Refusal::NoPath {
        cause: Cause::UnknownUnit,
        at: None,
    })?;
    quote_for(state, (id, unit), &Mover::for_unit(state, id, unit), path)
}

pub(super) fn quote_for(
    state: &State,
    (id, unit): (UnitId, &Unit),
    mover: &Mover,
    path: Vec<Cell>,
) -> Result<Quote> {
    let fare = mover.affordable_fare(id, unit, &path, false)?;
    let target = path[path.len() - 1];
    let stop = may_stop(state, (id, unit), target, NOBODY);
    Ok(Quote {
        remaining_ap: unit.ap - fare.required_ap,
        occupied_by: stop.err().and_then(|refusal| refusal.blocker()),
        terms: Terms {
            unit: id,
            from: unit.cell,
            target,
            path,
            cost: fare.cost as i64,
            required_ap: fare.required_ap as i64,
            revision: state.revision as i64,
        },
    })
}

pub(crate) fn quote_to(state: &State, id: UnitId, target: Cell) -> Result<Quote> {
    let unit = state.roster.require(id)?;
    let mover = Mover::for_unit(state, id, unit);
    match route_to_quote(&mover, state, (id, unit), target) {
        Ok(route) => quote_for(state, (id, unit), &mover, route),
        Err(Refusal::NoPath {
            cause: Cause::Unreachable,
            at,
        }) => Err(Refusal::NoPath {
            cause: why_unreachable(state, unit, target),
            at,
        }),
        Err(refusal) => Err(refusal),
    }
}

pub(crate) fn quote_toward(state: &State, id: UnitId, target: Cell) -> Result<Quote> {
    let unit = state.roster.require(id)?;
    let mover = Mover::for_unit(state, id, unit);
    let route = route_to_quote(&mover, state, (id, unit), target)
        .or_else(|_| route_to_nearest_stop(&mover, state, (id, unit), target))?;
    let affordable = mover.affordable_part(&route, Budget::of(unit, &state.rules));
    let path = up_to_last_stop(state, (id, unit), affordable, NOBODY);
    quote_for(state, (id, unit), &mover, path.to_vec())
}

pub(crate) fn quote_safest(
    state: &State,
    id: UnitId,
    target: Cell,
    danger: impl Fn(Cell) -> u32,
) -> Result<(Quote, u64)> {
    // If any route will do, this one does, so its refusals are the right ones.
    quote_to(state, id, target)?;
    let unit = state.roster.require(id)?;
    let mover = Mover::for_unit(state, id, unit).with_repeatable_bounds();
    let ends = [state.map.require(unit.cell)?, state.map.require(target)?];
    let found = safest_route(&mover, Budget::of(unit, &state.rules), ends, danger)?;
    let (path, total) = found.ok_or(Refusal::NoPath {
        cause: Cause::Unreachable,
        at: Some(target),
    })?;
    Ok((quote_for(state, (id, unit), &mover, path)?, total))
}

pub(crate) fn find_path(
    state: &State,
    from: Cell,
    to: Cell,
    id: Option<UnitId>,
) -> Result<Vec<Cell>> {
    static DEFAULT_PROFILE: LazyLock<Arc<Profile>> = LazyLock::new(Arc::default);
    let mover = match id {
        Some(id) => Mover::for_unit(state, id, state.roster.require(id)?),
        None => Mover::alone(&state.map, &state.rules, &DEFAULT_PROFILE),
    };
    Ok(route_between(&mover, from, to).unwrap_or_default())
}

/// Asks the step rule about a profile on the map, with units ignored.
pub(crate) fn with_lone_mover<T>(
    state: &State,
    profile: Profile,
    ask: impl FnOnce(&Mover) -> T,
) -> Result<T> {
    let profile = profile.on(state.grid())?;
    Ok(ask(&Mover::alone(&state.map, &state.rules, &profile)))
}
