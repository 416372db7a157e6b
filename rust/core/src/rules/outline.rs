//! Where a large unit's cells lie in the map array, worked out once for each size.

use crate::base::Cell;
use crate::grid::Size;
use crate::map::Map;

/// A footprint's cells, as offsets from the anchor's slot.
pub(super) struct Outline {
    pub body: Vec<isize>,
    /// For each direction, the cells that a step adds.
    pub ahead: [Vec<isize>; 8],
    /// For each direction, the cells of the body that a step has just added.
    pub front: [Vec<isize>; 8],
    /// For each direction, the neighbour of each cell of the body.
    pub beside: [Vec<isize>; 8],
}

impl Outline {
    /// The outlines for anchors on even rows and on odd rows.
    pub fn both(map: &Map, size: Size) -> [Self; 2] {
        [0, 1].map(|parity| Self::new(map, Cell::new(parity, parity), size))
    }

    fn new(map: &Map, anchor: Cell, size: Size) -> Self {
        let grid = &map.grid;
        let offset = |cell| map.frame.offset(anchor, cell);
        let added = |from, to| {
            let cells = grid.footprint(to, size).into_iter();
            cells
                .filter(|&cell| !grid.covers(from, size, cell))
                .map(offset)
                .collect()
        };
        Self {
            body: grid
                .footprint(anchor, size)
                .into_iter()
                .map(offset)
                .collect(),
            beside: std::array::from_fn(|direction| {
                let cells = grid.footprint(anchor, size).into_iter();
                cells
                    .map(|cell| offset(grid.step(cell, direction)))
                    .collect()
            }),
            ahead: std::array::from_fn(|direction| added(anchor, grid.step(anchor, direction))),
            front: std::array::from_fn(|direction| added(grid.step(anchor, direction ^ 1), anchor)),
        }
    }
}
