//! Dijkstra's search over the whole map, in which nothing halts the mover.
//!
//! Cells of equal weight cannot improve on each other, and may be expanded in any order. They are
//! taken in batches, which lets the processor overlap their work.

use std::hint::select_unpredictable;

use super::queue::Queue;
use super::weight::{Scale, Weight};
use crate::base::Cost;
use crate::grid::IndexedCell;
use crate::rules::{Mover, StepScan};

pub(super) const UNREACHED: Weight = Scale::CEILING + 1;
/// The rounding mask that leaves every cost unchanged.
pub(super) const EXACT: Cost = Cost::MAX;
/// The most cells that are expanded together.
const BATCH: usize = 128;
/// Room for the steps of a batch, unless the cells have a great many links.
const OFFERS: usize = 8 * BATCH;

/// The weight of every cell that the mover fits on: to the seeds if `INWARD`, otherwise from them.
///
/// Weights above `limit` may be too high, or missing. Of each step's cost, only the bits in
/// `rounding` are counted.
pub(super) fn flood<const INWARD: bool>(
    mover: &Mover,
    queue: &mut Queue,
    seeds: &[IndexedCell],
    limit: Weight,
    rounding: Cost,
) -> Vec<Weight> {
    let mut weights = vec![UNREACHED; mover.map.frame.len()];
    queue.clear();
    for seed in seeds.iter().filter(|&&seed| mover.fits(seed)) {
        weights[seed.index] = 0;
        queue.push(0, seed.index as u32);
    }
    Scale::specialise(
        mover,
        #[inline(always)]
        |scale, scan| {
            let weights = &mut weights[..scan.cell_count()];
            let batch = &mut [0; BATCH];
            let offers = &mut [(0, 0); OFFERS];
            // Cells of equal weight go through each stage together. A stage writes every entry, and
            // drops an unwanted entry by not advancing the count. No branch depends on the map, so
            // the processor can overlap the cells' work.
            while let Some((so_far, cells)) =
                queue.pop_many(batch, |weight, index| weights[index] == weight)
                && so_far <= limit
            {
                let mut offered = 0;
                let mut taken = 0;
                for &index in cells {
                    scan.each::<INWARD>(
                        index as usize,
                        #[inline(always)]
                        |step| {
                            let weight = so_far + scale.step(step.cost & rounding);
                            offers[offered % OFFERS] = (step.index as u32, weight);
                            offered += usize::from(weight < weights[step.index]);
                        },
                    );
                }
                if offered >= OFFERS {
                    expand_singly::<INWARD>(mover, queue, weights, cells, rounding);
                    continue;
                }
                for position in 0..offered {
                    let (index, weight) = offers[position];
                    let lowered = lower::<INWARD>(scan, weights, index as usize, weight);
                    offers[taken % OFFERS] = (index, weight);
                    taken += usize::from(lowered);
                }
                for &(index, weight) in &offers[..taken] {
                    queue.push(weight, index);
                }
            }
        },
    );
    weights
}

/// Expands a batch whose steps are too many to hold.
#[cold]
fn expand_singly<const INWARD: bool>(
    mover: &Mover,
    queue: &mut Queue,
    weights: &mut [Weight],
    cells: &[u32],
    rounding: Cost,
) {
    let scan = mover.scan();
    let scale = Scale::of(mover);
    for &index in cells {
        scan.each::<INWARD>(index as usize, |step| {
            let weight = weights[index as usize] + scale.step(step.cost & rounding);
            if lower::<INWARD>(scan, weights, step.index, weight) {
                queue.push(weight, step.index as u32);
            }
        });
    }
}

/// Lowers a cell's weight to `weight`, if `weight` is less. Returns whether the weight changed.
#[inline(always)]
fn lower<const INWARD: bool>(
    scan: StepScan,
    weights: &mut [Weight],
    index: usize,
    weight: Weight,
) -> bool {
    let known = &mut weights[index];
    let better = (weight < *known) & (!INWARD || scan.fits(index));
    *known = select_unpredictable(better, weight, *known);
    better
}
