//! What each team knows, worked out by looking at everything on every tick of every write.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use tactical_move_core::{Cell, Relation};

use super::vision::HasSight;
use super::{Unit, World};

pub const TEAMS: Range<i64> = 0..6;
/// The id under which a remembered unit is put into a world.
const GHOST: i64 = -1;

/// What a write did, beyond turning one world into another.
#[derive(Clone, Debug, Default)]
pub struct Happening {
    pub is_move: bool,
    pub paths: BTreeMap<i64, Vec<Cell>>,
    /// A mover, the units that cut its move short, and the cells that did.
    pub discoveries: Vec<(i64, Vec<i64>, Vec<Cell>)>,
    pub reveal: Option<(i64, Vec<Cell>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    has_play_begun: bool,
    /// Each team's map, in a world whose other parts mean nothing. Empty without fog.
    maps: BTreeMap<i64, World>,
    /// Pairs of a unit and a team.
    found: BTreeSet<(i64, i64)>,
    pub hidden: BTreeSet<(i64, i64)>,
    pub explored: BTreeSet<(i64, Cell)>,
    /// By team and then by unit.
    pub last_seen: BTreeMap<(i64, i64), Unit>,
}

impl World {
    /// This world with the units where some paths have them on a tick.
    pub fn at_tick(&self, paths: &BTreeMap<i64, Vec<Cell>>, tick: usize) -> Self {
        let mut world = self.clone();
        for (id, path) in paths {
            world.units.get_mut(id).unwrap().cell = path[tick.min(path.len() - 1)];
        }
        world
    }

    /// Copies all that is seen with a cell from the true world.
    fn look_at(&mut self, truth: &Self, cell: Cell) {
        fn copy<K: Ord + Copy, V: Clone>(
            to: &mut BTreeMap<K, V>,
            from: &BTreeMap<K, V>,
            is_seen: impl Fn(&K) -> bool,
        ) {
            to.retain(|key, _| !is_seen(key));
            to.extend(
                from.iter()
                    .filter(|(key, _)| is_seen(key))
                    .map(|(key, value)| (*key, value.clone())),
            );
        }
        let touches = |&(a, b): &(Cell, Cell)| a == cell || b == cell;
        copy(&mut self.ground, &truth.ground, |&other| other == cell);
        copy(&mut self.heights, &truth.heights, |&other| other == cell);
        copy(&mut self.bases, &truth.bases, |&other| other == cell);
        copy(&mut self.links, &truth.links, touches);
        copy(&mut self.edges, &truth.edges, touches);
        self.blocked.remove(&cell);
        self.blocked.extend(truth.blocked.get(&cell));
        self.walls.retain(|wall| !touches(wall));
        self.walls
            .extend(truth.walls.iter().copied().filter(touches));
    }

    fn would_see(&self, team: i64, ghost: &Unit, has_sight: HasSight) -> bool {
        let mut haunted = self.clone();
        haunted.units.insert(GHOST, ghost.clone());
        let mut watchers = self.units.keys().filter(|&&id| self.informs(id, team));
        watchers.any(|&id| haunted.sees(id, GHOST, has_sight))
    }
}

impl Knowledge {
    /// The world on a team's map, with only the units that the team knows.
    pub fn world_of(&self, team: i64, truth: &World) -> World {
        let mut known = World {
            relations: truth.relations.clone(),
            rules: truth.rules,
            units: truth.units.clone(),
            ..self.maps.get(&team).unwrap_or(truth).clone()
        };
        known
            .units
            .retain(|&id, _| !self.hidden.contains(&(id, team)));
        known
    }

    /// The pairs of a unit and a team that the unit is hidden from.
    pub fn hidden_in(&self, world: &World, has_sight: HasSight) -> BTreeSet<(i64, i64)> {
        let pairs = world
            .units
            .keys()
            .flat_map(|&id| TEAMS.map(move |team| (id, team)));
        let is_hidden = |&(id, team): &(i64, i64)| match self.found.contains(&(id, team)) {
            true => world.units[&id].hidden_from.contains(&team),
            false => world.is_hidden(id, team, has_sight),
        };
        pairs.filter(is_hidden).collect()
    }

    fn look_at(&mut self, team: i64, world: &World, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            self.explored.insert((team, cell));
            self.maps.get_mut(&team).unwrap().look_at(world, cell);
        }
    }

    fn note_units(&mut self, world: &World) {
        for (&id, unit) in &world.units {
            let seeing = TEAMS.filter(|&team| !self.hidden.contains(&(id, team)));
            self.last_seen
                .extend(seeing.map(|team| ((team, id), unit.clone())));
        }
    }

    fn look_around(&mut self, world: &World, has_sight: HasSight) {
        self.hidden = self.hidden_in(world, has_sight);
        self.last_seen
            .retain(|&(team, _), ghost| !world.would_see(team, ghost, has_sight));
        self.note_units(world);
        for team in TEAMS {
            self.look_at(team, world, world.seen_cells(team, has_sight));
            self.notice_gaps(team, world);
        }
    }

