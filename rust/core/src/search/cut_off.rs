//! Finding out early that there is no route, rather than by searching everywhere.
//!
//! A backward search from the target detects a target in a small pocket. A target in another large
//! region costs a whole search, but only once, since the map then remembers the [`Region`].

use rustc_hash::FxHashSet;

use super::regions::Region;
use crate::grid::IndexedCell;
use crate::rules::Mover;

/// A search may spend one cell on looking back from the target for this many cells settled.
const SHARE: usize = 24;

/// True only if certainly no route leads to any of `targets`. `settled` is the number of cells that
/// the search has settled, and bounds the work done here.
#[cold]
pub(super) fn is_cut_off(
    mover: &Mover,
    start: IndexedCell,
    targets: &[IndexedCell],
    settled: usize,
) -> bool {
    let has_no_target =
        |region: &Region| !(targets.iter()).any(|target| region.slots.contains(target.index));
    let most = targets.len() + settled / SHARE;
    Region::known(mover, start).is_some_and(|region| has_no_target(&region))
        || is_in_pocket(mover, start, targets, most, |_| true)
}

/// Whether the targets can be reached from no more than `most` cells, and not from `start`. Routes
/// may pass only the cells that `is_open` accepts.
pub(crate) fn is_in_pocket(
    mover: &Mover,
    start: IndexedCell,
    targets: &[IndexedCell],
    most: usize,
    is_open: impl Fn(IndexedCell) -> bool,
) -> bool {
    if mover.is_shut_in(start) {
        return false;
    }
    let mut pocket = FxHashSet::from_iter(targets.iter().map(|target| target.index));
    let mut waiting = targets.to_vec();
    while let Some(here) = waiting.pop() {
        mover.steps_into(here, |from, _| {
            let leads_on = from == start
                || (mover.fits(from) && mover.may_go_on(from.index, start.index) && is_open(from));
            if leads_on && pocket.insert(from.index) {
                waiting.push(from);
            }
        });
        if pocket.len() > most || pocket.contains(&start.index) {
            return false;
        }
    }
    true
}
