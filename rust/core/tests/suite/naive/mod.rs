//! The rules written again, slowly and from their description.

mod attacks;
mod collisions;
mod facing;
mod floors;
mod fog;
mod geometry;
pub mod knowledge;
mod sight;
mod steps;
mod trips;
pub mod turns;
mod vision;

use std::collections::{BTreeMap, BTreeSet};

pub use floors::pair;
pub use geometry::Geometry;
pub use sight::FOREST;
use tactical_move_core::{Cell, Diagonals, Distance, LastStep, Move, Relation, ZoneOfControl};

/// Costs are in thousandths, and negative for blocked.
pub type Milli = i64;
/// The cost that stands for a solid wall.
pub const SOLID: Milli = -2000;
/// A terrain and its cost.
pub type Painted = (&'static str, Milli);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub diagonals: Diagonals,
    pub diagonal_cost: Milli,
    pub free_zero: bool,
    pub zone: ZoneOfControl,
    pub zone_cost: Milli,
    pub last_step: LastStep,
    pub eye_height: Option<Milli>,
    /// The obstacle height of a forest.
    pub forest_height: Option<Milli>,
    pub sight_distance: Distance,
    pub fog: Option<Fog>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    pub vision: u64,
    pub concealing: Option<&'static str>,
    pub stop_on_sighting: bool,
    pub free_scouting: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub blocked: Option<&'static str>,
    pub overridden: Option<(&'static str, Milli)>,
    pub multiplier: Milli,
    pub size: (i32, i32),
    pub pass_allies: bool,
    pub pass_enemies: bool,
    pub exerts: bool,
    pub ignores: bool,
    /// The most that it may climb and drop, and what each costs.
    pub limits: [Option<Milli>; 2],
    pub rates: [Milli; 2],
    pub headroom: Milli,
    pub no_stop: Option<&'static str>,
    pub halt: Option<&'static str>,
    pub vision: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    pub cell: Cell,
    pub ap: u64,
    pub max_ap: u64,
    pub prepaid: u64,
    pub has_moved: bool,
    pub team: i64,
    pub profile: Profile,
    pub vision: Option<u64>,
    pub hidden_from: BTreeSet<i64>,
    pub claim: Option<Cell>,
    pub route: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub geometry: Geometry,
    pub ground: BTreeMap<Cell, Painted>,
    pub blocked: BTreeSet<Cell>,
    /// Only those that are not zero.
    pub heights: BTreeMap<Cell, Milli>,
    pub has_levels: bool,
    pub bases: BTreeMap<Cell, Milli>,
    /// The lower cell first.
    pub walls: BTreeSet<(Cell, Cell)>,
    pub links: BTreeMap<(Cell, Cell), Painted>,
    /// The lower cell first: the terrain and cost, and whether they replace the entry cost.
    pub edges: BTreeMap<(Cell, Cell), (Painted, bool)>,
    /// Both ways round, and never `Enemy`.
    pub relations: BTreeMap<(i64, i64), Relation>,
    pub rules: Rules,
    pub units: BTreeMap<i64, Unit>,
}

impl Unit {
    pub fn set_ap(&mut self, ap: u64) {
        self.has_moved &= ap <= self.ap;
        (self.ap, self.prepaid) = (ap, 0);
    }

    pub fn refresh(&mut self) {
        (self.ap, self.prepaid, self.has_moved) = (self.max_ap, 0, false);
    }

    /// The greatest cost that it can pay in full.
    pub fn purse(&self) -> u64 {
        self.ap * 1024 + self.prepaid
    }
}

impl World {
    /// The cells that unit `id` would cover from `anchor`.
    pub fn body(&self, id: i64, anchor: Cell) -> Vec<Cell> {
        self.geometry
            .footprint(anchor, self.units[&id].profile.size)
    }

    pub fn others(&self, id: i64) -> impl Iterator<Item = (i64, &Unit)> {
        self.units
            .iter()
            .filter(move |&(&other, _)| other != id)
            .map(|(&other, unit)| (other, unit))
    }

    /// Whether two units would share a cell from these anchors.
    pub fn overlap(&self, (a, at): (i64, Cell), (b, other_at): (i64, Cell)) -> bool {
        let other = self.body(b, other_at);
        self.body(a, at).iter().any(|cell| other.contains(cell))
    }

    pub fn on_map(&self, id: i64, anchor: Cell) -> bool {
        self.body(id, anchor)
            .iter()
            .all(|cell| self.ground.contains_key(cell))
    }

    /// Whether the place is on the map and clear of every other unit, claim and route.
    pub fn is_free(&self, id: i64, anchor: Cell) -> bool {
        self.on_map(id, anchor)
            && self.others(id).all(|(other, unit)| {
                let mut held = [&unit.cell]
                    .into_iter()
                    .chain(&unit.claim)
                    .chain(&unit.route);
                held.all(|&at| !self.overlap((id, anchor), (other, at)))
            })
    }

    pub fn may_be_put(&self, id: i64, anchor: Cell) -> bool {
        anchor == self.units[&id].cell || self.is_free(id, anchor)
    }

    pub fn stands_on(&self, id: i64, anchor: Cell, terrain: Option<&str>) -> bool {
        self.body(id, anchor).iter().any(|cell| {
            self.ground
                .get(cell)
                .is_some_and(|ground| self.names(terrain, ground.0))
        })
    }

    /// Whether a name in a profile or a rule means a terrain.
    pub fn names(&self, written: Option<&str>, terrain: &str) -> bool {
        let edges = self.edges.values().map(|(ground, _)| ground);
        let mut painted = self.ground.values().chain(edges);
        written.is_some_and(|written| {
            written == terrain
                || (written.eq_ignore_ascii_case(terrain)
                    && painted.all(|(name, _)| *name != written))
        })
    }

    pub fn has_footing(&self, id: i64, anchor: Cell) -> bool {
        let unit = &self.units[&id];
        anchor == unit.cell
            || (self.fits(id, anchor) && !self.stands_on(id, anchor, unit.profile.no_stop))
    }

    pub fn may_stop(&self, id: i64, anchor: Cell) -> bool {
        self.has_footing(id, anchor) && self.may_be_put(id, anchor)
    }

    pub fn relation(&self, a: i64, b: i64) -> Relation {
        let otherwise = if a == b {
            Relation::Allied
        } else {
            Relation::Enemy
        };
        self.relations.get(&(a, b)).copied().unwrap_or(otherwise)
    }

    pub fn set_relation(&mut self, a: i64, b: i64, relation: Relation) {
        self.relations
            .extend([((a, b), relation), ((b, a), relation)]);
        self.relations
            .retain(|_, relation| *relation != Relation::Enemy);
    }

    /// Makes a move. One that was cut short gives its cost, and keeps the change.
    pub fn make_move(&mut self, id: i64, path: &[Cell], spent: u64, cut_short: Option<u64>) {
        let unit = self.units.get_mut(&id).unwrap();
        let paid = unit.prepaid + spent * 1024;
        unit.prepaid = cut_short.map_or(0, |cost| paid.saturating_sub(cost));
        unit.has_moved |= path.iter().any(|&cell| cell != unit.cell);
        unit.ap -= spent;
        self.put(id, path[path.len() - 1]);
    }

    /// Follows a move that the board has made, with no ambush in it.
    pub fn follow(&mut self, made: &Move) {
        let cut_short = made.interrupted.then_some(made.cost);
        self.make_move(made.unit.0, &made.path, made.spent_ap, cut_short);
    }

    /// Puts a unit on `cell`.
    pub fn put(&mut self, id: i64, cell: Cell) {
        let unit = self.units.get_mut(&id).unwrap();
        if unit.cell != cell {
            unit.route.clear();
        }
        unit.cell = cell;
        unit.claim = None;
    }
}
