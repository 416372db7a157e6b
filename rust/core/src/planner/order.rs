//! What the planner is asked to do.

use super::effort::Effort;
use crate::base::{Cell, Cost, UnitId};
use crate::rules::Actor;
use crate::simultaneous::Priority;
use crate::units::Timeline;

/// An order to get somewhere by whatever route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// Who goes.
    pub id: UnitId,
    /// The cell where the unit's anchor should end.
    pub target: Cell,
    /// The stronger order wins a target that two units want. Higher initiative is also routed
    /// first.
    pub priority: Priority,
}

/// An order that could be met with the other moving units ignored.
#[derive(Clone)]
pub(super) struct Errand<'a> {
    pub order: Order,
    /// The actor's view is the board as the unit's team knows it, plus every unit with an order.
    pub actor: Actor<'a>,
    /// The reserved routes in the actor's view.
    pub reserved: &'a Timeline,
    pub effort: &'a Effort,
    pub lone_path: Vec<Cell>,
    pub lone_cost: Cost,
}
