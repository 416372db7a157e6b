//! The rule for who sees whom under fog.
//!
//! A watcher sees a target if some cell of the target is within the watcher's radius of some cell
//! of the watcher, and there is a line of sight both ways. The watcher's team and the team's allies
//! see whatever the watcher sees.
//!
//! Only units near each other are ever compared, so a query costs the same however large the armies
//! are. The exception is a board on which some unit can see across the whole map.

use std::cell::{Cell as Counter, OnceCell};

use rustc_hash::FxHashMap;

use super::crowd::Crowd;
use super::viewpoint::Viewpoint;
use crate::base::{Cell, UnitId};
use crate::grid::Footprint;
use crate::map::Map;
use crate::sight::Sight;
use crate::state::knowledge::Teams;
use crate::state::state::State;
use crate::units::Unit;

/// Sorting the units costs about as much as this many searches through them.
const SEARCHES_PER_SORT: u32 = 16;

/// The units of a state as they look around, some of them perhaps part of the way along a path.
pub(crate) struct Eyes<'a> {
    state: &'a State,
    map: &'a Map,
    sight: Sight<'a>,
    /// The anchors of the units partway along a path, and the cells covered by these units.
    underway: FxHashMap<UnitId, Cell>,
    underway_owners: FxHashMap<Cell, UnitId>,
    /// A sorted index of the units, built after enough searches with no unit moving.
    crowd: OnceCell<Crowd<'a>>,
    searches: Counter<u32>,
}

impl<'a> Eyes<'a> {
    pub fn new(state: &'a State) -> Self {
        Self::on_map(state, &state.map)
    }

    /// The units as they would look around on a map that a team believes in.
    pub fn on_map(state: &'a State, map: &'a Map) -> Self {
        Self {
            state,
            map,
            sight: Sight::new(map, &state.rules),
            underway: FxHashMap::default(),
            underway_owners: FxHashMap::default(),
            crowd: OnceCell::new(),
            searches: Counter::new(0),
        }
    }

    /// Treats some units as standing where their paths put them at a tick.
    pub(in crate::state) fn go_to_tick(&mut self, paths: &[(UnitId, &[Cell])], tick: usize) {
        let anchors = paths
            .iter()
            .map(|&(id, path)| (id, path[tick.min(path.len() - 1)]));
        self.underway.extend(anchors);
        self.underway_owners.clear();
        self.crowd.take();
        self.searches.set(0);
        for &(id, _) in paths {
            let cells = self.viewpoint(id).map(|viewpoint| self.cells(viewpoint));
            self.underway_owners
                .extend(cells.into_iter().flatten().map(|cell| (cell, id)));
        }
    }

