//! The cells and units that differ after an undo, a redo or an advance, for a view to follow.

use std::collections::{BTreeMap, BTreeSet};

use super::change::Change;
use super::journal::Record;
use super::state::State;
use crate::base::{Cell, UnitId};
use crate::data::Owner;
use crate::units::Unit;

/// How a unit differs after an undo, a redo or an advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitChange {
    /// The unit.
    pub id: UnitId,
    /// The unit's old anchor, or the anchor where the unit appeared.
    pub from: Cell,
    /// The unit's new anchor, or the anchor where the unit was removed.
    pub to: Cell,
    /// Whether the unit was absent before.
    pub added: bool,
    /// Whether the unit is absent now.
    pub removed: bool,
}

/// The net effect of a [`Record`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Differences {
    /// The cells whose terrain, height, door, wall, edge, link, data or occupant was changed, in
    /// order.
    pub cells: Vec<Cell>,
    /// The units that changed in more than their claim or route, by ascending id.
    pub units: Vec<UnitChange>,
}

impl Differences {
    /// Works out the differences. `state` must be the state just after the record's writes.
    pub(crate) fn of(record: &Record, state: &State) -> Self {
        let grid = state.grid();
        let mut cells = BTreeSet::new();
        let mut old_units = BTreeMap::new();
        // The units that were shown or hidden, or whose data changed.
        let mut touched = BTreeSet::new();
        for played in &record.played {
            touched.extend(played.sightings.iter().map(|sighting| sighting.unit));
            for (old, _) in record.replacements(&played.write) {
                cells.extend(old.map_cells(grid));
                match *old {
                    Change::Unit(id, ref unit) => {
                        old_units.entry(id).or_insert(unit.as_ref());
                    }
                    Change::Hidden(id, ..) | Change::Data(Owner::Unit(id), ..) => {
                        touched.extend([id])
                    }
                    Change::Data(Owner::Cell(cell), ..) => cells.extend([cell]),
                    _ => {}
                }
            }
        }
        for &id in &touched {
            old_units.entry(id).or_insert(state.roster.get(id));
        }
        let place = |unit: &Unit| (unit.cell, unit.size());
        let without_plans = |unit: &Unit| Unit {
            claim: None,
            route: None,
            ..unit.clone()
        };
        let mut units = Vec::new();
        for (id, old) in old_units {
            let new = state.roster.get(id);
            if !old.into_iter().chain(new).any(|unit| record.may_name(unit)) {
                continue;
            }
            if old.map(place) != new.map(place) {
                let both = old.into_iter().chain(new);
                cells.extend(both.flat_map(|unit| grid.footprint(unit.cell, unit.size())));
            }
            let differs = old.map(without_plans) != new.map(without_plans) || touched.contains(&id);
            if differs && let (Some(first), Some(last)) = (old.or(new), new.or(old)) {
                units.push(UnitChange {
                    id,
                    from: first.cell,
                    to: last.cell,
                    added: old.is_none(),
                    removed: new.is_none(),
                });
            }
        }
        Self {
            cells: cells.into_iter().collect(),
            units,
        }
    }
}
