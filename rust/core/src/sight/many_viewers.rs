//! Shadowcasting from many cells at once, a short way, on a map where only opaque cells matter.
//!
//! A beam passes the same offsets from every viewer. So each beam is followed once, together with
//! the set of viewers for whom the beam is still unblocked. The viewers and the clear cells are
//! both kept as rows of bits, so a single AND tests a whole row of viewers. The result is the same
//! as running `shadowcast.rs` from each viewer.

use std::ops::RangeInclusive;

use super::beam::{Beam, Depth, Wedge};
use super::obstacles::Obstacles;
use super::ruler::Ruler;
use crate::base::Cell;
use crate::grid::{Lattice, SlotSet};

/// The greatest range for casting from many viewers. The number of beams grows with the cube of the
/// range. At this range, the cast costs about as much as looking around from each viewer.
pub(crate) const SHORT_RANGE: u64 = 22;
const ORIGIN: Lattice = Lattice { a: 0, b: 0 };

/// The least position along each axis.
fn corner_of(places: &[Lattice]) -> Lattice {
    let least = |axis: fn(&Lattice) -> i64| places.iter().map(axis).min().unwrap_or(0);
    Lattice {
        a: least(|place| place.a),
        b: least(|place| place.b),
    }
}

impl Obstacles<'_> {
    /// Adds to `seen` the cells that any viewer sees at a distance in `distances`. No distance may
    /// be above [`SHORT_RANGE`]. Some unpainted cells may be added too.
    pub fn cast_from_all(
        &self,
        viewers: &[Cell],
        ruler: Ruler,
        distances: RangeInclusive<u64>,
        seen: &mut SlotSet,
    ) {
        let mut places = Vec::from_iter(viewers.iter().map(|&cell| self.map.grid.lattice(cell)));
        let first = corner_of(&places);
        // Viewers are taken in square blocks, so that a row with both margins fits in a word.
        let side = 64 - 2 * *distances.end() as i64;
        let block_of = |place: &Lattice| [place.a - first.a, place.b - first.b].map(|at| at / side);
        places.sort_by_key(block_of);
        for block in places.chunk_by(|one, other| block_of(one) == block_of(other)) {
            self.cast_from_block(block, ruler, distances.clone(), seen);
        }
    }

    fn cast_from_block(
        &self,
        viewers: &[Lattice],
        ruler: Ruler,
        distances: RangeInclusive<u64>,
        seen: &mut SlotSet,
    ) {
        let map = self.map;
        let corner = corner_of(viewers);
        let margin = *distances.end() as i64;
        let mut rows = Vec::with_capacity(64);
        let mut width = 0;
        for viewer in viewers {
            let (column, row) = (viewer.a - corner.a, (viewer.b - corner.b) as usize);
            rows.resize(rows.len().max(row + 1), 0);
            rows[row] |= 1 << column;
            width = width.max(column + 1);
        }
        let cell_at = |column, row| {
            map.grid
                .cell(corner.shifted(column - margin, row - margin), 0)
        };
        let clear_in = |row| {
            let is_clear = |column| !self.is_opaque(map.tile(cell_at(column, row)));
            (0..width + 2 * margin).fold(0, |bits, column| {
                bits | u64::from(is_clear(column)) << column
            })
        };
        let height = rows.len() as i64 + 2 * margin;
        let mut window = Window {
            ruler,
            margin,
            clear: (0..height).map(clear_in).collect(),
            seen: vec![0; height as usize],
            distances,
        };
        window.cast_around(Wedge::all(&map.grid), &rows);
        for (row, mut bits) in (0..).zip(window.seen) {
            while bits != 0 {
                if let Some(place) = map.frame.locate(cell_at(bits.trailing_zeros().into(), row)) {
                    seen.insert(place.index);
                }
                bits &= bits - 1;
            }
        }
    }
}

/// A block of the map and the surrounding margin, with one word for each row of the lattice.
struct Window<'a> {
    ruler: Ruler<'a>,
    distances: RangeInclusive<u64>,
    margin: i64,
    clear: Vec<u64>,
    seen: Vec<u64>,
}

impl Window<'_> {
    /// The rows of `viewers` have no margin.
    fn cast_around(&mut self, wedges: impl Iterator<Item = Wedge>, viewers: &[u64]) {
        if self.distances.contains(&0) {
            for (seen, own) in self.seen[self.margin as usize..].iter_mut().zip(viewers) {
                *seen |= own << self.margin;
            }
        }
        let depths = Vec::from_iter((1..=self.margin).map(Depth::new));
        let mut spare = vec![0; viewers.len() * depths.len()];
        for wedge in wedges {
            self.follow(wedge, wedge.beam(), &depths, viewers, &mut spare);
        }
    }

    /// Lets a beam fall on the first of `depths`, cuts the beam into a piece for each cell there,
    /// and follows every piece. `spare` has room for a set of viewers at each depth.
    fn follow(
        &mut self,
        wedge: Wedge,
        beam: Beam,
        depths: &[Depth],
        viewers: &[u64],
        spare: &mut [u64],
    ) {
        let Some((depth, further)) = depths.split_first() else {
            return;
        };
        let (unblocked, spare) = spare.split_at_mut(viewers.len());
        let centres = beam.centres(depth.row);
        for column in beam.columns(depth.row) {
            let compare = |length| {
                self.ruler
                    .compare_offset(depth.row as u64, column.unsigned_abs(), length)
            };
            if compare(*self.distances.end()).is_gt() {
                continue;
            }
            // An opaque cell is seen if any beam falls on the cell. A clear cell is seen only if a
            // beam holds the cell's centre.
            let mask = |is_set: bool| if is_set { u64::MAX } else { 0 };
            let in_range = mask(compare(*self.distances.start()).is_ge());
            let on_centre = mask(centres.contains(&column));
            let offset = wedge.place(ORIGIN, depth.row, column);
            let (shift, top) = (self.margin + offset.a, (self.margin + offset.b) as usize);
            let cells = self.clear[top..].iter().zip(&mut self.seen[top..]);
            let mut any_unblocked = 0;
            for ((viewers, unblocked), (clear, seen)) in
                viewers.iter().zip(&mut *unblocked).zip(cells)
            {
                let clear = clear >> shift;
                *seen |= (viewers & in_range & (on_centre | !clear)) << shift;
                *unblocked = viewers & clear;
                any_unblocked |= *unblocked;
            }
            if any_unblocked != 0 {
                let piece = beam.within(depth.across(column, column));
                self.follow(wedge, piece, further, unblocked, spare);
            }
        }
    }
}
