//! Pricing a whole path, one step after another.

use super::actor::Actor;
use super::budget::{Budget, PathCost, Price};
use super::step::Mover;
use crate::base::{Cause, Cell, Refusal, Result, limits};

impl Mover<'_> {
    /// Adds up the steps of `path`, whose first cell is free. With `waits`, so is a repeated cell.
    pub fn path_cost(&self, path: &[Cell], waits: bool) -> Result<PathCost> {
        limits::LIST_LENGTH.check(path.len() as u64)?;
        let &start = path.first().ok_or(Refusal::NO_CELLS)?;
        let mut here = self.map.locate(start).ok_or(Refusal::NoPath {
            cause: Cause::OffMap,
            at: Some(start),
        })?;
        let mut path_cost = PathCost::default();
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
            path_cost = path_cost.then(cost, here.cell == start);
            here = next;
            entered_at = step;
        }
        Ok(path_cost)
    }

    /// Prices a path from where the unit stands, whether or not the unit can pay.
    pub fn price(&self, actor: &Actor, path: &[Cell], waits: bool) -> Result<Price> {
        let unit = actor.unit;
        if let Some(&start) = path.first().filter(|&&start| start != unit.cell) {
            return Err(Refusal::NoPath {
                cause: Cause::WrongStart,
                at: Some(start),
            });
        }
        let path_cost = self.path_cost(path, waits)?;
        actor.check_footing(path[path.len() - 1], path.len() - 1)?;
        let exhausted =
            self.exhausts_at(path[path.len() - 1]) && path.iter().any(|&cell| cell != unit.cell);
        Ok(actor.budget().price(path_cost, exhausted))
    }

    /// [`Self::price`], refusing a path that the unit cannot pay for.
    pub fn affordable_price(&self, actor: &Actor, path: &[Cell], waits: bool) -> Result<Price> {
        actor
            .budget()
            .pay(actor.id, self.price(actor, path, waits)?, path)
    }

    /// As much of a legal path as `budget` pays for.
    pub fn affordable_part<'p>(&self, path: &'p [Cell], budget: Budget) -> &'p [Cell] {
        let mut path_cost = PathCost::default();
        let affordable = path.windows(2).map_while(|ends| {
            let (_, step) = self.step(self.map.locate(ends[0])?, ends[1]).ok()?;
            path_cost = path_cost.then(step, ends[0] == path[0]);
            budget.allows(path_cost).then_some(())
        });
        &path[..=affordable.count()]
    }
}
