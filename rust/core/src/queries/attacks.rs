//! What a unit sees, what it could strike, and how it gets within reach.

use super::quotes::{Quote, quote_for};
use crate::base::{Cause, Cell, Refusal, Result, UnitId};
use crate::grid::SlotSet;
use crate::map::Map;
use crate::rules::{Budget, Mover, NOBODY, OtherUnits, may_stop, up_to_last_stop};
use crate::search::{Itinerary, Range, best_trip};
use crate::sight::{Attack, Sight, Striker};
use crate::state::State;
use crate::units::Unit;

/// This turn's move toward a place from which to strike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Approach {
    /// The move.
    pub quote: Quote,
    /// The turns that the whole trip takes, or would take if `blocked_by` and the rest were gone.
    pub turns: usize,
    /// A unit in the way, if there is no trip because of units.
    pub blocked_by: Option<UnitId>,
}

pub(crate) fn visible_cells(state: &State, from: Cell, radius: u64) -> Vec<Cell> {
    let mut seen = SlotSet::within(state.map.frame.rows_around(from.y, from.y, radius));
    Sight::new(state).look_around(from, radius, |place, is_seen| {
        seen.insert_if(place.index, is_seen)
    });
    painted_cells(&state.map, &seen)
}

fn painted_cells(map: &Map, slots: &SlotSet) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(slots.len());
    slots.for_each(|slot| {
        if map.tiles()[slot].is_painted() {
            cells.push(map.frame.at(slot).cell);
        }
    });
    cells
}

/// The anchors that the unit could attack from with a budget, in order.
pub(super) fn stances(
    state: &State,
    (id, unit): (UnitId, &Unit),
    attack: Attack,
    budget: Budget,
) -> Result<Vec<Cell>> {
    if attack.after_moving {
        Range::stops(state, (id, unit), budget)
    } else {
        Ok(vec![unit.cell])
    }
}

pub(crate) fn attack_cells(state: &State, id: UnitId, attack: Attack) -> Result<Vec<Cell>> {
    let unit = state.roster.require(id)?;
    let striker = Striker::new(state, unit.size(), attack)?;
    let anchors = stances(state, (id, unit), attack, Budget::of(unit, &state.rules))?;
    Ok(painted_cells(&state.map, &striker.struck_from(&anchors)))
}

pub(crate) fn attack_origins(
    state: &State,
    id: UnitId,
    target: Cell,
    attack: Attack,
) -> Result<Vec<Cell>> {
    let unit = state.roster.require(id)?;
    let striker = Striker::new(state, unit.size(), attack)?;
    let mut origins = vec![(unit.cell, 0)];
    if attack.after_moving {
        origins = Range::new(state, id, unit, Budget::of(unit, &state.rules))?
            .entries()
            .collect();
    }
    origins.retain(|&(anchor, _)| {
        state.map.locate(target).is_some() && striker.strikes(anchor, target)
    });
    origins.sort_by_key(|&(_, cost)| cost);
    Ok(origins.into_iter().map(|(anchor, _)| anchor).collect())
}

pub(crate) fn quote_approach(
    state: &State,
    id: UnitId,
    target: Cell,
    attack: Attack,
) -> Result<Approach> {
    let unit = state.roster.require(id)?;
    let striker = Striker::new(state, unit.size(), attack)?;
    let no_path = |cause| Refusal::NoPath {
        cause,
        at: Some(target),
    };
    state.map.locate(target).ok_or(no_path(Cause::OffMap))?;
    let is_origin = |anchor| striker.strikes(anchor, target);
    let mover = Mover::for_unit(state, id, unit);
    let approach = |path: &[Cell], trip: &Itinerary, blocked_by| {
        let quote = quote_for(state, (id, unit), &mover, path.to_vec())?;
        Ok(Approach {
            quote,
            turns: trip.turn_ends.len(),
            blocked_by,
        })
    };
    if let Some(trip) = best_trip(&mover, state, (id, unit), is_origin) {
        return approach(&trip.path[..=trip.turn_ends[0]], &trip, None);
    }

    let alone = state.without(|other, _| other != id);
    let unhindered = Mover::for_unit(&alone, id, unit);
    let trip =
        best_trip(&unhindered, &alone, (id, unit), is_origin).ok_or(no_path(Cause::Unreachable))?;
    let onward = &trip.path[1..];
    let halt = onward
        .iter()
        .position(|&cell| mover.after_entering(cell).is_some());
    let legal = &trip.path[..=halt.map_or(onward.len(), |step| step + 1)];
    let affordable = mover.affordable_part(legal, Budget::of(unit, &state.rules));
    let impassable = onward
        .iter()
        .find_map(|&cell| mover.after_entering(cell)?.unit());
    let in_the_way = impassable.or_else(|| {
        onward
            .iter()
            .rev()
            .find_map(|&cell| may_stop(state, (id, unit), cell, NOBODY).err()?.blocker())
    });
    // With no body in the way, it is the price of somebody's zone that no turn can pay.
    let others = OtherUnits::around(state, id, unit);
    let in_the_way = in_the_way.or_else(|| onward.iter().find_map(|&cell| others.holder(cell)));
    approach(
        up_to_last_stop(state, (id, unit), affordable, NOBODY),
        &trip,
        in_the_way,
    )
}
