//! What happened on a board, as events for a view or a log to follow.
//!
//! Events are derived from the edits of a [`Record`], and no command creates events itself. So a
//! new command cannot forget its events, and events cost nothing until a caller asks for them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::action::{Action, How};
use super::change::Change;
use super::journal::{Played, Record, Write};
use crate::base::{Ap, Cell, Cost, Radius, UnitId};
use crate::data::{DataKey, DataValue, Owner};
use crate::grid::{Facing, Grid};
use crate::settings::Profile;
use crate::units::{Pace, Turn, Unit};

/// One thing that happened. Events tell the whole truth, hidden units included.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A unit went from one cell to another.
    Moved {
        /// Who went.
        unit: UnitId,
        /// The anchors from the old place to the new place, so an undo has the path backwards. A
        /// repeated anchor is a wait.
        path: Vec<Cell>,
        /// Whether the unit walked, was pushed or was placed.
        how: How,
        /// Whether this move starts at the same time as the previous move, as in a batch.
        together: bool,
        /// Under fog, the indices of `path` at which each other team saw the unit.
        seen_steps: Option<BTreeMap<i64, Vec<usize>>>,
    },
    /// A unit came onto the board, with its data. If the unit is hidden, the next events say so.
    Added(UnitId, Cell),
    /// A unit left the board, with its data.
    Removed(UnitId, Cell),
    /// A unit's field changed from the first value to the second.
    UnitChanged(UnitId, UnitField, UnitField),
    /// A value of the game's data changed from the first to the second.
    DataChanged(Owner, DataKey, Option<DataValue>, Option<DataValue>),
    /// A cell's ground, height, door, walls, edges or links changed.
    CellChanged(Cell),
    /// A team has begun to see a unit.
    Shown(UnitId, i64),
    /// On a board that follows a team's feed, the team has begun to see a unit on an anchor.
    Appeared(UnitId, i64, Cell),
    /// A team has ceased to see a unit.
    Hidden(UnitId, i64),
    /// A turn has begun. After an undo, this is the turn to which the board has returned.
    Turn(Turn),
    /// The board was set up or loaded, so anything may differ.
    Reset,
}

impl Event {
    /// The game's names for the kinds of event. A posted event may not use any of these kinds.
    pub const KINDS: [&str; 10] = [
        "moved",
        "added",
        "removed",
        "unit_changed",
        "data_changed",
        "cell_changed",
        "shown",
        "hidden",
        "turn",
        "reset",
    ];
}

/// A value of one of a [`Unit`]'s fields.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each is described at its field")]
pub enum UnitField {
    Ap(Ap),
    MaxAp(Ap),
    Team(i64),
    Profile(Arc<Profile>),
    Vision(Option<Radius>),
    HasMoved(bool),
    Prepaid(Cost),
    Facing(Facing),
    Initiative(i64),
    Charge(i64),
    HadTurn(bool),
}

fn fields(unit: &Unit) -> [UnitField; 11] {
    // Every field is named, so a new field does not compile until events handle the field.
    let Unit {
        ap,
        max_ap,
        team,
        profile,
        vision,
        has_moved,
        prepaid,
        facing,
        pace: Pace {
            initiative,
            charge,
            had_turn,
        },
        cell: _,
        claim: _,
        route: _,
    } = unit;
    [
        UnitField::Ap(*ap),
        UnitField::MaxAp(*max_ap),
        UnitField::Team(*team),
        UnitField::Profile(profile.clone()),
        UnitField::Vision(*vision),
        UnitField::HasMoved(*has_moved),
        UnitField::Prepaid(*prepaid),
        UnitField::Facing(*facing),
        UnitField::Initiative(*initiative),
        UnitField::Charge(*charge),
        UnitField::HadTurn(*had_turn),
    ]
}

