//! One unit's whole state.

use std::sync::Arc;

use super::timeline::{Track, trimmed};
use super::turn::Pace;
use crate::base::{Ap, Cell, Cost, Radius, UnitId};
use crate::grid::{Facing, Grid, Size};
use crate::settings::Profile;

/// A reserved route: one anchor for each tick from now. It ends with a step, so that equal routes
/// are equal lists.
#[derive(Clone, Debug)]
pub(crate) struct Reservation {
    /// Shared with the history's earlier states of this route.
    cells: Arc<[Cell]>,
    elapsed: usize,
}

impl Reservation {
    /// The route along `cells`, or none if it never leaves the first.
    pub fn new(cells: &[Cell]) -> Option<Self> {
        let cells = trimmed(cells);
        (cells.len() > 1).then(|| Self {
            cells: cells.into(),
            elapsed: 0,
        })
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells[self.elapsed..]
    }

    /// The bytes that the whole route takes, with the part that has been walked.
    pub fn memory(&self) -> u64 {
        size_of_val(&*self.cells) as u64
    }

    /// How many ticks further along it is than `earlier`, if both are the one route.
    pub fn ticks_after(&self, earlier: &Self) -> Option<i32> {
        Arc::ptr_eq(&self.cells, &earlier.cells)
            .then(|| self.elapsed as i32 - earlier.elapsed as i32)
    }

    /// Where the unit is after `ticks`, and what is then left of the route.
    pub fn advanced(&self, ticks: usize) -> (Cell, Option<Self>) {
        let last = self.cells.len() - 1;
        let elapsed = self.elapsed.saturating_add(ticks).min(last);
        (
            self.cells[elapsed],
            (elapsed < last).then(|| Self {
                cells: self.cells.clone(),
                elapsed,
            }),
        )
    }
}

impl PartialEq for Reservation {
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
    /// The part of an action point that a move paid for and did not use, because the move was cut
    /// short. The next move spends this first.
    pub prepaid: Cost,
    /// Whether the unit has taken a step since its action points were last refreshed or raised.
    pub has_moved: bool,
    /// Units of other teams are its enemies, unless the teams have another relation.
    pub team: i64,
    /// How it moves.
    pub profile: Arc<Profile>,
    /// A radius of vision that overrides the profile's and the rules'.
    pub vision: Option<Radius>,
    /// The side that the unit faces.
    pub facing: Facing,
    /// What decides the unit's place in the order of turns.
    pub pace: Pace,
    /// The anchor of its queued destination.
    pub claim: Option<Cell>,
    pub(crate) route: Option<Reservation>,
}

impl Unit {
    /// A unit that only stands on a cell, as a team remembers a unit that it no longer sees.
    pub(crate) fn standing(cell: Cell, team: i64, profile: Arc<Profile>) -> Self {
        Self {
            cell,
            ap: 0,
            max_ap: 0,
            prepaid: 0,
            has_moved: false,
            team,
            profile,
            vision: None,
            facing: 0,
            pace: Pace::default(),
            claim: None,
            route: None,
        }
    }

    /// The unit's own radius of vision. With none, the rule `vision` applies.
    pub(crate) fn own_vision(&self) -> Option<Radius> {
        self.vision.or(self.profile.vision)
    }

    /// This unit after its action points were set by anything but a move.
    pub(crate) fn with_ap(&self, ap: Ap) -> Self {
        Self {
            ap,
            prepaid: 0,
            has_moved: self.has_moved && ap <= self.ap,
            ..self.clone()
        }
    }

    /// This unit at the start of its turn.
    pub(crate) fn refreshed(&self) -> Self {
        Self {
            has_moved: false,
            ..self.with_ap(self.max_ap)
        }
    }
    /// Whether a refresh would leave the unit as it is.
    pub(crate) fn is_fresh(&self) -> bool {
        self.ap == self.max_ap && self.prepaid == 0 && !self.has_moved
    }

    /// Its reserved anchors, one per tick from now. Empty when it has no route.
    pub fn route(&self) -> &[Cell] {
        self.route.as_ref().map_or(&[], Reservation::cells)
    }

    pub(crate) fn size(&self) -> Size {
        self.profile.size
    }

    /// The most that it takes in a save, apart from its route.
    pub(crate) fn saved_bytes(&self) -> u64 {
        900 + self.profile.saved_bytes()
    }

    /// Its reserved route, in the form that a timeline takes.
    pub(crate) fn track<'a>(&'a self, grid: &'a Grid, id: UnitId) -> Track<'a> {
        Track {
            grid,
            id,
            size: self.size(),
            path: self.route(),
        }
    }

    /// This unit after a move that ends on `cell`. Any move ends its claim; leaving ends its route.
    pub(crate) fn moved_to(&self, cell: Cell) -> Self {
        let route = self.route.clone().filter(|_| cell == self.cell);
        Self {
            cell,
            claim: None,
            route,
            ..self.clone()
        }
    }
}
