//! Contact, and what an attack reaches.

use tactical_move_core::{Attack, Cell, Diagonals};

use super::World;

impl World {
    fn is_wall(&self, cell: Cell) -> bool {
        self.blocked.contains(&cell) || self.ground.get(&cell).is_none_or(|ground| ground.1 < 0)
    }

    pub fn has_contact(&self, a: Cell, b: Cell) -> bool {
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
                .any(|way| !is_fenced(way) && !self.is_wall(way))
    }

    /// Whether a unit on `anchor` could strike a cell. `sees` is the test of sight.
    pub fn strikes(
        &self,
        (id, anchor): (i64, Cell),
        target: Cell,
        attack: &Attack,
        sees: impl Fn(Cell, Cell) -> bool,
    ) -> bool {
        let steps = |from| self.geometry.steps(from, target, self.has_diagonals()) as u64;
        let has_height = |from| {
            let most = attack
                .max_height
                .map_or(f64::MAX, |most| most.to_f64() * 1000.0);
            self.rise(from, target).abs() as f64 <= most
        };
        let aims = |from| {
            steps(from) <= attack.max_range
                && has_height(from)
                && (!attack.needs_contact || self.has_contact(from, target))
                && (!attack.needs_sight || sees(from, target))
        };
        let body = self.body(id, anchor);
        body.iter().all(|&from| steps(from) >= attack.min_range) && body.into_iter().any(aims)
    }
}
