//! Best-first search from one cell, on scratch memory that is reused and never cleared.

use std::cell::RefCell;

use super::queue::Queue;
use super::weight::{Scale, Weight};
use crate::grid::Spot;
use crate::movement::{Mover, Via};

/// What the present search knows of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    /// Reached, perhaps not yet by its lightest route.
    Open,
    /// Its weight is final.
    Settled,
    /// Shown not to lie on a lightest route to the target.
    Rejected,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub weight: Weight,
    /// The best-ranked of the lightest steps into the cell.
    pub via: Via,
    /// A [`Mark`] added to the epoch of the search that wrote it.
    stamp: u32,
}

#[derive(Default)]
pub(super) struct Scratch {
    pub nodes: Vec<Node>,
    pub queue: Queue,
    epoch: u32,
}

thread_local! {
    // Kept per thread rather than per board, so that copies of a board cost nothing to search.
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Scratch {
    const MARKS: u32 = 3;

    pub fn with<T>(search: impl FnOnce(&mut Self) -> T) -> T {
        SCRATCH.with_borrow_mut(search)
    }

    fn begin(&mut self, cells: usize) {
        if self.nodes.len() < cells || self.epoch >= u32::MAX - 2 * Self::MARKS {
            (self.nodes, self.epoch) = (vec![Node::default(); cells], 0);
        }
        self.epoch += Self::MARKS;
        self.queue.clear();
    }

    #[inline]
    pub fn is(&self, index: usize, mark: Mark) -> bool {
        self.nodes[index].stamp == self.epoch + mark as u32
    }

    #[inline]
    pub fn mark(&mut self, index: usize, mark: Mark) {
        self.nodes[index].stamp = self.epoch + mark as u32;
    }

    /// Settles the cells within `limit` of `start`, lightest first once `estimate` is added, until
    /// `done` accepts one. The estimate must be consistent.
    #[inline(always)]
    pub fn explore(
        &mut self,
        mover: &Mover,
        start: Spot,
        limit: Weight,
        estimate: impl Fn(Spot) -> Weight,
        mut done: impl FnMut(Spot) -> bool,
    ) -> Option<Spot> {
        let (frame, scale) = (&mover.terrain.frame, Scale::of(mover));
        self.begin(frame.len());
        let (nodes, queue) = (self.nodes.as_mut_slice(), &mut self.queue);
        let (open, settled) = (self.epoch + Mark::Open as u32, self.epoch + Mark::Settled as u32);
        nodes[start.index] = Node { weight: 0, via: Via::default(), stamp: open };
        queue.push(0, start.index as u32);
        while let Some((_, index)) = queue.pop() {
            if nodes[index].stamp == settled {
                continue;
            }
            nodes[index].stamp = settled;
            let (here, so_far) = (frame.at(index), nodes[index].weight);
            if done(here) {
                return Some(here);
            }
            if index != start.index && mover.halt_at(here.cell).is_some() {
                continue;
            }
            mover.steps_from(
                here,
                #[inline(always)]
                |to, cost, via| {
                    let (weight, node) = (so_far + scale.step(cost), &mut nodes[to.index]);
                    if node.stamp < open || weight < node.weight {
                        if weight <= limit {
                            *node = Node { weight, via, stamp: open };
                            queue.push(weight + estimate(to), to.index as u32);
                        }
                    } else if weight == node.weight {
                        node.via = node.via.min(via);
                    }
                },
            );
        }
        None
    }
}
