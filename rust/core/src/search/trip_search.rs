//! A* over cells and turns: fewest turns first, and then most action points left on arrival.
//!
//! A [`Visit`] is a way of being on a cell: in some turn, with some points left. From there the
//! unit can step on, or end the turn and step on with full points. A cell is visited again in a
//! later turn only with more points left than on any earlier visit, since arriving later with no
//! more points is never better. So a cell where a turn can end is visited once. A cell where the
//! unit may not stop can be crossed again from a nearer start.
//!
//! Visits are taken in the order of the points used up, counting the points lost at the end of a
//! turn, plus an estimate of the rest. Every visit that could tie with the best trip is taken too,
//! and ties go to the better-ranked step. So the estimate never changes the answer.
//!
//! An unreachable goal would cost a search of the whole map. So whenever the work has doubled, the
//! search lists the places that would beat the best end so far, and asks [`is_cut_off`] about them.
//! The check does not help when the only obstacle is a step that no turn can pay for.

use std::cmp::Reverse;

use super::cut_off::is_cut_off;
use super::explore::{Mark, Scratch};
use super::goal::Goal;
use super::regions::PATIENCE;
use super::weight::{Scale, Weight};
use crate::base::{Ap, COST_ONE, Cell, Cost};
use crate::grid::IndexedCell;
use crate::rules::{Actor, Budget, IncomingStep, Mover, NO_STEP, PathCost, Step, StepScan};

/// The time since the trip began, measured in movement: the earlier turns in full, plus the used
/// part of the current turn. A time can be too great for a [`Weight`].
pub(super) type Time = u128;

#[derive(Clone, Copy)]
struct Visit {
    index: u32,
    turn: u32,
    /// How much of this turn is used up. A turn is as long as the larger of the unit's two
    /// budgets.
    used: Weight,
    incoming: IncomingStep,
    /// The number of the previous visit on the route.
    previous: u32,
}

/// A way to end the trip. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    /// See [`Goal::gap`].
    gap: u64,
    turn: u32,
    left: Reverse<Ap>,
    used: Weight,
    index: u32,
    visit: usize,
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

/// What a turn may spend.
#[derive(Clone, Copy)]
struct TurnBudget {
    budget: Budget,
    /// The smaller budget counts as a turn of which some is used already.
    used_at_start: Weight,
}

pub(super) struct Outcome {
    pub trip: Option<Itinerary>,
    /// How far `trip` ends from the goal.
    pub gap: Option<u64>,
    pub settled: usize,
    /// Whether the search went everywhere the unit can go.
    pub is_exhausted: bool,
}

pub(super) struct TripSearch<'a> {
    mover: &'a Mover<'a>,
    actor: &'a Actor<'a>,
    goal: &'a Goal<'a>,
    start: IndexedCell,
    /// A consistent lower bound on the cost from a slot to the goal.
    estimate: &'a dyn Fn(usize) -> Cost,
    /// Holds, for each cell, the earliest visit in the queue, or else the last visit taken from the
    /// queue. A cell is marked as settled when a turn can end there.
    scratch: &'a mut Scratch,
    scale: Scale,
    scan: StepScan<'a>,
    /// For the first turn, and for the others.
    budgets: [TurnBudget; 2],
    /// No visit has used more.
    turn_length: Time,
    visits: Vec<Visit>,
    best: Option<Arrival>,
    /// No trip ends with a smaller gap.
    least_gap: u64,
    /// No visit with a later time can lead to a better trip.
    deadline: Time,
}

impl<'a> TripSearch<'a> {
    pub fn new(
        mover: &'a Mover<'a>,
        actor: &'a Actor<'a>,
        goal: &'a Goal<'a>,
        start: IndexedCell,
        estimate: &'a dyn Fn(usize) -> Cost,
        scratch: &'a mut Scratch,
    ) -> Self {
        let scale = Scale::of(mover);
        let budgets = [actor.budget(), actor.full_budget()];
        let larger_limit = budgets[0].limit().max(budgets[1].limit());
        let overdrawn = budgets.map(|budget| budget.most_overdrawn(mover.highest_step_cost()));
        let overdrawn = scale.step(overdrawn[0].max(overdrawn[1]));
        Self {
            mover,
            actor,
            goal,
            start,
            estimate,
            scratch,
            scale,
            scan: mover.scan(),
            budgets: budgets.map(|budget| TurnBudget {
                budget,
                used_at_start: scale.at_least(larger_limit - budget.limit()),
            }),
            turn_length: Time::from(scale.at_most(larger_limit)) + Time::from(overdrawn),
            visits: Vec::with_capacity(256),
            best: None,
            least_gap: 0,
            deadline: Time::MAX,
        }
    }

