//! The way to a goal in the fewest turns, and with the most action points left on arrival.
//!
//! Each turn is one flood. The first starts on the unit, and each later one on every cell where the
//! turn before could newly have ended. A cell is entered again only with more left than it ever
//! had, since to be there later with no more is never better. That shuts every cell where a turn
//! has begun, and lets a cell where the unit may not stop be crossed again from a nearer start. So
//! the first flood that reaches a goal has the fewest turns, and reaches it as cheaply as that turn
//! can.
//!
//! A goal that cannot be reached would cost a flood of the whole map. So each time that the work
//! has doubled, the search lists the places that would be better than its best so far, and asks
//! [`is_cut_off`] about them. That does not help when only a step too dear for one turn is in the
//! way, or when units cut off a large region.

use std::cmp::Reverse;

use super::cut_off::{PATIENCE, is_cut_off, remember_region};
use super::explore::{Mark, Scratch};
use super::goal::Goal;
use super::weight::{Scale, Weight};
use crate::base::{Ap, Cell, Cost};
use crate::grid::IndexedCell;
use crate::map::Map;
use crate::rules::{Actor, Budget, IncomingStep, Mover, NO_STEP, PathCost, Step, StepScan};

/// A cell that a turn's flood entered.
#[derive(Clone, Copy)]
struct Visit {
    index: u32,
    incoming: IncomingStep,
}

/// A way to end the trip. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    /// See [`Goal::gap`].
    gap: u64,
    turn: usize,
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

impl Itinerary {
    /// This turn's part of the path.
    pub fn first_move(&self) -> &[Cell] {
        &self.path[..=self.turn_ends[0]]
    }
}

/// The best trip to a goal, with the other units standing still.
pub(crate) fn best_trip(mover: &Mover, actor: &Actor, goal: &Goal) -> Option<Itinerary> {
    let start = mover.map.locate(actor.unit.cell)?;
    let first = actor.budget();
    let later = actor.budget_of(actor.unit.max_ap);
    Scratch::with(mover.map, |scratch| {
        scratch.begin(mover.map.frame.len());
        let mut search = TripSearch {
            mover,
            actor,
            goal,
            start,
            scratch,
            scale: Scale::of(mover),
            scan: mover.scan(),
            richest: first.limit().max(later.limit()),
            turns: Vec::new(),
            best: None,
            settled: 0,
            next_check: PATIENCE,
            is_best_gap_known: false,
        };
        search.consider(start.cell, start.index, 0, first);
        let mut starts = search.play_turn(&[start.index], first);
        // The first turn may stand still, to begin the next with full action points.
        starts.push(start.index);
        while !search.is_best_gap_known && !starts.is_empty() {
            starts = search.play_turn(&starts, later);
        }
        if !search.is_best_gap_known {
            remember_region(mover, &mut search.scratch.queue, start, search.settled);
        }
        search.best.map(|arrival| search.itinerary(arrival))
    })
}

struct TripSearch<'a> {
    mover: &'a Mover<'a>,
    actor: &'a Actor<'a>,
    goal: &'a Goal<'a>,
    start: IndexedCell,
    /// A node's weight is how far what was left there falls short of `richest`, and 0 once a turn
    /// has begun there.
    scratch: &'a mut Scratch,
    scale: Scale,
    scan: StepScan<'a>,
    /// The limit of the larger budget.
    richest: Cost,
    /// What each turn settled, in order.
    turns: Vec<Vec<Visit>>,
    best: Option<Arrival>,
    settled: usize,
    /// The number of settled cells at which to ask next whether anything better can be reached.
    next_check: usize,
    /// Whether it is certain that no trip ends nearer the goal than `best` does.
    is_best_gap_known: bool,
}

