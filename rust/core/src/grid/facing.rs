//! The side that a unit faces, and the side of a unit that a cell is on.

use super::footprint::Size;
use super::topology::{Direction, Grid, Lattice};
use crate::base::Cell;

/// A side of a cell, out of four or six, counted clockwise from the side nearest to east. If two
/// sides are equally near, the side to the south-east is 0.
pub type Facing = u8;

/// Where a cell is, as seen from a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Up to 45 degrees from where the unit faces.
    Front,
    /// Neither in front nor behind.
    Flank,
    /// Beyond 135 degrees.
    Back,
}

impl Side {
    /// The name that results carry.
    pub fn name(self) -> &'static str {
        match self {
            Self::Front => "front",
            Self::Flank => "side",
            Self::Back => "back",
        }
    }
}

impl Grid {
    /// The direction of each facing.
    fn clockwise(&self) -> &'static [Direction] {
        let [shape, layout, axis] = self.settings();
        match (self.is_hex(), axis) {
            (true, 0) => &[4, 0, 2, 5, 1, 3],
            (true, _) => &[0, 4, 3, 1, 5, 2],
            // The x axis of this isometric layout runs to the north-east.
            (false, _) if shape == 1 && layout == 4 => &[2, 1, 3, 0],
            (false, 1) if layout < 4 => &[0, 3, 1, 2],
            (false, _) => &[0, 2, 1, 3],
        }
    }

    /// Twice the offset from the middle of a footprint to a cell. Doubling keeps the offset whole.
    fn bearing(&self, anchor: Cell, size: Size, cell: Cell) -> Lattice {
        let Lattice { a, b } = self.offset(anchor, cell);
        let (width, height) = if self.is_hex() { (1, 1) } else { size.sides() };
        Lattice { a: 2 * a, b: 2 * b }.shifted(1 - i64::from(width), 1 - i64::from(height))
    }

    /// The facing that points most nearly from a footprint's middle to a cell. In a tie, the lower
    /// facing wins. None if the cell is the middle itself.
    pub(crate) fn facing_toward(&self, anchor: Cell, size: Size, cell: Cell) -> Option<Facing> {
        let bearing = self.bearing(anchor, size, cell);
        let facings = (0..).zip(self.clockwise());
        let nearest =
            facings.min_by_key(|&(_, &side)| -self.twice_dot(bearing, Lattice::of(side)))?;
        (bearing != Lattice { a: 0, b: 0 }).then_some(nearest.0)
    }

    /// The side of a unit that a cell is on. The unit's own middle counts as the front.
    pub(crate) fn side_of(&self, anchor: Cell, size: Size, facing: Facing, cell: Cell) -> Side {
        let bearing = self.bearing(anchor, size, cell);
        let ahead = Lattice::of(self.clockwise()[usize::from(facing)]);
        let dot = self.twice_dot(bearing, ahead);
        // The squared cosine is one half at both 45 and 135 degrees.
        let lengths = self.twice_dot(bearing, bearing) * self.twice_dot(ahead, ahead);
        match 2 * dot * dot.abs() {
            cosine if cosine >= lengths => Side::Front,
            cosine if cosine < -lengths => Side::Back,
            _ => Side::Flank,
        }
    }

    /// The cell of `cells` nearest to a footprint's middle. In a tie, the lowest cell in sort order
    /// wins.
    pub(crate) fn nearest_to(&self, anchor: Cell, size: Size, cells: &[Cell]) -> Option<Cell> {
        cells.iter().copied().min_by_key(|&cell| {
            let bearing = self.bearing(anchor, size, cell);
            (self.twice_dot(bearing, bearing), cell)
        })
    }
}
