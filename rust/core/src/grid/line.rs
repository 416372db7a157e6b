//! Straight lines between the centres of two cells, on every grid.
//!
//! A line takes one step for each row between its ends, as in Bresenham's algorithm. Where it runs
//! exactly between two cells it grazes both, so there are two ways to list its cells. Together the
//! two are the same from either end.

use super::topology::{Grid, Lattice};

/// Which of two cells a line takes where it grazes both.
#[derive(Clone, Copy)]
pub(crate) enum Lean {
    Straight,
    Across,
}

#[derive(Clone, Copy)]
pub(crate) struct Line {
    start: Lattice,
    /// What every step adds to the position.
    forward: Lattice,
    /// What some steps add as well.
    across: Lattice,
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
        // On hexes the two axes are 60 degrees apart, so no one step goes forward along both.
        let (forward, across, steps, steps_across) = if grid.is_hex() && a.signum() == b.signum() {
            (along(a, 0), along(-a, b), (a + b).abs(), b.abs())
        } else if a.abs() >= b.abs() {
            (along(a, 0), along(0, b), a.abs(), b.abs())
        } else {
            (along(0, b), along(a, 0), b.abs(), a.abs())
        };
        Self {
            start,
            forward,
            across,
            steps,
            steps_across,
        }
    }

    /// Whether it runs exactly between two cells anywhere. If not, both leans give the same cells.
    #[inline]
    pub fn grazes(&self) -> bool {
        self.steps.trailing_zeros() > self.steps_across.trailing_zeros()
    }

    /// The position after each step. The last is the line's end.
    #[inline]
    pub fn places(self, lean: Lean) -> impl Iterator<Item = Lattice> {
        let mut place = self.start;
        // How far the true line is past the near side of this cell, where a cell is 2 x steps wide.
        let mut drift = match lean {
            Lean::Straight => self.steps - 1,
            Lean::Across => self.steps,
        };
        (0..self.steps).map(move |_| {
            drift += 2 * self.steps_across;
            let crosses = i64::from(drift >= 2 * self.steps);
            drift -= crosses * 2 * self.steps;
            place = place.shifted(
                self.forward.a + crosses * self.across.a,
                self.forward.b + crosses * self.across.b,
            );
            place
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
                        let places = [from].into_iter().chain(line.places(lean));
                        Vec::from_iter(places.map(|place| grid.cell(place)))
                    });
                    assert_eq!(one != other, line.grazes());
                    [one, other]
                };
                let back = both_leans(end, origin);
                for mut cells in both_leans(origin, end) {
                    let steps = |ends: &[_]| grid.steps_between(ends[0], ends[1], true);
                    assert!(cells.windows(2).all(|pair| steps(pair) == 1));
                    assert_eq!(cells.len() as u64, steps(&[cells[0], grid.cell(end)]) + 1);
                    cells.reverse();
                    assert!(back.contains(&cells));
                }
            }
        }
    }
}
