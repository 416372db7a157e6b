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
fn runs(cells: impl Iterator<Item = Cell>, joins: impl Fn(Cell, Cell) -> bool) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::with_capacity(32);
    for cell in cells {
        match runs.last_mut() {
            Some(run)
                if (run.y, run.last + 1) == (cell.y, cell.x)
                    && joins(Cell::new(run.last, run.y), cell) =>
            {
                run.last = cell.x
            }
            _ => runs.push(Run {
                y: cell.y,
                first: cell.x,
                last: cell.x,
            }),
        }
    }
    runs
}

/// Offsets from an anchor on an even row, and from one on an odd row.
pub(super) struct AttackShape([Vec<Run>; 2]);

impl AttackShape {
    /// The cells that `covers` accepts for an anchor. All must be within `steps` of it along each
    /// axis.
    pub fn new(grid: &Grid, steps: i64, covers: impl Fn(Cell, Cell) -> bool) -> Self {
        Self([0, 1].map(|parity| {
            let anchor = Cell::new(parity, parity);
            let covered = grid
                .lattice(anchor)
                .square(steps)
                .map(|place| grid.cell(place))
                .filter(|&cell| covers(anchor, cell));
            let mut offsets: Vec<_> = covered
                .map(|cell| Cell::new(cell.x - parity, cell.y - parity))
                .collect();
            offsets.sort_unstable();
            runs(offsets.into_iter(), |_, _| true)
        }))
    }

    /// Lays it on anchors that are in order, and visits the first and last slot of each run that
    /// falls in the frame. Anchors side by side are dealt with together.
    #[inline]
    pub fn lay(&self, map: &Map, anchors: &[Cell], mut visit: impl FnMut(usize, usize)) {
        let Map { grid, frame, .. } = map;
        let Rect { min, max } = frame.inner();
        let has_same_shape = |a, b| !grid.is_staggered() || grid.parity(a) == grid.parity(b);
        for anchors in runs(anchors.iter().copied(), has_same_shape) {
            for offsets in &self.0[grid.parity(Cell::new(anchors.first, anchors.y))] {
                let y = anchors.y + offsets.y;
                let first = (anchors.first + offsets.first).max(min.x);
                let last = (anchors.last + offsets.last).min(max.x);
                if (min.y..=max.y).contains(&y) && first <= last {
                    let slot = frame.place(Cell::new(first, y)).index;
                    visit(slot, slot + (last - first) as usize);
                }
            }
        }
    }
}
