//! The way to a goal in the fewest turns. This file chooses the estimate that guides the
//! [`TripSearch`] there.
//!
//! The places that would do as an end are listed first, so a surrounded target is refused with no
//! search at all. The estimate is a lower bound on the cost to those places, from the landmarks or
//! else from geometry.
//!
//! There is no estimate for a goal of very many cells. Under a rule that lets a last step go
//! unpaid, it has to assume that every turn ends with the most expensive step on the map. It then
//! helps less, and not at all if the map has links.

use super::cut_off::remember_region;
use super::estimate::Geometry;
use super::explore::Scratch;
use super::goal::{Ends, Goal};
use super::landmarks::{CostRow, Landmarks, NarrowRow, WideRow, needs_wide_rows};
use super::trip_search::{Itinerary, Outcome, TripSearch};
use crate::base::Cost;
use crate::grid::IndexedCell;
use crate::rules::{Actor, Mover};

/// A goal with more centres than this gets no estimate, since each costs a look-up for each cell.
const MOST_CENTRES: usize = 16;

/// The best trip to a goal, with the other units standing still.
pub(crate) fn best_trip(mover: &Mover, actor: &Actor, goal: &Goal) -> Option<Itinerary> {
    let start = mover.map.locate(actor.unit.cell)?;
    let ends = goal.best_ends(mover, actor, start)?;
    let request = Request {
        mover,
        actor,
        goal,
        start,
        ends,
    };
    let has_estimate = !request.ends.places.is_empty() && goal.centres.len() <= MOST_CENTRES;
    Scratch::with(mover.map, |scratch| {
        let guided = has_estimate.then(|| {
            if needs_wide_rows(mover) {
                request.by_landmarks::<WideRow>(scratch)
            } else {
                request.by_landmarks::<NarrowRow>(scratch)
            }
        });
        // The estimate does not hold for a trip that falls short of the listed ends.
        let is_valid = |found: &Outcome| {
            found.is_exhausted || found.gap.is_none_or(|gap| gap <= request.ends.gap)
        };
        let outcome = guided
            .filter(is_valid)
            .unwrap_or_else(|| request.search(scratch, &|_| 0));
        if outcome.is_exhausted {
            remember_region(mover, &mut scratch.queue, start, outcome.settled);
        }
        outcome.trip
    })
}

struct Request<'a> {
    mover: &'a Mover<'a>,
    actor: &'a Actor<'a>,
    goal: &'a Goal<'a>,
    start: IndexedCell,
    ends: Ends,
}

impl Request<'_> {
    /// Searches by geometry until the landmarks are ready, and counts the work toward them.
    fn by_landmarks<R: CostRow>(&self, scratch: &mut Scratch) -> Outcome {
        let Self {
            mover, start, goal, ..
        } = *self;
        let fitting = |&cell| mover.map.locate(cell).filter(|&place| mover.fits(place));
        let centres: Option<Vec<_>> = goal.centres.iter().map(fitting).collect();
        let landmarks = Landmarks::<R>::of(mover);
        let outcome = if let Some((bounds, centres)) = landmarks.bounds(mover, start).zip(centres) {
            self.by_centres(scratch, &centres, |slot, to| bounds.between(slot, to.index))
        } else {
            let toward = |&centre| Geometry::toward(mover, centre);
            let centres: Vec<_> = goal.centres.iter().map(toward).collect();
            self.by_centres(scratch, &centres, |slot, to| {
                to.cost(mover.map.frame.at(slot).cell)
            })
        };
        if outcome.trip.is_some() {
            // A whole army makes its trips in one frame, so they add landmarks slower than routes
            // do.
            let share = if landmarks.cells.is_empty() { 1 } else { 4 };
            landmarks.note_search(mover, &mut scratch.queue, start, outcome.settled / share);
        }
        outcome
    }

    /// Takes a lower bound on the cost from a slot to a centre. There may be hundreds of ends, so
    /// the estimate is the bound to the nearest centre, minus the largest such bound among the
    /// ends.
    fn by_centres<C>(
        &self,
        scratch: &mut Scratch,
        centres: &[C],
        bound: impl Fn(usize, &C) -> Cost,
    ) -> Outcome {
        let to_nearest = |slot| {
            let bounds = centres.iter().map(|centre| bound(slot, centre));
            bounds.fold(Cost::MAX, Cost::min)
        };
        let on_ends = self.ends.places.iter().map(|end| to_nearest(end.index));
        let margin = on_ends.fold(0, Cost::max);
        self.search(scratch, &|slot| to_nearest(slot).saturating_sub(margin))
    }

    fn search(&self, scratch: &mut Scratch, estimate: &dyn Fn(usize) -> Cost) -> Outcome {
        TripSearch::new(
            self.mover, self.actor, self.goal, self.start, estimate, scratch,
        )
        .run(self.ends.gap)
    }
}
