//! The way to a goal in the fewest turns, and with the most action points left on arrival.
//!
//! Each turn is one flood. The first starts on the unit, and each later one on every cell where the
//! turn before could newly have ended. A cell is entered again only with more left than it ever
//! had, since to be there later with no more is never better. That shuts every cell where a turn
//! has begun, and lets a cell where the unit may not stop be crossed again from a nearer start. So
//! the first flood that reaches a goal has the fewest turns, and reaches it as cheaply as that turn
//! can.

use std::cmp::Reverse;

use super::explore::{Mark, Scratch};
use super::weight::{Scale, Weight};
use crate::base::{Ap, Cell, Cost, UnitId};
use crate::map::Map;
use crate::rules::{Budget, IncomingStep, Mover, NO_STEP, NOBODY, Step, Tally, may_stop};
use crate::state::State;
use crate::units::Unit;

/// A cell that a turn's flood settled.
#[derive(Clone, Copy)]
struct Visit {
    index: u32,
    /// None where the turn begins.
    incoming: Option<IncomingStep>,
}

/// A way to end on a goal. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    left: Reverse<Ap>,
    weight: Weight,
    index: usize,
}

/// A route with the places where its turns end.
pub(crate) struct Itinerary {
    pub path: Vec<Cell>,
    /// For each turn, an index into `path`.
    pub turn_ends: Vec<usize>,
    pub remaining_ap: Ap,
}

/// The best trip to a cell where the unit may stop and that `is_goal`, with the others standing
/// still.
pub(crate) fn best_trip(
    mover: &Mover,
    state: &State,
    (id, unit): (UnitId, &Unit),
    is_goal: impl Fn(Cell) -> bool,
) -> Option<Itinerary> {
    let start = mover.map.locate(unit.cell)?;
    let first = Budget::of(unit, &state.rules);
    let later = Budget::refreshed(unit, &state.rules);
    let may_rest = |cell| may_stop(state, (id, unit), cell, NOBODY).is_ok();
    Scratch::with(mover.map, |scratch| {
        scratch.begin(mover.map.frame.len());
        let richest = first.limit().max(later.limit());
        let mut search = TripSearch {
            mover,
            scratch,
            richest,
            turns: Vec::new(),
        };
        let mut starts = vec![start.index];
        while !starts.is_empty() {
            let is_first = search.turns.is_empty();
            let (arrival, ends) = search.play_turn(
                &starts,
                if is_first { first } else { later },
                may_rest,
                &is_goal,
            );
            if let Some(arrival) = arrival {
                return Some(search.itinerary(arrival));
            }
            starts = ends;
            // The first turn may stand still, to begin the next with full action points.
            starts.extend(is_first.then_some(start.index));
        }
        None
    })
}

struct TripSearch<'a> {
    mover: &'a Mover<'a>,
    /// A node's weight is how far what was left there falls short of `richest`, and 0 once a turn
    /// has begun there.
    scratch: &'a mut Scratch,
    /// The limit of the larger budget.
    richest: Cost,
    /// What each turn settled, in order.
    turns: Vec<Vec<Visit>>,
}

