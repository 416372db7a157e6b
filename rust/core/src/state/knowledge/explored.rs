//! The cells that each team has seen under fog.
//!
//! The cells are stored as bits, in pieces of 64 cells of a row, so a move changes only a few
//! numbers and the move's history entry stays small. Like the game's data, the pieces are shared
//! between copies of a board and keep a running hash.

use rpds::RedBlackTreeMapSync as Tree;
use xxhash_rust::xxh3::xxh3_128;

use crate::base::Cell;

#[derive(Clone, Debug, Default)]
pub(crate) struct Explored {
    /// By team and first cell. A piece with no bit set is not listed.
    pieces: Tree<(i64, Cell), u64>,
    hash: u128,
}

fn piece_hash(team: i64, first: Cell, bits: u64) -> u128 {
    let row = i64::from(first.y) + (i64::from(first.level) << 32);
    let numbers = [team, first.x.into(), row, bits as i64];
    match bits {
        0 => 0,
        _ => xxh3_128(numbers.map(i64::to_le_bytes).as_flattened()),
    }
}

impl Explored {
    /// The first cell of the piece containing `cell`, and the bit for `cell` within the piece.
    pub fn locate(cell: Cell) -> (Cell, u64) {
        (cell.at_x(cell.x & !63), 1 << (cell.x & 63))
    }

    /// Groups sorted cells into pieces, and gives the first cell and the bits of each piece.
    pub fn pieces_of(cells: &[Cell]) -> impl Iterator<Item = (Cell, u64)> {
        let pieces = cells.chunk_by(|&a, &b| Self::locate(a).0 == Self::locate(b).0);
        pieces.map(|piece| {
            (
                Self::locate(piece[0]).0,
                piece.iter().map(|&cell| Self::locate(cell).1).sum(),
            )
        })
    }

    pub fn bits(&self, team: i64, first: Cell) -> u64 {
        self.pieces.get(&(team, first)).copied().unwrap_or(0)
    }

    /// Every piece as a team, a first cell and bits, sorted by team and then by cell.
    pub fn pieces(&self) -> impl Iterator<Item = (i64, Cell, u64)> {
        self.pieces
            .iter()
            .map(|(&(team, first), &bits)| (team, first, bits))
    }

    pub fn piece_count(&self) -> usize {
        self.pieces.size()
    }

    /// A team's cells, in order.
    pub fn cells(&self, team: i64) -> impl Iterator<Item = Cell> {
        let [lowest, highest] = [Cell::FIRST, Cell::LAST].map(|end| (team, end));
        self.pieces
            .range(lowest..=highest)
            .flat_map(|(&(_, first), &bits)| {
                let offsets = (0..64).filter(move |offset| bits >> offset & 1 == 1);
                offsets.map(move |offset| first.at_x(first.x + offset))
            })
    }

    pub fn hash(&self) -> u128 {
        self.hash
    }

    /// Stores a piece, and returns the piece's old bits.
    pub fn replace(&mut self, team: i64, first: Cell, bits: u64) -> u64 {
        let old = self.bits(team, first);
        self.hash = (self.hash)
            .wrapping_add(piece_hash(team, first, bits))
            .wrapping_sub(piece_hash(team, first, old));
        if bits == 0 {
            self.pieces.remove_mut(&(team, first));
        } else {
            self.pieces.insert_mut((team, first), bits);
        }
        old
    }
}
