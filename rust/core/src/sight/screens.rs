//! Showing with one test that a cell is hidden from a whole group of viewers.
//!
//! The lines from a cell to the viewers in a box form a fan. If every cell across the fan, at some
//! distance, is opaque or higher than the highest of those lines, then all the lines are blocked.

use super::beam::Wedge;
use super::line_of_sight::Sight;
use crate::base::Height;
use crate::grid::{Extent, IndexedCell};

/// Widens the fan, so that rounding can never leave out a cell that a line grazes.
const ALLOWANCE: f64 = 1e-6;

impl Sight<'_> {
    /// True only if no viewer in `viewers` [sees](Self::sees) `target`. No viewer may stand higher
    /// than `highest`.
    pub fn is_screened(&self, target: IndexedCell, viewers: &Extent, highest: Height) -> bool {
        let map = self.obstacles.map;
        if map.has_levels() {
            return false;
        }
        let origin = map.grid.lattice(target.cell);
        let corners_in = |wedge: Wedge| {
            let [a, b, c, d] = viewers.corners();
            let locate = |corner| wedge.locate(origin, corner);
            Some((wedge, [locate(a)?, locate(b)?, locate(c)?, locate(d)?]))
        };
        let Some((wedge, corners)) = Wedge::all(&map.grid).find_map(corners_in) else {
            return false;
        };
        let slopes = corners.map(|(row, column)| column as f64 / row as f64);
        let [least, most] =
            [f64::min, f64::max].map(|pick| slopes.into_iter().fold(slopes[0], pick));
        let rows = corners.map(|(row, _)| row);
        let [nearest, furthest] =
            [i64::min, i64::max].map(|pick| rows.into_iter().fold(rows[0], pick));

        let start = map.heights().at(target.index);
        let rise = start.rise_to(highest);
        let steps_of_highest_line = if rise >= 0 { nearest } else { furthest };
        // An opaque target is also seen along other lines than the line to its centre.
        let minds_obstacles = !self.is_opaque(target);
        (1..nearest).any(|row| {
            let column_at = |slope: f64, allowance: f64| {
                // The row is added to keep the number positive, where `as` rounds down.
                (row as f64 * (slope + 1.0) + 0.5 + allowance) as i64 - row
            };
            (column_at(least, -ALLOWANCE)..column_at(most, ALLOWANCE) + 1).all(|column| {
                let cell = map.grid.cell(wedge.place(origin, row, column), 0);
                map.frame.locate(cell).is_some_and(|place| {
                    (minds_obstacles && self.is_opaque(place))
                        || self.is_above_line(place, start, rise * row, steps_of_highest_line)
                })
            })
        })
    }
}
