//! The rule for whether one cell can be seen from another.
//!
//! A look is the straight line between the two centres, at eye height above each. A look is blocked
//! by an opaque cell, a thin wall, or a cell whose top is higher than the line is there. A terrain
//! with an obstacle height is not opaque, but raises the cell's top. Where the line grazes two
//! cells, the line may keep to either side, but must keep to the same side all the way. The rule is
//! the same from both ends, so sight between clear cells is symmetric.
//!
//! An opaque cell is also seen if only a part of the cell is in view. Otherwise a wall would show
//! gaps to somebody who stands beside the wall.
//!
//! `floors.rs` has the rule for a map with levels.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::obstacles::Obstacles;
use super::ruler::Ruler;
use crate::base::{Cell, Decimal, Height, Rect};
use crate::grid::{IndexedCell, Lean, Line, SlotSet};
use crate::map::Map;
use crate::settings::Rules;

pub(crate) struct Sight<'a> {
    pub(super) obstacles: Obstacles<'a>,
    /// What a radius of sight is measured with.
    pub ruler: Ruler<'a>,
    /// In millionths. None if no height on this map can block a look.
    pub(super) eye_height: Option<i64>,
}

impl<'a> Sight<'a> {
    pub fn new(map: &'a Map, rules: &Arc<Rules>) -> Self {
        let obstacles = Obstacles::new(map, rules);
        let (lowest, highest) = map.heights().range();
        let greatest_rise = lowest.rise_to(highest) + obstacles.tallest();
        // Between floors a look needs a height, even if the rules give none.
        let eye_height = rules
            .sight
            .eye_height
            .or(map.has_levels().then_some(Decimal::ONE));
        let eye_height = eye_height.map(|eye| eye.millionths() as i64);
        Self {
            obstacles,
            ruler: Ruler::new(&map.grid, &rules.movement, rules.sight.sight_distance),
            eye_height: eye_height.filter(|&eye| eye < greatest_rise || map.has_levels()),
        }
    }

    /// The same, with a radius measured in another way.
    pub fn with_ruler(self, ruler: Ruler<'a>) -> Self {
        Self { ruler, ..self }
    }

    /// The painted cells that are in sight within `radius` of any of `cells`, in order.
    pub fn cells_around(&self, cells: &[Cell], radius: u64) -> Vec<Cell> {
        let map = self.obstacles.map;
        let Some(Rect { min, max }) = Rect::around(cells.iter().copied()) else {
            return Vec::new();
        };
        let mut seen = SlotSet::within(map.frame.rows_around(min.y, max.y, radius));
        for &from in cells {
            self.look_around(
                from,
                radius,
                &mut seen,
                |seen, place| !(self.minds_heights() && seen.contains(place.index)),
                |seen, place, is_seen| seen.insert_if(place.index, is_seen),
            );
        }
        map.painted_among(&seen)
    }

    /// Whether any height on this map can block a look.
    pub fn minds_heights(&self) -> bool {
        self.eye_height.is_some()
    }

    /// Whether opaque cells are all that can block a look on this map.
    pub fn is_plain(&self) -> bool {
        self.eye_height.is_none() && !self.obstacles.map.has_thin_walls()
    }

    /// Adds to `seen` the cells that any of `viewers` sees at a distance in `distances`, and
    /// perhaps unpainted cells. Sight must be [plain](Self::is_plain), and no distance may be above
    /// [`SHORT_RANGE`](super::SHORT_RANGE).
    pub fn look_from_all(
        &self,
        viewers: &[Cell],
        ruler: Ruler,
        distances: RangeInclusive<u64>,
        seen: &mut SlotSet,
    ) {
        self.obstacles
            .cast_from_all(viewers, ruler, distances, seen);
    }

    /// Whether `to` is in sight of `from`. False if either cell is off the map.
    pub fn sees(&self, from: Cell, to: Cell) -> bool {
        self.sees_past(from, to, |_| false)
    }

    /// Like [`Self::sees`], but a cell in between is also opaque if `is_taken` accepts the cell.
    #[inline]
    pub fn sees_past(&self, from: Cell, to: Cell, is_taken: impl Fn(Cell) -> bool + Copy) -> bool {
        let map = self.obstacles.map;
        let Some((from, to)) = map.locate(from).zip(map.locate(to)) else {
            return false;
        };
        if map.has_levels() {
            return self.has_line_between_floors(to, from, is_taken);
        }
        let is_partly_in_view = || {
            self.is_opaque(to)
                && self.obstacles.casts_light_on(from.cell, to.cell)
                && self.has_line(from, to, false, is_taken)
        };
        // The line is the same from either end. A cell that is asked about again and again is
        // usually just behind a wall, so starting from `to` fails soonest.
        self.has_line(to, from, true, is_taken) || is_partly_in_view()
    }

    /// Tells `see` of each painted cell that is in sight and within `radius`, some more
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
        if map.has_levels() {
            return self.each_cell_near(from, radius, |place| {
                let is_seen =
                    is_wanted(state, place) && self.has_line_between_floors(place, own, |_| false);
                see(state, place, is_seen);
            });
        }
        see(state, own, is_wanted(state, own));
        self.obstacles.cast_around(
            from,
            radius,
            |row| self.ruler.most_columns(row, radius),
            #[inline(always)]
            |place, (row, column): (i64, i64), is_lit: bool| {
                let is_near = self
                    .ruler
                    .compare_offset(row as u64, column.unsigned_abs(), radius)
                    .is_le();
                let mut is_seen = is_lit & is_near & is_wanted(state, place);
                if self.eye_height.is_some() {
                    is_seen = is_seen && self.clears_heights(own, place);
                }
                see(state, place, is_seen);
            },
        );
    }

    /// Whether a cell that would be in sight on a flat map is still in sight among the heights.
    fn clears_heights(&self, from: IndexedCell, to: IndexedCell) -> bool {
        // The line to a clear cell must pass obstacles and heights on the same side.
        self.eye_height.is_none() || self.has_line(from, to, !self.is_opaque(to), |_| false)
    }

    /// Whether the line between two centres is clear of high ground, of taken cells and, if asked,
    /// of obstacles.
    #[inline]
    fn has_line(
        &self,
        from: IndexedCell,
        to: IndexedCell,
        minds_obstacles: bool,
        is_taken: impl Fn(Cell) -> bool,
    ) -> bool {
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

                let is_opaque = (minds_obstacles && self.is_opaque(place)) || is_taken(place.cell);
                step == line.steps
                    || !(is_opaque || self.is_above_line(place, start, rise * step, line.steps))
            })
        };
        let leans = &[Lean::Straight, Lean::Across][..1 + usize::from(line.grazes())];
        leans.iter().copied().any(is_clear)
    }

    /// Whether a cell's top is above a line that starts at eye height over `start`, and has risen
    /// by `rise` / `steps` since. The fraction is not worked out, to stay with whole numbers.
    #[inline(always)]
    pub(super) fn is_above_line(
        &self,
        place: IndexedCell,
        start: Height,
        rise: i64,
        steps: i64,
    ) -> bool {
        let map = self.obstacles.map;
        self.eye_height.is_some_and(|eye| {
            let top = start.rise_to(map.heights().at(place.index))
                + self.obstacles.height(map.tiles()[place.index]);
            (top - eye) * steps > rise
        })
    }

    #[inline]
    pub(super) fn is_opaque(&self, place: IndexedCell) -> bool {
        self.obstacles
            .is_opaque(self.obstacles.map.tiles()[place.index])
    }
}
