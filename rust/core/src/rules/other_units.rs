//! The part of the step rule that other units decide: who may be passed, and zones of control.

use rustc_hash::FxHashSet;

use super::shortcuts;
use crate::base::{Cause, Cell, Decimal, UnitId};
use crate::state::{Relation, State, ZoneOfControl};
use crate::units::Unit;

/// The other units on the board, as one unit sees them.
#[derive(Clone, Copy)]
pub(crate) struct OtherUnits<'a> {
    state: &'a State,
    id: UnitId,
    unit: &'a Unit,
    /// Units that move at the same time. They are not obstacles, but their zones stay where they
    /// are.
    moving: Option<&'a FxHashSet<UnitId>>,
    pass_allies: bool,
    pass_enemies: bool,
    halts_only_on_bodies: bool,
}

impl<'a> OtherUnits<'a> {
    pub fn around(state: &'a State, id: UnitId, unit: &'a Unit) -> Self {
        Self {
            state,
            id,
            unit,
            moving: None,
            pass_allies: unit.profile.pass_allies,
            pass_enemies: unit.profile.pass_enemies,
            halts_only_on_bodies: shortcuts::halts_only_on_bodies(&unit.profile, &state.rules),
        }
    }

    /// These units without the bodies of `moving`.
    pub fn without(self, moving: &'a FxHashSet<UnitId>) -> Self {
        Self {
            moving: Some(moving),
            ..self
        }
    }

    /// These units with everybody, or nobody, passable.
    pub fn passable(self, passable: bool) -> Self {
        Self {
            pass_allies: passable,
            pass_enemies: passable,
            ..self
        }
    }

    pub(super) fn unit(&self) -> &'a Unit {
        self.unit
    }

    pub(super) fn state(&self) -> &'a State {
        self.state
    }

    /// Whether none of them can halt the unit or cost it anything.
    pub(super) fn are_harmless(&self) -> bool {
        let leaving = self.moving.map_or(1, |moving| {
            moving.len() + usize::from(!moving.contains(&self.id))
        });
        let nobody_stands = leaving == self.state.roster.len();
        shortcuts::minds_only_bodies(&self.unit.profile, &self.state.rules)
            && (nobody_stands || (self.pass_allies && self.pass_enemies))
    }

    /// Why a move that has entered `anchor` cannot go on from there.
    #[inline(always)]
    pub(super) fn halt(&self, anchor: Cell) -> Option<Cause> {
        let is_open_ground = self.halts_only_on_bodies && self.state.roster.owner(anchor).is_none();
        if is_open_ground {
            None
        } else {
            self.halt_by_the_whole_rule(anchor)
        }
    }

    pub(super) fn halt_by_the_whole_rule(&self, anchor: Cell) -> Option<Cause> {
        let in_the_way = |cell| {
            self.state
                .roster
                .owner(cell)
                .filter(|&id| !self.may_pass(id))
        };
        if let Some((_, id)) = self.state.first_in(anchor, self.unit.size(), in_the_way) {
            return Some(Cause::Unit(id));
        }
        if self.state.rules.zone_of_control == ZoneOfControl::Off {
            return None;
        }
        self.zone_at(anchor).map(Cause::ZoneOfControl)
    }

    /// Whether entering `anchor` costs extra.
    #[inline]
    pub(super) fn take_toll_at(&self, anchor: Cell) -> bool {
        self.state.rules.zoc_cost != Decimal::ZERO && self.zone_at(anchor).is_some()
    }

    /// Whether entering `anchor` spends the unit's remaining action points.
    pub(super) fn exhaust_at(&self, anchor: Cell) -> bool {
        self.state.rules.zone_of_control == ZoneOfControl::Exhaust && self.zone_at(anchor).is_some()
    }

    /// The enemy whose zone of control halts or charges the unit on entering `anchor`.
    pub fn holder(&self, anchor: Cell) -> Option<UnitId> {
        if shortcuts::minds_only_bodies(&self.unit.profile, &self.state.rules) {
            return None;
        }
        self.zone_at(anchor)
    }

    /// The lowest id among the enemies whose zone of control reaches the footprint at `anchor`.
    fn zone_at(&self, anchor: Cell) -> Option<UnitId> {
        if self.unit.profile.ignores_zoc {
            return None;
        }
        let State {
            map, roster, rules, ..
        } = self.state;
        let holder = |cell: Cell, beside: Cell| {
            let id = roster.owner(beside)?;
            // Plans are priced on the true board, where the hidden units have not been removed.
            let other = roster.get(id).filter(|other| {
                self.relation(other) == Relation::Enemy
                    && other.profile.exerts_zoc
                    && !other.is_hidden_from(self.unit.team)
            })?;
            let rise = map.height(beside).rise_to(map.height(cell));
            other.profile.rises().contains(&rise).then_some(id)
        };
        let holders = |&cell: &Cell| {
            map.grid
                .around(cell, rules.allow_diagonals())
                .filter_map(move |beside| holder(cell, beside))
        };
        map.grid
            .footprint(anchor, self.unit.size())
            .iter()
            .flat_map(holders)
            .min()
    }

    pub fn may_pass(&self, id: UnitId) -> bool {
        if id == self.id || self.moving.is_some_and(|moving| moving.contains(&id)) {
            return true;
        }
        let is_ally = self
            .state
            .roster
            .get(id)
            .is_some_and(|other| self.relation(other) == Relation::Allied);
        if is_ally {
            self.pass_allies
        } else {
            self.pass_enemies
        }
    }

    fn relation(&self, other: &Unit) -> Relation {
        self.state.relation(self.unit.team, other.team)
    }
}
