//! Whether two timed paths collide, tick by tick.

use tactical_move_core::Cell;

use super::World;

impl World {
    /// Describes the first shared cell, swap or crossed diagonal. Each path's last cell is kept for
    /// ever.
    pub fn collision(
        &self,
        (a, first): (i64, &[Cell]),
        (b, second): (i64, &[Cell]),
    ) -> Option<String> {
        let at = |path: &[Cell], tick: usize| path[tick.min(path.len() - 1)];
        (0..first.len().max(second.len())).find_map(|tick| {
            let a_now = at(first, tick);
            let b_now = at(second, tick);
            let a_next = at(first, tick + 1);
            let b_next = at(second, tick + 1);
            let what = if self.overlap((a, a_now), (b, b_now)) {
                "share a cell"
            } else if self.overlap((a, a_next), (b, b_now)) && self.overlap((a, a_now), (b, b_next))
            {
                "swap"
            } else if self
                .midpoints(a, a_now, a_next)
                .iter()
                .any(|point| self.midpoints(b, b_now, b_next).contains(point))
            {
                "cross"
            } else {
                return None;
            };
            Some(format!(
                "{a} and {b} {what} at tick {tick}: {first:?} {second:?}"
            ))
        })
    }

    /// Where each cell of a unit is halfway through a diagonal step.
    fn midpoints(&self, id: i64, from: Cell, to: Cell) -> Vec<[i32; 3]> {
        let offset = self.geometry.offset(from, to);
        let centres = self
            .body(id, from)
            .into_iter()
            .map(|cell| self.geometry.centre(cell));
        centres
            .filter(|_| self.geometry.sides(offset).is_some())
            .map(|(u, v)| [u + offset.0 / 2, v + offset.1 / 2, from.level.max(to.level)])
            .collect()
    }

    /// A unit's route or, without one, its cell.
    pub fn track(&self, id: i64) -> &[Cell] {
        let unit = &self.units[&id];
        if unit.route.is_empty() {
            std::slice::from_ref(&unit.cell)
        } else {
            &unit.route
        }
    }

    /// Whether the unit may reserve a route.
    pub fn route_is_clear(&self, id: i64, path: &[Cell]) -> bool {
        path.iter().all(|&cell| self.on_map(id, cell))
            && self.others(id).all(|(other, unit)| {
                self.collision((id, path), (other, self.track(other)))
                    .is_none()
                    && unit.claim.is_none_or(|claim| {
                        !self.overlap((id, path[path.len() - 1]), (other, claim))
                    })
            })
    }

    /// Panics unless every unit is on the map, with a route that is clear and a claim of its own.
    pub fn assert_consistent(&self) {
        for (&id, unit) in &self.units {
            assert!(
                self.route_is_clear(id, self.track(id)),
                "unit {id} collides among {:?}",
                self.units
            );
            let shared = |(other, them): (i64, &super::Unit)| {
                unit.claim
                    .zip(them.claim)
                    .is_some_and(|(a, b)| self.overlap((id, a), (other, b)))
            };
            assert!(!self.others(id).any(shared), "unit {id} shares a claim");
        }
    }
}
