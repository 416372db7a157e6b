//! Finds everything in sight from one cell at once, by symmetric shadowcasting.
//!
//! Beams spread from the viewer's centre one row at a time, and opaque cells and thin walls cut
//! pieces out of them. A clear cell is seen if a beam holds the cell's centre, and an opaque cell
//! if any beam falls on the cell. The line between two centres passes the same cells from either
//! end, so sight between clear cells is symmetric. Everything is done on the lattice, so the layout
//! makes no difference. Heights are not considered here, and a map with levels never comes here.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::beam::{Beam, Depth, Wedge};
use super::obstacles::Obstacles;
use crate::base::Cell;
use crate::grid::{Direction, Grid, IndexedCell, Lattice};
use crate::map::Map;

/// One wedge of what a viewer sees.
#[derive(Clone, Copy)]
struct Outlook {
    viewer: Lattice,
    wedge: Wedge,
    /// From one column to the next.
    across: Direction,
}

impl Outlook {
    fn new(grid: &Grid, viewer: Lattice, wedge: Wedge) -> Self {
        let [first, second] = [0, 1].map(|column| grid.cell(wedge.place(viewer, 0, column), 0));
        let across = grid
            .direction(first, second, grid.side_count())
            .expect("columns lie side by side");
        Self {
            viewer,
            wedge,
            across,
        }
    }

    #[inline]
    fn cell(self, grid: &Grid, row: i64, column: i64) -> Cell {
        grid.cell(self.wedge.place(self.viewer, row, column), 0)
    }
}

/// The beams that reach one row, in order.
type Beams = SmallVec<[Beam; 16]>;

/// A callback for each cell that light falls on. Takes the cell, the row and column, and whether
/// the cell is seen.
pub(super) trait See: FnMut(IndexedCell, (i64, i64), bool) {}

impl<F: FnMut(IndexedCell, (i64, i64), bool)> See for F {}

impl Obstacles<'_> {
    /// Casts light from a painted cell for `rows` rows in every direction, as if the map were flat.
    /// `see` may be told of a cell more than once. Light goes no further across a row than
    /// `most_columns` says, so cells outside a radius are not visited.
    #[inline(always)]
    pub fn cast_around(
        &self,
        from: Cell,
        rows: u64,
        most_columns: impl Fn(u64) -> u64,
        mut see: impl See,
    ) {
        let grid = &self.map.grid;
        for wedge in Wedge::all(grid) {
            let view = Outlook::new(grid, grid.lattice(from), wedge);
            self.cast(view, wedge.beam(), rows, &most_columns, &mut see);
        }
    }

    /// Whether [`Self::cast_around`] would show `to`. Only the beam through `to` is cast.
    pub fn casts_light_on(&self, from: Cell, to: Cell) -> bool {
        let grid = &self.map.grid;
        let viewer = grid.lattice(from);
        let mut is_seen = false;
        for wedge in Wedge::all(grid) {
            if let Some((row, column)) = wedge.locate(viewer, grid.lattice(to)) {
                let beam = wedge.beam().within(Depth::new(row).across(column, column));
                let mut see = |place: IndexedCell, _, is_lit| is_seen |= is_lit && place.cell == to;
                self.cast(
                    Outlook::new(grid, viewer, wedge),
                    beam,
                    row as u64,
                    |row| row,
                    &mut see,
                );
            }
        }
        is_seen
    }

    /// Follows a beam for some rows. The beam ends at the edge of the map, since unpainted cells
    /// are opaque.
    #[inline(always)]
    fn cast(
        &self,
        view: Outlook,
        beam: Beam,
        rows: u64,
        most_columns: impl Fn(u64) -> u64,
        see: &mut impl See,
    ) {
        let mut buffers: [Beams; 2] = [smallvec![beam], SmallVec::new()];
        let [mut beams, mut onward] = buffers.each_mut();
        let mut row = 1;
        while !beams.is_empty() && row as u64 <= rows {
            let depth = Depth::new(row);
            let columns = most_columns(row as u64) as i64;
            let in_range = depth.across(-columns, columns);
            for beam in beams.iter().filter_map(|beam| beam.overlap(in_range)) {
                if self.map.has_thin_walls() {
                    self.light_past_walls(view, beam, depth, onward, see);
                } else {
                    self.light(view, beam, depth, onward, see);
                }
            }
            std::mem::swap(&mut beams, &mut onward);
            onward.clear();
            row += 1;
        }
    }

    /// Lets a beam fall on a row, and passes on a piece of the beam for each run of clear cells.
    ///
    /// The cells are first read into the bits of a word, so no branch depends on the map.
    #[inline(always)]
    fn light(
        &self,
        view: Outlook,
        beam: Beam,
        depth: Depth,
        onward: &mut Beams,
        see: &mut impl See,
    ) {
        let Map { grid, frame, .. } = self.map;
        let row = depth.row;
        let Range {
            start: mut first,
            end,
        } = beam.columns(row);
        let centres = beam.centres(row);
        // Light came here from painted cells, so these are in the frame or its margin.
        let mut place = frame.place(view.cell(grid, row, first));
        while first < end {
            let count = (end - first).min(63);
            let mut clear = 0_u64;
            for column in first..first + count {
                let tile = self.map.tiles()[place.index];
                let is_opaque = self.is_opaque(tile);
                let has_centre = (centres.start <= column) & (column < centres.end);
                see(
                    place,
                    (row, column),
                    tile.is_painted() & (is_opaque | has_centre),
                );
                clear |= u64::from(!is_opaque) << (column - first);
                place = frame.step(grid, place, view.across);
            }
            while clear != 0 {
                let start = clear.trailing_zeros();
                let past = start + (clear >> start).trailing_ones();
                let lit = beam
                    .within(depth.across(first + i64::from(start), first + i64::from(past) - 1));
                if !onward.last_mut().is_some_and(|last| last.absorb(lit)) {
                    onward.push(lit);
                }
                clear &= u64::MAX << past;
            }
            first += count;
        }
    }

    /// The same for each piece of the beam that passes from one cell to another with no wall
    /// between.
    fn light_past_walls(
        &self,
        view: Outlook,
        beam: Beam,
        depth: Depth,
        onward: &mut Beams,
        see: &mut impl See,
    ) {
        let grid = &self.map.grid;
        let row = depth.row;
        let behind = (row > 1).then(|| Depth::new(row - 1));
        for column in beam.columns(row) {
            let on_cell = beam.within(depth.across(column, column));
            for before in on_cell.columns(row - 1) {
                if !self.is_walled(
                    view.cell(grid, row - 1, before),
                    view.cell(grid, row, column),
                ) {
                    let piece = behind.map_or(on_cell, |behind| {
                        on_cell.within(behind.across(before, before))
                    });
                    self.light(view, piece, depth, onward, see);
                }
            }
        }
    }
}
