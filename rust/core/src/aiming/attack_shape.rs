//! The cells that an attack covers, as runs along the map's rows that can be laid on any anchor.

use crate::base::{Cell, Rect};
use crate::grid::Grid;
use crate::map::Map;

/// Cells side by side in one row.
#[derive(Clone, Copy)]
struct Run {
    y: i32,
    first: i32,
    last: i32,
}

/// Joins cells, which come by row and then by column, where `joins` lets a cell follow another.
fn runs(cells: &[Cell], joins: impl Fn(Cell, Cell) -> bool) -> impl Iterator<Item = Run> {
    let follows = move |&a: &Cell, &b: &Cell| (a.y, a.x + 1) == (b.y, b.x) && joins(a, b);
    cells.chunk_by(follows).map(|run| Run {
        y: run[0].y,
        first: run[0].x,
        last: run[run.len() - 1].x,
    })
}

/// The offsets from an anchor on an even row, and from an anchor on an odd row.
pub(super) struct AttackShape([Vec<Run>; 2]);

impl AttackShape {
    /// The cells that `covers` accepts for an anchor. All must be within `steps` of the anchor
    /// along each axis.
    pub fn new(grid: &Grid, steps: i64, covers: impl Fn(Cell, Cell) -> bool) -> Self {
        Self([0, 1].map(|parity| {
            let anchor = Cell::new(parity, parity);
            let covered = grid
                .lattice(anchor)
                .square(steps)
                .map(|place| grid.cell(place, 0))
                .filter(|&cell| covers(anchor, cell));
            let mut offsets: Vec<_> = covered
                .map(|cell| Cell::new(cell.x - parity, cell.y - parity))
                .collect();
            offsets.sort_unstable();
            runs(&offsets, |_, _| true).collect()
        }))
    }

    /// Lays the shape on `anchors`, which must be sorted. Visits the first and last slot of each
    /// run inside the frame, on every level. Anchors side by side are handled together.
    #[inline]
    pub fn lay(&self, map: &Map, anchors: &[Cell], mut visit: impl FnMut(usize, usize)) {
        let Map { grid, frame, .. } = map;
        let Rect { min, max } = frame.inner();
        let has_same_shape = |a, b| !grid.is_staggered() || grid.parity(a) == grid.parity(b);
        for anchors in runs(anchors, has_same_shape) {
            for offsets in &self.0[grid.parity(Cell::new(anchors.first, anchors.y))] {
                let y = anchors.y + offsets.y;
                let first = (anchors.first + offsets.first).max(min.x);
                let last = (anchors.last + offsets.last).min(max.x);
                if (min.y..=max.y).contains(&y) && first <= last {
                    for level in frame.inner().levels() {
                        let slot = frame.place(Cell::new(first, y).on_level(level)).index;
                        visit(slot, slot + (last - first) as usize);
                    }
                }
            }
        }
    }
}
