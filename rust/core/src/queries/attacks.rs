//! What a unit sees, what it could strike, and how it gets within reach.

use super::quotes::{Quote, quote_for};
use crate::base::{Cause, Cell, Cost, Refusal, Result, UnitId};
use crate::rules::{Budget, Mover, NOBODY, may_stop, up_to_last_stop};
use crate::search::{Itinerary, Range, best_trip, sort_distinct};
use crate::sight::{Attack, Sight, Striker};
use crate::state::{Rules, State};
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
    let mut slots = Vec::with_capacity(256);
    Sight::new(state).look_around(from, radius, |place| slots.push(place.index as u32));
    in_order(state, slots)
}

fn in_order(state: &State, mut slots: Vec<u32>) -> Vec<Cell> {
    sort_distinct(&mut slots);
    slots
        .into_iter()
        .map(|index| state.map.frame.at(index as usize).cell)
        .collect()
}

/// The anchors that the unit could attack from with a budget, with their costs, in order.
pub(super) fn stances(
    state: &State,
    id: UnitId,
    attack: Attack,
    budget: fn(&Unit, &Rules) -> Budget,
) -> Result<Vec<(Cell, Cost)>> {
    let unit = state.roster.require(id)?;
    if !attack.after_moving {
        return Ok(vec![(unit.cell, 0)]);
    }
    let range = Range::new(state, id, unit, budget(unit, &state.rules))?;
    let mut stances = Vec::with_capacity(range.len());
    stances.extend(range.entries());
    Ok(stances)
}

/// The slots of the cells that the unit could strike with a budget, in no order.
pub(super) fn struck_slots(
    state: &State,
    id: UnitId,
    attack: Attack,
    budget: fn(&Unit, &Rules) -> Budget,
    marks: &mut [bool],
) -> Result<Vec<u32>> {
    let striker = Striker::new(state, state.roster.require(id)?.size(), attack)?;
    let anchors: Vec<_> = stances(state, id, attack, budget)?
        .into_iter()
        .map(|(cell, _)| cell)
        .collect();
    Ok(striker.struck_from(&anchors, marks))
}

pub(crate) fn attack_cells(state: &State, id: UnitId, attack: Attack) -> Result<Vec<Cell>> {
    let marks = &mut vec![false; state.map.frame.len()];
    Ok(in_order(
        state,
        struck_slots(state, id, attack, Budget::of, marks)?,
    ))
}

pub(crate) fn attack_origins(
    state: &State,
    id: UnitId,
    target: Cell,
    attack: Attack,
) -> Result<Vec<Cell>> {
    let striker = Striker::new(state, state.roster.require(id)?.size(), attack)?;
    let mut origins = stances(state, id, attack, Budget::of)?;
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
    let trip_on = |state| {
        best_trip(
            &Mover::for_unit(state, id, unit),
            state,
            (id, unit),
            |anchor| striker.strikes(anchor, target),
        )
    };
    let mover = Mover::for_unit(state, id, unit);
    let approach = |path: &[Cell], trip: &Itinerary, blocked_by| {
        let quote = quote_for(state, (id, unit), &mover, path.to_vec())?;
        Ok(Approach {
            quote,
            turns: trip.turn_ends.len(),
            blocked_by,
        })
    };
    if let Some(trip) = trip_on(state) {
        return approach(&trip.path[..=trip.turn_ends[0]], &trip, None);
    }

    let alone = state.without(|other, _| other != id);
    let trip = trip_on(&alone).ok_or(no_path(Cause::Unreachable))?;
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
    approach(
        up_to_last_stop(state, (id, unit), affordable, NOBODY),
        &trip,
        in_the_way,
    )
}
