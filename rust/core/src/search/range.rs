//! Everywhere one unit can go for a budget.
//!
//! A flood from the unit stops at the budget, and records the best-ranked step into each cell,
//! which is the route that [`route_between`](super::route_between) also finds. Cells where the unit
//! may not stop are kept, since routes pass through them, but are not offered.

use super::explore::Scratch;
use super::weight::Scale;
use crate::base::{Cell, Cost, Result, UnitId};
use crate::grid::{Frame, Grid};
use crate::rules::{Budget, IncomingStep, Mover, NOBODY, may_stop};
use crate::state::State;
use crate::units::Unit;

#[derive(Clone, Copy, Debug)]
struct Reached {
    cell: Cell,
    /// The last step of its route. The start has none, and this means nothing there.
    incoming: IncomingStep,
    cost: Cost,
    may_stop: bool,
}

/// The cells that a unit can reach, in order. Those it can only pass through are kept for routes.
#[derive(Clone, Debug)]
pub(crate) struct Range {
    reached: Vec<Reached>,
    start: Cell,
    frame: Frame,
    grid: Grid,
}

impl Range {
    pub fn new(state: &State, id: UnitId, unit: &Unit, budget: Budget) -> Result<Self> {
        let mover = Mover::for_unit(state, id, unit);
        let map = mover.map;
        let scale = Scale::of(&mover);
        let start = map.require(unit.cell)?;
        let reached = Scratch::with(map, |scratch| {
            let mut indices = Vec::with_capacity(256);
            let note = |index| {
                indices.push(index as u32);
                false
            };
            scale.specialise(
                #[inline(always)]
                |scale| {
                    scratch.explore::<true>(
                        &mover,
                        start,
                        (scale, scale.at_most(budget.limit())),
                        |_| 0,
                        note,
                    )
                },
            );
            sort_distinct(&mut indices);
            let describe = |index: u32| {
                let place = map.frame.at(index as usize);
                let node = scratch.nodes[index as usize];
                Reached {
                    cell: place.cell,
                    incoming: node.incoming,
                    cost: scale.cost(node.weight),
                    may_stop: may_stop(state, (id, unit), place.cell, NOBODY).is_ok(),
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

    /// The cell before `cell` on its route.
    pub fn previous(&self, cell: Cell) -> Option<Cell> {
        let incoming = self.find(cell).filter(|_| cell != self.start)?.incoming;
        Some(
            incoming
                .origin(&self.frame, &self.grid, self.frame.locate(cell)?)
                .cell,
        )
    }

    pub fn path(&self, cell: Cell) -> Vec<Cell> {
        let end = self.cost(cell).map(|_| cell);
        let mut path: Vec<_> = std::iter::successors(end, |&cell| self.previous(cell)).collect();
        path.reverse();
        path
    }
}

/// Sorts through a bitmap when the indices lie close together, as those of a range usually do.
fn sort_distinct(indices: &mut Vec<u32>) {
    let (first, last) = indices.iter().fold((u32::MAX, 0), |(first, last), &index| {
        (first.min(index), last.max(index))
    });
    let words = last.saturating_sub(first) as usize / 64 + 1;
    if words > 2 * indices.len() {
        return indices.sort_unstable();
    }
    let mut bitmap = vec![0_u64; words];
    for offset in indices.drain(..).map(|index| index - first) {
        bitmap[offset as usize / 64] |= 1 << (offset % 64);
    }
    for (mut word, base) in bitmap.into_iter().zip((first..).step_by(64)) {
        while word != 0 {
            indices.push(base + word.trailing_zeros());
            word &= word - 1;
        }
    }
}
