//! The units, and the indexes derived from them.
//!
//! A search asks who stands on a cell at almost every step, so the answer takes a single look-up in
//! a hash map. The indexes are hash maps rather than arrays over the map, so the cost of copying a
//! board grows with the number of units and not with the number of cells.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::presence::Presence;
use super::timeline::{FOREVER, Timeline};
use super::unit::Unit;
use crate::base::{Cell, Refusal, Result, UnitId, limits};
use crate::grid::Grid;

/// A unit's position, claim and route are stored in the [`Unit`]. The other fields are only indexes
/// and totals.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    units: FxHashMap<UnitId, Unit>,
    owners: FxHashMap<Cell, UnitId>,
    claims: FxHashMap<Cell, UnitId>,
    presence: Presence,
    /// How many units each team has. A team with none is not listed.
    team_sizes: BTreeMap<i64, usize>,
    routes: Timeline,
    /// How many units have a route.
    routed: usize,
    /// The total that [`limits::RESERVED_CELLS`] bounds.
    reserved_cells: u64,
    saved_bytes: u64,
}

/// What a unit counts toward [`limits::RESERVED_CELLS`].
pub(crate) fn reserved_cells(grid: &Grid, unit: &Unit) -> u64 {
    (grid.footprint(unit.cell, unit.size()).len() * unit.route().len().max(1)) as u64
}

pub(crate) fn check_agent_id(id: UnitId, at: Option<Cell>) -> Result<()> {
    if id.0 <= 0 {
        return Err(Refusal::InvalidAgent { id, at });
    }
    Ok(())
}

impl Roster {
    #[inline]
    pub fn get(&self, id: UnitId) -> Option<&Unit> {
        self.units.get(&id)
    }

    pub fn len(&self) -> usize {
        self.units.len()
    }

    pub fn require(&self, id: UnitId) -> Result<&Unit> {
        self.get(id).ok_or(Refusal::UnknownUnit(id))
    }

    /// Looks up a unit for the reservation table, which has different refusals for an impossible id
    /// and an unknown id.
    pub fn agent(&self, id: UnitId) -> Result<&Unit> {
        check_agent_id(id, None)?;
        self.require(id)
    }

    /// An agent that must be anchored on `at`.
    pub fn agent_at(&self, id: UnitId, at: Cell) -> Result<&Unit> {
        check_agent_id(id, Some(at))?;
        let agent = self.get(id).filter(|unit| unit.cell == at);
        agent.ok_or_else(|| Refusal::InvalidStart {
            id,
            at,
            owner: self.owner(at),
        })
    }

    /// All the units, in an order that may differ from board to board.
    pub fn unordered(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.units.iter().map(|(&id, unit)| (id, unit))
    }

    /// The units that `keep` accepts, by ascending id.
    pub fn select(&self, keep: impl Fn(&Unit) -> bool) -> Vec<(UnitId, &Unit)> {
        let mut units = Vec::from_iter(self.unordered().filter(|(_, unit)| keep(unit)));
        units.sort_unstable_by_key(|&(id, _)| id);
        units
    }

    #[inline]
    pub fn owner(&self, cell: Cell) -> Option<UnitId> {
        self.owners.get(&cell).copied()
    }

    /// True only if no unit is on the cell or on any neighbouring cell.
    #[inline]
    pub fn is_nobody_near(&self, cell: Cell) -> bool {
        self.presence.is_nobody_near(cell)
    }

    /// Whether any unit has a claim or a route.
    #[inline]
    pub fn has_reservations(&self) -> bool {
        !self.claims.is_empty() || self.routed > 0
    }

    /// Every held cell, with its unit.
    pub fn owners(&self) -> &FxHashMap<Cell, UnitId> {
        &self.owners
    }

    /// The teams that have a unit, in order.
    pub fn teams(&self) -> impl Iterator<Item = i64> {
        self.team_sizes.keys().copied()
    }

    #[inline]
    pub fn claimant(&self, cell: Cell) -> Option<UnitId> {
        self.claims.get(&cell).copied()
    }

    pub fn routes(&self) -> &Timeline {
        &self.routes
    }

    /// The owner of a cell, unless the owner has a route. The route then says when the owner is
    /// there.
    pub fn standing(&self, cell: Cell) -> Option<UnitId> {
        self.owner(cell).filter(|id| self.units[id].route.is_none())
    }

    pub(crate) fn reserved_cells(&self) -> u64 {
        self.reserved_cells
    }

    /// An upper bound on the units' size in a save, not counting their routes.
    pub fn saved_bytes(&self) -> u64 {
        self.saved_bytes
    }

    /// Refuses to store `unit` under `id` if the board would then reserve too much.
    pub fn check_room(&self, grid: &Grid, id: UnitId, unit: &Unit) -> Result<()> {
        let freed = self.get(id).map_or(0, |old| reserved_cells(grid, old));
        limits::RESERVED_CELLS.check(self.reserved_cells - freed + reserved_cells(grid, unit))
    }

