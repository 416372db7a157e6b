//! The one cheapest route between two cells.
//!
//! A* finds the route's weight. Which of several equal routes A* meets first depends on the
//! estimate. So the route itself is found by walking back from the target, always trying the
//! best-ranked step first. The result is the route that a flood would have recorded, whatever the
//! estimate was.

use std::hint::select_unpredictable;

use super::cut_off::is_cut_off;
use super::estimate::Geometry;
use super::explore::{Mark, Scratch};
use super::landmarks::{CostRow, Landmarks, NarrowRow, WideRow, needs_wide_rows};
use super::regions::{PATIENCE, Region};
use super::weight::{Scale, Weight};
use crate::base::{Cause, Cell, Cost, Refusal, Result};
use crate::grid::IndexedCell;
use crate::rules::Mover;

/// The cheapest route at any price, or why there is none.
pub(crate) fn route_between(mover: &Mover, from: Cell, to: Cell) -> Result<Vec<Cell>> {
    let no_path = |cause, at| Refusal::NoPath {
        cause,
        at: Some(at),
    };
    let start = mover.map.locate(from).ok_or(no_path(Cause::OffMap, from))?;
    let target = mover.map.locate(to).ok_or(no_path(Cause::OffMap, to))?;
    cheapest_route(mover, start, target, &mut 0)
        .ok_or_else(|| no_path(mover.entry_cost(to).err().unwrap_or(Cause::Unreachable), to))
}

/// The route that a flood from `start` would choose, or none if there is none at any price.
///
/// The number of cells settled is added to `work`.
pub(super) fn cheapest_route(
    mover: &Mover,
    start: IndexedCell,
    target: IndexedCell,
    work: &mut usize,
) -> Option<Vec<Cell>> {
    if start == target {
        return Some(vec![start.cell]);
    }
    // Without this, a wall as the target would be found out only by searching the whole map.
    if !mover.fits(target) {
        return None;
    }
    Scratch::with(mover.map, |scratch| {
        let mut search = Search {
            mover,
            scratch,
            start,
            target,
            settled: 0,
            is_cut_off: false,
        };
        let route = if needs_wide_rows(mover) {
            search.by_landmarks::<WideRow>()
        } else {
            search.by_landmarks::<NarrowRow>()
        };
        *work += search.settled;
        // The next search for the same region can then be refused at once.
        if route.is_none() && !search.is_cut_off {
            Region::remember(mover, start, search.settled);
        }
        route
    })
}

/// One run of A*.
struct Search<'a> {
    mover: &'a Mover<'a>,
    scratch: &'a mut Scratch,
    start: IndexedCell,
    target: IndexedCell,
    settled: usize,
    /// Whether the search gave up early, on proof that there is no route.
    is_cut_off: bool,
}

impl Search<'_> {
    /// Searches by geometry until the landmarks are ready, and counts the work toward them.
    fn by_landmarks<R: CostRow>(&mut self) -> Option<Vec<Cell>> {
        let Self {
            mover,
            start,
            target,
            ..
        } = *self;
        let landmarks = Landmarks::<R>::of(mover);
        let route = match landmarks.bounds(mover, start) {
            None => self.by_geometry(),
            Some(bounds) => self.run(
                #[inline(always)]
                |index| bounds.between(index, target.index),
                #[inline(always)]
                |index| bounds.between(start.index, index),
            ),
        }?;
        landmarks.note_search(mover, &mut self.scratch.queue, start, self.settled);
        Some(route)
    }

    /// Searches with the straight-line heuristic.
    #[inline(never)]
    fn by_geometry(&mut self) -> Option<Vec<Cell>> {
        let frame = self.mover.map.frame;
        let toward = Geometry::toward(self.mover, self.target.cell);
        let away = Geometry::away_from(self.mover, self.start.cell);
        self.run(
            #[inline(always)]
            |index| toward.cost(frame.at(index).cell),
            |index| away.cost(frame.at(index).cell),
        )
    }

    /// Takes lower bounds on the cost from a cell to the target, and from the start to a cell.
    fn run(
        &mut self,
        to_target: impl Fn(usize) -> Cost,
        from_start: impl Fn(usize) -> Cost,
    ) -> Option<Vec<Cell>> {
        let Self {
            mover,
            start,
            target,
            ..
        } = *self;
        let scale = Scale::of(mover);
        let mut settled = 0;
        let mut next_check = PATIENCE;
        let has_stopped = self.scratch.explore::<false>(
            mover.scan(),
            start,
            scale,
            Scale::CEILING,
            #[inline(always)]
            |weight, index| weight + scale.at_least(to_target(index)),
            #[inline(always)]
            |index| {
                settled += 1;
                // A search that goes on for long may have no route to find.
                let is_check_due = settled == next_check;
                if is_check_due {
                    next_check *= 4;
                }
                index == target.index
                    || (is_check_due && is_cut_off(mover, start, &[target], settled))
            },
        );
        self.settled = settled;
        if !self.scratch.is(target.index, Mark::Settled) {
            self.is_cut_off = has_stopped;
            return None;
        }
        self.trace(
            |index| scale.at_least(to_target(index)),
            |index| scale.at_least(from_start(index)),
        )
    }

    /// Walks back from the target, depth first, always trying the best-ranked step first.
    ///
    /// A* stops without settling every cell on a lightest route. For the cells left unsettled,
    /// weight plus estimate equals the route's weight exactly, so only such cells are tried on
    /// trust.
    #[inline(always)]
    fn trace(
        &mut self,
        estimate: impl Fn(usize) -> Weight,
        least_weight: impl Fn(usize) -> Weight,
    ) -> Option<Vec<Cell>> {
        let mover = self.mover;
        let (scale, scan) = (Scale::of(mover), mover.scan());
        let start = self.start.index;
        let is_shut_in = mover.is_shut_in(self.start);
        let total = self.scratch.nodes[self.target.index].weight;
        // Each cell of the way back so far, with the weight that a route to the cell must have.
        let mut trail = Vec::with_capacity(64);
        trail.push((self.target.index, total));
        loop {
            let &(here, weight) = trail.last()?;
            if here == start {
                return Some(
                    trail
                        .iter()
                        .rev()
                        .map(|&(index, _)| mover.map.frame.at(index).cell)
                        .collect(),
                );
            }
            let scratch = &*self.scratch;
            // A cell can come before `here` only with exactly the right weight. An unsettled cell
            // may have the right weight, so such a cell is tried, and rejected if it leads nowhere.
            let mut previous = None;
            scan.select::<true, _>(
                here,
                &mut previous,
                #[inline(always)]
                |_, step| {
                    let from = step.index;
                    let step = scale.step(step.cost);
                    let has_it = scratch.nodes[from].weight == weight.wrapping_sub(step);
                    let is_usable =
                        scan.fits(from) | (is_shut_in && mover.map.tiles()[from].is_painted());
                    let unknown = !scratch.is(from, Mark::Rejected) & is_usable;
                    (step <= weight)
                        & select_unpredictable(scratch.is(from, Mark::Settled), has_it, unknown)
                },
                #[inline(always)]
                |previous, step| {
                    let from = step.index;
                    let needed = weight - scale.step(step.cost);
                    if previous.is_none()
                        && (scratch.is(from, Mark::Settled)
                            || (needed + estimate(from) == total && least_weight(from) <= needed))
                        && mover.may_go_on(from, start)
                    {
                        *previous = Some((from, needed));
                    }
                },
            );
            match previous {
                Some(step) => trail.push(step),
                None => {
                    self.settled += 1;
                    self.scratch.mark(here, Mark::Rejected);
                    trail.pop();
                }
            }
        }
    }
}
