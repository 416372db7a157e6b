//! One unit's whole state.

use std::sync::Arc;

use super::timeline::{Track, trimmed};
use super::turn::Pace;
use crate::base::{Ap, Cell, Cost, Radius, UnitId};
use crate::grid::{Facing, Grid, Size};
use crate::settings::Profile;

/// A reserved route, with an anchor for each tick from now. A route always ends with a step and
/// never with a wait, so equal routes are equal lists.
#[derive(Clone, Debug)]
pub(crate) struct Reservation {
    /// Shared with the history's earlier states of this route.
    cells: Arc<[Cell]>,
    elapsed: usize,
}

impl Reservation {
    /// The route along `cells`, or none if the route never leaves the first cell.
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

    /// The size in bytes of the whole route, including the part already walked.
    pub fn memory(&self) -> u64 {
        size_of_val(&*self.cells) as u64
    }

    /// How many ticks further along this reservation is than `earlier`. None unless both share the
    /// same stored route.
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
    /// The anchor of the unit's footprint.
    pub cell: Cell,
    /// The action points the unit has left.
    pub ap: Ap,
    /// The action points the unit has after a refresh.
    pub max_ap: Ap,
    /// The part of an action point that a move paid for and did not use, because the move was cut
    /// short. The next move spends this first.
    pub prepaid: Cost,
    /// Whether the unit has taken a step since its action points were last refreshed or raised.
    pub has_moved: bool,
    /// The unit's team. Units of other teams are enemies, unless the teams have another relation.
    pub team: i64,
    /// How the unit moves.
    pub profile: Arc<Profile>,
    /// A radius of vision that overrides the profile's and the rules'.
    pub vision: Option<Radius>,
    /// The side that the unit faces.
    pub facing: Facing,
    /// What decides the unit's place in the order of turns.
    pub pace: Pace,
    /// The anchor of the unit's queued destination.
    pub claim: Option<Cell>,
    pub(crate) route: Option<Reservation>,
}

impl Unit {
    /// A unit with only a cell, a team and a profile. A team remembers a unit in this form after
    /// losing sight of the unit.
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
    /// Whether a refresh would leave the unit unchanged.
    pub(crate) fn is_fresh(&self) -> bool {
        self.ap == self.max_ap && self.prepaid == 0 && !self.has_moved
    }

    /// The unit's reserved anchors, one per tick from now. Empty when the unit has no route.
    pub fn route(&self) -> &[Cell] {
        self.route.as_ref().map_or(&[], Reservation::cells)
    }

    pub(crate) fn size(&self) -> Size {
        self.profile.size
    }

    /// An upper bound on the unit's size in a save, not counting the route.
    pub(crate) fn saved_bytes(&self) -> u64 {
        900 + self.profile.saved_bytes()
    }

    /// The unit's reserved route, as a track for a timeline.
    pub(crate) fn track<'a>(&'a self, grid: &'a Grid, id: UnitId) -> Track<'a> {
        Track {
            grid,
            id,
            size: self.size(),
            path: self.route(),
        }
    }

    /// This unit after a move ending on `cell`. Any move ends the unit's claim, and a move to
    /// another cell also ends the route.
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
