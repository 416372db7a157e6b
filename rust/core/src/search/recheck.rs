//! Whether what was true of every step on a map is still true after some edits.

use crate::base::Cost;
use crate::grid::IndexedCell;
use crate::rules::Mover;

/// Whether `holds` accepts every step that may have become cheaper since the map's count of
/// openings was `openings`. `holds` takes the step's two slots and cost. False if the edits are too
/// old to be known.
pub(super) fn still_holds(
    mover: &Mover,
    openings: u64,
    holds: impl Fn(usize, usize, Cost) -> bool,
) -> bool {
    let map = mover.map;
    let Some(mut opened) = map.openings.since(openings) else {
        return false;
    };
    let mover = &Mover::alone(map, mover.rules, mover.profile);
    let holds_at = |here: IndexedCell| {
        let mut all_hold = true;
        mover.steps_from(here, |to, cost| {
            all_hold &= holds(here.index, to.index, cost)
        });
        mover.steps_into(here, |from, cost| {
            all_hold &= !mover.fits(from) || holds(from.index, here.index, cost);
        });
        all_hold
    };
    // A step that a cell bears on starts or ends in the cell's column, or else passes its corner.
    opened.all(|cell| {
        let anchors = map
            .grid
            .anchors_covering(cell, mover.profile.size)
            .into_iter();
        let nearby =
            anchors.flat_map(|anchor| [anchor].into_iter().chain(map.grid.neighbours(anchor)));
        nearby
            .flat_map(|anchor| map.column(anchor))
            .filter(|&place| mover.fits(place))
            .all(holds_at)
    })
}
