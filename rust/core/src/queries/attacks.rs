//! What a unit sees, what it could strike, and how it gets within reach.

use super::quotes::{Quote, quote_for};
use super::trips::quote_toward;
use crate::base::{Ap, Cause, Cell, Refusal, Result, UnitId};
use crate::grid::SlotSet;
use crate::map::Map;
use crate::rules::{Actor, Mover, OtherUnits};
use crate::search::{Goal, Itinerary, Range, best_trip};
use crate::sight::{Attack, Sight, Striker};
use crate::state::View;

/// This turn's move toward a place from which to strike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Approach {
    /// The move.
    pub quote: Quote,
    /// The turn on which the unit strikes, or would if `blocked_by` and the rest were gone. It is
    /// 1 for this turn, and 0 if the map lets no trip get within reach.
    pub turns: usize,
    /// A unit in the way, if there is no trip because of units.
    pub blocked_by: Option<UnitId>,
}

pub(crate) fn visible_cells(view: View, from: Cell, radius: u64) -> Vec<Cell> {
    let mut seen = SlotSet::within(view.map().frame.rows_around(from.y, from.y, radius));
    Sight::new(&view).look_around(
        from,
        radius,
        &mut seen,
        |_, _| true,
        |seen, place, is_seen| seen.insert_if(place.index, is_seen),
    );
    painted_cells(view.map(), &seen)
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

/// The anchors that the unit could attack from if it had `ap` action points, in order.
pub(super) fn origins(actor: &Actor, attack: &Attack, ap: Ap) -> Result<Vec<Cell>> {
    if attack.after_moving {
        Range::stops(actor, actor.budget_of(ap))
    } else {
        Ok(vec![actor.unit.cell])
    }
}

pub(crate) fn attack_cells(actor: &Actor, attack: &Attack) -> Result<Vec<Cell>> {
    let striker = Striker::new(&actor.view, actor.unit.size(), attack)?;
    let anchors = origins(actor, attack, actor.unit.ap)?;
    Ok(painted_cells(
        actor.view.map(),
        &striker.struck_from(&anchors),
    ))
}

pub(crate) fn attack_origins(actor: &Actor, target: Cell, attack: &Attack) -> Result<Vec<Cell>> {
    let striker = Striker::new(&actor.view, actor.unit.size(), attack)?;
    if actor.view.map().locate(target).is_none() {
        return Ok(Vec::new());
    }
    let grid = actor.view.grid();
    let distance = grid
        .lattice(actor.unit.cell)
        .chebyshev_to(grid.lattice(target));
    let mover = Mover::for_unit(actor);
    let farthest = mover.farthest_move(actor.budget());
    if farthest.is_some_and(|steps| distance.saturating_sub(steps) > striker.radius()) {
        return Ok(Vec::new());
    }
    let mut origins = vec![(actor.unit.cell, 0)];
    if attack.after_moving {
        origins = Range::of(&mover, actor, actor.budget())?
            .entries()
            .collect();
    }
    origins.retain(|&(anchor, _)| striker.strikes(anchor, target));
    origins.sort_by_key(|&(_, cost)| cost);
    Ok(origins.into_iter().map(|(anchor, _)| anchor).collect())
}

pub(crate) fn quote_approach(actor: &Actor, target: Cell, attack: &Attack) -> Result<Approach> {
    let striker = Striker::new(&actor.view, actor.unit.size(), attack)?;
    actor.view.map().locate(target).ok_or(Refusal::NoPath {
        cause: Cause::OffMap,
        at: Some(target),
    })?;
    let goal = Goal {
        centres: &[target],
        radius: striker.radius(),
        is_arrival: &|anchor| striker.strikes(anchor, target),
        settles_for_nearest: false,
    };
    let mover = Mover::for_unit(actor);
    let approach = |path: &[Cell], trip: &Itinerary, blocked_by| {
        let must_stand_a_turn = !attack.after_moving && trip.path.len() > 1;
        Ok(Approach {
            quote: quote_for(actor, &mover, path.to_vec())?,
            turns: trip.turn_ends.len() + usize::from(must_stand_a_turn),
            blocked_by,
        })
    };
    if let Some(trip) = best_trip(&mover, actor, &goal) {
        return approach(trip.first_move(), &trip, None);
    }
    let alone = actor.in_view(actor.view.with_only(actor.id));
    match best_trip(&Mover::for_unit(&alone), &alone, &goal) {
        Some(trip) => approach(
            as_far_as_allowed(actor, &mover, &trip.path),
            &trip,
            first_in_the_way(actor, &mover, &trip.path[1..]),
        ),
        None => Ok(Approach {
            quote: quote_toward(actor, target)?,
            turns: 0,
            blocked_by: None,
        }),
    }
}

/// The longest move along a path that was found with the other units ignored.
fn as_far_as_allowed<'p>(actor: &Actor, mover: &Mover, path: &'p [Cell]) -> &'p [Cell] {
    let halt = (1..path.len()).find(|&step| mover.after_entering(path[step]).is_some());
    let legal = &path[..=halt.unwrap_or(path.len() - 1)];
    actor.up_to_last_stop(mover.affordable_part(legal, actor.budget()), |_| false)
}

/// The unit to blame for such a path: one that cannot be passed, else one that stands where the
/// actor would stop, else one whose zone costs more than a turn can pay.
fn first_in_the_way(actor: &Actor, mover: &Mover, onward: &[Cell]) -> Option<UnitId> {
    let cells = || onward.iter().copied();
    let others = OtherUnits::around(actor);
    cells()
        .find_map(|cell| mover.after_entering(cell)?.unit())
        .or_else(|| {
            cells()
                .rev()
                .find_map(|cell| actor.may_stop(cell).err()?.blocker())
        })
        .or_else(|| cells().find_map(|cell| others.holder(cell)))
}
