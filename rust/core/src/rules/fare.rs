//! Pricing a whole path, one step after another.

use super::budget::{Budget, Fare, Tally};
use super::step::Mover;
use super::stop::check_footing;
use crate::base::{Cause, Cell, Refusal, Result, UnitId, limits};
use crate::units::Unit;

impl Mover<'_> {
    /// Adds up the steps of `path`, whose first cell is free. With `waits`, so is a repeated cell.
    pub fn tally(&self, path: &[Cell], waits: bool) -> Result<Tally> {
        limits::LIST_LENGTH.check(path.len() as u64)?;
        let &start = path.first().ok_or(Refusal::NO_CELLS)?;
        let mut here = self.map.locate(start).ok_or(Refusal::NoPath {
            cause: Cause::OffMap,
            at: Some(start),
        })?;
        let mut tally = Tally::default();
        let mut entered_at = 0;
        for (step, &at) in path.iter().enumerate().skip(1) {
            if waits && at == here.cell {
                continue;
            }
            if entered_at > 0
                && let Some(cause) = self.after_entering(here.cell)
            {
                return Err(Refusal::PathBlocked {
                    cause,
                    at: here.cell,
                    step: entered_at,
                });
            }
            let (next, cost) = self
                .step(here, at)
                .map_err(|cause| Refusal::TerrainForbidden { cause, at, step })?;
            tally = tally.then(cost, here.cell == start);
            here = next;
            entered_at = step;
        }
        Ok(tally)
    }

    /// Prices a path from where `unit` stands, whether or not it can pay.
    pub fn fare(&self, unit: &Unit, path: &[Cell], waits: bool) -> Result<Fare> {
        if let Some(&start) = path.first().filter(|&&start| start != unit.cell) {
            return Err(Refusal::NoPath {
                cause: Cause::WrongStart,
                at: Some(start),
            });
        }
        let tally = self.tally(path, waits)?;
        check_footing(self.map, unit, path[path.len() - 1], path.len() - 1)?;
        let exhausted =
            self.exhausts_at(path[path.len() - 1]) && path.iter().any(|&cell| cell != unit.cell);
        Ok(Budget::of(unit, self.rules).fare(tally, exhausted))
    }

    /// [`Self::fare`], refusing a path that the unit cannot pay for.
    pub fn affordable_fare(
        &self,
        id: UnitId,
        unit: &Unit,
        path: &[Cell],
        waits: bool,
    ) -> Result<Fare> {
        Budget::of(unit, self.rules).pay(id, self.fare(unit, path, waits)?, path)
    }

    /// As much of a legal path as `budget` pays for.
    pub fn affordable_part<'p>(&self, path: &'p [Cell], budget: Budget) -> &'p [Cell] {
        let mut tally = Tally::default();
        let affordable = path.windows(2).map_while(|ends| {
            let (_, step) = self.step(self.map.locate(ends[0])?, ends[1]).ok()?;
            tally = tally.then(step, ends[0] == path[0]);
            budget.allows(tally).then_some(())
        });
        &path[..=affordable.count()]
    }
}