impl TripSearch<'_> {
    /// Floods one turn, and returns the new cells where it could end.
    fn play_turn(&mut self, starts: &[usize], budget: Budget) -> Vec<usize> {
        let mover = self.mover;
        let scale = self.scale;
        let handicap = scale.at_least(self.richest - budget.limit());
        let turn = self.turns.len();
        let mut visits = Vec::with_capacity(2 * starts.len());
        let mut ends = Vec::with_capacity(2 * starts.len());
        self.scratch.queue.clear();
        // Every start is shut before any is left, so that none is entered from another.
        for &index in starts {
            self.scratch.nodes[index].weight = 0;
            self.scratch.mark(index, Mark::Settled);
        }
        for &index in starts {
            self.offer_steps(index, 0, handicap, budget);
        }
        while let Some(index) = self.scratch.queue.pop() {
            if self.scratch.is(index, Mark::Settled) {
                continue;
            }
            self.scratch.mark(index, Mark::Settled);
            let node = self.scratch.nodes[index];
            let weight = node.weight.saturating_sub(handicap);
            let spent = scale.cost(weight);
            // Cells come lightest first, so none that is still to come can leave more.
            let could_beat = |best: Arrival| {
                best.turn == turn
                    && (weight == best.weight || best.left.0 < budget.left_after(spent, false))
            };
            if self.is_best_gap_known && !self.best.is_some_and(could_beat) {
                break;
            }
            let cell = mover.map.frame.at(index).cell;
            visits.push(Visit {
                index: index as u32,
                incoming: node.incoming,
            });
            if self.actor.can_stop(cell) {
                ends.push(index);
                self.consider(cell, index, weight, budget);
            }
            if budget.covers(spent) && mover.after_entering(cell).is_none() {
                self.offer_steps(index, weight, handicap, budget);
            }
            self.settled += 1;
            if self.settled == self.next_check && !self.is_best_gap_known {
                self.next_check *= 2;
                self.is_best_gap_known = self.is_all_better_cut_off();
            }
        }
        self.turns.push(visits);
        ends
    }

    /// Keeps a place where this turn can end, if it is the best end for the trip so far.
    #[inline]
    fn consider(&mut self, cell: Cell, index: usize, weight: Weight, budget: Budget) {
        let gap = self.goal.gap(self.mover, cell);
        let Some(gap) = gap.filter(|&gap| self.best.is_none_or(|best| gap <= best.gap)) else {
            return;
        };
        let exhausts = weight > 0 && self.mover.exhausts_at(cell);
        let arrival = Arrival {
            gap,
            turn: self.turns.len(),
            left: Reverse(budget.left_after(self.scale.cost(weight), exhausts)),
            weight,
            index,
        };
        self.best = Some(self.best.map_or(arrival, |best| best.min(arrival)));
        self.is_best_gap_known |= gap == 0;
    }

    /// Whether it is certain that no trip leads to a place better than the best so far.
    #[cold]
    fn is_all_better_cut_off(&self) -> bool {
        let gap = self.best.map(|best| best.gap);
        let Some(mut better) = self.goal.nearer_than(self.mover, gap, self.settled) else {
            return false;
        };
        better.retain(|place| self.actor.can_stop(place.cell));
        is_cut_off(
            &self.mover.never_halting(),
            self.start,
            &better,
            self.settled,
        )
    }

    #[inline(always)]
    fn offer_steps(&mut self, from: usize, so_far: Weight, handicap: Weight, budget: Budget) {
        let scale = self.scale;
        let shortfall = |step: Step| handicap + so_far + scale.step(step.cost);
        self.scan.select::<false, _>(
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
                let path_cost = PathCost {
                    spent: scale.cost(so_far),
                    step: step.cost,
                    is_from_start: so_far == 0,
                };
                let is_open = scratch.is(step.index, Mark::Open);
                let is_tie = (is_open || scratch.is(step.index, Mark::Settled))
                    && scratch.nodes[step.index].weight == shortfall(step);
                if !budget.allows(path_cost) || (is_tie && !is_open) {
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
        for visits in self.turns[..=arrival.turn].iter().rev() {
            steps_left.push(path.len() - 1);
            for visit in visits.iter().rev() {
                if visit.index as usize == here.index {
                    here = visit.incoming.origin(frame, grid, here);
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