    /// Stores or removes a unit, and returns the old unit. The caller must then call
    /// [`Self::index_routes`].
    ///
    /// Within a commit, a unit may take a cell before the previous holder has left. So a holder
    /// gives up only the cells still indexed under the holder's id.
    pub(crate) fn replace(&mut self, grid: &Grid, id: UnitId, unit: Option<Unit>) -> Option<Unit> {
        // Most edits, such as edits of action points, leave every index unchanged.
        if let (Some(new), Some(old)) = (&unit, self.units.get_mut(&id))
            && (new.cell, new.team, new.claim) == (old.cell, old.team, old.claim)
            && Arc::ptr_eq(&new.profile, &old.profile)
            && new.route.is_none()
            && old.route.is_none()
        {
            return unit.map(|new| std::mem::replace(old, new));
        }
        let old = self.units.remove(&id);
        self.count_teams([old.as_ref(), unit.as_ref()].map(|unit| unit.map(|unit| unit.team)));
        if let Some(old) = &old {
            self.reindex(grid, old, |index, cell| {
                if index.get(&cell) == Some(&id) {
                    index.remove(&cell);
                }
            });
            self.add_presence(grid, old, -1);
            self.reserved_cells -= reserved_cells(grid, old);
            self.saved_bytes -= old.saved_bytes();
            self.routed -= usize::from(old.route.is_some());
        }
        if let Some(unit) = unit {
            self.reindex(grid, &unit, |index, cell| {
                index.insert(cell, id);
            });
            self.add_presence(grid, &unit, 1);
            self.reserved_cells += reserved_cells(grid, &unit);
            self.saved_bytes += unit.saved_bytes();
            self.routed += usize::from(unit.route.is_some());
            self.units.insert(id, unit);
        }
        old
    }

    /// Brings the timeline up to date after some units were replaced. `replaced` gives each unit's
    /// old value.
    ///
    /// If all the remaining routes have moved forward or back by the same number of ticks, the
    /// timeline's clock moves by the same amount.
    pub(crate) fn index_routes<'u>(
        &mut self,
        grid: &Grid,
        replaced: impl Iterator<Item = (UnitId, Option<&'u Unit>)>,
    ) {
        if self.routed == 0 {
            self.routes = Timeline::default();
            return;
        }
        let mut seen = FxHashSet::default();
        let first_times = replaced.filter(|&(id, _)| seen.insert(id));
        let changes: Vec<_> = first_times
            .map(|(id, old)| (id, old, self.units.get(&id)))
            .collect();
        let run_on = |old: Option<&Unit>, new: Option<&Unit>| {
            let (old, new) = old.zip(new).filter(|(old, new)| old.size() == new.size())?;
            new.route.as_ref()?.ticks_after(old.route.as_ref()?)
        };
        let routed = changes
            .iter()
            .filter(|(_, _, new)| new.is_some_and(|unit| unit.route.is_some()));
        let ticks = changes.iter().find_map(|&(_, old, new)| run_on(old, new));
        let ticks = ticks
            .filter(|&ticks| routed.count() == self.routed && self.routes.can_move_on(ticks))
            .unwrap_or(0);
        // For a route in step with the clock, only the stays that have passed or come back change.
        let until = |old, new, ticks_here: i32| match run_on(old, new) {
            Some(own) if own == ticks => ticks_here.max(0) as u32,
            _ => FOREVER,
        };
        for &(id, old, new) in &changes {
            if let Some(unit) = old {
                self.routes
                    .remove(unit.track(grid, id), until(old, new, ticks));
            }
        }
        self.routes.move_on(ticks);
        for &(id, old, new) in &changes {
            if let Some(unit) = new {
                self.routes
                    .insert(unit.track(grid, id), until(old, new, -ticks));
            }
        }
    }

    fn count_teams(&mut self, [left, joined]: [Option<i64>; 2]) {
        if left == joined {
            return;
        }
        if let Some(team) = joined {
            *self.team_sizes.entry(team).or_default() += 1;
        }
        if let Some(team) = left
            && let Some(size @ 2..) = self.team_sizes.remove(&team)
        {
            self.team_sizes.insert(team, size - 1);
        }
    }

    fn add_presence(&mut self, grid: &Grid, unit: &Unit, change: i8) {
        for cell in grid.footprint(unit.cell, unit.size()) {
            self.presence.add(grid, cell, change);
        }
    }

    fn reindex(
        &mut self,
        grid: &Grid,
        unit: &Unit,
        write: impl Fn(&mut FxHashMap<Cell, UnitId>, Cell),
    ) {
        for (index, anchor) in [
            (&mut self.owners, Some(unit.cell)),
            (&mut self.claims, unit.claim),
        ] {
            for cell in anchor
                .into_iter()
                .flat_map(|anchor| grid.footprint(anchor, unit.size()))
            {
                write(index, cell);
            }
        }
    }
}
