//! Pricing a path.

use super::{Crowd, Mover};
use crate::{Ap, Board, Cause, Cell, Cost, Profile, Refusal, Result, Unit, UnitId, cost_to_ap, limits};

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quote {
    /// What to hand to [`Board::confirm`].
    pub terms: Terms,
    /// The action points that would be left.
    pub remaining_ap: Ap,
    /// Who holds, claims or has a route through the target. If anyone does, the confirm refuses.
    pub occupied_by: Option<UnitId>,
}

/// The price of a path for a unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fare {
    pub cost: Cost,
    pub required_ap: Ap,
}

impl Fare {
    /// Refuses a fare that the unit cannot pay.
    pub fn check(self, id: UnitId, unit: &Unit, path: &[Cell]) -> Result<Self> {
        if self.required_ap > unit.ap {
            let (required, available) = (self.required_ap, unit.ap);
            return Err(Refusal::InsufficientAp {
                id,
                required,
                available,
                cost: self.cost,
                path: path.to_vec(),
            });
        }
        Ok(self)
    }
}

impl Mover<'_> {
    /// The cost of walking `path`, whose first cell is free. With `waits`, so is a repeated cell.
    fn path_cost(&self, path: &[Cell], waits: bool) -> Result<Cost> {
        limits::LIST_LENGTH.check(path.len() as u64)?;
        let &start = path.first().ok_or(Refusal::NO_CELLS)?;
        let mut here =
            self.terrain.spot(start).ok_or(Refusal::NoPath { cause: Cause::OffMap, at: Some(start) })?;
        let (mut total, mut entered_at) = (0, 0);
        for (step, &at) in path.iter().enumerate().skip(1) {
            if waits && at == here.cell {
                continue;
            }
            if entered_at > 0
                && let Some(cause) = self.halt_at(here.cell)
            {
                return Err(Refusal::PathBlocked { cause, at: here.cell, step: entered_at });
            }
            let (next, cost) =
                self.step(here, at).map_err(|cause| Refusal::TerrainForbidden { cause, at, step })?;
            (here, entered_at) = (next, step);
            total += cost;
        }
        Ok(total)
    }

    /// Prices a path from where `unit` stands, whether or not it can pay.
    pub fn fare(&self, unit: &Unit, path: &[Cell], waits: bool) -> Result<Fare> {
        if let Some(&start) = path.first().filter(|&&start| start != unit.cell) {
            return Err(Refusal::NoPath { cause: Cause::WrongStart, at: Some(start) });
        }
        let cost = self.path_cost(path, waits)?;
        let exhausted = self.exhausts_at(path[path.len() - 1]) && path.iter().any(|&cell| cell != unit.cell);
        Ok(Fare { cost, required_ap: cost_to_ap(cost).max(if exhausted { unit.ap } else { 0 }) })
    }
}

impl Board {
    /// The cost of entering one cell with a straight step, or none if the profile cannot.
    ///
    /// For a large profile this is the dearest cell of the footprint anchored there.
    pub fn entry_cost(&self, cell: Cell, profile: Profile) -> Result<Option<Cost>> {
        let (state, profile) = (self.state(), profile.on(self.grid())?);
        Ok(Mover::alone(&state.terrain, &state.rules, &profile).entry_cost(cell).ok())
    }

    /// The cost of a path with units ignored, or none if the profile cannot walk it.
    pub fn path_cost(&self, path: &[Cell], profile: Profile) -> Result<Option<Cost>> {
        let (state, profile) = (self.state(), profile.on(self.grid())?);
        Ok(Mover::alone(&state.terrain, &state.rules, &profile).path_cost(path, false).ok())
    }

    /// Prices a path that starts where the unit stands.
    pub fn quote(&self, id: UnitId, path: Vec<Cell>) -> Result<Quote> {
        let unit = self.unit(id).map_err(|_| Refusal::NoPath { cause: Cause::UnknownUnit, at: None })?;
        let fare = self.mover(id, unit).fare(unit, &path, false)?.check(id, unit, &path)?;
        let target = path[path.len() - 1];
        Ok(Quote {
            remaining_ap: unit.ap - fare.required_ap,
            occupied_by: self
                .state()
                .check_stop(id, unit, target)
                .err()
                .and_then(|refusal| refusal.blocker()),
            terms: Terms {
                unit: id,
                from: unit.cell,
                target,
                path,
                cost: fare.cost as i64,
                required_ap: fare.required_ap as i64,
                revision: self.revision() as i64,
            },
        })
    }

    /// The step rule for a unit that moves while all others stand still.
    pub(crate) fn mover<'a>(&'a self, id: UnitId, unit: &'a Unit) -> Mover<'a> {
        Mover::among(Crowd::around(self.state(), id, unit))
    }
}
