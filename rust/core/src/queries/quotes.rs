//! Quotes: the price of a given path, or of a path that the board picks.

use std::sync::{Arc, LazyLock};

use super::cliffs::why_unreachable;
use crate::base::{Ap, Cause, Cell, Refusal, Result, UnitId};
use crate::rules::{Actor, Mover};
use crate::search::{route_between, route_to_quote, safest_route};
use crate::settings::Profile;
use crate::state::View;

/// What a quote promises. A confirm trusts none of the fields, so the numbers may be anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    /// Who would move.
    pub unit: UnitId,
    /// Where the unit stood when quoted.
    pub from: Cell,
    /// Where the unit would end.
    pub target: Cell,
    /// The unit's anchors, from the start.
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

pub(crate) fn quote(actor: &Actor, path: Vec<Cell>) -> Result<Quote> {
    quote_for(actor, &Mover::for_unit(actor), path)
}

pub(super) fn quote_for(actor: &Actor, mover: &Mover, path: Vec<Cell>) -> Result<Quote> {
    let price = mover.affordable_price(actor, &path, false)?;
    let target = path[path.len() - 1];
    let stop = actor.may_stop(target);
    Ok(Quote {
        remaining_ap: actor.unit.ap - price.required_ap,
        occupied_by: stop.err().and_then(|refusal| refusal.blocker()),
        terms: Terms {
            unit: actor.id,
            from: actor.unit.cell,
            target,
            path,
            cost: price.cost as i64,
            required_ap: price.required_ap as i64,
            revision: actor.view.revision() as i64,
        },
    })
}

pub(crate) fn quote_to(actor: &Actor, target: Cell) -> Result<Quote> {
    let mover = Mover::for_unit(actor);
    match route_to_quote(&mover, actor, target) {
        Ok(route) => quote_for(actor, &mover, route),
        Err(Refusal::NoPath {
            cause: Cause::Unreachable,
            at,
        }) => Err(Refusal::NoPath {
            cause: why_unreachable(actor, target),
            at,
        }),
        Err(refusal) => Err(refusal),
    }
}

pub(crate) fn quote_safest(
    actor: &Actor,
    target: Cell,
    danger: impl Fn(Cell) -> u32,
) -> Result<(Quote, u64)> {
    // If any route is legal and affordable, so is the route of `quote_to`. So the refusals of
    // `quote_to` apply here too.
    quote_to(actor, target)?;
    let mover = Mover::for_unit(actor).with_repeatable_bounds();
    let start = mover.map.require(actor.unit.cell)?;
    let end = mover.map.require(target)?;
    let found = safest_route(&mover, actor.budget(), start, end, danger)?;
    let (path, total) = found.ok_or(Refusal::NoPath {
        cause: Cause::Unreachable,
        at: Some(target),
    })?;
    Ok((quote_for(actor, &mover, path)?, total))
}

/// The cheapest route for a unit, from any cell. Empty if there is none.
pub(crate) fn find_path(actor: &Actor, from: Cell, to: Cell) -> Vec<Cell> {
    route_between(&Mover::for_unit(actor), from, to).unwrap_or_default()
}

/// The same for the default profile, with units ignored.
pub(crate) fn find_lone_path(view: View, from: Cell, to: Cell) -> Vec<Cell> {
    static DEFAULT_PROFILE: LazyLock<Arc<Profile>> = LazyLock::new(Arc::default);
    let mover = Mover::alone(view.map(), &view.rules().movement, &DEFAULT_PROFILE);
    route_between(&mover, from, to).unwrap_or_default()
}

/// Asks the step rule about a profile on the map, with units ignored.
pub(crate) fn with_lone_mover<T>(
    view: View,
    profile: Profile,
    ask: impl FnOnce(&Mover) -> T,
) -> Result<T> {
    let profile = profile.on(view.grid())?;
    Ok(ask(&Mover::alone(
        view.map(),
        &view.rules().movement,
        &profile,
    )))
}
