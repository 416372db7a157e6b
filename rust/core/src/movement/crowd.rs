//! The part of the step rule that other units decide: who may be passed, and zones of control.

use rustc_hash::FxHashSet;

use crate::board::State;
use crate::{Cause, Cell, Decimal, Unit, UnitId, ZoneOfControl};

/// The other units on the board, as one unit sees them.
#[derive(Clone, Copy)]
pub(crate) struct Crowd<'a> {
    state: &'a State,
    id: UnitId,
    unit: &'a Unit,
    /// Units that move at the same time. They are not obstacles, but their zones stay where they are.
    moving: Option<&'a FxHashSet<UnitId>>,
    pass_allies: bool,
    pass_enemies: bool,
    /// Whether nothing but a unit on its anchor can halt it.
    minds_one_cell: bool,
}

impl<'a> Crowd<'a> {
    pub fn around(state: &'a State, id: UnitId, unit: &'a Unit) -> Self {
        let (pass_allies, pass_enemies) = (unit.profile.pass_allies, unit.profile.pass_enemies);
        let minds_one_cell = unit.size().is_single() && state.rules.zone_of_control == ZoneOfControl::Off;
        Self { state, id, unit, moving: None, pass_allies, pass_enemies, minds_one_cell }
    }

    /// This crowd without the bodies of `moving`.
    pub fn without(self, moving: &'a FxHashSet<UnitId>) -> Self {
        Self { moving: Some(moving), ..self }
    }

    /// This crowd with everybody, or nobody, passable.
    pub fn passable(self, passable: bool) -> Self {
        Self { pass_allies: passable, pass_enemies: passable, ..self }
    }

    pub(super) fn unit(&self) -> &'a Unit {
        self.unit
    }

    pub(super) fn state(&self) -> &'a State {
        self.state
    }

    /// Whether no other unit can halt this one or cost it anything.
    pub(super) fn is_absent(&self) -> bool {
        let leaving = self.moving.map_or(1, |moving| moving.len() + usize::from(!moving.contains(&self.id)));
        let no_zones = self.state.rules.zone_of_control == ZoneOfControl::Off && !self.charges_for_zones();
        no_zones && (leaving == self.state.roster.len() || (self.pass_allies && self.pass_enemies))
    }

    /// Whether entering a zone of control costs this unit extra.
    pub(super) fn charges_for_zones(&self) -> bool {
        self.state.rules.zoc_cost != Decimal::ZERO && !self.unit.profile.ignores_zoc
    }

    /// The lowest id among the enemies whose zone of control reaches the footprint at `anchor`.
    pub(super) fn zone_at(&self, anchor: Cell) -> Option<UnitId> {
        if self.unit.profile.ignores_zoc {
            return None;
        }
        let (grid, roster) = (self.state.grid(), &self.state.roster);
        let diagonals = self.state.rules.allow_diagonals();
        let exerts = |id: &UnitId| {
            roster.get(*id).is_some_and(|other| other.team != self.unit.team && other.profile.exerts_zoc)
        };
        grid.footprint(anchor, self.unit.size())
            .iter()
            .flat_map(|&cell| grid.around(cell, diagonals))
            .filter_map(|beside| roster.owner(beside).filter(exerts))
            .min()
    }

    /// Why a route that has entered `anchor` cannot go on from there.
    #[inline(always)]
    pub fn halt_at(&self, anchor: Cell) -> Option<Cause> {
        let open_ground = self.minds_one_cell && self.state.roster.owner(anchor).is_none();
        if open_ground { None } else { self.halt_among_others(anchor) }
    }

    fn halt_among_others(&self, anchor: Cell) -> Option<Cause> {
        let in_the_way = |cell| self.state.roster.owner(cell).filter(|&id| !self.may_pass(id));
        if let Some((_, id)) = self.state.first_in(anchor, self.unit.size(), in_the_way) {
            return Some(Cause::Unit(id));
        }
        if self.state.rules.zone_of_control == ZoneOfControl::Off {
            return None;
        }
        self.zone_at(anchor).map(Cause::ZoneOfControl)
    }

    fn may_pass(&self, id: UnitId) -> bool {
        if id == self.id || self.moving.is_some_and(|moving| moving.contains(&id)) {
            return true;
        }
        let ally = self.state.roster.get(id).is_some_and(|other| other.team == self.unit.team);
        if ally { self.pass_allies } else { self.pass_enemies }
    }

    /// Whether entering `anchor` spends the unit's remaining action points.
    pub(super) fn exhausts_at(&self, anchor: Cell) -> bool {
        self.state.rules.zone_of_control == ZoneOfControl::Exhaust && self.zone_at(anchor).is_some()
    }
}
