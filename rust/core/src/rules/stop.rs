//! Where a move may end.

use crate::base::{Cause, Cell, Refusal, Result, UnitId};
use crate::map::Map;
use crate::state::State;
use crate::units::Unit;

/// Refuses a move that may not end on `target`, which is taken to be in bounds.
///
/// A unit may always stay where it is. Elsewhere it needs terrain that it may rest on, and cells
/// that nobody claims or has reserved, and that nobody holds except those `leaving` in the same
/// batch.
#[inline(always)]
pub(crate) fn may_stop(
    state: &State,
    mover: (UnitId, &Unit),
    target: Cell,
    leaving: impl Fn(UnitId) -> bool,
) -> Result<()> {
    check_footing(&state.map, mover.1, target, 0)?;
    let footprint = state.grid().footprint(target, mover.1.size());
    if footprint
        .iter()
        .all(|&cell| state.roster.is_untouched(cell))
    {
        return Ok(());
    }
    check_vacant(state, mover, target, leaving)
}

/// [`may_stop`] for a push or a jump, which takes any terrain but may be out of bounds.
pub(crate) fn may_jump(
    state: &State,
    mover: (UnitId, &Unit),
    target: Cell,
    leaving: impl Fn(UnitId) -> bool,
) -> Result<()> {
    state.check_within(state.bounds, target, mover.1.size())?;
    check_vacant(state, mover, target, leaving)
}

/// The part of [`may_stop`] that the map decides, for a path whose last `step` is to `target`.
#[inline(always)]
pub(super) fn check_footing(map: &Map, unit: &Unit, target: Cell, step: usize) -> Result<()> {
    if target != unit.cell && map.has_terrain(target, unit.size(), &unit.profile.no_stop_terrains) {
        return Err(Refusal::TerrainForbidden {
            cause: Cause::NoStop,
            at: target,
            step,
        });
    }
    Ok(())
}

#[inline]
fn check_vacant(
    state: &State,
    (id, unit): (UnitId, &Unit),
    target: Cell,
    leaving: impl Fn(UnitId) -> bool,
) -> Result<()> {
    if target == unit.cell {
        return Ok(());
    }
    state.check_unowned(target, unit.size(), |other| other == id || leaving(other))?;
    state.check_unreserved(target, unit.size(), |other| other == id)
}

/// For a move that is made while all other units stand still.
pub(crate) const NOBODY: fn(UnitId) -> bool = |_| false;

/// A path from the unit's cell, cut after the last cell where the unit may stop.
pub(crate) fn up_to_last_stop<'p>(
    state: &State,
    mover: (UnitId, &Unit),
    path: &'p [Cell],
    leaving: impl Fn(UnitId) -> bool + Copy,
) -> &'p [Cell] {
    let stop = path
        .iter()
        .rposition(|&cell| may_stop(state, mover, cell, leaving).is_ok());
    &path[..=stop.unwrap_or(0)]
}
