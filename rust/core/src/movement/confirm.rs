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