impl TripSearch<'_> {
    /// Floods one turn. Returns the best arrival, if any, and the new cells where the turn could
    /// end.
    fn play_turn(
        &mut self,
        starts: &[usize],
        budget: Budget,
        may_rest: impl Fn(Cell) -> bool,
        is_goal: impl Fn(Cell) -> bool,
    ) -> (Option<Arrival>, Vec<usize>) {
        let mover = self.mover;
        let scale = Scale::of(mover);
        let handicap = scale.at_least(self.richest - budget.limit());
        self.scratch.queue.clear();
        for &index in starts {
            self.scratch.nodes[index].weight = 0;
            self.scratch.mark(index, Mark::Open);
            self.scratch.queue.push(0, index as u32);
        }
        let mut visits = Vec::with_capacity(4 * starts.len());
        let mut ends = Vec::new();
        let mut best: Option<Arrival> = None;
        while let Some(index) = self.scratch.queue.pop() {
            if self.scratch.is(index, Mark::Settled) {
                continue;
            }
            self.scratch.mark(index, Mark::Settled);
            let node = self.scratch.nodes[index];
            let weight = node.weight.saturating_sub(handicap);
            let spent = scale.cost(weight);
            if best.is_some_and(|best| {
                weight > best.weight && best.left.0 >= budget.left_after(spent, false)
            }) {
                break;
            }
            let is_start = weight == 0;
            let cell = mover.map.frame.at(index).cell;
            visits.push(Visit {
                index: index as u32,
                incoming: (!is_start).then_some(node.incoming),
            });
            // A later turn's starts were looked at when the turn before reached them.
            if (!is_start || self.turns.is_empty()) && may_rest(cell) {
                ends.extend((!is_start).then_some(index));
                if is_goal(cell) {
                    let left = budget.left_after(spent, !is_start && mover.exhausts_at(cell));
                    let arrival = Arrival {
                        left: Reverse(left),
                        weight,
                        index,
                    };
                    best = Some(best.map_or(arrival, |best| best.min(arrival)));
                }
            }
            if is_start || (budget.covers(spent) && mover.after_entering(cell).is_none()) {
                self.offer_steps(index, weight, handicap, budget);
            }
        }
        self.turns.push(visits);
        (best, ends)
    }

    #[inline(always)]
    fn offer_steps(&mut self, from: usize, so_far: Weight, handicap: Weight, budget: Budget) {
        let scale = Scale::of(self.mover);
        let shortfall = |step: Step| handicap + so_far + scale.step(step.cost);
        self.mover.scan().select::<false, _>(
            from,
            self.scratch,
            #[inline(always)]
            |scratch, step| {
                let is_new =
                    !scratch.is(step.index, Mark::Open) & !scratch.is(step.index, Mark::Settled);
                (step.cost != NO_STEP)
                    & (is_new | (shortfall(step) <= scratch.nodes[step.index].weight))
            },
            #[inline(always)]
            |scratch, step| {
                let tally = Tally {
                    spent: scale.cost(so_far),
                    step: step.cost,
                    is_from_start: so_far == 0,
                };
                let is_open = scratch.is(step.index, Mark::Open);
                let is_tie = (is_open || scratch.is(step.index, Mark::Settled))
                    && scratch.nodes[step.index].weight == shortfall(step);
                if !budget.allows(tally) || (is_tie && !is_open) {
                    return;
                }
                let node = &mut scratch.nodes[step.index];
                if is_tie {
                    node.incoming = node.incoming.min(step.incoming);
                } else {
                    node.weight = shortfall(step);
                    node.incoming = step.incoming;
                    scratch.mark(step.index, Mark::Open);
                    scratch.queue.push(shortfall(step), step.index as u32);
                }
            },
        );
    }

    /// Walks back through the turns. In each, a cell was settled after the one that it was entered
    /// from.
    fn itinerary(&self, arrival: Arrival) -> Itinerary {
        let Map { frame, grid, .. } = self.mover.map;
        let mut here = frame.at(arrival.index);
        let mut path = vec![here.cell];
        let mut steps_left = Vec::new();
        for visits in self.turns.iter().rev() {
            steps_left.push(path.len() - 1);
            for visit in visits.iter().rev() {
                if let Some(step) = visit
                    .incoming
                    .filter(|_| visit.index as usize == here.index)
                {
                    here = step.origin(frame, grid, here);
                    path.push(here.cell);
                }
            }
        }
        path.reverse();
        let turn_ends = steps_left
            .iter()
            .rev()
            .map(|left| path.len() - 1 - left)
            .collect();
        Itinerary {
            path,
            turn_ends,
            remaining_ap: arrival.left.0,
        }
    }
}