    pub fn viewpoint(&self, id: UnitId) -> Option<Viewpoint<'a>> {
        let unit = self.state.roster.get(id)?;
        let anchor = self.underway.get(&id).copied().unwrap_or(unit.cell);
        Some(Viewpoint { id, unit, anchor })
    }

    fn cells(&self, viewpoint: Viewpoint) -> Footprint {
        self.state
            .grid()
            .footprint(viewpoint.anchor, viewpoint.unit.size())
    }

    pub(in crate::state) fn radius(&self, unit: &Unit) -> u64 {
        unit.own_vision()
            .unwrap_or(self.state.rules.sight.vision)
            .get()
    }

    /// An upper bound on every unit's radius of vision.
    pub(in crate::state) fn widest(&self) -> u64 {
        self.state
            .rules
            .sight
            .vision
            .get()
            .max(self.state.vision.widest)
    }

    /// The units with a cell within `steps` of `centre` along each axis, by ascending id.
    pub(in crate::state) fn near_cell(&self, centre: Cell, steps: u64) -> Vec<Viewpoint<'a>> {
        let grid = self.state.grid();
        self.searches.set(self.searches.get().saturating_add(1));
        let mut near = if self.searches.get() > SEARCHES_PER_SORT {
            let everybody =
                (self.state.roster.unordered()).filter_map(|(id, _)| self.viewpoint(id));
            let crowd = self.crowd.get_or_init(|| Crowd::new(grid, everybody));
            crowd.near(grid, centre, steps)
        } else {
            let mut ids = owners_near(self.map, self.state.roster.owners(), centre, steps);
            ids.retain(|id| !self.underway.contains_key(id));
            ids.extend(owners_near(self.map, &self.underway_owners, centre, steps));
            ids.into_iter()
                .filter_map(|id| self.viewpoint(id))
                .collect()
        };
        near.sort_unstable_by_key(|viewpoint| viewpoint.id);
        near.dedup_by_key(|viewpoint| viewpoint.id);
        near
    }

    /// Like [`Self::near_cell`], but measured from any cell of a unit. The result may include a few
    /// units further away.
    pub(in crate::state) fn near(&self, viewpoint: Viewpoint, steps: u64) -> Vec<Viewpoint<'a>> {
        self.near_cell(viewpoint.anchor, steps + viewpoint.unit.size().extent())
    }

    /// Whether `watcher` sees `target`, assuming the game has not hidden the target.
    pub fn sees(&self, watcher: Viewpoint, target: Viewpoint) -> bool {
        let (map, rules) = (self.map, &self.state.rules);
        let radius = self.radius(watcher.unit);
        let targets = self.cells(target);
        let conceals = |&cell: &Cell| {
            let ground = map.ground(cell);
            ground
                .is_some_and(|ground| map.lists(&rules.sight.concealing_terrains, &ground.terrain))
        };
        let is_concealed = targets.iter().all(conceals);
        let is_beside = |from, to| {
            map.grid
                .steps_between(from, to, rules.movement.allow_diagonals())
                <= 1
        };
        let sees_part = |from, to| {
            self.sight.ruler.is_within(from, to, radius)
                && (!is_concealed || is_beside(from, to))
                && self.sight.sees(from, to)
                && self.sight.sees(to, from)
        };
        let from_cell = |&from: &Cell| targets.iter().any(|&to| sees_part(from, to));
        self.cells(watcher).iter().any(from_cell)
    }

    /// Whether a unit would see another from any of some anchors.
    pub fn sees_from_any(&self, watcher: Viewpoint, anchors: &[Cell], target: Viewpoint) -> bool {
        let grid = self.state.grid();
        let reach =
            self.radius(watcher.unit) + watcher.unit.size().extent() + target.unit.size().extent();
        let place = grid.lattice(target.anchor);
        let mut near = anchors
            .iter()
            .filter(|&&anchor| grid.lattice(anchor).chebyshev_to(place) <= reach);
        near.any(|&anchor| self.sees(Viewpoint { anchor, ..watcher }, target))
    }

    /// The teams that have a cell in view, some more than once.
    pub fn teams_that_see(&self, cell: Cell) -> Vec<i64> {
        let near = self.near_cell(cell, self.widest()).into_iter();
        let watchers = near.filter(|&watcher| self.sees_cell(watcher, cell));
        watchers
            .flat_map(|watcher| Vec::from_iter(self.informed_teams(watcher).iter()))
            .collect()
    }

    /// Whether a cell is near enough for a unit to see, if nothing is in the way.
    pub(super) fn is_in_radius(&self, watcher: Viewpoint, cell: Cell) -> bool {
        let radius = self.radius(watcher.unit);
        (self.cells(watcher).iter()).any(|&from| self.sight.ruler.is_within(from, cell, radius))
    }

    /// Whether a cell is in a unit's [view](Self::view).
    pub(in crate::state) fn sees_cell(&self, watcher: Viewpoint, cell: Cell) -> bool {
        let radius = self.radius(watcher.unit);
        let sees = |&from: &Cell| {
            self.sight.ruler.is_within(from, cell, radius) && self.sight.sees(from, cell)
        };
        self.cells(watcher).iter().any(sees)
    }

    /// The teams that see what a unit sees.
    pub(in crate::state) fn informed_teams(&self, viewpoint: Viewpoint) -> Teams {
        self.state.teams_informed_by(viewpoint.id, viewpoint.unit)
    }

    /// The teams that see a unit through the eyes of the watchers that `counts` accepts, if the
    /// game has not hidden the unit.
    pub(in crate::state) fn seen_by(
        &self,
        target: Viewpoint,
        counts: impl Fn(UnitId) -> bool,
    ) -> Teams {
        self.add_watching_teams(self.informed_teams(target), target, counts)
    }

    /// The teams that would see a unit on some anchor, if the unit's own eyes were not there.
    pub fn teams_that_would_see(&self, target: Viewpoint) -> Teams {
        self.add_watching_teams(Teams::default(), target, |_| true)
    }

    fn add_watching_teams(
        &self,
        mut teams: Teams,
        target: Viewpoint,
        counts: impl Fn(UnitId) -> bool,
    ) -> Teams {
        for watcher in self.near(target, self.widest()) {
            let informed_teams = self.informed_teams(watcher);
            let adds_a_team = informed_teams.iter().any(|team| !teams.contains(team));
            if adds_a_team && counts(watcher.id) && self.sees(watcher, target) {
                teams.extend(informed_teams.iter());
            }
        }
        teams
    }

    /// The units that `watcher` sees and the fog still hides from the watcher's team, by ascending
    /// id.
    pub fn spotted_by(&self, watcher: Viewpoint) -> Vec<Viewpoint<'a>> {
        let State { vision, hiding, .. } = self.state;
        let team = watcher.unit.team;
        let mut near = self.near(watcher, self.radius(watcher.unit));
        near.retain(|&other| {
            vision.hides(other.id, team)
                && !hiding.contains(other.id, team)
                && self.sees(watcher, other)
        });
        near
    }

    /// Pairs each unit seen by `watcher` with each team informed by `watcher`, if this may be the
    /// team's last sight of the unit. Units that the team sees anyway are left out.
    pub fn glimpsed_by(&self, watcher: Viewpoint) -> Vec<(i64, UnitId)> {
        let State { vision, hiding, .. } = self.state;
        let informed_teams = self.informed_teams(watcher);
        let mut pairs = Vec::new();
        for other in self.near(watcher, self.radius(watcher.unit)) {
            let is_news = |&team: &i64| {
                (vision.hides(other.id, team)
                    || (self.underway.contains_key(&other.id) && other.unit.team != team))
                    && !hiding.contains(other.id, team)
            };
            if informed_teams.iter().any(|team| is_news(&team)) && self.sees(watcher, other) {
                pairs.extend(
                    informed_teams
                        .iter()
                        .filter(is_news)
                        .map(|team| (team, other.id)),
                );
            }
        }
        pairs
    }

    /// The cells that a unit sees from any of `anchors`, in order.
    pub fn view(&self, unit: &Unit, anchors: &[Cell]) -> Vec<Cell> {
        let covered = |&anchor: &Cell| self.state.grid().footprint(anchor, unit.size());
        let mut cells: Vec<_> = anchors.iter().flat_map(covered).collect();
        cells.sort_unstable();
        cells.dedup();
        self.sight.cells_around(&cells, self.radius(unit))
    }

    /// The cells that a team sees, in order.
    pub fn seen_cells(&self, team: i64) -> Vec<Cell> {
        let mut cells_by_radius: FxHashMap<u64, Vec<Cell>> = FxHashMap::default();
        for (id, unit) in self.state.roster.select(|_| true) {
            let viewpoint = Viewpoint::of(id, unit);
            if self.informed_teams(viewpoint).contains(team) {
                let cells = cells_by_radius.entry(self.radius(unit)).or_default();
                cells.extend(self.cells(viewpoint));
            }
        }
        let views = cells_by_radius.iter();
        let views = views.map(|(&radius, cells)| self.sight.cells_around(cells, radius));
        // Usually all units have the same radius, and then there is nothing to merge.
        let merged = views.reduce(|mut all, more| {
            all.extend(more);
            all.sort();
            all.dedup();
            all
        });
        merged.unwrap_or_default()
    }
}

/// The owners of the cells within `steps` of `centre` along each axis, some more than once. The
/// search goes through the cells in range or through the owners, whichever are fewer.
fn owners_near(
    map: &Map,
    owners: &FxHashMap<Cell, UnitId>,
    centre: Cell,
    steps: u64,
) -> Vec<UnitId> {
    let (grid, area) = (&map.grid, map.frame.inner());
    let centre = grid.lattice(centre);
    if (2 * steps + 1).saturating_pow(2) < owners.len() as u64 / area.level_count() {
        let mut found = Vec::new();
        for level in area.levels() {
            let square = centre.square(steps as i64);
            square.for_each(|place| found.extend(owners.get(&grid.cell(place, level))));
        }
        found
    } else {
        let near = owners
            .iter()
            .filter(|&(&cell, _)| grid.lattice(cell).chebyshev_to(centre) <= steps);
        near.map(|(_, &id)| id).collect()
    }
}
