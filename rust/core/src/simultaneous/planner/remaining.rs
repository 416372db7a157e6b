//! One agent's true distance to its goal, found backwards and only as far as it is asked for.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Agent;
use crate::Cost;
use crate::grid::Spot;
use crate::search::Geometry;

/// The number of steps orders cells that free terrain puts at the same cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    pub cost: Cost,
    pub steps: u32,
}

/// An A* from the goal toward the start that is resumed whenever a new cell is asked about.
pub(super) struct Remaining<'a> {
    from_start: Geometry<'a>,
    settled: FxHashMap<u32, Distance>,
    /// The estimated cost of the whole trip, the steps so far, the cell and the cost so far.
    open: BinaryHeap<Reverse<(Cost, u32, u32, Cost)>>,
}

impl<'a> Remaining<'a> {
    pub fn new(agent: &Agent<'a>) -> Self {
        let open = BinaryHeap::from([Reverse((0, 0, agent.goal.index as u32, 0))]);
        Self {
            from_start: Geometry::away_from(&agent.mover, agent.start.cell),
            settled: FxHashMap::default(),
            open,
        }
    }

    #[inline]
    pub fn from(&mut self, agent: &Agent, spot: Spot, work: &mut u64) -> Option<Distance> {
        self.settled.get(&(spot.index as u32)).copied().or_else(|| self.resume(agent, spot, work))
    }

    fn resume(&mut self, agent: &Agent, wanted: Spot, work: &mut u64) -> Option<Distance> {
        let mover = &agent.mover;
        let usable = |spot| spot == agent.start || (mover.fits(spot) && agent.may_enter(spot));
        if !usable(wanted) {
            return None;
        }
        while let Some(&Reverse((whole, steps, index, cost))) = self.open.peek() {
            if self.settled.len() >= agent.memory {
                let beyond_the_search = whole.saturating_sub(self.from_start.cost(wanted.cell));
                return Some(Distance {
                    cost: beyond_the_search.max(agent.geometry.cost(wanted.cell)),
                    steps,
                });
            }
            self.open.pop();
            let Entry::Vacant(unsettled) = self.settled.entry(index) else { continue };
            let distance = *unsettled.insert(Distance { cost, steps });
            *work += 1;
            mover.steps_into(mover.terrain.frame.at(index as usize), |from, step| {
                let whole = cost + step + self.from_start.cost(from.cell);
                if whole <= agent.budget && !self.settled.contains_key(&(from.index as u32)) && usable(from) {
                    self.open.push(Reverse((whole, steps + 1, from.index as u32, cost + step)));
                }
            });
            if index as usize == wanted.index {
                return Some(distance);
            }
        }
        None
    }
}
