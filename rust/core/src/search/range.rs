//! Every cell that a unit can reach within a budget.
//!
//! A flood from the unit stops at the budget, and records the best-ranked step into each cell,
//! which is the route that [`route_between`](super::route_between) also finds. Cells where the unit
//! may not stop are kept, since routes pass through them, but are not offered.

use super::explore::{Mark, Scratch};
use super::weight::{Scale, Weight};
use crate::base::{Cell, Cost, Result};
use crate::grid::{Frame, Grid, IndexedCell};
use crate::rules::{Actor, Budget, IncomingStep, Mover, NO_STEP, PathCost};

#[derive(Clone, Copy, Debug)]
struct Reached {
    cell: Cell,
    /// The last step of the route to this cell. Meaningless for the start, which has no last step.
    incoming: IncomingStep,
    cost: Cost,
    may_stop: bool,
}

/// The cells that a unit can reach, in order. Cells where the unit may not stop are kept for
/// routes.
#[derive(Clone, Debug)]
pub(crate) struct Range {
    reached: Vec<Reached>,
    start: Cell,
    frame: Frame,
    grid: Grid,
}

impl Range {
    pub fn new(actor: &Actor, budget: Budget) -> Result<Self> {
        Self::of(&Mover::for_unit(actor), actor, budget)
    }

    /// The same with a mover that the caller has made already.
    pub fn of(mover: &Mover, actor: &Actor, budget: Budget) -> Result<Self> {
        let map = mover.map;
        let scale = Scale::of(mover);
        let start = map.require(actor.unit.cell)?;
        let reached = Scratch::with(map, |scratch| {
            let indices = reach::<true>(mover, scratch, start, budget);
            let describe = |index: u32| {
                let place = map.frame.at(index as usize);
                let node = scratch.nodes[index as usize];
                Reached {
                    cell: place.cell,
                    incoming: node.incoming,
                    cost: scale.cost(node.weight),
                    may_stop: actor.can_stop(place.cell),
                }
            };
            indices.into_iter().map(describe).collect()
        });
        Ok(Self {
            reached,
            start: start.cell,
            frame: map.frame,
            grid: map.grid,
        })
    }

    /// The cells of a range's [entries](Self::entries), for a caller that needs no costs or routes.
    pub fn stops(actor: &Actor, budget: Budget) -> Result<Vec<Cell>> {
        let map = actor.view.map();
        let mover = Mover::for_unit(actor);
        let start = map.require(actor.unit.cell)?;
        let indices = Scratch::with(map, |scratch| {
            reach::<false>(&mover, scratch, start, budget)
        });
        let mut cells = Vec::with_capacity(indices.len());
        for index in indices {
            let cell = map.frame.at(index as usize).cell;
            if actor.can_stop(cell) {
                cells.push(cell);
            }
        }
        Ok(cells)
    }

    /// How many cells were reached, whether or not the unit may stop on them.
    pub fn len(&self) -> usize {
        self.reached.len()
    }

    /// The cells where the unit may stop, with their costs.
    pub fn entries(&self) -> impl Iterator<Item = (Cell, Cost)> {
        self.reached
            .iter()
            .filter(|reached| reached.may_stop)
            .map(|reached| (reached.cell, reached.cost))
    }

    /// `reached` is sorted by cell, so a range needs no hash map.
    fn find(&self, cell: Cell) -> Option<&Reached> {
        self.reached
            .binary_search_by_key(&cell, |reached| reached.cell)
            .ok()
            .map(|position| &self.reached[position])
    }

    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        self.find(cell)
            .filter(|reached| reached.may_stop)
            .map(|reached| reached.cost)
    }

    /// The previous cell on the route to `cell`.
    pub fn previous(&self, cell: Cell) -> Option<Cell> {
        let incoming = self.find(cell).filter(|_| cell != self.start)?.incoming;
        Some(
            incoming
                .origin(&self.frame, &self.grid, self.frame.locate(cell)?)
                .cell,
        )
    }

    /// Empty unless the unit may stop on `cell`.
    pub fn path(&self, cell: Cell) -> Vec<Cell> {
        self.cost(cell)
            .and_then(|_| self.route(cell))
            .unwrap_or_default()
    }

    /// The route to a cell that was reached, whether or not the unit may stop there.
    pub fn route(&self, cell: Cell) -> Option<Vec<Cell>> {
        let end = self.find(cell)?.cell;
        let mut path: Vec<_> =
            std::iter::successors(Some(end), |&cell| self.previous(cell)).collect();
        path.reverse();
        Some(path)
    }
}

/// The slots that a budget reaches, in order. Their weights are left in `scratch`, and with
/// `ROUTES` their best-ranked steps.
fn reach<const ROUTES: bool>(
    mover: &Mover,
    scratch: &mut Scratch,
    start: IndexedCell,
    budget: Budget,
) -> Vec<u32> {
    let mut indices = Vec::with_capacity(256);
    // Cells less than a step apart in weight cannot lighten each other, so they share a key.
    // Sharing keeps the queue short where costs are fractional.
    let [straight, diagonal] = mover.cheapest_steps();
    let least_step = if !mover.map.links().is_empty() {
        1
    } else {
        straight.min(diagonal).max(1)
    };
    let coarse = Weight::MAX << least_step.ilog2();
    let note = |index| {
        indices.push(index as u32);
        false
    };
    Scale::specialise(
        mover,
        #[inline(always)]
        |scale, scan| {
            scratch.explore::<ROUTES>(
                scan,
                start,
                scale,
                scale.at_most(budget.limit()),
                |weight, _| weight & coarse,
                note,
            )
        },
    );
    if !budget.is_strict() {
        add_last_steps(mover, scratch, start, budget, &mut indices);
    }
    indices.sort_unstable();
    indices
}

/// Adds the cells beyond a finished flood that a last step, not paid for in full, can reach.
fn add_last_steps(
    mover: &Mover,
    scratch: &mut Scratch,
    start: IndexedCell,
    budget: Budget,
    indices: &mut Vec<u32>,
) {
    let scale = Scale::of(mover);
    let mut beyond = Vec::new();
    for index in indices
        .iter()
        .map(|&index| index as usize)
        .filter(|&index| mover.may_go_on(index, start.index))
    {
        let so_far = scratch.nodes[index].weight;
        mover.scan().each::<false>(index, |step| {
            let path_cost = PathCost {
                spent: scale.cost(so_far),
                step: step.cost,
                is_from_start: index == start.index,
            };
            if step.cost != NO_STEP
                && !scratch.is(step.index, Mark::Settled)
                && budget.allows(path_cost)
            {
                beyond.push((step.index, so_far + scale.step(step.cost), step.incoming));
            }
        });
    }
    // Of several ways into a cell, the lightest and then the best-ranked is kept.
    beyond.sort_unstable();
    beyond.dedup_by_key(|&mut (index, ..)| index);
    for (index, weight, incoming) in beyond {
        scratch.nodes[index].weight = weight;
        scratch.nodes[index].incoming = incoming;
        indices.push(index as u32);
    }
}