    /// Searches for the best trip that ends with `least_gap`, or for proof that no such trip
    /// exists.
    pub fn run(mut self, least_gap: u64) -> Outcome {
        self.least_gap = least_gap;
        self.scratch.begin(self.mover.map.frame.len());
        self.scratch.trip_queue.clear();
        self.offer(Visit {
            index: self.start.index as u32,
            turn: 0,
            used: self.budgets[0].used_at_start,
            incoming: IncomingStep::default(),
            previous: 0,
        });
        let mut settled = 0;
        let mut next_check = PATIENCE;
        let mut is_cut_off = false;
        // An entry is twice the number of a visit, plus 1 if the entry begins the turn after the
        // visit.
        while let Some(entry) = self.scratch.trip_queue.pop()
            && self.scratch.trip_queue.last_key() <= self.deadline
        {
            let number = entry / 2;
            if entry % 2 == 1 {
                self.offer_steps(number, self.visits[number].turn + 1, 0);
            } else if self.settle(number) {
                settled += 1;
                if settled == next_check && self.deadline == Time::MAX {
                    next_check *= 2;
                    is_cut_off = self.is_all_better_cut_off(settled);
                    match self.best.filter(|_| is_cut_off) {
                        Some(best) => self.deadline = self.deadline_after(best),
                        None if is_cut_off => break,
                        None => {}
                    }
                }
            }
        }
        Outcome {
            trip: self.best.map(|best| self.itinerary(best)),
            gap: self.best.map(|best| best.gap),
            settled,
            is_exhausted: !is_cut_off && self.deadline == Time::MAX,
        }
    }

    #[inline]
    fn budget(&self, turn: u32) -> TurnBudget {
        self.budgets[usize::from(turn > 0)]
    }

    #[inline]
    fn time(&self, turn: u32, used: Weight) -> Time {
        Time::from(turn) * self.turn_length + Time::from(used)
    }

    /// Expands a visit taken from the queue. False if a better visit has been found since.
    fn settle(&mut self, number: usize) -> bool {
        let visit = self.visits[number];
        let index = visit.index as usize;
        let is_known = self.scratch.visit_at(index) == Some(number);
        if !is_known && (self.is_dominated(visit) || self.merge_if_tied(visit)) {
            return false;
        }
        self.scratch.set_visit_at(index, number);
        let cell = self.mover.map.frame.at(index).cell;
        let TurnBudget {
            budget,
            used_at_start,
        } = self.budget(visit.turn);
        let spent = visit.used - used_at_start;
        if self.actor.can_stop(cell) {
            self.scratch.mark(index, Mark::Settled);
            self.consider(cell, number, spent);
            let wait = self.time(visit.turn + 1, self.budgets[1].used_at_start)
                - self.time(visit.turn, visit.used);
            let queue = &mut self.scratch.trip_queue;
            queue.push(queue.last_key() + wait, 2 * number as u32 + 1);
        }
        if budget.covers(self.scale.cost(spent)) && self.mover.may_go_on(index, self.start.index) {
            self.offer_steps(number, visit.turn, spent);
        }
        true
    }

    /// Offers the steps out of a visit's cell, in a turn of which some has been `spent`.
    #[inline]
    fn offer_steps(&mut self, from: usize, turn: u32, spent: Weight) {
        let (scale, scan) = (self.scale, self.scan);
        let TurnBudget {
            budget,
            used_at_start,
        } = self.budget(turn);
        let visit_by = |step: Step| Visit {
            index: step.index as u32,
            turn,
            used: (used_at_start + spent).wrapping_add(scale.step(step.cost)),
            incoming: step.incoming,
            previous: from as u32,
        };
        scan.select::<false, _>(
            self.visits[from].index as usize,
            self,
            #[inline(always)]
            |search, step| (step.cost != NO_STEP) & !search.is_dominated(visit_by(step)),
            #[inline(always)]
            |search, step| {
                let path_cost = PathCost {
                    spent: scale.cost(spent),
                    step: step.cost,
                    is_from_start: spent == 0,
                };
                if budget.allows(path_cost) && !search.merge_if_tied(visit_by(step)) {
                    search.offer(visit_by(step));
                }
            },
        );
    }

