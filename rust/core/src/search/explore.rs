//! Best-first search from one cell, on scratch memory that is reused and never cleared.

use std::cell::RefCell;
use std::hint::select_unpredictable;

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
    /// `done` accepts one. The estimate must be consistent. A `FLOOD` has none, and records each [`Node::via`].
    #[inline(always)]
    pub fn explore<const FLOOD: bool>(
        &mut self,
        mover: &Mover,
        start: Spot,
        (scale, limit): (Scale, Weight),
        estimate: impl Fn(usize) -> Weight,
        mut done: impl FnMut(usize) -> bool,
    ) -> bool {
        let stepper = mover.stepper();
        self.begin(stepper.cell_count());
        let (nodes, queue) = (&mut self.nodes[..stepper.cell_count()], &mut self.queue);
        let (open, settled) = (self.epoch + Mark::Open as u32, self.epoch + Mark::Settled as u32);
        nodes[start.index] = Node { weight: 0, via: Via::default(), stamp: open };
        queue.push(0, start.index as u32);
        while let Some(index) = queue.pop() {
            if nodes[index].stamp == settled {
                continue;
            }
            nodes[index].stamp = settled;
            if done(index) {
                return true;
            }
            if index != start.index && mover.halts(index) {
                continue;
            }
            let so_far = nodes[index].weight;
            stepper.select::<false, _>(
                index,
                nodes,
                #[inline(always)]
                |nodes, step| {
                    // A flood also hears of ties, since the better-ranked step is the one it keeps.
                    let (node, weight) = (nodes[step.index], so_far + scale.step(step.cost));
                    let known = select_unpredictable(node.stamp >= open, node.weight, limit + 1);
                    weight < known + Weight::from(FLOOD & (node.stamp >= open) & (step.via < node.via))
                },
                #[inline(always)]
                |nodes, step| {
                    let (node, weight) = (&mut nodes[step.index], so_far + scale.step(step.cost));
                    if FLOOD && node.stamp >= open && node.weight == weight {
                        node.via = step.via;
                    } else {
                        *node = Node { weight, via: step.via, stamp: open };
                        queue.push(weight + estimate(step.index), step.index as u32);
                    }
                },
            );
        }
        false
    }
}
