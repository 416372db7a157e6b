//! Contact, and what an attack reaches.

use tactical_move_core::{Attack, Cell, Diagonals, Pattern};

use super::World;
use super::vision::HasSight;

impl World {
    fn is_wall(&self, cell: Cell) -> bool {
        self.blocked.contains(&cell) || self.ground.get(&cell).is_none_or(|ground| ground.1 < 0)
    }

    pub fn has_contact(&self, a: Cell, b: Cell) -> bool {
        let ends = [a, b];
        if a != b && (self.opening(a, b) <= 0 || self.geometry.steps(a, b, true) == 0) {
            return false;
        }
        let (a, b) = super::pair(a, b);
        let is_open =
            |cell| !self.is_wall(cell) && ends.iter().all(|&end| self.opening(cell, end) > 0);
        let edge = |a: Cell, b: Cell| self.edges.get(&(a.min(b), a.max(b)));
        let is_closed = |a, b| edge(a, b).is_some_and(|(ground, _)| ground.1 < 0);
        if self.geometry.steps(a, b, true) > 1 || self.wall(a, b) || is_closed(a, b) {
            return false;
        }
        let Some(sides) = self.geometry.sides(self.geometry.offset(a, b)) else {
            return true;
        };
        let ways = sides.map(|side| self.geometry.shifted(a, side));
        let is_fence = |c, d| self.wall(c, d) || (edge(a, b).is_none() && is_closed(c, d));
        let is_fenced = |way| is_fence(a, way) || is_fence(way, b);
        let squeezes =
            self.rules.diagonals == Diagonals::Always && !ways.into_iter().any(is_fenced);
        squeezes
            || ways
                .into_iter()
                .any(|way| !is_fenced(way) && self.column(way).into_iter().any(is_open))
    }

    /// Whether a unit on `anchor` could strike a target that covers some cells.
    pub fn strikes(
        &self,
        (id, anchor): (i64, Cell),
        target: &[Cell],
        attack: &Attack,
        sees: HasSight,
    ) -> bool {
        let distance = |from, to| self.distance(from, to, attack.distance);
        let is_aligned = |from, to, first: f64, every: f64| {
            let turns = (self.geometry.angle(from, to) - first) / every;
            self.geometry.steps(from, to, true) == 0 || (turns - turns.round()).abs() < 1e-9
        };
        let (first_side, sides) = if self.geometry.is_hex() {
            (0.0, 60.0)
        } else {
            (45.0, 90.0)
        };
        let is_in_range = |from, to| {
            let drop = (-self.rise(from, to)).max(0) as f64 / 1000.0;
            distance(from, to)
                <= attack.max_range as f64 + (drop * attack.range_per_height.to_f64()).floor()
        };
        let is_in_shape = |from, to| match &attack.pattern {
            Pattern::Any => is_in_range(from, to),
            Pattern::Straight => is_in_range(from, to) && is_aligned(from, to, first_side, sides),
            Pattern::Star => is_in_range(from, to) && is_aligned(from, to, first_side, sides / 2.0),
            Pattern::Offsets(offsets) => offsets.contains(&self.geometry.along_axes(from, to)),
        };
        let most_height = attack
            .max_height
            .map_or(f64::MAX, |most| most.to_f64() * 1000.0);
        let aims = |&(from, to): &(Cell, Cell)| {
            is_in_shape(from, to)
                && self.rise(from, to).abs() as f64 <= most_height
                && (!attack.needs_contact || self.has_contact(from, to))
                && (!(attack.needs_sight || attack.units_block) || sees(from, to))
                && (!attack.units_block || self.has_line_past_units(id, from, to))
        };
        let body = self.body(id, anchor);
        let pairs: Vec<_> = body
            .iter()
            .flat_map(|&from| target.iter().map(move |&to| (from, to)))
            .collect();
        let is_too_near = |&(from, to): &(Cell, Cell)| {
            !matches!(attack.pattern, Pattern::Offsets(_))
                && distance(from, to) < attack.min_range as f64
        };
        !pairs.iter().any(is_too_near) && pairs.iter().any(aims)
    }

    /// A line to an opaque cell need not be clear of the map, since a part of it may be in view.
    fn has_line_past_units(&self, id: i64, from: Cell, to: Cell) -> bool {
        let bodies = self
            .others(id)
            .map(|(other, unit)| self.body(other, unit.cell));
        let taken: Vec<_> = bodies
            .filter(|body| !body.contains(&to))
            .flatten()
            .collect();
        self.has_line(from, to, !self.is_opaque(to), &taken)
    }
}
