//! Neighbours and distances for every TileSet shape, layout and axis.
//!
//! Each layout is a way of numbering the same lattice. Geometry is done on the lattice, where a
//! direction is the same offset everywhere, and the result is converted back to cells.

use crate::base::{Cell, Refusal, Result};

/// An index into [`OFFSETS`]. The opposite of a direction is `direction ^ 1`.
pub(crate) type Direction = usize;

/// Four edges, then the two that hexes add. On four-sided tiles the last four are the diagonals.
const OFFSETS: [(i64, i64); 8] = [
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
    (1, -1),
    (-1, 1),
    (1, 1),
    (-1, -1),
];

/// A position along the grid's own two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lattice {
    pub a: i64,
    pub b: i64,
}

impl Lattice {
    /// The offset of one step in a direction.
    pub fn of(direction: Direction) -> Self {
        let (a, b) = OFFSETS[direction];
        Self { a, b }
    }
    pub fn shifted(self, a: i64, b: i64) -> Self {
        Self {
            a: self.a + a,
            b: self.b + b,
        }
    }

    /// The direction with this offset. The offset must be at most 1 along each axis.
    #[inline]
    pub fn as_direction(self) -> Direction {
        // The reverse of `OFFSETS`. No direction has the offset in the middle.
        const DIRECTIONS: [[Direction; 3]; 3] = [[7, 1, 5], [3, 0, 2], [4, 0, 6]];
        DIRECTIONS[(self.a + 1) as usize][(self.b + 1) as usize]
    }

    /// The greater of the distances along the two axes.
    #[inline]
    pub fn chebyshev_to(self, other: Self) -> u64 {
        self.a.abs_diff(other.a).max(self.b.abs_diff(other.b))
    }

    /// The edge of the [square](Self::square) of some steps.
    pub fn ring(self, steps: i64) -> impl Iterator<Item = Self> {
        (-steps..=steps).flat_map(move |b| {
            let stride = if b.abs() == steps {
                1
            } else {
                2 * steps as usize
            };
            (-steps..=steps)
                .step_by(stride)
                .map(move |a| self.shifted(a, b))
        })
    }

