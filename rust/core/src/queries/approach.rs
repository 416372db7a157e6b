//! This turn's move toward a place from which a unit could strike.

use super::last_seen::around_last_seen;
use super::quotes::{Quote, quote_for};
use super::trips::trip_toward;
use crate::aiming::{Aim, Attack, Striker, Target};
use crate::base::{Cause, Cell, Refusal, Result, UnitId};
use crate::rules::{Actor, Mover, OtherUnits};
use crate::search::{Goal, Itinerary, best_trip};

const NO_TARGET: Refusal = Refusal::NoPath {
    cause: Cause::NoTarget,
    at: None,
};

/// This turn's move toward a place from which to strike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Approach {
    /// The move.
    pub quote: Quote,
    /// The target that the unit goes for.
    pub target: Target,
    /// The turn on which the unit strikes: 1 if the unit can strike after this move. 0 if no trip
    /// ends in a strike, whether because of the map, other units or the attack's cost.
    pub turns: usize,
    /// A unit in the way, if there is no trip because of units.
    pub blocked_by: Option<UnitId>,
}

/// The approach to the target that can be struck soonest, and then most cheaply. Targets that are
/// not on the board, as far as the unit knows, are skipped, and so is the unit itself.
pub(crate) fn quote_approach(
    actor: &Actor,
    targets: &[Target],
    attack: &Attack,
) -> Result<Approach> {
    if actor.view.last_seen_count() == 0 {
        return approach_in_view(actor, targets, attack);
    }
    // A unit that is only remembered is in the way, but is no target.
    let mut known = targets.to_vec();
    known.retain(|&target| Aim::new(target, &actor.view).is_ok());
    let plan = |actor: &Actor| approach_in_view(actor, &known, attack);
    let never_strikes = |found: &Approach| if found.turns == 0 { u64::MAX } else { 0 };
    let found = around_last_seen(actor, plan, never_strikes)?;
    let quote = quote_for(actor, &Mover::for_unit(actor), found.quote.terms.path)?;
    Ok(Approach { quote, ..found })
}

fn approach_in_view(actor: &Actor, targets: &[Target], attack: &Attack) -> Result<Approach> {
    let striker = Striker::new(actor, attack)?;
    let known: Vec<_> = targets
        .iter()
        .filter(|&&target| target != Target::Unit(actor.id))
        .filter_map(|&target| Aim::new(target, &actor.view).ok())
        .collect();
    let (centres, aims): (Vec<_>, Vec<_>) = known
        .iter()
        .flat_map(|aim| aim.cells.iter().map(move |&cell| (cell, aim)))
        .unzip();
    let struck_from = |anchor| known.iter().find(|aim| striker.strikes_target(anchor, aim));
    let nearest_to = |anchor| {
        let diagonals = actor.view.rules().movement.allow_diagonals();
        let steps = |&cell: &Cell| actor.view.grid().shortfall(anchor, cell, diagonals);
        known
            .iter()
            .min_by_key(|aim| aim.cells.iter().map(steps).min())
    };
    let target_from = |trip: &[Cell]| {
        let end = trip[trip.len() - 1];
        let found = struck_from(end).or_else(|| nearest_to(end));
        found.map(|aim| aim.target).ok_or(NO_TARGET)
    };
    // With no target at all, refuse now rather than search the whole map.
    if known.is_empty() {
        return Err(NO_TARGET);
    }

    let is_arrival = |anchor, centre: usize| striker.strikes_target(anchor, aims[centre]);
    let goal = Goal::near(actor, &centres, striker.most_steps(), &is_arrival);
    let mover = Mover::for_unit(actor);
    let alone = actor.in_view(actor.view.with_only(actor.id));
    let approach = |trip: &Itinerary, path: &[Cell], turns, blocked_by| {
        let quote = quote_for(actor, &mover, path.to_vec())?;
        Ok(Approach {
            quote,
            target: target_from(&trip.path)?,
            turns,
            blocked_by,
        })
    };
    if let Some(trip) = best_trip(&mover, actor, &goal) {
        approach(
            &trip,
            trip.first_move(),
            turn_of_strike(actor, &trip, attack),
            None,
        )
    } else if let Some(trip) = best_trip(&Mover::for_unit(&alone), &alone, &goal) {
        let path = as_far_as_allowed(actor, &mover, &trip.path);
        let blocked_by = first_in_the_way(actor, &mover, &trip.path[1..]);
        approach(&trip, path, 0, blocked_by)
    } else {
        let trip = trip_toward(&mover, actor, &centres)?;
        approach(&trip, trip.first_move(), 0, None)
    }
}

/// The turn on which a unit strikes after making `trip`. 0 if the unit can never pay for the
/// attack.
fn turn_of_strike(actor: &Actor, trip: &Itinerary, attack: &Attack) -> usize {
    let may_follow =
        attack.is_usable_by(actor.unit) && (attack.after_moving || trip.path.len() == 1);
    if may_follow && trip.remaining_ap >= attack.ap_cost {
        trip.turn_ends.len()
    } else if actor.unit.max_ap >= attack.ap_cost {
        trip.turn_ends.len() + 1
    } else {
        0
    }
}

/// The longest move along a path that was found with the other units ignored.
fn as_far_as_allowed<'p>(actor: &Actor, mover: &Mover, path: &'p [Cell]) -> &'p [Cell] {
    let halt = (1..path.len()).find(|&step| mover.after_entering(path[step]).is_some());
    let legal = &path[..=halt.unwrap_or(path.len() - 1)];
    actor.up_to_last_stop(mover.affordable_part(legal, actor.budget()), |_| false)
}

/// The unit to blame for blocking a path. The first choice is a unit that cannot be passed, then a
/// unit standing where the actor would stop, then a unit whose zone costs more than a turn can pay.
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
