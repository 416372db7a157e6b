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
    /// Where its anchor should end.
    pub target: Cell,
    /// It wins a target that two want, and is routed before those of lower initiative.
    pub priority: Priority,
}

/// An order that its unit could meet if it were the only one to move.
#[derive(Clone)]
pub(super) struct Errand<'a> {
    pub order: Order,
    /// Its view is the board as its team knows it, with every unit that has an order.
    pub actor: Actor<'a>,
    /// The routes that are reserved in that view.
    pub reserved: &'a Timeline,
    pub effort: &'a Effort,
    pub lone_path: Vec<Cell>,
    pub lone_cost: Cost,
}