    /// A team learns that a cell is gone if the team would see the cell, were it put back.
    fn notice_gaps(&mut self, team: i64, world: &World) {
        let known = self.maps.get_mut(&team).unwrap();
        let mut gone = known.ground.clone();
        gone.retain(|cell, _| !world.ground.contains_key(cell));
        gone.retain(|&cell, &mut ground| {
            let mut ghostly = world.clone();
            ghostly.ground.insert(cell, ground);
            ghostly.set_slab(cell, known.base(cell), known.height(cell));
            // The model has no rule for a part of a wall, so on a flat map it asks a board.
            let flat = (!world.has_levels).then(|| {
                let empty = World {
                    units: BTreeMap::new(),
                    ..ghostly.clone()
                };
                crate::generate::board(&mut fastrand::Rng::with_seed(0), &empty)
            });
            let has_sight = |a, b| {
                flat.as_ref().map_or_else(
                    || ghostly.has_clear_line(a, b),
                    |board| board.has_sight(a, b),
                )
            };
            ghostly.seen_cells(team, &has_sight).contains(&cell)
        });
        gone.into_keys().for_each(|cell| known.look_at(world, cell));
    }

    /// Follows one write, and returns the hidden pairs of each tick of its paths. `has_sight` is
    /// that of the world after the write.
    pub fn follow(
        &mut self,
        before: &World,
        after: &World,
        what: &Happening,
        has_sight: HasSight,
    ) -> Vec<BTreeSet<(i64, i64)>> {
        let mut by_tick = Vec::new();
        if after.rules.fog.is_none() {
            (self.maps, self.found, self.last_seen) = Default::default();
            self.hidden = self.hidden_in(after, has_sight);
            self.has_play_begun |= what.is_move;
            return by_tick;
        }
        if !self.has_play_begun || self.maps.is_empty() {
            self.maps = TEAMS.map(|team| (team, after.clone())).collect();
        }
        self.has_play_begun |= what.is_move;
        if before.rules.fog.is_some() {
            self.note_units(before);
        }
        let is_seen_to_leave = |&(team, id): &(i64, i64)| {
            before.units.contains_key(&id)
                && !after.units.contains_key(&id)
                && !self.hidden.contains(&(id, team))
        };
        self.last_seen.retain(|pair, _| !is_seen_to_leave(pair));
        for tick in 0..what.paths.values().map(Vec::len).max().unwrap_or(0) {
            self.look_around(&before.at_tick(&what.paths, tick), has_sight);
            self.found.retain(|(id, _)| !what.paths.contains_key(id));
            by_tick.push(self.hidden.clone());
        }
        self.found.retain(|(id, _)| after.units.contains_key(id));
        for team in TEAMS {
            self.follow_discoveries(team, before, after, what);
        }
        self.look_around(after, has_sight);
        self.last_seen.retain(|&(team, id), _| {
            !after.units.contains_key(&id) || self.hidden.contains(&(id, team))
        });
        for team in TEAMS {
            self.paint_what_must_exist(team, after);
        }
        by_tick
    }

    fn follow_discoveries(&mut self, team: i64, before: &World, after: &World, what: &Happening) {
        let mut found = Vec::new();
        for (mover, units, cells) in &what.discoveries {
            if before.informs(*mover, team) {
                found.extend(units);
            }
            if after.informs(*mover, team) {
                self.look_at(team, after, cells.iter().copied());
            }
        }
        if let Some((looker, cells)) = &what.reveal
            && after.relation(*looker, team) == Relation::Allied
        {
            self.look_at(team, after, cells.iter().copied());
            let is_on_them = |unit: &Unit| {
                let body = after.geometry.footprint(unit.cell, unit.profile.size);
                body.iter().any(|cell| cells.contains(cell))
            };
            self.last_seen
                .retain(|&(own, _), ghost| own != team || !is_on_them(ghost));
            let lit = after
                .units
                .iter()
                .filter(|(_, unit)| is_on_them(unit) && !unit.hidden_from.contains(&team));
            found.extend(lit.map(|(id, _)| id));
        }
        found.retain(|id: &i64| after.units[id].team != team);
        self.found.extend(found.into_iter().map(|id| (id, team)));
    }

    /// There is a cell at each end of a wall, an edge or a link, and under a unit that is known.
    fn paint_what_must_exist(&mut self, team: i64, truth: &World) {
        let known = self.world_of(team, truth);
        let borders = known
            .walls
            .iter()
            .chain(known.edges.keys())
            .filter(|_| !truth.has_levels);
        let pairs = known.links.keys().chain(borders);
        let mut cells = Vec::from_iter(pairs.flat_map(|&(a, b)| [a, b]));
        for (&id, unit) in &known.units {
            let anchors = [&unit.cell]
                .into_iter()
                .chain(&unit.claim)
                .chain(&unit.route);
            cells.extend(anchors.flat_map(|&anchor| truth.body(id, anchor)));
        }
        let map = self.maps.get_mut(&team).unwrap();
        cells.retain(|cell| !map.ground.contains_key(cell) && truth.ground.contains_key(cell));
        for cell in cells {
            map.ground.insert(cell, truth.ground[&cell]);
            if truth.has_levels {
                map.set_slab(cell, truth.base(cell), truth.height(cell));
            }
        }
    }
}
