//! Sight on a map with levels.
//!
//! A look follows the flat map's line of columns. In each column the look passes over the cell
//! whose height is at or below the line and whose ceiling is above the line. The look is blocked if
//! there is no such cell, or if two cells in a row have no opening, or by what blocks a look on a
//! flat map.
//!
//! An eye may be halfway to a ceiling, so heights are doubled here to stay whole.

use super::line_of_sight::Sight;
use crate::base::Cell;
use crate::grid::{IndexedCell, Lean, Line};
use crate::map::SKY;

impl Sight<'_> {
    /// Twice the height of the eye of somebody who stands on a cell, in millionths.
    #[inline]
    fn doubled_eye(&self, place: IndexedCell) -> i64 {
        let map = self.obstacles.map;
        2 * map.top(place) + (2 * self.eye_height.unwrap_or(0)).min(map.opening(place, place))
    }

    /// Whether a look passes between two painted cells. The cells that `is_taken` accepts are
    /// opaque.
    #[inline]
    pub(super) fn has_line_between_floors(
        &self,
        from: IndexedCell,
        to: IndexedCell,
        is_taken: impl Fn(Cell) -> bool,
    ) -> bool {
        let map = self.obstacles.map;
        let grid = &map.grid;
        let line = Line::new(grid, grid.lattice(from.cell), grid.lattice(to.cell));
        let start = self.doubled_eye(from);
        let rise = self.doubled_eye(to) - start;
        let is_clear = |lean| {
            let mut place = from;
            (1..).zip(line.directions(lean)).all(|(step, direction)| {
                // A height is doubled and multiplied by the steps before being compared with the
                // line.
                let is_under_line =
                    |height: i64| 2 * height * line.steps <= start * line.steps + rise * step;
                let left = place;
                place = if step == line.steps {
                    to
                } else {
                    let mut from_above = map.column_beside(left, direction).rev();
                    let Some(under) = from_above.find(|&other| is_under_line(map.top(other)))
                    else {
                        return false;
                    };
                    let ceiling = map.ceiling(under);
                    let obstacle = self.obstacles.height(map.tiles()[under.index]);
                    if (ceiling != SKY && is_under_line(ceiling))
                        || !is_under_line(map.top(under) + obstacle)
                        || self.is_opaque(under)
                        || is_taken(under.cell)
                    {
                        return false;
                    }
                    under
                };
                let [a, b] = map.on_shared_level(left, place);
                map.opening(left, place) > 0
                    && !(map.has_thin_walls() && self.obstacles.is_walled(a.cell, b.cell))
            })
        };
        match line.steps {
            0 => from == to,
            _ => is_clear(Lean::Straight) || (line.grazes() && is_clear(Lean::Across)),
        }
    }

    /// Visits each painted cell whose column is within `radius` of a cell's.
    #[inline(always)]
    pub(super) fn each_cell_near(
        &self,
        centre: Cell,
        radius: u64,
        mut visit: impl FnMut(IndexedCell),
    ) {
        let map = self.obstacles.map;
        let [first, last] = map.frame.inner().corners();
        // On a staggered grid a step crosses two rows.
        let reach = radius.min(1 << 20) as i32 * if map.grid.settings()[0] == 0 { 1 } else { 2 };
        for y in first.y.max(centre.y - reach)..=last.y.min(centre.y + reach) {
            for x in first.x.max(centre.x - reach)..=last.x.min(centre.x + reach) {
                if self.ruler.is_within(centre, Cell::new(x, y), radius) {
                    map.column(Cell::new(x, y)).for_each(&mut visit);
                }
            }
        }
    }

    /// Moves each cell of a line of columns onto the floor that a look passes over there. The line
    /// must end in the column of `to`. A column with no such floor keeps the level of the previous
    /// cell.
    pub fn on_floors(&self, mut line: Vec<Cell>, to: Cell) -> Vec<Cell> {
        let map = self.obstacles.map;
        let eye = |cell: Cell| map.locate(cell).map_or(0, |place| self.doubled_eye(place));
        let (start, steps) = (eye(line[0]), line.len() as i64 - 1);
        for step in (1..line.len()).filter(|_| map.has_levels()) {
            let height = start + (eye(to) - start) * step as i64 / steps;
            let under = map
                .column(line[step])
                .rfind(|&place| 2 * map.top(place) <= height);
            line[step].level = under.map_or(line[step - 1].level, |place| place.cell.level);
        }
        if line[line.len() - 1] != to {
            line.truncate(steps.max(1) as usize);
            line.push(to);
        }
        line
    }
}
