//! Who sees whom, worked out from nothing by asking about every pair.

use std::collections::BTreeSet;

use tactical_move_core::{Cell, Relation};

use super::World;

/// The test of sight between two cells, which has a model of its own.
pub type HasSight<'a> = &'a dyn Fn(Cell, Cell) -> bool;

impl World {
    fn is_in_radius(&self, id: i64, from: Cell, to: Cell) -> bool {
        let usual = self.rules.fog.map_or(5, |fog| fog.vision);
        let unit = &self.units[&id];
        let radius = unit.vision.or(unit.profile.vision).unwrap_or(usual);
        self.distance(from, to, self.rules.sight_distance) <= radius as f64
    }

    /// Whether a team sees through the eyes of a unit.
    pub fn informs(&self, id: i64, team: i64) -> bool {
        let unit = &self.units[&id];
        self.relation(unit.team, team) == Relation::Allied && !unit.hidden_from.contains(&team)
    }

    pub fn sees(&self, watcher: i64, target: i64, has_sight: HasSight) -> bool {
        let [own, theirs] = [watcher, target].map(|id| self.body(id, self.units[&id].cell));
        let concealing = self.rules.fog.and_then(|fog| fog.concealing);
        let is_concealed = theirs
            .iter()
            .all(|cell| self.names(concealing, self.ground[cell].0));
        let sees = |from, to| {
            self.is_in_radius(watcher, from, to)
                && (!is_concealed || self.geometry.steps(from, to, self.has_diagonals()) <= 1)
                && has_sight(from, to)
                && has_sight(to, from)
        };
        own.iter()
            .any(|&from| theirs.iter().any(|&to| sees(from, to)))
    }

    pub fn is_hidden(&self, id: i64, team: i64, has_sight: HasSight) -> bool {
        let mut watchers = self
            .units
            .keys()
            .filter(|&&other| self.informs(other, team));
        self.units[&id].hidden_from.contains(&team)
            || (self.rules.fog.is_some()
                && !watchers.any(|&other| other == id || self.sees(other, id, has_sight)))
    }

    pub fn seen_cells(&self, team: i64, has_sight: HasSight) -> BTreeSet<Cell> {
        let mut seen = BTreeSet::new();
        for (&id, unit) in self.units.iter().filter(|&(&id, _)| self.informs(id, team)) {
            for from in self.body(id, unit.cell) {
                let is_seen = |&&to: &&Cell| self.is_in_radius(id, from, to) && has_sight(from, to);
                seen.extend(self.ground.keys().filter(is_seen));
            }
        }
        seen
    }
}
