//! Turning a quote into a move.

use super::{Fare, Mover, Terms};
use crate::{Board, Cause, Cell, Move, Refusal, Result, Unit, UnitId};

impl Board {
    /// Prices a quote again and, if it still holds, moves the unit and charges it.
    pub fn confirm(&mut self, id: UnitId, terms: &Terms) -> Result<Move> {
        let unit = self.quoted_unit(id, terms)?;
        let fare = self.verify(&self.mover(id, unit), unit, terms, false)?;
        self.state().check_stop(id, unit, terms.target)?;
        self.walk(id, &terms.path, fare)
    }

    /// Confirms at most `steps` steps, back to the last cell where the unit may stop, and charges for those.
    pub fn confirm_until(&mut self, id: UnitId, terms: &Terms, steps: usize) -> Result<Move> {
        let unit = self.quoted_unit(id, terms)?;
        let mover = self.mover(id, unit);
        self.verify(&mover, unit, terms, false)?.check(id, unit, &terms.path)?;
        let path = self.up_to_last_stop(id, unit, &terms.path[..=steps.min(terms.path.len() - 1)]);
        let fare = mover.fare(unit, path, false)?;
        self.walk(id, path, fare)
    }

    /// A path from the unit's cell, cut after the last cell where the unit may stop.
    pub(crate) fn up_to_last_stop<'p>(&self, id: UnitId, unit: &Unit, path: &'p [Cell]) -> &'p [Cell] {
        let stop = path.iter().rposition(|&cell| self.state().check_stop(id, unit, cell).is_ok());
        &path[..=stop.unwrap_or(0)]
    }

    /// The unit that `terms` were quoted for, if neither it nor the board has changed since.
    pub(crate) fn quoted_unit(&self, id: UnitId, terms: &Terms) -> Result<&Unit> {
        let unit = self
            .unit(id)
            .ok()
            .filter(|_| terms.unit == id)
            .ok_or(Refusal::WrongUnit { id, quoted: terms.unit })?;
        if unit.cell != terms.from {
            return Err(Refusal::UnitMoved { id, expected: terms.from, actual: unit.cell });
        }
        self.check_revision(terms.revision)?;
        Ok(unit)
    }

    pub(crate) fn check_revision(&self, quoted: i64) -> Result<()> {
        if quoted != self.revision() as i64 {
            return Err(Refusal::StalePreview { quoted, current: self.revision() });
        }
        Ok(())
    }

    /// Prices the quoted path afresh and refuses terms that disagree with it.
    pub(crate) fn verify(&self, mover: &Mover, unit: &Unit, terms: &Terms, waits: bool) -> Result<Fare> {
        let disagrees =
            |what: String| Refusal::InvalidQuote(format!("The quote for unit {} {what}", terms.unit));
        let stale = Refusal::StalePreview { quoted: terms.revision, current: self.revision() };
        let fare = match mover.fare(unit, &terms.path, waits) {
            Ok(fare) if terms.cost == fare.cost as i64 => fare,
            Err(
                broken @ (Refusal::NoPath { .. }
                | Refusal::TerrainForbidden { cause: Cause::NotAdjacent | Cause::OffMap, .. }),
            ) => return Err(disagrees(format!("has a broken path. {broken}"))),
            // Another price, or something in the way: it was quoted on a board that differs.
            _ => return Err(stale),
        };
        if terms.path.last() != Some(&terms.target) {
            return Err(disagrees(format!("has the target {}, where its path does not end", terms.target)));
        }
        if terms.required_ap != fare.required_ap as i64 {
            return Err(disagrees(format!(
                "asks {} AP for a path that needs {}",
                terms.required_ap, fare.required_ap
            )));
        }
        Ok(fare)
    }

    fn walk(&mut self, id: UnitId, path: &[Cell], fare: Fare) -> Result<Move> {
        let unit = self.unit(id)?;
        fare.check(id, unit, path)?;
        let (change, made) = unit.walk(id, path.to_vec(), fare.cost, fare.required_ap);
        self.commit([change], vec![made.clone()]);
        Ok(made)
    }
}
