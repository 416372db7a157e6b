//! The cost of walking from any cell to the nearest of some goals, over any number of turns.
//!
//! The search runs backwards from the goals, and only as far as the questions require. The search
//! is A* toward the area that the questions will be about, or Dijkstra's if there is no such area.
//! Either way a settled cell has the true cost. Unlike a distance field, the search goes round
//! standing units, and leaves out steps that the unit could never pay for.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::estimate::Geometry;
use super::queue::Queue;
use crate::base::{Cell, Cost};
use crate::grid::Extent;
use crate::rules::{Budget, Mover, NO_STEP, PathCost};

/// Marks a settled cell. An unreached cell holds 0.
const SETTLED: Cost = 1 << 63;

pub(crate) struct WalkingCosts<'a> {
    mover: Mover<'a>,
    budget: Budget,
    from_askers: Option<Geometry<'a>>,
    /// For each slot, the cost so far plus 1.
    costs: Vec<Cost>,
    queue: Queue,
    /// The cells that have been settled and not yet ranked, by cost and then by cell.
    unranked: BinaryHeap<Reverse<(Cost, Cell)>>,
}

impl<'a> WalkingCosts<'a> {
    /// `budget` is the budget of a whole turn. A goal where the unit does not fit is left out. The
    /// costs come soonest for cells around the `askers`.
    pub fn new(
        mover: Mover<'a>,
        budget: Budget,
        goals: impl IntoIterator<Item = Cell>,
        askers: impl IntoIterator<Item = Cell>,
    ) -> Self {
        let map = mover.map;
        let area = Extent::around(askers.into_iter().map(|cell| map.grid.lattice(cell)));
        let mut walking = Self {
            from_askers: area.map(|area| Geometry::away_from_area(&mover, area)),
            costs: vec![0; map.frame.len()],
            queue: Queue::default(),
            unranked: BinaryHeap::new(),
            mover,
            budget,
        };
        walking.queue.clear();
        for goal in goals {
            if walking.mover.entry_cost(goal).is_ok() {
                let slot = map.frame.place(goal).index;
                let estimate = (walking.from_askers.as_ref()).map_or(0, |area| area.cost(goal));
                walking.costs[slot] = 1;
                walking.queue.push(estimate, slot as u32);
            }
        }
        walking
    }

    /// None if no walk leads from the cell to a goal.
    pub fn from(&mut self, cell: Cell) -> Option<Cost> {
        let slot = self.mover.map.frame.locate(cell)?.index;
        while self.costs[slot] < SETTLED {
            self.settle_next()?;
        }
        Some(self.costs[slot] - SETTLED - 1)
    }

    /// The cells by their costs, and then in order. The search must have no askers.
    pub fn nearest_first(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            // A cell is ranked only once a dearer cell has been settled, or there is none.
            while (self.unranked.peek()).is_none_or(|first| first.0.0 >= self.queue.last_key()) {
                let Some((cost, cell)) = self.settle_next() else {
                    break;
                };
                self.unranked.push(Reverse((cost, cell)));
            }
            Some(self.unranked.pop()?.0.1)
        })
    }

    fn settle_next(&mut self) -> Option<(Cost, Cell)> {
        let Self {
            mover,
            budget,
            from_askers,
            costs,
            queue,
            ..
        } = self;
        let map = mover.map;
        let slot = std::iter::from_fn(|| queue.pop()).find(|&slot| costs[slot] < SETTLED)?;
        let (place, cost) = (map.frame.at(slot), costs[slot] - 1);
        costs[slot] += SETTLED;
        // A goal may be walked up to even if somebody stands on it.
        if cost == 0 || (mover.fits(place) && mover.after_entering(place.cell).is_none()) {
            mover.scan().select::<true, _>(
                slot,
                &mut costs[..],
                #[inline(always)]
                |costs, step| {
                    // The extra 1 makes a free step count as progress too.
                    let known = costs[step.index];
                    (step.cost != NO_STEP)
                        & (known < SETTLED)
                        & (cost + step.cost + 1 < known.wrapping_sub(1))
                },
                #[inline(always)]
                |costs, step| {
                    let alone = PathCost {
                        spent: 0,
                        step: step.cost,
                        is_from_start: true,
                    };
                    if budget.allows(alone) && map.tiles()[step.index].is_painted() {
                        let onward = cost + step.cost + 1;
                        let cell = map.frame.at(step.index).cell;

                        let estimate = from_askers.as_ref().map_or(0, |area| area.cost(cell));
                        costs[step.index] = onward + 1;
                        queue.push(onward + estimate, step.index as u32);
                    }
                },
            );
        }
        Some((cost, place.cell))
    }
}
