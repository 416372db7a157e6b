//! Lines of sight, and symmetric shadowcasting on squares after Albert Ford's description of it.

use std::collections::BTreeSet;

use tactical_move_core::{Cell, Distance};

use super::World;

/// The terrain that every random world lists as opaque.
pub const FOREST: &str = "森";

/// A numerator, and a positive denominator.
type Fraction = (i32, i32);

impl World {
    /// How far apart two cells are.
    pub fn distance(&self, from: Cell, to: Cell, distance: Distance) -> f64 {
        let (u, v) = self.geometry.offset(from, to);
        let diagonals = match distance {
            Distance::Euclidean if !self.geometry.is_hex() => {
                return (f64::from(u * u + v * v) / 2.0).sqrt();
            }
            Distance::Steps => self.has_diagonals(),
            _ => distance == Distance::Chebyshev,
        };
        self.geometry.steps(from, to, diagonals).into()
    }

    /// Of the walls in a random world, only water can be seen across.
    pub fn is_opaque(&self, cell: Cell) -> bool {
        let blocks = |&(terrain, cost): &(&str, _)| match terrain {
            FOREST => self
                .rules
                .eye_height
                .and(self.rules.forest_height)
                .is_none(),
            _ => cost < 0 && !terrain.eq_ignore_ascii_case("water"),
        };
        self.blocked.contains(&cell) || self.ground.get(&cell).is_none_or(blocks)
    }

    /// Whether a cell that is not opaque is in sight. The line between the centres is followed as
    /// it is drawn, a hair to one side and then to the other.
    pub fn has_clear_line(&self, from: Cell, to: Cell) -> bool {
        self.has_line(from, to, true, &[])
    }

    pub fn has_line(&self, from: Cell, to: Cell, minds_obstacles: bool, taken: &[Cell]) -> bool {
        if self.has_levels {
            return self.has_line_between_floors(from, to, taken);
        }
        let steps = self.geometry.steps(from, to, true);
        let eye = self.rules.eye_height.unwrap_or(1_000_000_000);
        let is_low_enough = |step: usize, cell| {
            let trees = self.rules.forest_height.filter(|_| {
                self.ground
                    .get(&cell)
                    .is_some_and(|ground| ground.0 == FOREST)
            });
            (self.rise(from, cell) + trees.unwrap_or(0) - eye) * i64::from(steps)
                <= self.rise(from, to) * step as i64
        };
        [-1e-4, 1e-4].into_iter().any(|shift| {
            let line = self.geometry.line(from, to, shift);
            let mut between = line.iter().enumerate().take(steps as usize).skip(1);
            between.all(|(step, &cell)| {
                let is_opaque = minds_obstacles && self.is_opaque(cell);
                !is_opaque && !taken.contains(&cell) && is_low_enough(step, cell)
            }) && line
                .windows(2)
                .all(|pair| !(minds_obstacles && self.is_walled(pair[0], pair[1])))
        })
    }

    pub fn is_walled(&self, a: Cell, b: Cell) -> bool {
        let (a, b) = super::pair(a, b);
        let Some(sides) = self.geometry.sides(self.geometry.offset(a, b)) else {
            return self.wall(a, b);
        };
        let ways = sides.map(|side| self.geometry.shifted(a, side));
        let has_wall = |way| self.wall(a, way) || self.wall(way, b);
        ways.into_iter().any(has_wall)
            && ways.into_iter().all(|way| {
                has_wall(way)
                    || (self.is_opaque(way) && (!self.has_levels || self.ground.contains_key(&way)))
            })
    }

    /// The painted cells that are seen, where there are no thin walls.
    pub fn shadowcast(&self, from: Cell) -> Vec<Cell> {
        let mut seen = BTreeSet::from([from]);
        for (x, y) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let mut rows: Vec<(i32, Fraction, Fraction)> = vec![(1, (-1, 1), (1, 1))];
            while let Some((depth, mut start, end)) = rows.pop() {
                let at_depth = |(up, down): Fraction| f64::from(depth * up) / f64::from(down);
                let mut was_wall = None;
                for column in
                    (at_depth(start) + 0.5).floor() as i32..=(at_depth(end) - 0.5).ceil() as i32
                {
                    let cell = Cell::new(
                        from.x + depth * x + column * y,
                        from.y + depth * y + column * x,
                    );
                    let is_wall = self.is_opaque(cell);
                    if is_wall || (at_depth(start)..=at_depth(end)).contains(&column.into()) {
                        seen.insert(cell);
                    }
                    let left_edge = (2 * column - 1, 2 * depth);
                    match (was_wall, is_wall) {
                        (Some(true), false) => start = left_edge,
                        (Some(false), true) => rows.push((depth + 1, start, left_edge)),
                        _ => {}
                    }
                    was_wall = Some(is_wall);
                }
                rows.extend((was_wall == Some(false)).then_some((depth + 1, start, end)));
            }
        }
        seen.into_iter()
            .filter(|cell| self.ground.contains_key(cell))
            .collect()
    }
}
