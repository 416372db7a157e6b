//! Attacks, areas and pushes.

use std::collections::BTreeMap;

use super::Board;
use crate::aiming::{self, Aim, Area, Attack, Target};
use crate::base::{Cell, Result, UnitId};
use crate::queries::{Approach, Strike, Threats};
use crate::rules::{Actor, Push, Slide};
use crate::{commands, queries};

impl Board {
    /// The cells that the unit could strike with the action points that it has, in order.
    pub fn attack_cells(&self, id: UnitId, attack: &Attack) -> Result<Vec<Cell>> {
        queries::attack_cells(&self.actor(id)?, attack)
    }

    /// The cells in the unit's movement range from which the unit could strike `target`, cheapest
    /// first.
    pub fn attack_origins(&self, id: UnitId, target: Target, attack: &Attack) -> Result<Vec<Cell>> {
        queries::attack_origins(&self.actor(id)?, target, attack)
    }

    /// Whether the attack reaches `target` from where the unit stands, whatever the unit's action
    /// points and moves. False for a target that the unit's team does not know.
    pub fn can_strike(&self, id: UnitId, target: Target, attack: &Attack) -> Result<bool> {
        queries::can_strike(&self.actor(id)?, target, attack)
    }

    /// Each known target, paired with each cell from which the unit could strike the target,
    /// cheapest first.
    pub fn strikes(&self, id: UnitId, attack: &Attack) -> Result<Vec<Strike>> {
        queries::strikes(&self.actor(id)?, attack)
    }

    /// This turn's move of the best trip to a cell from which the unit could strike `target`.
    pub fn quote_approach(&self, id: UnitId, target: Target, attack: &Attack) -> Result<Approach> {
        Aim::new(target, &self.actor(id)?.view)?;
        self.quote_approach_any(id, &[target], attack)
    }

    /// Like [`Self::quote_approach`], for the target that the unit can strike soonest, and then
    /// most cheaply. Skips targets that are unknown units or cells off the map.
    pub fn quote_approach_any(
        &self,
        id: UnitId,
        targets: &[Target],
        attack: &Attack,
    ) -> Result<Approach> {
        queries::quote_approach(&self.actor(id)?, targets, attack)
    }

    /// What some units could strike on their next turn, once `viewer` has moved, as far as the
    /// viewer's team knows. Known enemies that are not in `attacks` have the attack
    /// `for_other_enemies`, if any.
    pub fn threats(
        &self,
        viewer: UnitId,
        attacks: &BTreeMap<UnitId, Attack>,
        for_other_enemies: Option<&Attack>,
    ) -> Result<Threats> {
        queries::threats(&self.actor(viewer)?, attacks, for_other_enemies)
    }

    /// The cells covered by an area effect that is aimed from `from` at `target`.
    pub fn area_cells(&self, from: Cell, target: Cell, area: &Area) -> Result<Vec<Cell>> {
        aiming::area_cells(self.state.whole(), from, target, area)
    }

    /// Where a push would take a unit, as far as `team` knows.
    pub fn quote_push(&self, team: i64, id: UnitId, push: &Push) -> Result<Slide> {
        Actor::new(self.state.known_to(team), id)?.slide(push)
    }

    /// Slides a unit on the true board, free of charge. A push does not count as a move.
    pub fn push_unit(&mut self, id: UnitId, push: &Push) -> Result<Slide> {
        let (slide, commit) = commands::push_unit(&self.state, id, push)?;
        self.commit(commit).map(|()| slide)
    }
}
