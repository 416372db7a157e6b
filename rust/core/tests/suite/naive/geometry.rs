//! Neighbours from where Godot draws each tile.

use std::collections::BTreeSet;

use tactical_move_core::Cell;

/// TileSet's shape, layout and axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry(pub i64, pub i64, pub i64);

/// A tile's centre: half tiles along the offset axis, and rows across it.
pub type Point = (i32, i32);

impl Geometry {
    pub fn is_hex(self) -> bool {
        self.0 >= 2
    }

    pub fn centre(self, Cell { x, y, .. }: Cell) -> Point {
        match self {
            // A square grid is a diamond one, turned.
            Self(0, ..) | Self(_, 5, 0) => (x - y, x + y),
            Self(_, 0, 0) => (2 * x + y.rem_euclid(2), y),
            Self(_, 1, 0) => (2 * x - y.rem_euclid(2), y),
            Self(_, 2, 0) => (2 * x + y, y),
            Self(_, 3, 0) => (x, 2 * y + x),
            Self(_, 4, 0) => (x + y, y - x),
            Self(_, 0, _) => (2 * y + x.rem_euclid(2), x),
            Self(_, 1, _) => (2 * y - x.rem_euclid(2), x),
            Self(_, 2, _) => (y, 2 * x + y),
            Self(_, 3, _) => (2 * y + x, x),
            Self(_, 4, _) => (y - x, x + y),
            Self(..) => (y + x, x - y),
        }
    }

    pub fn offset(self, from: Cell, to: Cell) -> Point {
        let from = self.centre(from);
        let to = self.centre(to);
        (to.0 - from.0, to.1 - from.1)
    }

    /// The cell one short `offset` away.
    pub fn shifted(self, cell: Cell, offset: Point) -> Cell {
        let mut near =
            (-2..=2).flat_map(|y| (-2..=2).map(move |x| Cell::new(cell.x + x, cell.y + y)));
        near.find(|&other| self.offset(cell, other) == offset)
            .unwrap()
            .on_level(cell.level)
    }

    pub fn edges(self) -> &'static [Point] {
        &[(1, 1), (-1, 1), (-1, -1), (1, -1), (2, 0), (-2, 0)][..if self.is_hex() { 6 } else { 4 }]
    }

    /// The two edges that a diagonal offset lies between.
    pub fn sides(self, offset: Point) -> Option<[Point; 2]> {
        match offset {
            _ if self.is_hex() => None,
            (u @ (2 | -2), 0) => Some([(u / 2, 1), (u / 2, -1)]),
            (0, v @ (2 | -2)) => Some([(1, v / 2), (-1, v / 2)]),
            _ => None,
        }
    }

    /// Where `to` is from `from`, along the grid's own axes.
    pub fn along_axes(self, from: Cell, to: Cell) -> Cell {
        if !self.is_hex() && (self.0 == 0 || self.1 >= 4) {
            return Cell::new(to.x - from.x, to.y - from.y);
        }
        let (u, v) = self.offset(from, to);
        Cell::new((u + v) / 2, (v - u) / 2)
    }

    /// The angle in degrees at which `to` is drawn from `from`, with regular tiles.
    pub fn angle(self, from: Cell, to: Cell) -> f64 {
        let (u, v) = self.offset(from, to);
        let tall = if self.is_hex() { 3_f64.sqrt() } else { 1.0 };
        (f64::from(v) * tall).atan2(u.into()).to_degrees()
    }

    /// The angle in degrees between two cells, seen from a third.
    pub fn angle_between(self, from: Cell, a: Cell, b: Cell) -> f64 {
        ((self.angle(from, a) - self.angle(from, b) + 540.0) % 360.0 - 180.0).abs()
    }

    /// The fewest steps on an empty grid.
    pub fn steps(self, from: Cell, to: Cell, diagonals: bool) -> i32 {
        let (u, v) = self.offset(from, to);
        match (self.is_hex(), diagonals) {
            (true, _) => v.abs() + (u.abs() - v.abs()).max(0) / 2,
            (false, true) => (u.abs() + v.abs()) / 2,
            (false, false) => u.abs().max(v.abs()),
        }
    }

    /// The cell nearest to each of some evenly spaced points, on a line moved sideways by `shift`.
    pub fn line(self, from: Cell, to: Cell, shift: f64) -> Vec<Cell> {
        let tall = if self.is_hex() { 3_f64.sqrt() } else { 1.0 };
        let position = |cell| {
            let (u, v) = self.offset(from, cell);
            (f64::from(u), f64::from(v) * tall)
        };
        let (x, y) = position(to);
        let steps = self.steps(from, to, true);
        let mut cells = vec![from];
        for step in 1..=steps {
            let share = f64::from(step) / f64::from(steps);
            let point = (x * share - y * shift, y * share + x * shift);
            let last = cells[cells.len() - 1];
            let near = (0..25).map(|n| Cell::new(last.x + n % 5 - 2, last.y + n / 5 - 2));
            let distance =
                |&cell: &Cell| (position(cell).0 - point.0).hypot(position(cell).1 - point.1);
            cells.extend(near.min_by(|a, b| distance(a).total_cmp(&distance(b))));
        }
        cells
    }

    pub fn footprint(self, anchor: Cell, (width, height): (i32, i32)) -> Vec<Cell> {
        if (width, height) == (1, 1) {
            return vec![anchor];
        }
        let mut cells = BTreeSet::from([anchor]);
        let mut grow = |times, step: &dyn Fn(Cell) -> Vec<Cell>| {
            for _ in 1..times {
                cells.extend(cells.clone().into_iter().flat_map(step));
            }
        };
        if self.is_hex() {
            grow(width, &|cell| {
                self.edges()
                    .iter()
                    .map(|&edge| self.shifted(cell, edge))
                    .collect()
            });
        } else if self.0 == 0 || self.1 >= 4 {
            grow(width, &|cell| {
                vec![Cell {
                    x: cell.x + 1,
                    ..cell
                }]
            });
            grow(height, &|cell| {
                vec![Cell {
                    y: cell.y + 1,
                    ..cell
                }]
            });
        } else {
            grow(width, &|cell| vec![self.shifted(cell, (1, 1))]);
            grow(height, &|cell| vec![self.shifted(cell, (-1, 1))]);
        }
        cells.into_iter().collect()
    }
}
