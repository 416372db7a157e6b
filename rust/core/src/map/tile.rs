//! What the map stores for one cell, in four bytes.

use crate::grid::Direction;

/// One cell of the map: a palette kind above eight flags, the lowest six being thin walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tile(u32);

impl Tile {
    const WALLS: u32 = 0x3f;
    pub const IRREGULAR: u32 = 1 << 6;
    pub const BLOCKED: u32 = 1 << 7;
    const FLAG_BITS: u32 = 8;

    pub fn of_kind(kind: u32) -> Self {
        Self(kind << Self::FLAG_BITS)
    }

    #[inline]
    pub fn kind(self) -> u32 {
        self.0 >> Self::FLAG_BITS
    }

    /// Twice the kind, plus one if the cell is blocked.
    #[inline]
    pub fn kind_and_door(self) -> usize {
        (self.0 >> (Self::FLAG_BITS - 1)) as usize
    }

    #[inline]
    pub fn is_painted(self) -> bool {
        self.kind() != 0
    }

    #[inline]
    pub fn is_blocked(self) -> bool {
        self.0 & Self::BLOCKED != 0
    }

    /// Whether the steps from this cell may differ from the usual single step to each neighbour on
    /// the same level. A cell is irregular at the end of a link, and beside an opening to another
    /// level.
    #[inline]
    pub fn is_irregular(self) -> bool {
        self.0 & Self::IRREGULAR != 0
    }

    #[inline]
    pub fn has_walls(self) -> bool {
        self.0 & Self::WALLS != 0
    }

    #[inline]
    pub fn has_wall(self, edge: Direction) -> bool {
        self.0 & 1 << edge != 0
    }

    pub fn set_kind(&mut self, kind: u32) {
        self.0 = Self::of_kind(kind).0 | self.0 & ((1 << Self::FLAG_BITS) - 1);
    }

    /// Sets or clears a flag and returns the flag's old value.
    pub fn replace(&mut self, flag: u32, on: bool) -> bool {
        let was = self.0 & flag != 0;
        self.0 = if on { self.0 | flag } else { self.0 & !flag };
        was
    }
}
