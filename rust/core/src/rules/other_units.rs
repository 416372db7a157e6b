//! The part of the step rule that other units decide: who may be passed, and zones of control.

use rustc_hash::FxHashSet;

use super::actor::Actor;
use super::shortcuts::Needs;
use crate::base::{Cause, Cell, UnitId};
use crate::settings::{Relation, ZoneOfControl};
use crate::units::Unit;

/// The other units on the board, as the moving unit sees them.
#[derive(Clone, Copy)]
pub(crate) struct OtherUnits<'a> {
    pub actor: Actor<'a>,
    /// Units that move at the same time. They are not obstacles, but their zones stay where they
    /// are.
    moving: Option<&'a FxHashSet<UnitId>>,
    pass_allies: bool,
    pass_enemies: bool,
    zones_halt: bool,
    pub(super) zones_take_tolls: bool,
    is_large: bool,
}

impl<'a> OtherUnits<'a> {
    pub fn around(actor: &Actor<'a>) -> Self {
        let profile = &actor.unit.profile;
        let needs = Needs::of(profile, &actor.view.rules().movement);
        Self {
            actor: *actor,
            moving: None,
            pass_allies: profile.pass_allies,
            pass_enemies: profile.pass_enemies,
            zones_halt: needs.zone_halts,
            zones_take_tolls: needs.zone_tolls,
            is_large: needs.footprint,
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

    /// These units with no zones of control.
    pub(super) fn without_zones(self) -> Self {
        Self {
            zones_halt: false,
            zones_take_tolls: false,
            ..self
        }
    }

    /// Whether no other unit can halt the moving unit or add to its costs.
    pub(super) fn are_harmless(&self) -> bool {
        let leaving = self.moving.map_or(1, |moving| {
            moving.len() + usize::from(!moving.contains(&self.actor.id))
        });
        let nobody_stands = leaving == self.actor.view.most_units();
        let passes_everybody = self.pass_allies && self.pass_enemies;
        !self.zones_halt && !self.zones_take_tolls && (nobody_stands || passes_everybody)
    }

    /// True only if no unit is near enough to `anchor` to matter. The whole rule can then be
    /// skipped.
    #[inline]
    fn is_alone_at(&self, anchor: Cell) -> bool {
        let Actor { view, unit, .. } = &self.actor;
        if !self.is_large {
            return view.is_nobody_near(anchor);
        }
        let cells = view.grid().footprint(anchor, unit.size());
        cells.iter().all(|&cell| view.is_nobody_near(cell))
    }

    /// Why a move that has entered `anchor` cannot go on from there.
    #[inline]
    pub(super) fn halt(&self, anchor: Cell) -> Option<Cause> {
        if self.is_alone_at(anchor) {
            None
        } else {
            self.halt_by_the_whole_rule(anchor)
        }
    }

    pub(super) fn halt_by_the_whole_rule(&self, anchor: Cell) -> Option<Cause> {
        let Actor { view, unit, .. } = &self.actor;
        let in_the_way = |cell| view.owner(cell).filter(|&id| !self.may_pass(id));
        if let Some((_, id)) = view.first_in(anchor, unit.size(), in_the_way) {
            return Some(Cause::Unit(id));
        }
        let holder = self.zones_halt.then(|| self.zone_at(anchor))?;
        holder.map(Cause::ZoneOfControl)
    }

    /// Whether entering `anchor` costs extra.
    #[inline]
    pub(super) fn take_toll_at(&self, anchor: Cell) -> bool {
        self.zones_take_tolls && !self.is_alone_at(anchor) && self.zone_at(anchor).is_some()
    }

    /// Whether entering `anchor` spends the unit's remaining action points.
    pub(super) fn exhaust_at(&self, anchor: Cell) -> bool {
        self.zones_halt
            && self.actor.view.rules().movement.zone_of_control == ZoneOfControl::Exhaust
            && self.zone_at(anchor).is_some()
    }

    /// The enemy whose zone of control halts or charges the unit on entering `anchor`.
    pub fn holder(&self, anchor: Cell) -> Option<UnitId> {
        (self.zones_halt || self.zones_take_tolls).then(|| self.zone_at(anchor))?
    }

    /// The lowest id among the enemies whose zone of control reaches the footprint at `anchor`.
    fn zone_at(&self, anchor: Cell) -> Option<UnitId> {
        let Actor { view, unit, .. } = &self.actor;
        let mut lowest: Option<UnitId> = None;
        self.enemies_beside(anchor, |id, enemy| {
            // A plan or a danger zone can include a unit that the mover itself does not see.
            let has_zone = enemy.profile.exerts_zoc && !view.may_be_hidden(id, enemy, unit.team);
            if has_zone && lowest.is_none_or(|lowest| id < lowest) {
                lowest = Some(id);
            }
        });
        lowest
    }

    /// Visits the enemies that can reach the footprint at `anchor`, some more than once.
    ///
    /// An enemy reaches a cell one grid step away if the enemy has contact with the cell and could
    /// step up or down to the cell's height. Zones of control and ambushes both use this test.
    pub fn enemies_beside(&self, anchor: Cell, mut visit: impl FnMut(UnitId, &Unit)) {
        let Actor { view, unit, .. } = &self.actor;
        let map = view.map();
        let rules = &view.rules().movement;
        for &cell in &map.grid.footprint(anchor, unit.size()) {
            let Some(place) = map.locate(cell) else {
                continue;
            };
            for direction in 0..map.grid.directions(rules.allow_diagonals()) {
                for beside in map.column_beside(place, direction) {
                    if let Some((id, other)) = view.enemy_on(beside.cell, unit.team)
                        && map.has_contact([place, beside], direction, rules.allow_squeezing())
                        && other
                            .profile
                            .rises()
                            .contains(&(map.top(place) - map.top(beside)))
                    {
                        visit(id, other);
                    }
                }
            }
        }
    }

    pub fn may_pass(&self, id: UnitId) -> bool {
        if id == self.actor.id || self.moving.is_some_and(|moving| moving.contains(&id)) {
            return true;
        }
        let other = self.actor.view.unit(id);
        if other.is_ok_and(|other| self.relation(other) == Relation::Allied) {
            self.pass_allies
        } else {
            self.pass_enemies
        }
    }

    fn relation(&self, other: &Unit) -> Relation {
        self.actor.view.relation(self.actor.unit.team, other.team)
    }
}
