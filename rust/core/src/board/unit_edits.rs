//! Adding, removing and editing units.

use super::{Board, Change, Profile, Unit, UnitId};
use crate::{Ap, Cell, Refusal, Result, limits};

/// Reads the amount of action points called `name`.
fn action_points(amount: i64, name: &str) -> Result<Ap> {
    let amount = limits::count(amount, name)?;
    limits::AP.check(amount)?;
    Ok(amount)
}

impl Board {
    /// A unit's state.
    pub fn unit(&self, id: UnitId) -> Result<&Unit> {
        self.state.roster.require(id)
    }

    /// The ids of all units, ascending.
    pub fn unit_ids(&self) -> Vec<UnitId> {
        self.state.roster.select(|_| true).into_iter().map(|(id, _)| id).collect()
    }

    /// The unit whose footprint covers a cell.
    pub fn unit_at(&self, cell: Cell) -> Option<UnitId> {
        self.state.roster.owner(cell)
    }

    /// Adds a unit at full action points, on any terrain.
    pub fn add_unit(
        &mut self,
        id: UnitId,
        cell: Cell,
        max_ap: i64,
        profile: Profile,
        team: i64,
    ) -> Result<()> {
        if id.0 <= 0 {
            return Err(Refusal::invalid(format!("unit_id {}", id.why_invalid())));
        }
        let max_ap = action_points(max_ap, "max_ap")?;
        let profile = profile.on(self.grid())?;
        if let Some(placed) = self.state.roster.get(id) {
            return Err(Refusal::AlreadyPlaced { id, at: placed.cell });
        }
        self.state.check_free(cell, profile.size, |_| false)?;
        self.store(id, Unit { cell, ap: max_ap, max_ap, team, profile, claim: None, route: None })
    }

    /// Takes a unit off the board, with its claim and route.
    pub fn remove_unit(&mut self, id: UnitId) -> Result<()> {
        self.unit(id)?;
        self.commit([Change::Unit(id, None)], Vec::new());
        Ok(())
    }

    /// Spends action points on something other than a move.
    pub fn spend_ap(&mut self, id: UnitId, amount: i64) -> Result<()> {
        let unit = self.unit(id)?;
        let required = action_points(amount, "amount")?;
        let short = Refusal::InsufficientAp { id, required, available: unit.ap, cost: 0, path: Vec::new() };
        let ap = unit.ap.checked_sub(required).ok_or(short)?;
        self.store(id, Unit { ap, ..unit.clone() })
    }

    /// Sets the action points, which may pass the maximum.
    pub fn set_ap(&mut self, id: UnitId, ap: i64) -> Result<()> {
        let unit = self.unit(id)?.clone();
        self.store(id, Unit { ap: action_points(ap, "ap")?, ..unit })
    }

    /// Sets the action points to the maximum.
    pub fn refresh_ap(&mut self, id: UnitId) -> Result<()> {
        let unit = self.unit(id)?.clone();
        self.store(id, Unit { ap: unit.max_ap, ..unit })
    }

    /// Sets the maximum, leaving the present action points alone.
    pub fn set_max_ap(&mut self, id: UnitId, max_ap: i64) -> Result<()> {
        let unit = self.unit(id)?.clone();
        self.store(id, Unit { max_ap: action_points(max_ap, "max_ap")?, ..unit })
    }

    /// Moves a unit to another team.
    pub fn set_team(&mut self, id: UnitId, team: i64) -> Result<()> {
        let unit = self.unit(id)?.clone();
        self.store(id, Unit { team, ..unit })
    }

    /// Replaces a profile. A new size must fit where the unit stands, and ends its claim and route.
    pub fn set_profile(&mut self, id: UnitId, profile: Profile) -> Result<()> {
        let mut unit = self.unit(id)?.clone();
        let profile = profile.on(self.grid())?;
        if profile.size != unit.size() {
            self.state.check_free(unit.cell, profile.size, |other| other == id)?;
            (unit.claim, unit.route) = (None, None);
        }
        self.store(id, Unit { profile, ..unit })
    }

    /// Pushes or teleports a unit: no action points, any terrain, never onto another unit.
    pub fn place_unit(&mut self, id: UnitId, cell: Cell) -> Result<()> {
        let unit = self.unit(id)?;
        self.state.check_stop(id, unit, cell)?;
        self.store(id, unit.moved_to(cell))
    }

    /// Exchanges the anchors of two units.
    pub fn swap_units(&mut self, a: UnitId, b: UnitId) -> Result<()> {
        let (first, second) = (self.unit(a)?, self.unit(b)?);
        if a == b {
            return Err(Refusal::invalid(format!("unit {a} cannot swap with itself")));
        }
        let (first, second) = (first.moved_to(second.cell), second.moved_to(first.cell));
        for unit in [&first, &second] {
            self.state.check_free(unit.cell, unit.size(), |other| other == a || other == b)?;
        }
        let under_second = |cell| self.grid().covers(second.cell, second.size(), cell).then_some(b);
        if let Some((at, by)) = self.state.first_in(first.cell, first.size(), under_second) {
            return Err(Refusal::TargetOccupied { target: first.cell, at, by, claimed: false });
        }
        self.commit([Change::Unit(a, Some(first)), Change::Unit(b, Some(second))], Vec::new());
        Ok(())
    }

    /// Commits one unit's new state, whose place has been checked.
    pub(crate) fn store(&mut self, id: UnitId, unit: Unit) -> Result<()> {
        self.state.roster.check_room(self.grid(), id, &unit)?;
        self.commit([Change::Unit(id, Some(unit))], Vec::new());
        Ok(())
    }
}
