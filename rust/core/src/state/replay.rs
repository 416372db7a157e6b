//! Reports of what an undo, a redo or an advance did.

use std::collections::{BTreeMap, BTreeSet};

use super::change::{Change, Edit, Move};
use crate::base::{Cell, UnitId};
use crate::grid::Grid;
use crate::units::Unit;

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
    /// The cells whose terrain, height, door, wall, edge, link or occupant was changed, in order.
    pub changed_cells: Vec<Cell>,
    /// The units that changed in more than their claim or route, by ascending id.
    pub changed_units: Vec<UnitChange>,
}

impl Replay {
    /// After an undo: all the moves of the unit that moved last, joined into one.
    pub fn latest_mover(&self) -> Option<Move> {
        let unit = self.moves.first()?.unit;
        let oldest_first = self
            .moves
            .iter()
            .rev()
            .filter(|made| made.unit == unit)
            .cloned();
        oldest_first.reduce(|earlier, later| Move {
            path: [
                earlier.path.as_slice(),
                &later.path[usize::from(earlier.to() == later.from())..],
            ]
            .concat(),
            cost: earlier.cost.saturating_add(later.cost),
            spent_ap: earlier.spent_ap + later.spent_ap,
            ..later
        })
    }

    pub(crate) fn of(grid: &Grid, edits: &[Edit], moves: Vec<Move>) -> Self {
        let mut cells = BTreeSet::new();
        let mut units = BTreeMap::new();
        for edit in edits {
            cells.extend(edit.after.map_cells(grid));
            if let (Change::Unit(id, before), Change::Unit(_, after)) = (&edit.before, &edit.after)
            {
                units.entry(*id).or_insert([before, after])[1] = after;
            }
        }
        let mut changed_units = Vec::new();
        for (id, states) in units {
            let [before, after] = states.map(|unit| {
                unit.clone().map(|unit| Unit {
                    claim: None,
                    route: None,
                    ..unit
                })
            });
            let places =
                [&before, &after].map(|unit| unit.as_ref().map(|unit| (unit.cell, unit.size())));
            if places[0] != places[1] {
                cells.extend(
                    places
                        .iter()
                        .flatten()
                        .flat_map(|&(cell, size)| grid.footprint(cell, size)),
                );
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
        Self {
            moves,
            changed_cells: cells.into_iter().collect(),
            changed_units,
        }
    }
}
