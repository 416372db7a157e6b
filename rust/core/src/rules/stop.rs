//! Where a move may end.

use crate::base::{Cell, Result, UnitId};
use crate::state::State;
use crate::units::Unit;

/// Refuses a move that may not end on `target`, which is taken to be in bounds.
///
/// A unit may always stay where it is. Elsewhere it needs cells that nobody claims or has reserved,
/// and that nobody holds except those `leaving` in the same batch.
#[inline]
pub(crate) fn may_stop(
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

/// [`may_stop`] for a target that no path has led to, and that may therefore be out of bounds.
pub(crate) fn may_jump(
    state: &State,
    (id, unit): (UnitId, &Unit),
    target: Cell,
    leaving: impl Fn(UnitId) -> bool,
) -> Result<()> {
    state.check_within(state.bounds, target, unit.size())?;
    may_stop(state, (id, unit), target, leaving)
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
