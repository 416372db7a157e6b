//! One unit's whole state.

use std::fmt;
use std::sync::Arc;

use super::{Change, Move, Profile, trimmed};
use crate::{Ap, Cell, Cost, Size};

/// A unit's id. Only positive ids are ever placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub i64);

impl UnitId {
    /// What is wrong with an id that is not positive, as the end of a sentence.
    pub(crate) fn why_invalid(self) -> String {
        let advice = if self.0 < i32::MIN.into() {
            ". The instance id of a RefCounted or a Resource is negative, because Godot sets its top \
             bit; number your units from 1, or use a Node's instance id"
        } else {
            ""
        };
        format!("must be positive, not {self}{advice}")
    }
}

impl fmt::Display for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reserved anchors, one per tick from now. It ends with a step, so equal routes are equal lists.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    /// Shared with the history's earlier states of this route.
    cells: Arc<[Cell]>,
    elapsed: usize,
}

impl Route {
    /// The route along `cells`, or none if it never leaves the first.
    pub fn new(cells: &[Cell]) -> Option<Self> {
        let cells = trimmed(cells);
        (cells.len() > 1).then(|| Self { cells: cells.into(), elapsed: 0 })
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells[self.elapsed..]
    }

    /// Where the unit is after `ticks`, and what is then left of the route.
    pub fn advanced(&self, ticks: usize) -> (Cell, Option<Self>) {
        let last = self.cells.len() - 1;
        let elapsed = self.elapsed.saturating_add(ticks).min(last);
        (self.cells[elapsed], (elapsed < last).then(|| Self { cells: self.cells.clone(), elapsed }))
    }
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        self.cells() == other.cells()
    }
}

/// A unit on the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    /// The anchor of its footprint.
    pub cell: Cell,
    /// The action points it has left.
    pub ap: Ap,
    /// The action points that a refresh gives it.
    pub max_ap: Ap,
    /// Units of other teams are its enemies.
    pub team: i64,
    /// How it moves.
    pub profile: Arc<Profile>,
    /// The anchor of its queued destination.
    pub claim: Option<Cell>,
    pub(crate) route: Option<Route>,
}

impl Unit {
    /// Its reserved anchors, one per tick from now. Empty when it has no route.
    pub fn route(&self) -> &[Cell] {
        self.route.as_ref().map_or(&[], Route::cells)
    }

    pub(crate) fn size(&self) -> Size {
        self.profile.size
    }

    /// This unit after a move that ends on `cell`. Any move ends its claim; leaving ends its route.
    pub(crate) fn moved_to(&self, cell: Cell) -> Self {
        let route = self.route.clone().filter(|_| cell == self.cell);
        Self { cell, claim: None, route, ..self.clone() }
    }

    /// The change and the record for a checked move along `path` that charges `spent_ap`.
    pub(crate) fn walk(&self, id: UnitId, path: Vec<Cell>, cost: Cost, spent_ap: Ap) -> (Change, Move) {
        let made = Move { unit: id, path, cost, spent_ap, remaining_ap: self.ap - spent_ap };
        let moved = Self { ap: made.remaining_ap, ..self.moved_to(made.to()) };
        (Change::Unit(id, Some(moved)), made)
    }

    /// [`Self::walk`] for a free move straight to `target`.
    pub(crate) fn jump(&self, id: UnitId, target: Cell) -> (Change, Move) {
        let mut path = vec![self.cell, target];
        path.dedup();
        self.walk(id, path, 0, 0)
    }
}
