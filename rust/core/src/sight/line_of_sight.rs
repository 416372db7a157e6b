//! The rule for whether one cell can be seen from another.
//!
//! A look is the straight line between the two centres, at eye height above each. It is blocked by
//! an opaque cell, a thin wall, or a cell that is higher than the line is there. Where the line
//! grazes two cells, it may keep to either side, but to the same one all the way. That is the same
//! from both ends, so sight between clear cells is symmetric.
//!
//! An opaque cell is also seen if only a part of it is in view. Otherwise a wall would show gaps to
//! somebody who stands beside it.

use super::obstacles::Obstacles;
use crate::base::Cell;
use crate::grid::{IndexedCell, Lean, Line};
use crate::map::Map;
use crate::state::View;

pub(crate) struct Sight<'a> {
    obstacles: Obstacles<'a>,
    diagonals: bool,
    /// In millionths. None if no height on this map can block a look.
    eye_height: Option<i64>,
}

impl<'a> Sight<'a> {
    pub fn new(view: &View<'a>) -> Self {
        let map = view.map();
        let rules = view.rules();
        let (lowest, highest) = map.heights().range();
        let eye_height = rules.sight.eye_height.map(|eye| eye.millionths() as i64);
        Self {
            obstacles: Obstacles::new(map, rules),
            diagonals: rules.movement.allow_diagonals(),
            eye_height: eye_height.filter(|&eye| eye < lowest.rise_to(highest)),
        }
    }

    /// Whether `to` is in sight of `from`. It is not if either is off the map.
    pub fn sees(&self, from: Cell, to: Cell) -> bool {
        let map = self.obstacles.map;
        let Some((from, to)) = map.locate(from).zip(map.locate(to)) else {
            return false;
        };
        let is_partly_in_view = || {
            self.is_opaque(to)
                && self.obstacles.casts_light_on(from.cell, to.cell)
                && self.clears_heights(from, to)
        };
        self.has_line(from, to, true) || is_partly_in_view()
    }

    /// Tells `see` of each painted cell that is in sight and within `radius` grid steps, some more
    /// than once. Only the cells that `is_wanted` accepts are tested against heights, and told.
    #[inline(always)]
    pub fn look_around<S>(
        &self,
        from: Cell,
        radius: u64,
        state: &mut S,
        is_wanted: impl Fn(&S, IndexedCell) -> bool,
        see: impl Fn(&mut S, IndexedCell, bool),
    ) {
        let map = self.obstacles.map;
        let Some(own) = map.locate(from) else {
            return;
        };
        see(state, own, is_wanted(state, own));
        // Without diagonals, a step across counts as well as a step out.
        let per_column = u64::from(!self.diagonals && !map.grid.is_hex());
        self.obstacles.cast_around(
            from,
            radius,
            #[inline(always)]
            |place, (row, column): (i64, i64), is_lit: bool| {
                let is_near = row as u64 + per_column * column.unsigned_abs() <= radius;
                let mut is_seen = is_lit & is_near && is_wanted(state, place);
                if self.eye_height.is_some() {
                    is_seen = is_seen && self.clears_heights(own, place);
                }
                see(state, place, is_seen);
            },
        );
    }

    /// For a cell that would be in sight on a flat map, whether it still is among the heights.
    fn clears_heights(&self, from: IndexedCell, to: IndexedCell) -> bool {
        // The line to a clear cell must pass obstacles and heights on one and the same side.
        self.eye_height.is_none() || self.has_line(from, to, !self.is_opaque(to))
    }

    /// Whether the line between two centres is clear of high ground and, if asked, of obstacles.
    #[inline]
    fn has_line(&self, from: IndexedCell, to: IndexedCell, minds_obstacles: bool) -> bool {
        let map: &Map = self.obstacles.map;
        let grid = &map.grid;
        let line = Line::new(grid, grid.lattice(from.cell), grid.lattice(to.cell));
        let start = map.heights().at(from.index);
        let rise = start.rise_to(map.heights().at(to.index));
        let is_clear = |lean| {
            let mut place = from;
            (1..).zip(line.directions(lean)).all(|(step, direction)| {
                let left = place.cell;
                // A line between painted cells never leaves the frame's margin.
                place = map.frame.step(grid, place, direction);
                if minds_obstacles
                    && map.has_thin_walls()
                    && self.obstacles.is_walled(left, place.cell)
                {
                    return false;
                }
                // Both sides are multiplied by the number of steps, to stay with whole numbers.
                let is_too_high = |eye| {
                    (start.rise_to(map.heights().at(place.index)) - eye) * line.steps > rise * step
                };
                let is_opaque = minds_obstacles && self.is_opaque(place);
                step == line.steps || !(is_opaque || self.eye_height.is_some_and(is_too_high))
            })
        };
        is_clear(Lean::Straight) || (line.grazes() && is_clear(Lean::Across))
    }

    fn is_opaque(&self, place: IndexedCell) -> bool {
        self.obstacles
            .is_opaque(self.obstacles.map.tiles()[place.index])
    }
}
