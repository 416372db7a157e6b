//! What a step and a path cost.

use std::collections::BTreeMap;

use pathfinding::prelude::dijkstra_all;
use tactical_move_core::{Cell, Diagonals, LastStep, Relation, ZoneOfControl};

use super::geometry::Point;
use super::{Milli, SOLID, World, pair};

impl World {
    pub fn has_diagonals(&self) -> bool {
        self.rules.diagonals != Diagonals::Never
    }

    pub fn wall(&self, a: Cell, b: Cell) -> bool {
        self.walls.contains(&pair(a, b))
    }

    fn counted(&self, cost: Milli) -> Option<Milli> {
        (cost >= 0).then_some(if cost == 0 && !self.rules.free_zero {
            1000
        } else {
            cost
        })
    }

    /// What the unit makes of a terrain and its cost. Negative if it cannot pass.
    fn own_cost(&self, id: i64, (terrain, cost): (&str, Milli)) -> Milli {
        let profile = &self.units[&id].profile;
        let overridden = profile
            .overridden
            .filter(|&(name, _)| self.names(Some(name), terrain));
        if cost == SOLID || self.names(profile.blocked, terrain) {
            -1
        } else {
            overridden.map_or(cost, |(_, cost)| cost)
        }
    }

    fn entry(&self, id: i64, cell: Cell) -> Option<Milli> {
        let cost = self.own_cost(id, *self.ground.get(&cell)?);
        self.counted(cost).filter(|_| !self.blocked.contains(&cell))
    }

    /// What rivers and fences add to a step with no edge of its own, if they allow it.
    fn round_the_corner(&self, id: i64, from: Cell, offset: Point) -> Option<Milli> {
        let Some(sides) = self.geometry.sides(offset) else {
            return Some(0);
        };
        let added = |a: Cell, b: Cell| match self.edges.get(&(a.min(b), a.max(b))) {
            None => Some(0),
            Some(&(ground, _)) if self.own_cost(id, ground) < 0 => None,
            Some(&(_, true)) => Some(0),
            Some(&(ground, false)) => Some(self.own_cost(id, ground)),
        };
        let to = self.geometry.shifted(from, offset);
        let ways = sides.map(|side| self.geometry.shifted(from, side));
        let costs = ways.map(|beside| Some(added(from, beside)? + added(beside, to)?));
        costs.into_iter().flatten().min()
    }

    /// In millionths, the dearest way into ground of that entry cost, if no edge is closed.
    fn over_edges(
        &self,
        id: i64,
        from: Cell,
        (offset, level): (Point, i32),
        entry: Milli,
        slant: Milli,
    ) -> Option<i64> {
        let over = |a: Cell| {
            let a = a.on_level(a.level.max(level));
            let b = self.geometry.shifted(a, offset);
            let Some(&(ground, replaces)) = self.edges.get(&(a.min(b), a.max(b))) else {
                return Some(entry * slant + self.round_the_corner(id, a, offset)? * 1000);
            };
            let cost = self.own_cost(id, ground);
            (cost >= 0).then_some(if replaces {
                cost * slant
            } else {
                entry * slant + cost * 1000
            })
        };
        self.body(id, from)
            .into_iter()
            .map(over)
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .max()
    }

    pub fn fits(&self, id: i64, anchor: Cell) -> bool {
        self.may_cover(id, anchor, &[])
            && self
                .body(id, anchor)
                .iter()
                .all(|&cell| self.has_headroom(id, cell, cell))
    }

