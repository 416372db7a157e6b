//! The list of everything that can change, and reports of what did.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::replace;
use std::sync::Arc;

use super::{Bounds, Ground, Rules, State, Unit, UnitId};
use crate::grid::Direction;
use crate::{Ap, Cell, Cost, EntryCost, Grid};

/// A new value for one part of the state.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Unit(UnitId, Option<Unit>),
    Ground(Cell, Option<Ground>),
    Blocked(Cell, bool),
    Wall(Cell, Direction, bool),
    Link(Cell, Cell, Option<EntryCost>),
    Rules(Rules),
    Bounds(Bounds),
}

/// A change that was made, and the change that reverses it.
#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub before: Change,
    pub after: Change,
}

impl Change {
    pub(super) fn apply(self, state: &mut State) -> Edit {
        let State { terrain, rules, bounds, roster } = state;
        let before = match self {
            Self::Unit(id, ref unit) => Self::Unit(id, roster.replace(&terrain.grid, id, unit.clone())),
            Self::Ground(cell, ref ground) => {
                Self::Ground(cell, Arc::make_mut(terrain).set_ground(cell, ground.as_ref()))
            }
            Self::Blocked(cell, on) => Self::Blocked(cell, Arc::make_mut(terrain).set_blocked(cell, on)),
            Self::Wall(cell, edge, on) => {
                Self::Wall(cell, edge, Arc::make_mut(terrain).set_wall(cell, edge, on))
            }
            Self::Link(from, to, cost) => {
                Self::Link(from, to, Arc::make_mut(terrain).set_link(from, to, cost))
            }
            Self::Rules(new) => Self::Rules(replace(rules, new)),
            Self::Bounds(new) => Self::Bounds(replace(bounds, new)),
        };
        Edit { before, after: self }
    }

    /// The cells of the map that this change edits.
    pub(super) fn map_cells(&self, grid: &Grid) -> Vec<Cell> {
        match *self {
            Self::Ground(cell, _) | Self::Blocked(cell, _) => vec![cell],
            Self::Wall(cell, edge, _) => vec![cell, grid.step(cell, edge)],
            Self::Link(from, to, _) => vec![from, to],
            Self::Unit(..) | Self::Rules(_) | Self::Bounds(_) => Vec::new(),
        }
    }
}

/// A move that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Who moved.
    pub unit: UnitId,
    /// The anchors walked, from the start. Never empty.
    pub path: Vec<Cell>,
    /// What the path cost.
    pub cost: Cost,
    /// The action points charged.
    pub spent_ap: Ap,
    /// The action points left afterwards.
    pub remaining_ap: Ap,
}

impl Move {
    /// Where it started.
    pub fn from(&self) -> Cell {
        self.path[0]
    }

    /// Where it ended.
    pub fn to(&self) -> Cell {
        self.path[self.path.len() - 1]
    }
}

/// How a unit differs after an undo, a redo or an advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitChange {
    /// The unit.
    pub id: UnitId,
    /// Its anchor before, or where it appeared.
    pub from: Cell,
    /// Its anchor after, or where it was removed.
    pub to: Cell,
    /// Whether it was absent before.
    pub added: bool,
    /// Whether it is absent now.
    pub removed: bool,
}

/// What an undo, a redo or an advance did, so that a view can follow.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// The moves undone or redone, in the order that happened.
    pub moves: Vec<Move>,
    /// The cells whose terrain, door, wall, link or occupant was changed, in order.
    pub changed_cells: Vec<Cell>,
    /// The units that changed in more than their claim or route, by ascending id.
    pub changed_units: Vec<UnitChange>,
}

impl Replay {
    /// After an undo: all the moves of the unit that moved last, joined into one.
    pub fn latest_mover(&self) -> Option<Move> {
        let unit = self.moves.first()?.unit;
        let oldest_first = self.moves.iter().rev().filter(|made| made.unit == unit).cloned();
        oldest_first.reduce(|earlier, later| Move {
            path: [earlier.path.as_slice(), &later.path[usize::from(earlier.to() == later.from())..]]
                .concat(),
            cost: earlier.cost.saturating_add(later.cost),
            spent_ap: earlier.spent_ap + later.spent_ap,
            ..later
        })
    }

    pub(super) fn of(grid: &Grid, edits: &[Edit], moves: Vec<Move>) -> Self {
        let mut cells = BTreeSet::new();
        let mut units = BTreeMap::new();
        for edit in edits {
            cells.extend(edit.after.map_cells(grid));
            if let (Change::Unit(id, before), Change::Unit(_, after)) = (&edit.before, &edit.after) {
                units.entry(*id).or_insert([before, after])[1] = after;
            }
        }
        let mut changed_units = Vec::new();
        for (id, states) in units {
            let [before, after] =
                states.map(|unit| unit.clone().map(|unit| Unit { claim: None, route: None, ..unit }));
            let places = [&before, &after].map(|unit| unit.as_ref().map(|unit| (unit.cell, unit.size())));
            if places[0] != places[1] {
                cells.extend(places.iter().flatten().flat_map(|&(cell, size)| grid.footprint(cell, size)));
            }
            let ends = places[0].or(places[1]).zip(places[1].or(places[0]));
            if let Some(((from, _), (to, _))) = ends.filter(|_| before != after) {
                changed_units.push(UnitChange {
                    id,
                    from,
                    to,
                    added: before.is_none(),
                    removed: after.is_none(),
                });
            }
        }
        Self { moves, changed_cells: cells.into_iter().collect(), changed_units }
    }
}
