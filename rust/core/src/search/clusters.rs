//! The cells that a trip is about, gathered into a few boxes. A search asks about the boxes, so a
//! step costs the same for two hundred targets as for six.

use std::ops::Range;

use smallvec::SmallVec;

use crate::base::Cell;
use crate::grid::{Extent, Grid, Lattice};

pub(super) const MOST_CLUSTERS: usize = 6;

/// A target cell, with the cell's position in the caller's list.
#[derive(Clone, Copy)]
pub(super) struct Centre {
    pub place: Lattice,
    pub level: i32,
    pub number: usize,
}

/// Each box, with the range of centres inside the box.
type Boxes = SmallVec<[(Extent, Range<usize>); MOST_CLUSTERS]>;

pub(super) struct Clusters {
    centres: SmallVec<[Centre; 8]>,
    /// The box nearest to the start comes first.
    boxes: Boxes,
}

impl Clusters {
    /// Repeatedly halves the box nearest to `start`, since a trip probably ends there.
    pub fn new(grid: &Grid, cells: &[Cell], start: Cell) -> Self {
        let centre = |(number, &cell)| Centre {
            place: grid.lattice(cell),
            level: cell.level,
            number,
        };
        let mut centres: SmallVec<[Centre; 8]> = cells.iter().enumerate().map(centre).collect();
        let boxed = |centres: &[Centre], part: Range<usize>| {
            let places = centres[part.clone()].iter().map(|centre| centre.place);
            Some((Extent::around(places)?, part))
        };
        let mut boxes = Boxes::from_iter(boxed(&centres, 0..cells.len()));
        let is_wide =
            |(extent, _): &(Extent, Range<usize>)| extent.sides().iter().any(|&side| side > 1);
        while boxes.len() < MOST_CLUSTERS
            && let Some(position) = boxes.iter().position(is_wide)
        {
            let (extent, part) = boxes.remove(position);
            let (lower, _) =
                extent.halve(&mut centres[part.clone()], |centre: &Centre| centre.place);
            let middle = part.start + lower.len();
            boxes.extend(boxed(&centres, part.start..middle));
            boxes.extend(boxed(&centres, middle..part.end));
            boxes.sort_by_key(|(extent, _)| grid.steps_from(extent, grid.lattice(start), false));
        }
        Self { centres, boxes }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&Extent, &[Centre])> {
        let boxes = self.boxes.iter();
        boxes.map(|(extent, part)| (extent, &self.centres[part.clone()]))
    }

    /// The centres of the nearest box come first.
    pub fn centres(&self) -> impl Iterator<Item = &Centre> {
        self.iter().flat_map(|(_, centres)| centres)
    }

    pub fn centre_count(&self) -> usize {
        self.centres.len()
    }
}
