//! Rivers, fences and roads: what lies between two neighbouring cells.

use super::ground::Ground;
use super::palette::Palette;
use crate::base::Cell;
use crate::grid::{Direction, Frame};

/// What lies between two neighbours, both ways.
///
/// ```
/// # use tactical_move_core::*;
/// # let mut board = Board::default();
/// let path = [Cell::new(0, 0), Cell::new(1, 0)];
/// # path.iter().try_for_each(|&cell| board.set_cell(cell, Ground::new("grass", 1.0)?))?;
/// let river = Edge { ground: Ground::new("river", 2.0)?, replaces: false };
/// board.set_edge(path[0], path[1], Some(river))?;
/// assert_eq!(board.path_cost(&path, Profile::default())?, Some(3 * COST_ONE));
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    /// The edge's terrain and cost. A cost of zero is always free.
    pub ground: Ground,
    /// Whether the edge's cost replaces the cost of the entered cell. Otherwise the two are added.
    pub replaces: bool,
}

impl AsRef<Ground> for Edge {
    fn as_ref(&self) -> &Ground {
        &self.ground
    }
}

/// The kinds of a cell's edges in the even directions. An edge in an odd direction is stored on the
/// neighbouring cell.
pub(crate) type EdgeKinds = [u32; 4];

/// The kind of edge that a step between two slots crosses, or 0 for none.
#[inline]
pub(crate) fn edge_kind(
    edges: &[EdgeKinds],
    from: usize,
    to: usize,
    direction: Direction,
) -> usize {
    let owner = if direction.is_multiple_of(2) {
        from
    } else {
        to
    };
    edges
        .get(owner)
        .map_or(0, |kinds| kinds[direction / 2] as usize)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Edges {
    pub palette: Palette<Edge>,
    /// The edge kinds of each slot of the frame, or empty while there are no edges.
    by_slot: Vec<EdgeKinds>,
}

impl Edges {
    /// Empty if there are none.
    pub fn as_slice(&self) -> &[EdgeKinds] {
        &self.by_slot
    }

    /// The edge that a step between two slots crosses.
    pub fn between(&self, from: usize, to: usize, direction: Direction) -> Option<&Edge> {
        self.palette
            .get(edge_kind(&self.by_slot, from, to, direction) as u32)
    }

    /// Every edge, listed once: from the cell where the edge lies in an even direction.
    pub fn iter<'a>(
        &'a self,
        frame: &'a Frame,
    ) -> impl Iterator<Item = (Cell, Direction, &'a Edge)> {
        self.by_slot
            .iter()
            .enumerate()
            .flat_map(move |(index, kinds)| {
                (0..4)
                    .filter_map(move |half| Some((half, self.palette.get(kinds[half])?)))
                    .map(move |(half, edge)| (frame.at(index).cell, 2 * half, edge))
            })
    }

    /// Sets the edge in an even direction from a cell of `frame`, and returns the old edge.
    pub fn replace(
        &mut self,
        frame: &Frame,
        cell: Cell,
        direction: Direction,
        edge: Option<&Edge>,
    ) -> Option<Edge> {
        let slot = frame.locate(cell)?.index;
        let kind = edge.map_or(0, |edge| self.palette.intern(edge));
        self.by_slot.resize(frame.len(), EdgeKinds::default());
        let old = std::mem::replace(&mut self.by_slot[slot][direction / 2], kind);
        self.palette.add_use(kind);
        self.palette.remove_use(old);
        if self.palette.places() == 0 {
            self.by_slot = Vec::new();
        }
        self.palette.get(old).cloned()
    }

    /// The same edges in a frame that holds them all. Their kinds are numbered afresh.
    pub fn reframed(&self, old: &Frame, new: &Frame) -> Self {
        let mut moved = Self::default();
        for (cell, direction, edge) in self.iter(old) {
            moved.replace(new, cell, direction, Some(edge));
        }
        moved
    }
}
