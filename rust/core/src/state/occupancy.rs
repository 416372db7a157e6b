//! Whether a place is in bounds, and which unit holds, claims or has reserved the place.

use super::bounds::Bounds;
use super::view::View;
use crate::base::{Cell, Conflict, Refusal, Result, UnitId, limits};
use crate::grid::Size;
use crate::units::{FOREVER, Track};

/// Each check takes a test for the units to ignore, such as the mover itself or the other units in
/// the mover's batch. A refusal names the first cell at fault and the unit in the way.
impl View<'_> {
    /// Refuses a footprint that is not wholly within `bounds`.
    pub fn check_within(&self, bounds: Bounds, anchor: Cell, size: Size) -> Result<()> {
        self.grid()
            .footprint(anchor, size)
            .into_iter()
            .try_for_each(|cell| match bounds {
                Bounds::Map => self.map().require(cell).map(drop),
                Bounds::Rect(rect) if !rect.contains(cell) => Err(Refusal::OutOfBounds(cell)),
                Bounds::None if cell.level != 0 => Err(Refusal::OutOfBounds(cell)),
                Bounds::Rect(_) | Bounds::None => limits::check_cell(cell),
            })
    }

    /// The first cell of a footprint for which `lookup` finds a unit, together with the unit.
    #[inline]
    pub fn first_in(
        &self,
        anchor: Cell,
        size: Size,
        lookup: impl Fn(Cell) -> Option<UnitId>,
    ) -> Option<(Cell, UnitId)> {
        if size.is_single() {
            return Some((anchor, lookup(anchor)?));
        }
        self.grid()
            .footprint(anchor, size)
            .into_iter()
            .find_map(|cell| Some((cell, lookup(cell)?)))
    }

    /// Refuses a footprint on a cell held by a unit that is not `leaving`.
    #[inline]
    pub fn check_unowned(
        &self,
        target: Cell,
        size: Size,
        leaving: impl Fn(UnitId) -> bool,
    ) -> Result<()> {
        match self.first_in(target, size, |cell| {
            self.owner(cell).filter(|&id| !leaving(id))
        }) {
            Some((at, by)) => Err(Refusal::TargetOccupied {
                target,
                at,
                by,
                claimed: false,
            }),
            None => Ok(()),
        }
    }

    /// Refuses a footprint on a cell claimed by a unit that is not `exempt`.
    #[inline]
    pub fn check_unclaimed(
        &self,
        target: Cell,
        size: Size,
        exempt: impl Fn(UnitId) -> bool,
    ) -> Result<()> {
        match self.first_in(target, size, |cell| {
            self.claimant(cell).filter(|&id| !exempt(id))
        }) {
            Some((at, by)) => Err(Refusal::TargetOccupied {
                target,
                at,
                by,
                claimed: true,
            }),
            None => Ok(()),
        }
    }

    /// Refuses a footprint on a cell that another unit's route holds at `tick` or later.
    #[inline]
    fn check_unrouted(
        &self,
        target: Cell,
        size: Size,
        tick: u32,
        exempt: impl Fn(UnitId) -> bool,
    ) -> Result<()> {
        let conflicts = self
            .grid()
            .footprint(target, size)
            .into_iter()
            .filter_map(|at| {
                let span = self.stays_on(at, tick).find(|span| !exempt(span.id))?;
                Some(Conflict {
                    at,
                    tick: span.first,
                    by: span.id,
                })
            });
        conflicts
            .min_by_key(|conflict| conflict.tick)
            .map_or(Ok(()), |conflict| Err(Refusal::CellConflict(conflict)))
    }

    /// Refuses a footprint on the claim or the route of a unit that is not `exempt`.
    #[inline]
    pub fn check_unreserved(
        &self,
        target: Cell,
        size: Size,
        exempt: impl Fn(UnitId) -> bool + Copy,
    ) -> Result<()> {
        self.check_unclaimed(target, size, exempt)?;
        self.check_unrouted(target, size, 0, exempt)
    }

    /// Refuses a place that is out of bounds, or is held or reserved by a unit that is not
    /// `exempt`.
    pub fn check_free(
        &self,
        target: Cell,
        size: Size,
        exempt: impl Fn(UnitId) -> bool + Copy,
    ) -> Result<()> {
        self.check_within(self.bounds(), target, size)?;
        self.check_unowned(target, size, exempt)?;
        self.check_unreserved(target, size, exempt)
    }

    /// Refuses a claim where another unit has a claim or will come to rest. A save may hold a claim
    /// under a passing unit, although a new claim needs a currently empty cell.
    pub fn check_claim(&self, id: UnitId, size: Size, target: Cell) -> Result<()> {
        self.check_within(self.bounds(), target, size)?;
        self.check_unowned(target, size, |other| {
            other == id || self.unit(other).is_ok_and(|unit| unit.route.is_some())
        })?;
        self.check_unclaimed(target, size, |other| other == id)?;
        self.check_unrouted(target, size, FOREVER, |other| other == id)
    }

    /// Refuses a route that leaves the bounds, meets a reserved route or a unit that is
    /// `standing`, or ends on another unit's claim.
    pub fn check_route(
        &self,
        id: UnitId,
        size: Size,
        path: &[Cell],
        standing: impl Fn(Cell) -> Option<UnitId>,
    ) -> Result<()> {
        for stay in path.chunk_by(|a, b| a == b) {
            self.check_within(self.bounds(), stay[0], size)?;
        }
        let track = Track {
            grid: self.grid(),
            id,
            size,
            path,
        };
        self.check_track(track, standing)?;
        path.last().map_or(Ok(()), |&end| {
            self.check_unclaimed(end, size, |other| other == id)
        })
    }
}