    /// Whether the cell's known visit is better than `visit`, and leads everywhere `visit` does.
    #[inline(always)]
    fn is_dominated(&self, visit: Visit) -> bool {
        let index = visit.index as usize;
        let number = self.scratch.visit_at(index);
        let known = &self.visits[number.unwrap_or(0)];
        let can_wait_there = self.scratch.is(index, Mark::Settled);
        let in_same_turn = (known.turn == visit.turn) & (known.used < visit.used);
        let in_earlier_turn =
            (known.turn < visit.turn) & (can_wait_there | (known.used <= visit.used));
        number.is_some() & (in_same_turn | in_earlier_turn)
    }

    /// Whether the cell's known visit ties with `visit`. If so, the known visit keeps the
    /// better-ranked of the two steps.
    #[inline(always)]
    fn merge_if_tied(&mut self, visit: Visit) -> bool {
        let Some(known) = self.scratch.visit_at(visit.index as usize) else {
            return false;
        };
        let known = &mut self.visits[known];
        let is_tied = (known.turn, known.used) == (visit.turn, visit.used);
        if is_tied && visit.incoming < known.incoming {
            *known = visit;
        }
        is_tied
    }

    #[inline]
    fn offer(&mut self, visit: Visit) {
        let (index, number) = (visit.index as usize, self.visits.len());
        let known = self.scratch.visit_at(index);
        if known.is_none_or(|known| visit.turn <= self.visits[known].turn) {
            self.scratch.set_visit_at(index, number);
        }
        self.visits.push(visit);
        let rest = self.scale.at_least((self.estimate)(index));
        let key = self.time(visit.turn, visit.used) + Time::from(rest);
        self.scratch.trip_queue.push(key, 2 * number as u32);
    }

    /// Records a place where a turn can end, if the place is the trip's best end so far.
    #[inline]
    fn consider(&mut self, cell: Cell, number: usize, spent: Weight) {
        let gap = self.goal.gap(self.mover, cell);
        let Some(gap) = gap.filter(|&gap| self.best.is_none_or(|best| gap <= best.gap)) else {
            return;
        };
        let visit = self.visits[number];
        let exhausts = spent > 0 && self.mover.exhausts_at(cell);
        let budget = self.budget(visit.turn).budget;
        let arrival = Arrival {
            gap,
            turn: visit.turn,
            left: Reverse(budget.left_after(self.scale.cost(spent), exhausts)),
            used: visit.used,
            index: visit.index,
            visit: number,
        };
        let best = self.best.map_or(arrival, |best| best.min(arrival));
        self.best = Some(best);
        if gap <= self.least_gap {
            self.deadline = self.deadline_after(best);
        }
    }

    /// The last time at which an arrival could beat `best`. The deadline is later than the time of
    /// `best` if a zone of control took the remaining points, since a longer way may then leave
    /// more.
    fn deadline_after(&self, best: Arrival) -> Time {
        let TurnBudget {
            budget,
            used_at_start,
        } = self.budget(best.turn);
        let cost_that_leaves_more = budget.limit().saturating_sub((best.left.0 + 1) * COST_ONE);
        let used = used_at_start + self.scale.at_most(cost_that_leaves_more);
        self.time(best.turn, used.max(best.used))
    }

    /// True only if certainly no trip leads to a place better than the best so far.
    #[cold]
    fn is_all_better_cut_off(&self, settled: usize) -> bool {
        let gap = self.best.map(|best| best.gap);
        let better = self.goal.nearer_than(self.mover, self.actor, gap, settled);
        better.is_some_and(|better| {
            is_cut_off(&self.mover.never_halting(), self.start, &better, settled)
        })
    }

    fn itinerary(&self, arrival: Arrival) -> Itinerary {
        let previous =
            |&number: &usize| (number > 0).then(|| self.visits[number].previous as usize);
        let mut visits: Vec<_> = std::iter::successors(Some(arrival.visit), previous)
            .map(|number| self.visits[number])
            .collect();
        visits.reverse();
        let frame = &self.mover.map.frame;
        let end_of = |turn| visits.partition_point(|visit| visit.turn <= turn) - 1;
        Itinerary {
            path: Vec::from_iter(
                visits
                    .iter()
                    .map(|visit| frame.at(visit.index as usize).cell),
            ),
            turn_ends: (0..=arrival.turn).map(end_of).collect(),
            remaining_ap: arrival.left.0,
        }
    }
}