impl Record {
    /// What happened, in order. Each write gives its moves first, then its other edits, and then
    /// the units shown and hidden.
    pub fn events(&self, grid: &Grid) -> Vec<Event> {
        let mut events = Vec::from_iter(self.is_reset.then_some(Event::Reset));
        for Played { write, sightings } in &self.played {
            if let Action::Turn(ended, begun) = write.action {
                events.push(Event::Turn(if self.is_undo { ended } else { begun }));
            }
            let mut at_the_end = Vec::new();
            if let Some(report) = &write.seen_in_write.report {
                let [walking, sights] = report.events(write.action.how(), &self.anchors(write));
                events.extend(walking);
                at_the_end = sights;
            } else {
                self.add_moves(write, &mut events);
            }
            self.add_edits(write, grid, &mut events);
            events.append(&mut at_the_end);
            events.extend(sightings.iter().map(|sighting| {
                let event = if sighting.is_shown {
                    Event::Shown
                } else {
                    Event::Hidden
                };
                event(sighting.unit, sighting.team)
            }));
        }
        events
    }

    /// The anchor of each unit that a write edits, before and after.
    fn anchors(&self, write: &Write) -> BTreeMap<UnitId, [Option<Cell>; 2]> {
        let anchors = self
            .replacements(write)
            .into_iter()
            .filter_map(|pair| match pair {
                (Change::Unit(id, old), Change::Unit(_, new)) => Some((
                    *id,
                    [old, new].map(|unit| unit.as_ref().map(|unit| unit.cell)),
                )),
                _ => None,
            });
        anchors.collect()
    }

    fn add_moves(&self, write: &Write, events: &mut Vec<Event>) {
        for (position, (unit, path)) in write.action.paths().into_iter().enumerate() {
            let mut path = path.to_vec();
            let mut seen_steps = write.seen_in_write.seen_steps.get(&unit).cloned();
            if self.is_undo {
                path.reverse();
                for steps in seen_steps.iter_mut().flat_map(BTreeMap::values_mut) {
                    *steps = steps
                        .iter()
                        .rev()
                        .map(|step| path.len() - 1 - step)
                        .collect();
                }
            }
            let (how, together) = (write.action.how(), position > 0);
            events.push(Event::Moved {
                unit,
                path,
                how,
                together,
                seen_steps,
            });
        }
    }

    fn add_edits(&self, write: &Write, grid: &Grid, events: &mut Vec<Event>) {
        let mut cells = BTreeSet::new();
        let by_sight = write
            .seen_in_write
            .report
            .as_ref()
            .map_or(&[][..], |report| &report.by_sight);
        let comes_or_goes = |id: &UnitId| {
            by_sight.contains(id) || matches!(write.action, Action::Add | Action::Remove)
        };
        for replacement in self.replacements(write) {
            match replacement {
                (Change::Unit(id, _), _) if by_sight.contains(id) => {}
                (Change::Unit(id, None), Change::Unit(_, Some(new))) => {
                    events.push(Event::Added(*id, new.cell))
                }
                (Change::Unit(id, Some(old)), Change::Unit(_, None)) => {
                    events.push(Event::Removed(*id, old.cell))
                }
                (Change::Unit(id, Some(old)), Change::Unit(_, Some(new))) => {
                    let pairs = fields(old).into_iter().zip(fields(new));
                    let changed = pairs.filter(|(old, new)| old != new);
                    events.extend(changed.map(|(old, new)| Event::UnitChanged(*id, old, new)));
                }
                // A unit's data is added and removed with the unit, without separate events. So a
                // death is a single event, and not also a hit.
                (Change::Data(Owner::Unit(id), ..), _) if comes_or_goes(id) => {}
                (Change::Data(owner, key, old), Change::Data(.., new)) => {
                    events.push(Event::DataChanged(
                        *owner,
                        key.clone(),
                        old.clone(),
                        new.clone(),
                    ));
                }
                (change, _) => cells.extend(change.map_cells(grid)),
            }
        }
        events.extend(cells.into_iter().map(Event::CellChanged));
    }
}
