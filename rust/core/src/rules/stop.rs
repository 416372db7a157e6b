//! The stop rule: where a unit's move may end.

use super::actor::Actor;
use super::step::Mover;
use crate::base::{Cause, Cell, Refusal, Result, UnitId};

/// For [`Actor::may_stop_among`] on a timed path, where other units are met as collisions instead.
pub(crate) const EVERYBODY: fn(UnitId) -> bool = |_| true;

impl Actor<'_> {
    /// Refuses a move that may not end on `target`, while all other units stand still.
    pub fn may_stop(&self, target: Cell) -> Result<()> {
        self.may_stop_among(target, |_| false)
    }

    /// Whether [`Self::may_stop`] allows stopping on `target`. A search asks this about every cell
    /// reached.
    #[inline]
    pub fn can_stop(&self, target: Cell) -> bool {
        let profile = &self.unit.profile;
        let stops_anywhere = profile.size.is_single() && profile.no_stop_terrains.is_empty();
        (stops_anywhere && self.view.is_surely_free(target)) || self.may_stop(target).is_ok()
    }

    /// Refuses a move that may not end on `target`, which is taken to be in bounds.
    ///
    /// A unit may always stay on its own cell. Anywhere else, the terrain must allow stopping, and
    /// no other unit may have claimed or reserved the cells. No other unit may hold the cells
    /// either, except the units `leaving` in the same batch.
    pub fn may_stop_among(&self, target: Cell, leaving: impl Fn(UnitId) -> bool) -> Result<()> {
        self.check_footing(target, 0)?;
        let cells = self.view.grid().footprint(target, self.unit.size());
        if cells.iter().all(|&cell| self.view.is_surely_free(cell)) {
            return Ok(());
        }
        self.check_vacant(target, leaving)
    }

    /// Like [`Self::may_stop_among`], for a jump that ignores terrain but may be out of bounds.
    pub fn may_jump(&self, target: Cell, leaving: impl Fn(UnitId) -> bool) -> Result<()> {
        let view = &self.view;
        view.check_within(view.bounds(), target, self.unit.size())?;
        self.check_vacant(target, leaving)
    }

    /// A path from the unit's cell, cut after the last cell where the unit may stop.
    pub fn up_to_last_stop<'p>(
        &self,
        path: &'p [Cell],
        leaving: impl Fn(UnitId) -> bool + Copy,
    ) -> &'p [Cell] {
        let stop = path
            .iter()
            .rposition(|&cell| self.may_stop_among(cell, leaving).is_ok());
        &path[..=stop.unwrap_or(0)]
    }

    /// The part of the stop rule that the map decides, for a path whose last `step` is to `target`.
    #[inline]
    pub fn check_footing(&self, target: Cell, step: usize) -> Result<()> {
        let unit = self.unit;
        let no_stop = &unit.profile.no_stop_terrains;
        let cause = if target == unit.cell {
            None
        } else if self.view.map().is_on_any(target, unit.size(), no_stop) {
            Some(Cause::NoStop)
        } else if self.may_be_shut_in {
            let alone = Mover::alone(self.view.map(), &self.view.rules().movement, &unit.profile);
            alone.entry_cost(target).err()
        } else {
            None
        };
        cause.map_or(Ok(()), |cause| {
            Err(Refusal::TerrainForbidden {
                cause,
                at: target,
                step,
            })
        })
    }

    fn check_vacant(&self, target: Cell, leaving: impl Fn(UnitId) -> bool) -> Result<()> {
        if target == self.unit.cell {
            return Ok(());
        }
        let size = self.unit.size();
        let view = &self.view;
        view.check_unowned(target, size, |other| other == self.id || leaving(other))?;
        view.check_unreserved(target, size, |other| other == self.id)
    }
}