    /// Whether the unit could be on `anchor`, apart from any fault in the cells that it `has`.
    pub fn may_cover(&self, id: i64, anchor: Cell, has: &[Cell]) -> bool {
        let body = self.body(id, anchor);
        let is_open =
            |&a: &Cell| self.entry(id, a).is_some() && body.iter().all(|&b| !self.wall(a, b));
        self.on_map(id, anchor) && body.iter().filter(|cell| !has.contains(cell)).all(is_open)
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
    fn body_climb(&self, id: i64, from: Cell, to: Cell) -> Option<i64> {
        let crossings = self.crossings(id, from, to);
        let body = self.body(id, from);
        let is_passable = |&(left, entered): &(Cell, Cell)| {
            body.contains(&entered) || self.has_headroom(id, left, entered)
        };
        let stays_whole = body.len() == 1 || from.level == to.level;
        (stays_whole && crossings.iter().all(is_passable)).then_some(())?;
        let climbs = crossings
            .into_iter()
            .map(|(left, entered)| self.climb(id, left, entered));
        climbs.collect::<Option<Vec<_>>>()?.into_iter().max()
    }

    pub fn in_zone(&self, id: i64, anchor: Cell) -> bool {
        let unit = &self.units[&id];
        let mut enemies = self.others(id).filter(|(_, other)| {
            self.relation(other.team, unit.team) == Relation::Enemy && other.profile.exerts
        });
        !unit.profile.ignores && enemies.any(|(enemy, _)| self.reaches(enemy, id, anchor))
    }

    /// Whether the zone or the ambush of an enemy reaches a unit on `anchor`.
    pub fn reaches(&self, enemy: i64, id: i64, anchor: Cell) -> bool {
        let beside = |&a: &Cell| {
            self.body(enemy, self.units[&enemy].cell).iter().any(|&b| {
                self.geometry.steps(a, b, self.has_diagonals()) == 1
                    && self.has_contact(b, a)
                    && self.climb(enemy, b, a).is_some()
            })
        };
        self.body(id, anchor).iter().any(beside)
    }

    /// What a step that is not a link costs before zones and the multiplier, in millionths.
    fn walk(&self, id: i64, from: Cell, to: Cell) -> Option<i64> {
        let geometry = self.geometry;
        let offset = self.geometry.offset(from, to);
        let body = self.body(id, from);
        let mut front = body.clone();
        front.retain(|&cell| !body.contains(&geometry.shifted(cell, offset)));
        // Thin walls belong to the level of the higher end.
        front
            .iter_mut()
            .for_each(|cell| cell.level = from.level.max(to.level));
        let slant = if geometry.edges().contains(&offset) {
            front
                .iter()
                .all(|&cell| !self.wall(cell, geometry.shifted(cell, offset)))
                .then_some(1000)?
        } else {
            let clear = |side| {
                let no_walls = |&cell: &Cell| {
                    let beside = geometry.shifted(cell, side);
                    !self.wall(cell, beside) && !self.wall(beside, geometry.shifted(cell, offset))
                };
                front.iter().all(no_walls)
            };
            let is_open = |&side: &Point| {
                let leads_on = |beside: Cell| {
                    let is_walled = |&(left, entered): &(Cell, Cell)| {
                        !body.contains(&entered) && self.wall(left, entered)
                    };
                    self.fits(id, beside)
                        && self.opening(beside, to) > 0
                        && !self.crossings(id, from, beside).iter().any(is_walled)
                        && self.body_climb(id, from, beside).is_some()
                        && self
                            .over_edges(id, from, (side, beside.level), 0, 0)
                            .is_some()
                };
                self.column(geometry.shifted(from, side))
                    .into_iter()
                    .any(leads_on)
            };
            let sides = geometry.sides(offset)?;
            let has_room = match self.rules.diagonals {
                Diagonals::Never => false,
                Diagonals::Always => true,
                Diagonals::NoSqueezing => sides.iter().any(is_open),
                Diagonals::NoCornerCutting => sides.iter().all(is_open),
            };
            (has_room && sides.into_iter().all(clear)).then_some(self.rules.diagonal_cost)?
        };
        let entered = self
            .body(id, to)
            .into_iter()
            .filter(|cell| !body.contains(cell));
        let entry = entered.filter_map(|cell| self.entry(id, cell)).max()?;
        Some(
            self.over_edges(id, from, (offset, to.level), entry, slant)?
                + self.body_climb(id, from, to)?,
        )
    }

    /// The cell that each cell of the body leaves, with the cell that it enters.
    fn crossings(&self, id: i64, from: Cell, to: Cell) -> Vec<(Cell, Cell)> {
        let offset = self.geometry.offset(from, to);
        let crossing = |cell| (cell, self.geometry.shifted(cell, offset).on_level(to.level));
        self.body(id, from).into_iter().map(crossing).collect()
    }

    pub fn step(&self, id: i64, from: Cell, to: Cell) -> Option<u64> {
        let ground = match self.links.get(&(from, to)) {
            Some(&link) => {
                let cost = if link.0.is_empty() {
                    link.1
                } else {
                    self.own_cost(id, link)
                };
                (cost >= 0 && self.fits(id, to)).then_some(cost * 1000)?
            }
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
        self.may_cover(id, to, &self.body(id, from))
            .then_some(cost as u64)
    }

    /// Whether a route that entered `anchor` may go on. In a timed path, bodies are collisions
    /// instead.
    pub fn goes_on(&self, id: i64, anchor: Cell, timed: bool) -> bool {
        let unit = &self.units[&id];
        let passable = |team| {
            timed
                || if self.relation(team, unit.team) == Relation::Allied {
                    unit.profile.pass_allies
                } else {
                    unit.profile.pass_enemies
                }
        };
        !self.stands_on(id, anchor, unit.profile.halt)
            && (self.rules.zone == ZoneOfControl::Off || !self.in_zone(id, anchor))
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
        if path[0] != unit.cell
            || !self.has_footing(id, path[path.len() - 1])
            || !middle.iter().all(|&cell| self.goes_on(id, cell, timed))
        {
            return None;
        }
        let steps: Vec<_> = path
            .windows(2)
            .map(|step| self.step(id, step[0], step[1]))
            .collect::<Option<_>>()?;
        let cost: u64 = steps.iter().sum();
        let Some(last) = steps.last() else {
            return Some((0, 0));
        };
        Some((
            cost,
            self.required_ap(
                id,
                [path[path.len() - 2], path[path.len() - 1]],
                cost - last,
                cost,
            ),
        ))
    }

    /// The action points for a move, given its last step and its cost before and after that.
    pub fn required_ap(&self, id: i64, [from, to]: [Cell; 2], before: u64, cost: u64) -> u64 {
        let unit = &self.units[&id];
        let is_capped = match self.rules.last_step {
            LastStep::Strict => false,
            LastStep::Overdraft => before < unit.purse(),
            LastStep::OneStep => {
                before == 0 && from == unit.cell && unit.ap >= unit.max_ap && unit.ap > 0
            }
        };
        let exhausted = self.rules.zone == ZoneOfControl::Exhaust && self.in_zone(id, to);
        let owed = cost.saturating_sub(unit.prepaid);
        let required = owed.div_ceil(1024).max(if exhausted { unit.ap } else { 0 });
        if is_capped {
            required.min(unit.ap)
        } else {
            required
        }
    }

    /// The least cost of every cell that the unit can reach at any price.
    pub fn costs(&self, id: i64) -> BTreeMap<Cell, u64> {
        let start = self.units[&id].cell;
        let reached = dijkstra_all(&start, |&from| {
            let onward = from == start || self.goes_on(id, from, false);
            if onward {
                self.steps_from(id, from)
            } else {
                Vec::new()
            }
        });
        reached
            .into_iter()
            .map(|(cell, (_, cost))| (cell, cost))
            .chain([(start, 0)])
            .collect()
    }

    pub fn steps_from(&self, id: i64, from: Cell) -> Vec<(Cell, u64)> {
        self.ground
            .keys()
            .filter_map(|&to| Some((to, self.step(id, from, to)?)))
            .collect()
    }

    /// The least cost among the moves to each cell that can be paid for, and the action points that
    /// it takes.
    pub fn affordable(&self, id: i64) -> BTreeMap<Cell, (u64, u64)> {
        let unit = &self.units[&id];
        let mut moves = BTreeMap::from([(unit.cell, (0, 0))]);
        for (from, before) in self.costs(id) {
            if before > unit.purse() || (from != unit.cell && !self.goes_on(id, from, false)) {
                continue;
            }
            for (to, step) in self.steps_from(id, from) {
                let fare = (
                    before + step,
                    self.required_ap(id, [from, to], before, before + step),
                );
                if fare.1 <= unit.ap && moves.get(&to).is_none_or(|&known| fare < known) {
                    moves.insert(to, fare);
                }
            }
        }
        moves
    }

    /// Those of the affordable moves that end where the unit may stop.
    pub fn range(&self, id: i64) -> BTreeMap<Cell, (u64, u64)> {
        let mut moves = self.affordable(id);
        moves.retain(|&cell, _| self.may_stop(id, cell));
        moves
    }
}
