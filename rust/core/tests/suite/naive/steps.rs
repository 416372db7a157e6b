//! What a step and a path cost.

use std::collections::BTreeMap;

use pathfinding::prelude::dijkstra_all;
use tactical_move_core::{Cell, Diagonals, ZoneOfControl};

use super::geometry::Point;
use super::{Milli, World};

impl World {
    pub fn has_diagonals(&self) -> bool {
        self.rules.diagonals != Diagonals::Never
    }

    fn wall(&self, a: Cell, b: Cell) -> bool {
        self.walls.contains(&(a.min(b), a.max(b)))
    }

    fn counted(&self, cost: Milli) -> Option<Milli> {
        (cost >= 0).then_some(if cost == 0 && !self.rules.free_zero {
            1000
        } else {
            cost
        })
    }

    fn entry(&self, id: i64, cell: Cell) -> Option<Milli> {
        let profile = &self.units[&id].profile;
        let &(terrain, cost) = self.ground.get(&cell)?;
        if self.blocked.contains(&cell) || profile.blocked == Some(terrain) {
            return None;
        }
        self.counted(
            profile
                .overridden
                .filter(|&(name, _)| name == terrain)
                .map_or(cost, |(_, cost)| cost),
        )
    }

    pub fn fits(&self, id: i64, anchor: Cell) -> bool {
        let body = self.body(id, anchor);
        body.iter()
            .all(|&a| self.entry(id, a).is_some() && body.iter().all(|&b| !self.wall(a, b)))
    }

    pub fn rise(&self, from: Cell, to: Cell) -> Milli {
        self.heights.get(&to).unwrap_or(&0) - self.heights.get(&from).unwrap_or(&0)
    }

    /// What the change of height between two cells costs the unit, in millionths, if it can make
    /// it.
    fn climb(&self, id: i64, from: Cell, to: Cell) -> Option<i64> {
        let profile = &self.units[&id].profile;
        let rise = self.rise(from, to);
        let way = if rise > 0 { 0 } else { 1 };
        profile.limits[way]
            .is_none_or(|limit| rise.abs() <= limit)
            .then_some(rise.abs() * profile.rates[way])
    }

    /// The dearest climb of any of the unit's cells, if all can make theirs.
    fn body_climb(&self, id: i64, from: Cell, offset: Point) -> Option<i64> {
        let climbs = self
            .body(id, from)
            .into_iter()
            .map(|cell| self.climb(id, cell, self.geometry.shifted(cell, offset)));
        climbs.collect::<Option<Vec<_>>>()?.into_iter().max()
    }

    fn in_zone(&self, id: i64, anchor: Cell) -> bool {
        let unit = &self.units[&id];
        let mut enemies = self
            .others(id)
            .filter(|(_, other)| other.team != unit.team && other.profile.exerts);
        !unit.profile.ignores
            && enemies.any(|(enemy, other)| {
                let beside = |&a: &Cell| {
                    self.body(enemy, other.cell).iter().any(|&b| {
                        self.geometry.steps(a, b, self.has_diagonals()) == 1
                            && self.climb(enemy, b, a).is_some()
                    })
                };
                self.body(id, anchor).iter().any(beside)
            })
    }

    /// What a step that is not a link costs before zones and the multiplier, in millionths.
    fn walk(&self, id: i64, from: Cell, to: Cell) -> Option<i64> {
        let geometry = self.geometry;
        let offset = self.geometry.offset(from, to);
        let body = self.body(id, from);
        let slant = if geometry.edges().contains(&offset) {
            body.iter()
                .all(|&cell| !self.wall(cell, geometry.shifted(cell, offset)))
                .then_some(1000)?
        } else {
            let clear = |side| {
                let no_walls = |&cell: &Cell| {
                    let beside = geometry.shifted(cell, side);
                    !self.wall(cell, beside) && !self.wall(beside, geometry.shifted(cell, offset))
                };
                body.iter().all(no_walls)
                    && (self.rules.diagonals == Diagonals::Always
                        || (self.fits(id, geometry.shifted(from, side))
                            && self.body_climb(id, from, side).is_some()))
            };
            (self.has_diagonals() && geometry.sides(offset)?.into_iter().all(clear))
                .then_some(self.rules.diagonal_cost)?
        };
        let entered = self
            .body(id, to)
            .into_iter()
            .filter(|cell| !body.contains(cell));
        let entry = entered.filter_map(|cell| self.entry(id, cell)).max()?;
        Some(entry * slant + self.body_climb(id, from, offset)?)
    }

    pub fn step(&self, id: i64, from: Cell, to: Cell) -> Option<u64> {
        let ground = match self.links.get(&(from, to)) {
            Some(&cost) => self.counted(cost)? * 1000,
            None if self.geometry.steps(from, to, true) == 1 => self.walk(id, from, to)?,
            None => return None,
        };
        let zone = if self.in_zone(id, to) {
            self.rules.zone_cost
        } else {
            0
        };
        let billionths = (ground + zone * 1000) * self.units[&id].profile.multiplier;
        let cost = if billionths == 0 {
            0
        } else {
            (1024 * billionths / 1_000_000_000).max(1)
        };
        self.fits(id, to).then_some(cost as u64)
    }

    /// Whether a route that entered `anchor` may go on. In a timed path, bodies are collisions
    /// instead.
    fn goes_on(&self, id: i64, anchor: Cell, timed: bool) -> bool {
        let unit = &self.units[&id];
        let passable = |team| {
            timed
                || if team == unit.team {
                    unit.profile.pass_allies
                } else {
                    unit.profile.pass_enemies
                }
        };
        (self.rules.zone == ZoneOfControl::Off || !self.in_zone(id, anchor))
            && self.others(id).all(|(other, them)| {
                passable(them.team) || !self.overlap((id, anchor), (other, them.cell))
            })
    }

    /// The cost and the action points of a path from the unit's cell.
    pub fn fare(&self, id: i64, path: &[Cell], timed: bool) -> Option<(u64, u64)> {
        let unit = &self.units[&id];
        let mut path = path.to_vec();
        if timed {
            path.dedup();
        }
        let middle = path.get(1..path.len() - 1).unwrap_or_default();
        if path[0] != unit.cell || !middle.iter().all(|&cell| self.goes_on(id, cell, timed)) {
            return None;
        }
        let cost: u64 = path
            .windows(2)
            .map(|step| self.step(id, step[0], step[1]))
            .sum::<Option<_>>()?;
        let exhausted = path.len() > 1
            && self.rules.zone == ZoneOfControl::Exhaust
            && self.in_zone(id, path[path.len() - 1]);
        Some((
            cost,
            cost.div_ceil(1024).max(if exhausted { unit.ap } else { 0 }),
        ))
    }

    /// The least cost of every cell that the unit can reach at any price.
    pub fn costs(&self, id: i64) -> BTreeMap<Cell, u64> {
        let start = self.units[&id].cell;
        let reached = dijkstra_all(&start, |&from| {
            let onward = from == start || self.goes_on(id, from, false);
            let steps = self
                .ground
                .keys()
                .filter(|_| onward)
                .filter_map(|&to| Some((to, self.step(id, from, to)?)));
            steps.collect::<Vec<_>>()
        });
        reached
            .into_iter()
            .map(|(cell, (_, cost))| (cell, cost))
            .chain([(start, 0)])
            .collect()
    }
}
