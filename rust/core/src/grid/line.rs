//! Straight lines between the centres of two cells, on every grid.
//!
//! A line takes one step for each row between the two ends, as in Bresenham's algorithm. A line
//! running exactly between two cells grazes both, so there are two ways to list the line's cells.
//! The pair of lists is the same from either end.

use std::hint::select_unpredictable;

use super::topology::{Direction, Grid, Lattice};
use crate::base::Cell;

/// Which of two cells a line takes where the line grazes both.
#[derive(Clone, Copy)]
pub(crate) enum Lean {
    Straight,
    Across,
}

#[derive(Clone, Copy)]
pub(crate) struct Line {
    /// The direction of a step that stays in the same column.
    forward: Direction,
    /// The direction of a step that also goes one column across.
    slanted: Direction,
    pub steps: i64,
    steps_across: i64,
}

impl Line {
    #[inline]
    pub fn new(grid: &Grid, start: Lattice, end: Lattice) -> Self {
        let (a, b) = (end.a - start.a, end.b - start.b);
        let along = |a: i64, b: i64| Lattice {
            a: a.signum(),
            b: b.signum(),
        };
        // On hexes the two axes are 60 degrees apart, so no single step goes forward along both.
        let (forward, across, steps, steps_across) = if grid.is_hex() && a.signum() == b.signum() {
            (along(a, 0), along(-a, b), (a + b).abs(), b.abs())
        } else if a.abs() >= b.abs() {
            (along(a, 0), along(0, b), a.abs(), b.abs())
        } else {
            (along(0, b), along(a, 0), b.abs(), a.abs())
        };
        Self {
            forward: forward.as_direction(),
            slanted: forward.shifted(across.a, across.b).as_direction(),
            steps,
            steps_across,
        }
    }

    /// Whether the line runs exactly between two cells anywhere. If not, both leans give the same
    /// cells.
    #[inline]
    pub fn grazes(&self) -> bool {
        self.steps.trailing_zeros() > self.steps_across.trailing_zeros()
    }

    /// The direction of each step.
    #[inline]
    pub fn directions(self, lean: Lean) -> impl Iterator<Item = Direction> + Clone {
        // How far the true line is past the near side of this cell, where a cell is 2 x steps wide.
        let mut drift = match lean {
            Lean::Straight => self.steps - 1,
            Lean::Across => self.steps,
        };
        (0..self.steps).map(move |_| {
            drift += 2 * self.steps_across;
            let crosses = drift >= 2 * self.steps;
            drift -= i64::from(crosses) * 2 * self.steps;
            select_unpredictable(crosses, self.slanted, self.forward)
        })
    }
}

impl Grid {
    /// The cells after `from` on the straight line through `target`. The ray never ends, unless
    /// `from` and `target` are the same cell. The cells between the two are the same from either
    /// end.
    pub(crate) fn ray(&self, from: Cell, target: Cell) -> impl Iterator<Item = Cell> {
        let offset = self.offset(from, target);
        // Reversing a line swaps the two leans, so the lean is chosen by the line's direction.
        let lean = if (offset.a, offset.b) > (0, 0) {
            Lean::Straight
        } else {
            Lean::Across
        };
        let line = Line::new(self, self.lattice(from), self.lattice(target));
        line.directions(lean).cycle().scan(from, |cell, direction| {
            *cell = self.step(*cell, direction);
            Some(*cell)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_a_shortest_walk_and_the_same_from_either_end() {
        let origin = Lattice { a: 0, b: 0 };
        for grid in [Grid::default(), Grid::new(3, 0, 0).unwrap()] {
            for end in origin.square(7) {
                let both_leans = |from: Lattice, to| {
                    let line = Line::new(&grid, from, to);
                    let [one, other] = [Lean::Straight, Lean::Across].map(|lean| {
                        let mut cells = vec![grid.cell(from, 0)];
                        for direction in line.directions(lean) {
                            cells.push(grid.step(cells[cells.len() - 1], direction));
                        }
                        cells
                    });
                    assert_eq!(one != other, line.grazes());
                    [one, other]
                };
                let back = both_leans(end, origin);
                for mut cells in both_leans(origin, end) {
                    let steps = |ends: &[_]| grid.steps_between(ends[0], ends[1], true);
                    assert!(cells.windows(2).all(|pair| steps(pair) == 1));
                    assert_eq!(
                        cells.len() as u64,
                        steps(&[cells[0], grid.cell(end, 0)]) + 1
                    );
                    cells.reverse();
                    assert!(back.contains(&cells));
                }
            }
        }
    }
}
