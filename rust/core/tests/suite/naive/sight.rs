//! Symmetric shadowcasting on squares, after Albert Ford's description of it.

use std::collections::BTreeSet;

use tactical_move_core::Cell;

use super::World;

/// A numerator, and a positive denominator.
type Fraction = (i32, i32);

impl World {
    pub fn is_opaque(&self, cell: Cell, terrain: &str) -> bool {
        self.blocked.contains(&cell)
            || self
                .ground
                .get(&cell)
                .is_none_or(|ground| ground.0 == terrain)
    }

    /// The painted cells that are seen, where there are no thin walls.
    pub fn shadowcast(&self, from: Cell, opaque: &str) -> Vec<Cell> {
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
                    let is_wall = self.is_opaque(cell, opaque);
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
