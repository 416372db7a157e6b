//! Best-first search from a cell: Dijkstra's without an estimate, and A* with an estimate.
//!
//! Cells leave the queue lightest first. With a consistent estimate, a cell's weight is final on
//! leaving the queue, so no cell is expanded twice. The working memory is never cleared: each node
//! carries the number of the last search to write there, and nodes of older searches count as
//! unreached. A short search on a huge map therefore touches only the visited cells.

use std::hint::select_unpredictable;

use super::queue::Queue;
use super::weight::{Scale, Weight};
use crate::grid::IndexedCell;
use crate::map::Map;
use crate::rules::{IncomingStep, StepScan};

/// What the present search knows of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    /// Reached, but perhaps not yet by the lightest route.
    Open,
    /// The cell's weight is final.
    Settled,
    /// Shown not to lie on a lightest route to the target.
    Rejected,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub weight: Weight,
    /// The best-ranked of the lightest steps into the cell.
    pub incoming: IncomingStep,
    /// A [`Mark`] added to the epoch of the search that wrote this node.
    stamp: u32,
}

#[derive(Default)]
pub(super) struct Scratch {
    pub nodes: Vec<Node>,
    pub queue: Queue,
    pub trip_queue: Queue<u128>,
    epoch: u32,
}

impl Scratch {
    const MARKS: u32 = 3;

    /// Runs a search on working memory borrowed from the map.
    pub fn with<T>(map: &Map, search: impl FnOnce(&mut Self) -> T) -> T {
        map.scratch.lend(search)
    }

    /// Forgets the last search.
    pub fn begin(&mut self, cells: usize) {
        if self.nodes.len() < cells || self.epoch >= u32::MAX - 2 * Self::MARKS {
            self.nodes = vec![Node::default(); cells];
            self.epoch = 0;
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

    /// The number of a cell's visit. A trip's search stores this number in place of a weight.
    #[inline]
    pub fn visit_at(&self, index: usize) -> Option<usize> {
        let node = self.nodes[index];
        (node.stamp >= self.epoch).then_some(node.weight as usize)
    }

    /// This also marks the cell as open.
    #[inline]
    pub fn set_visit_at(&mut self, index: usize, number: usize) {
        self.nodes[index].weight = number as Weight;
        self.mark(index, Mark::Open);
    }

    /// Settles the cells within `limit` of `start` until `done` accepts a cell. Cells are settled
    /// in the order of `key`, which takes a weight and a slot. No cell may be able to lighten a
    /// cell whose key is the same or less.
    ///
    /// With `ROUTES`, the search also records the best-ranked step into each cell.
    #[inline(always)]
    pub fn explore<const ROUTES: bool>(
        &mut self,
        scan: StepScan,
        start: IndexedCell,
        scale: Scale,
        limit: Weight,
        key: impl Fn(Weight, usize) -> Weight,
        mut done: impl FnMut(usize) -> bool,
    ) -> bool {
        self.begin(scan.cell_count());
        let nodes = &mut self.nodes[..scan.cell_count()];
        let queue = &mut self.queue;
        let open = self.epoch + Mark::Open as u32;
        let settled = self.epoch + Mark::Settled as u32;
        nodes[start.index] = Node {
            weight: 0,
            incoming: IncomingStep::default(),
            stamp: open,
        };
        queue.push(0, start.index as u32);
        while let Some(index) = queue.pop() {
            if nodes[index].stamp == settled {
                continue;
            }
            nodes[index].stamp = settled;
            if done(index) {
                return true;
            }
            if !scan.mover.may_go_on(index, start.index) {
                continue;
            }
            let so_far = nodes[index].weight;
            scan.select::<false, _>(
                index,
                nodes,
                #[inline(always)]
                |nodes, step| {
                    let node = nodes[step.index];
                    let weight = so_far + scale.step(step.cost);
                    let is_reached = node.stamp >= open;
                    let known = select_unpredictable(is_reached, node.weight, limit + 1);
                    // Ties go to the better-ranked step, so that every search picks the same route.
                    let wins_tie = ROUTES & is_reached & (step.incoming < node.incoming);
                    weight < known + Weight::from(wins_tie)
                },
                #[inline(always)]
                |nodes, step| {
                    let node = &mut nodes[step.index];
                    let weight = so_far + scale.step(step.cost);
                    if ROUTES && node.stamp >= open && node.weight == weight {
                        node.incoming = step.incoming;
                    } else {
                        *node = Node {
                            weight,
                            incoming: step.incoming,
                            stamp: open,
                        };
                        queue.push(key(weight, step.index), step.index as u32);
                    }
                },
            );
        }
        false
    }
}