    /// The positions within `steps` of this position along each axis.
    pub fn square(self, steps: i64) -> impl Iterator<Item = Self> {
        (-steps..=steps).flat_map(move |b| (-steps..=steps).map(move |a| self.shifted(a, b)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layout {
    Stacked,
    StackedOffset,
    StairsRight,
    StairsDown,
    DiamondRight,
    DiamondDown,
}

/// The shape of the tiles and the way they are numbered. The default is square.
///
/// ```
/// use tactical_move_core::{Cell, Grid};
///
/// let stacked_hexes = Grid::new(3, 0, 0).unwrap();
/// let mut around_origin = stacked_hexes.neighbours(Cell::new(0, 0));
/// assert!(around_origin.any(|cell| cell == Cell::new(-1, 1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// TileSet's `tile_shape`, `tile_layout` and `tile_offset_axis`.
    settings: [u8; 3],
    hex: bool,
    /// A vertical axis is a horizontal axis with x and y exchanged, and `layout` is mirrored to
    /// suit.
    transposed: bool,
    layout: Layout,
    /// The map offset of each direction, from even and from odd rows.
    deltas: [[(i8, i8); 8]; 2],
}

impl Default for Grid {
    fn default() -> Self {
        Self::from_settings([0; 3])
    }
}

impl Grid {
    /// The grid for TileSet's `tile_shape`, `tile_layout` and `tile_offset_axis` values.
    pub fn new(shape: i64, layout: i64, axis: i64) -> Result<Self> {
        let settings = [
            ("tile_shape", shape, 3),
            ("tile_layout", layout, 5),
            ("tile_offset_axis", axis, 1),
        ];
        for (name, value, max) in settings {
            if !(0..=max).contains(&value) {
                return Err(Refusal::invalid(format!(
                    "{name} must be from 0 to {max}, not {value}"
                )));
            }
        }
        // Square tiles ignore the layout and the axis.
        Ok(if shape == 0 {
            Self::default()
        } else {
            Self::from_settings([shape, layout, axis].map(|v| v as u8))
        })
    }

    fn from_settings(settings @ [shape, layout, axis]: [u8; 3]) -> Self {
        use Layout::*;
        let hex = shape >= 2;
        let numbered_along_axes = shape == 0 || (!hex && layout >= 4);
        let transposed = axis == 1 && !numbered_along_axes;
        let layout = match (layout, transposed) {
            _ if numbered_along_axes => DiamondDown,
            (0, _) => Stacked,
            (1, _) => StackedOffset,
            (2, false) | (3, true) => StairsRight,
            (3, false) | (2, true) => StairsDown,
            (4, false) | (5, true) => DiamondRight,
            _ => DiamondDown,
        };
        let mut grid = Self {
            settings,
            hex,
            transposed,
            layout,
            deltas: Default::default(),
        };
        grid.deltas = [0, 1].map(|parity| {
            let origin = grid.lattice(Cell::new(parity, parity));
            OFFSETS.map(|(a, b)| {
                let to = grid.cell(origin.shifted(a, b), 0);
                ((to.x - parity) as i8, (to.y - parity) as i8)
            })
        });
        grid
    }

    /// The `tile_shape`, `tile_layout` and `tile_offset_axis` of this grid.
    pub fn settings(&self) -> [u8; 3] {
        self.settings
    }

    /// Whether cells have six neighbours: hexagons and half-offset squares.
    pub(crate) fn is_hex(&self) -> bool {
        self.hex
    }

    #[inline]
    pub(crate) fn lattice(&self, cell: Cell) -> Lattice {
        let x = i64::from(cell.x);
        let y = i64::from(cell.y);
        let (p, q) = if self.transposed { (y, x) } else { (x, y) };
        // The commonest layout is tested first, to avoid the jump table.
        if self.layout == Layout::DiamondDown {
            return Lattice { a: p, b: q };
        }
        let (a, b) = match self.layout {
            Layout::DiamondDown => (p, q),
            Layout::DiamondRight => (q, -p),
            Layout::Stacked => (p + ((q + 1) >> 1), (q >> 1) - p),
            Layout::StackedOffset => (p + (q >> 1), ((q + 1) >> 1) - p),
            Layout::StairsRight => (p + q, -p),
            Layout::StairsDown => (p + q, q),
        };
        Lattice { a, b }
    }

    /// The inverse of [`Self::lattice`]. The coordinates saturate, far beyond where cells may be.
    #[inline]
    pub(crate) fn cell(&self, Lattice { a, b }: Lattice, level: i32) -> Cell {
        let (p, q) = match self.layout {
            Layout::DiamondDown => (a, b),
            Layout::DiamondRight => (-b, a),
            Layout::Stacked => (a - ((a + b + 1) >> 1), a + b),
            Layout::StackedOffset => (a - ((a + b) >> 1), a + b),
            Layout::StairsRight => (-b, a + b),
            Layout::StairsDown => (a - b, b),
        };
        let [p, q] = [p, q].map(|v| v.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        let (x, y) = if self.transposed { (q, p) } else { (p, q) };
        Cell { level, y, x }
    }

    /// A cell's position along the grid's own two axes, where every neighbour has a fixed offset.
    pub fn to_axes(&self, cell: Cell) -> [i64; 2] {
        let Lattice { a, b } = self.lattice(cell);
        [a, b]
    }

    /// The cell at such a position, on level 0.
    pub fn at_axes(&self, [a, b]: [i32; 2]) -> Cell {
        self.cell(
            Lattice {
                a: a.into(),
                b: b.into(),
            },
            0,
        )
    }

    /// Where `to` is from `from`, along the grid's own axes.
    pub(crate) fn offset(&self, from: Cell, to: Cell) -> Lattice {
        let from = self.lattice(from);
        self.lattice(to).shifted(-from.a, -from.b)
    }

    /// Twice the dot product of two offsets. A hex grid's axes are 60 degrees apart, so there the
    /// product itself need not be whole.
    pub(crate) fn twice_dot(&self, one: Lattice, other: Lattice) -> i128 {
        let [a, b, c, d] = [one.a, one.b, other.a, other.b].map(i128::from);
        2 * (a * c + b * d) + if self.hex { a * d + b * c } else { 0 }
    }

    /// The direction of a step that leads most nearly along an offset. In a tie, the first
    /// direction wins.
    pub(crate) fn nearest_direction(&self, offset: Lattice, diagonals: bool) -> Direction {
        let alignment = |direction: Direction| {
            let dot = self.twice_dot(offset, Lattice::of(direction));
            // The squares are compared, and a diagonal's is twice as long.
            dot * dot.abs() * if direction < self.side_count() { 2 } else { 1 }
        };
        let directions = 0..self.directions(diagonals);
        directions
            .min_by_key(|&direction| -alignment(direction))
            .unwrap_or(0)
    }

    /// How many sides a cell has. Directions from this number up are diagonals.
    #[inline]
    pub(crate) fn side_count(&self) -> usize {
        if self.hex { 6 } else { 4 }
    }

    /// How many directions a step may take.
    pub(crate) fn directions(&self, diagonals: bool) -> usize {
        if diagonals && !self.hex {
            8
        } else {
            self.side_count()
        }
    }

    /// The two edge directions that a diagonal lies between.
    #[inline]
    pub(crate) fn sides(diagonal: Direction) -> [Direction; 2] {
        [diagonal & 1, [3, 2, 2, 3][diagonal & 3]]
    }

    /// Whether `cell` is in an odd row, counting rows across the offset axis.
    #[inline]
    pub(crate) fn parity(&self, cell: Cell) -> usize {
        (if self.transposed { cell.x } else { cell.y } & 1) as usize
    }

    /// The map offsets of the directions, from `cell`.
    #[inline]
    pub(crate) fn deltas(&self, cell: Cell) -> &[(i8, i8); 8] {
        &self.deltas[self.parity(cell)]
    }

    /// Whether the map offsets of the directions differ between even and odd rows.
    #[inline]
    pub(crate) fn is_staggered(&self) -> bool {
        matches!(self.layout, Layout::Stacked | Layout::StackedOffset)
    }

    #[inline]
    pub(crate) fn step(&self, cell: Cell, direction: Direction) -> Cell {
        let (dx, dy) = self.deltas(cell)[direction];
        Cell::new(
            cell.x.wrapping_add(dx.into()),
            cell.y.wrapping_add(dy.into()),
        )
        .on_level(cell.level)
    }

    /// The cells that share a side with `cell`.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.around(cell, false)
    }

    /// The cells one step from `cell`, in order of direction.
    #[inline]
    pub(crate) fn around(&self, cell: Cell, diagonals: bool) -> impl Iterator<Item = Cell> {
        (0..self.directions(diagonals)).map(move |direction| self.step(cell, direction))
    }

    /// Which of the first `directions` leads from one cell's column to the other's.
    #[inline]
    pub(crate) fn direction(&self, from: Cell, to: Cell, directions: usize) -> Option<Direction> {
        let delta = (
            i8::try_from(to.x.checked_sub(from.x)?).ok()?,
            i8::try_from(to.y.checked_sub(from.y)?).ok()?,
        );
        self.deltas(from)[..directions]
            .iter()
            .position(|&offset| offset == delta)
    }

    /// Whether a step crosses the edge between two cells. A diagonal step counts if it passes
    /// either end of the edge.
    pub(crate) fn step_meets_edge(
        &self,
        from: Cell,
        direction: Direction,
        edge: [Cell; 2],
    ) -> bool {
        let to = self.step(from, direction);
        let is_edge = |a, b| edge == [a, b] || edge == [b, a];
        if direction < self.side_count() {
            return is_edge(from, to);
        }
        let sides = Self::sides(direction).map(|side| self.step(from, side));
        sides
            .into_iter()
            .any(|side| is_edge(from, side) || is_edge(side, to))
    }

    /// The fewest straight and diagonal steps between two places on an empty grid.
    #[inline]
    pub(crate) fn separation(&self, from: Lattice, to: Lattice, diagonals: bool) -> (u64, u64) {
        let a = to.a - from.a;
        let b = to.b - from.b;
        let across = a.unsigned_abs();
        let down = b.unsigned_abs();
        if self.hex {
            ((across + down + (a + b).unsigned_abs()) / 2, 0)
        } else if diagonals {
            (across.abs_diff(down), across.min(down))
        } else {
            (across + down, 0)
        }
    }

    /// The fewest steps between two cells on an empty grid.
    pub(crate) fn steps_between(&self, from: Cell, to: Cell, diagonals: bool) -> u64 {
        let (straight, diagonal) = self.separation(self.lattice(from), self.lattice(to), diagonals);
        straight + diagonal
    }

    /// How far a cell falls short of a goal: the steps between their columns, and one more for each
    /// level between them.
    pub(crate) fn shortfall(&self, cell: Cell, goal: Cell, diagonals: bool) -> u64 {
        self.steps_between(cell, goal, diagonals) + u64::from(cell.level.abs_diff(goal.level))
    }

    /// The four cells that touch a [corner](Self::corner).
    pub(crate) fn around_corner(&self, corner: Cell) -> [Cell; 4] {
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(a, b)| self.cell(self.lattice(corner).shifted(a, b), corner.level))
    }

    /// The corner that a diagonal step passes. The corner is named by an adjoining cell on the
    /// step's higher level.
    #[inline]
    pub(crate) fn corner(&self, from: Cell, to: Cell) -> Option<Cell> {
        let level = from.level.max(to.level);
        let from = self.lattice(from);
        let to = self.lattice(to);
        (!self.hex && from.a.abs_diff(to.a) == 1 && from.b.abs_diff(to.b) == 1).then(|| {
            self.cell(
                Lattice {
                    a: from.a.min(to.a),
                    b: from.b.min(to.b),
                },
                level,
            )
        })
    }
}
