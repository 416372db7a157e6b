//! Pricing a whole path, one step after another.

use super::budget::{Budget, Fare};
use super::step::Mover;
use crate::base::{Cause, Cell, Cost, Refusal, Result, UnitId, limits};
use crate::units::Unit;

impl Mover<'_> {
    /// The cost of walking `path`, whose first cell is free. With `waits`, so is a repeated cell.
    pub fn path_cost(&self, path: &[Cell], waits: bool) -> Result<Cost> {
        limits::LIST_LENGTH.check(path.len() as u64)?;
        let &start = path.first().ok_or(Refusal::NO_CELLS)?;
        let mut here = self.map.locate(start).ok_or(Refusal::NoPath {
            cause: Cause::OffMap,
            at: Some(start),
        })?;
        let mut total = 0;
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
            here = next;
            entered_at = step;
            total += cost;
        }
        Ok(total)
    }

    /// Prices a path from where `unit` stands, whether or not it can pay.
    pub fn fare(&self, unit: &Unit, path: &[Cell], waits: bool) -> Result<Fare> {
        if let Some(&start) = path.first().filter(|&&start| start != unit.cell) {
            return Err(Refusal::NoPath {
                cause: Cause::WrongStart,
                at: Some(start),
            });
        }
        let cost = self.path_cost(path, waits)?;
        let exhausted =
            self.exhausts_at(path[path.len() - 1]) && path.iter().any(|&cell| cell != unit.cell);
        Ok(Budget::of(unit).fare(cost, exhausted))
    }

    /// [`Self::fare`], refusing a path that the unit cannot pay for.
    pub fn affordable_fare(
        &self,
        id: UnitId,
        unit: &Unit,
        path: &[Cell],
        waits: bool,
    ) -> Result<Fare> {
        Budget::of(unit).pay(id, self.fare(unit, path, waits)?, path)
    }

    /// As much of a legal path as `budget` pays for.
    pub fn affordable_part<'p>(&self, path: &'p [Cell], budget: Budget) -> &'p [Cell] {
        let mut total = 0;
        let affordable = path.windows(2).map_while(|step| {
            total += self.step(self.map.locate(step[0])?, step[1]).ok()?.1;
            budget.covers(total).then_some(())
        });
        &path[..=affordable.count()]
    }
}
