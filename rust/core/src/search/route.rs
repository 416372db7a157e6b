//! The one cheapest route between two cells.

use super::Geometry;
use super::explore::{Mark, Scratch};
use super::landmarks::Landmarks;
use super::weight::{Scale, Weight};
use crate::Cell;
use crate::grid::Spot;
use crate::movement::Mover;

/// The route that a flood from `start` would choose, or none if there is none at any price.
pub(crate) fn cheapest_route(mover: &Mover, start: Spot, target: Spot) -> Option<Vec<Cell>> {
    if start == target {
        return Some(vec![start.cell]);
    }
    if !mover.fits(target) {
        return None;
    }
    let (toward, away) = (Geometry::toward(mover, target.cell), Geometry::away_from(mover, start.cell));
    Scratch::with(|scratch| {
        Landmarks::with(mover, |landmarks| {
            let mut search = Search { mover, scratch, start, target, settled: 0 };
            let route = match landmarks.potentials() {
                [] => search.run(|spot| toward.cost(spot.cell), |spot| away.cost(spot.cell)),
                table => {
                    let (goal, origin) =
                        (&table[target.index], mover.fits(start).then(|| &table[start.index]));
                    search.run(
                        #[inline(always)]
                        |spot| table[spot.index].cost_to(goal).max(toward.cost(spot.cell)),
                        |spot| {
                            origin
                                .map_or(0, |origin| origin.cost_to(&table[spot.index]))
                                .max(away.cost(spot.cell))
                        },
                    )
                }
            };
            let settled = search.settled;
            landmarks.credit(mover, &mut scratch.queue, start, settled);
            route
        })
    })
}

struct Search<'a> {
    mover: &'a Mover<'a>,
    scratch: &'a mut Scratch,
    start: Spot,
    target: Spot,
    settled: usize,
}

impl Search<'_> {
    /// Takes lower bounds on the cost from a cell to the target, and from the start to a cell.
    fn run(
        &mut self,
        to_target: impl Fn(Spot) -> u64,
        from_start: impl Fn(Spot) -> u64,
    ) -> Option<Vec<Cell>> {
        let (scale, target) = (Scale::of(self.mover), self.target.index);
        let estimate = |spot| scale.at_least(to_target(spot));
        let mut settled = 0;
        let found = self.scratch.explore(self.mover, self.start, Scale::CEILING, estimate, |spot| {
            settled += 1;
            spot.index == target
        });
        self.settled = settled;
        found?;
        self.trace(estimate, |spot| scale.at_least(from_start(spot)))
    }

    /// Walks back from the target, depth first, always trying the best-ranked step first.
    ///
    /// A* stops without settling every cell on a lightest route. Those it left have a weight and
    /// estimate that add up to exactly the route's, so only such cells are tried on trust.
    fn trace(
        &mut self,
        estimate: impl Fn(Spot) -> Weight,
        least_weight: impl Fn(Spot) -> Weight,
    ) -> Option<Vec<Cell>> {
        let (mover, scale) = (self.mover, Scale::of(self.mover));
        let total = self.scratch.nodes[self.target.index].weight;
        let mut trail = Vec::with_capacity(32);
        trail.push((self.target, total));
        loop {
            let &(here, weight) = trail.last()?;
            if here == self.start {
                return Some(trail.iter().rev().map(|(spot, _)| spot.cell).collect());
            }
            let (scratch, mut previous) = (&*self.scratch, None);
            mover.steps_into(here, |from, cost| {
                let Some(needed) = weight.checked_sub(scale.step(cost)).filter(|_| previous.is_none()) else {
                    return;
                };
                let may_have_it = if scratch.is(from.index, Mark::Settled) {
                    scratch.nodes[from.index].weight == needed
                } else {
                    !scratch.is(from.index, Mark::Rejected)
                        && mover.fits(from)
                        && needed + estimate(from) == total
                        && least_weight(from) <= needed
                };
                if may_have_it && (from == self.start || mover.halt_at(from.cell).is_none()) {
                    previous = Some((from, needed));
                }
            });
            match previous {
                Some(step) => trail.push(step),
                None => {
                    self.settled += 1;
                    self.scratch.mark(here.index, Mark::Rejected);
                    trail.pop();
                }
            }
        }
    }
}
