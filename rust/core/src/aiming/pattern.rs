//! The directions in which an attack can be aimed.

use std::collections::BTreeSet;

use crate::base::Cell;
use crate::grid::{Grid, Lattice};

/// Where a target may be, seen from a cell of the attacker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// In any direction.
    Any,
    /// In line with one of the four or six sides.
    Straight,
    /// In line with a side or a corner.
    Star,
    /// At one of these offsets along the grid's own axes. They replace the attack's ranges.
    Offsets(BTreeSet<Cell>),
}

impl Pattern {
    #[inline]
    pub(super) fn allows(&self, grid: &Grid, from: Cell, to: Cell) -> bool {
        let Lattice { a, b } = grid.offset(from, to);
        let is_straight = a == 0 || b == 0 || (grid.is_hex() && a == -b);
        match self {
            Self::Any => true,
            Self::Straight => is_straight,
            Self::Star if grid.is_hex() => is_straight || a == b || a == -2 * b || b == -2 * a,
            Self::Star => is_straight || a.abs() == b.abs(),
            Self::Offsets(offsets) => {
                let offset = a.try_into().ok().zip(b.try_into().ok());
                offset.is_some_and(|(a, b)| offsets.contains(&Cell::new(a, b)))
            }
        }
    }

    /// For offsets, a range that includes every offset under any measure of distance.
    pub(super) fn own_range(&self) -> Option<u64> {
        let Self::Offsets(offsets) = self else {
            return None;
        };
        let length =
            |offset: &Cell| u64::from(offset.x.unsigned_abs()) + u64::from(offset.y.unsigned_abs());
        Some(offsets.iter().map(length).fold(0, u64::max))
    }
}
