//! The way to a goal in the fewest turns. This file makes the estimate that guides the
//! [`TripSearch`] there.
//!
//! The cells around the goal are looked at first, so a target that is surrounded, or outside the
//! unit's known region, is refused with no search at all. The estimate is a lower bound on the cost
//! to the nearest cluster of the goal, from geometry and from the landmarks.
//!
//! Under a rule that lets a last step go unpaid, the search has to assume that every turn ends with
//! the most expensive step on the map. The estimate then helps less, and not at all if the map has
//! links.

use smallvec::SmallVec;

use super::clusters::{Centre, MOST_CLUSTERS};
use super::estimate::Geometry;
use super::explore::Scratch;
use super::goal::{Goal, places_around};
use super::landmarks::{CostRow, Landmarks, NarrowRow, WideRow, needs_wide_rows};
use super::regions::Region;
use super::trip_search::{Itinerary, Outcome, TripSearch};
use crate::base::Cost;
use crate::grid::{Extent, IndexedCell};
use crate::rules::{Actor, Mover};

/// The best trip to a goal, with the other units standing still.
pub(crate) fn best_trip(mover: &Mover, actor: &Actor, goal: &Goal) -> Option<Itinerary> {
    let start = mover.map.locate(actor.unit.cell)?;
    let over_many_turns = mover.never_halting();
    let region = Region::known(&over_many_turns, start);
    let request = Request {
        mover,
        actor,
        goal,
        start,
        region: region.as_deref(),
    };
    let least_gap = goal.least_gap(mover, actor, request.region)?;
    let search = |gap| {
        Scratch::with(mover.map, |scratch| match needs_wide_rows(mover) {
            true => request.search::<WideRow>(scratch, gap),
            false => request.search::<NarrowRow>(scratch, gap),
        })
    };
    let outcome = search(least_gap);
    if outcome.is_exhausted {
        Region::remember(&over_many_turns, start, outcome.settled);
    }
    // The estimate does not hold for a trip that falls further short than was hoped.
    match outcome.gap {
        Some(gap) if gap > least_gap && !outcome.is_exhausted => search(gap).trip,
        _ => outcome.trip,
    }
}

struct Request<'a> {
    mover: &'a Mover<'a>,
    actor: &'a Actor<'a>,
    goal: &'a Goal<'a>,
    start: IndexedCell,
    region: Option<&'a Region>,
}

impl Request<'_> {
    /// Searches for a trip that ends with a gap, and counts the work toward the landmarks.
    fn search<R: CostRow>(&self, scratch: &mut Scratch, gap: u64) -> Outcome {
        let Self {
            mover,
            actor,
            goal,
            start,
            region,
        } = *self;
        let steps = goal.steps + gap;
        let landmarks = Landmarks::<R>::of(mover);
        let bounds = landmarks.bounds(mover, start);
        let bounds = bounds.filter(|_| self.is_listing_worthwhile(steps));
        let estimates_for = |(&extent, centres): (&Extent, &[Centre])| {
            let ends =
                (centres.iter()).flat_map(|centre| places_around(mover, region, centre, steps));
            let rows =
                (bounds.as_ref()).and_then(|bounds| bounds.rows_of(ends.map(|end| end.index)));
            (Geometry::toward_area(mover, extent, steps), rows)
        };
        let clusters: SmallVec<[_; MOST_CLUSTERS]> =
            goal.clusters.iter().map(estimates_for).collect();
        let estimate = |slot| {
            let place = mover.map.grid.lattice(mover.map.frame.at(slot).cell);
            clusters.iter().fold(Cost::MAX, |least, (geometry, rows)| {
                let straight = geometry.cost_at(place);
                match (&bounds, rows) {
                    (Some(bounds), Some(rows)) if straight < least => {
                        least.min(straight.max(bounds.to_any(slot, rows)))
                    }
                    _ => least.min(straight),
                }
            })
        };
        let outcome = TripSearch::new(mover, actor, goal, start, &estimate, scratch).run(gap);
        if outcome.trip.is_some() {
            // A whole army makes its trips in one frame, so they add landmarks slower than routes
            // do.
            let share = if landmarks.cells.is_empty() { 1 } else { 4 };
            landmarks.note_search(mover, &mut scratch.queue, start, outcome.settled / share);
        }
        outcome
    }

    /// Whether listing the ends, which the landmarks need, is worth the time. A search over n steps
    /// settles about n² cells, and a settled cell costs as much as several listed cells.
    fn is_listing_worthwhile(&self, steps: u64) -> bool {
        let grid = &self.mover.map.grid;
        let start = grid.lattice(self.start.cell);
        let to_clusters =
            (self.goal.clusters.iter()).map(|(extent, _)| grid.steps_from(extent, start, false));
        let distance = to_clusters.min().unwrap_or(0).saturating_sub(steps);
        self.goal.cells_within(steps) <= 4 * distance.min(u32::MAX.into()).pow(2).min(1 << 24)
    }
}
