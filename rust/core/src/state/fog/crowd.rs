//! Finding the units near a cell, for a caller that asks about many cells while nobody moves.

use super::viewpoint::Viewpoint;
use crate::base::Cell;
use crate::grid::{Grid, Lattice};

/// A band has two to the power of this many rows.
const BAND_BITS: u32 = 3;

/// Every covered cell with its unit, sorted by bands of rows, and within a band from left to right.
pub(super) struct Crowd<'a>(Vec<(Lattice, Viewpoint<'a>)>);

fn order(place: Lattice) -> (i64, i64) {
    (place.b >> BAND_BITS, place.a)
}

impl<'a> Crowd<'a> {
    pub fn new(grid: &Grid, viewpoints: impl Iterator<Item = Viewpoint<'a>>) -> Self {
        let covered = |viewpoint: Viewpoint<'a>| {
            let cells = grid.footprint(viewpoint.anchor, viewpoint.unit.size());
            cells
                .into_iter()
                .map(move |cell| (grid.lattice(cell), viewpoint))
        };
        let mut cells = Vec::from_iter(viewpoints.flat_map(covered));
        cells.sort_unstable_by_key(|&(place, _)| order(place));
        Self(cells)
    }

    /// The units that have a cell within `steps` of `centre` along each axis, some more than once.
    pub fn near(&self, grid: &Grid, centre: Cell, steps: u64) -> Vec<Viewpoint<'a>> {
        let (centre, reach) = (grid.lattice(centre), steps as i64);
        let (mut band, left) = order(centre.shifted(-reach, -reach));
        let (last_band, right) = order(centre.shifted(reach, reach));
        let mut found = Vec::with_capacity(16);
        let mut rest = self.0.as_slice();
        while band <= last_band && !rest.is_empty() {
            rest = &rest[rest.partition_point(|&(place, _)| order(place) < (band, left))..];
            let inside = rest
                .iter()
                .take_while(|&&(place, _)| order(place) <= (band, right));
            let near = inside.filter(|(place, _)| place.b.abs_diff(centre.b) <= steps);
            found.extend(near.map(|&(_, viewpoint)| viewpoint));
            band = rest
                .first()
                .map_or(band, |&(place, _)| order(place).0)
                .max(band + 1);
        }
        found
    }
}
