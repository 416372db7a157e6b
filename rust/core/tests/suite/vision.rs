//! Random play under fog, against a model that works out vision from nothing after every write.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::naive::World;
use crate::{commands, generate, model};

const TEAMS: Range<i64> = 0..6;

/// A world, and each team with each cell that it has explored.
#[derive(Clone)]
struct Snapshot {
    world: World,
    explored: BTreeSet<(i64, Cell)>,
}

/// Each unit with each team that it is hidden from.
fn hidden_pairs(world: &World, map: &Board) -> BTreeSet<(i64, i64)> {
    let pairs = world
        .units
        .keys()
        .flat_map(|&id| TEAMS.map(move |team| (id, team)));
    pairs
        .filter(|&(id, team)| world.is_hidden(id, team, &|a, b| map.has_sight(a, b)))
        .collect()
}

fn seen(world: &World, map: &Board) -> BTreeSet<(i64, Cell)> {
    let of_team = |team| {
        let cells = world.seen_cells(team, &|a, b| map.has_sight(a, b));
        cells.into_iter().map(move |cell| (team, cell))
    };
    TEAMS.flat_map(of_team).collect()
}

/// The world on one tick of some events' paths.
fn at_tick(world: &World, events: &[Event], tick: usize) -> World {
    let mut world = world.clone();
    for event in events {
        if let Event::Moved { unit, path, .. } = event {
            world.units.get_mut(&unit.0).unwrap().cell = path[tick.min(path.len() - 1)];
        }
    }
    world
}

struct Game {
    board: Board,
    now: Snapshot,
    /// What was before each entry, and whether that entry holds a move.
    done: Vec<(Snapshot, bool)>,
    undone: Vec<(Snapshot, bool)>,
}

impl Game {
    fn write(&mut self, rng: &mut Rng) {
        let (board, world) = (&mut self.board, &self.now.world);
        let id = rng.i64(1..8);
        let kind = if world.units.contains_key(&id) {
            rng.u8(..14)
        } else {
            rng.u8(..5)
        };
        let mut next = world.clone();
        let (accepted, expected) = match kind {
            0 | 1 => commands::edit_map(rng, board, world),
            2 | 3 => commands::edit_units(rng, board, world, id),
            4 => {
                next.rules.fog = (rng.u8(..4) > 0).then(|| generate::fog(rng));
                (
                    board.set_rules(generate::real_rules(next.rules)).is_ok(),
                    Some(next),
                )
            }
            5 => {
                let radius = generate::pick(rng, &[None, Some(0), Some(1), Some(4), Some(1 << 30)]);
                next.units.get_mut(&id).unwrap().vision = radius;
                (
                    board
                        .set_vision(UnitId(id), radius.map(generate::radius))
                        .is_ok(),
                    Some(next),
                )
            }
            6 => {
                let (team, unit) = (rng.i64(0..3), next.units.get_mut(&id).unwrap());
                let hides = team != unit.team && !unit.hidden_from.remove(&team);
                unit.hidden_from.extend(hides.then_some(team));
                (
                    board.set_hidden(UnitId(id), team, hides).is_ok(),
                    Some(next),
                )
            }
            7 => commands::reserve(rng, board, world, id),
            8 => commands::make_batch(rng, board, world),
            9 => {
                let push = Push {
                    away_from: generate::cell(rng, world),
                    steps: 3,
                    max_climb: None,
                    into: BTreeSet::new(),
                };
                if let [_, .., end] = board.push_unit(UnitId(id), &push).unwrap().path[..] {
                    next.put(id, end);
                }
                (true, Some(next))
            }
            _ => (true, Some(self.walk(rng, id))),
        };
        assert_eq!(accepted, expected.is_some());
        if let Some(next) = expected {
            self.follow_write(next);
        }
    }

    /// Makes a move, and checks where it ends, whom it reveals and whether it can be undone.
    fn walk(&mut self, rng: &mut Rng, id: i64) -> World {
        let (board, world) = (&mut self.board, &self.now.world);
        let team = world.units[&id].team;
        let range = board
            .movement_range(UnitId(id))
            .unwrap()
            .map(|cell, _| cell);
        let terms = board
            .quote_to(UnitId(id), generate::pick(rng, &range))
            .unwrap()
            .terms;
        let made = board.confirm(UnitId(id), &terms).unwrap().clone();

        let hidden = hidden_pairs(world, board)
            .into_iter()
            .filter(|pair| pair.1 == team);
        let hidden: BTreeSet<_> = hidden.map(|(other, _)| other).collect();
        let on = |cell| {
            let mut there = world.clone();
            there.units.get_mut(&id).unwrap().cell = cell;
            there
        };
        let spotted = |&cell: &Cell| {
            &hidden
                - &hidden_pairs(&on(cell), board)
                    .into_iter()
                    .filter(|pair| pair.1 == team)
                    .map(|pair| pair.0)
                    .collect()
        };
        let is_enemy =
            |other: &i64| world.relation(team, world.units[other].team) == Relation::Enemy;
        let stops = world.rules.fog.is_some_and(|fog| fog.stop_on_sighting);
        let sighting = terms
            .path
            .iter()
            .position(|cell| stops && spotted(cell).iter().any(is_enemy));
        let (mut end, _, mut revealed) = world.walk_among_hidden(id, &terms.path, &hidden, false);
        if let Some(step) = sighting.filter(|&step| step + 1 < terms.path.len()) {
            let bumps_first = |other: &i64| {
                !world.may_pass(id, *other)
                    && terms.path[..=step]
                        .iter()
                        .any(|&cell| world.overlap((id, cell), (*other, world.units[other].cell)))
            };
            if !hidden.iter().any(bumps_first) {
                end = *terms.path[..=step]
                    .iter()
                    .rfind(|&&cell| world.may_stop(id, cell))
                    .unwrap();
                revealed = spotted(&terms.path[step])
                    .into_iter()
                    .filter(is_enemy)
                    .collect();
            }
        }
        let revealed: BTreeSet<_> = made.path.iter().flat_map(spotted).chain(revealed).collect();
        assert_eq!(made.to(), end);
        assert_eq!(
            made.revealed,
            Vec::from_iter(revealed.iter().map(|&id| UnitId(id)))
        );

        let has_sight = |a, b| board.has_sight(a, b);
        let seen_before = world.seen_cells(team, &has_sight);
        let scouts = |&cell: &Cell| {
            !on(cell)
                .seen_cells(team, &has_sight)
                .is_subset(&seen_before)
        };
        let may_not_scout = world.rules.fog.is_some_and(|fog| !fog.free_scouting);
        let is_barred = !revealed.is_empty() || (may_not_scout && made.path.iter().any(scouts));
        assert_eq!(board.can_undo_last_move(None), !is_barred);

        let mut next = world.clone();
        next.follow(&made);
        next
    }

    fn follow_write(&mut self, mut next: World) {
        let board = &self.board;
        let before = &self.now.world;
        for made in board.latest().moves() {
            for found in &made.revealed {
                let team = before.units[&made.unit.0].team;
                next.units
                    .get_mut(&found.0)
                    .unwrap()
                    .hidden_from
                    .remove(&team);
            }
        }
        let events = board.latest().events(board.grid());
        let mut explored = self.now.explored.clone();
        for event in &events {
            if let Event::Moved {
                unit,
                path,
                seen_steps,
                ..
            } = event
            {
                assert_eq!(seen_steps.is_some(), before.rules.fog.is_some());
                for (&team, steps) in seen_steps.iter().flatten() {
                    let is_seen = |&tick: &usize| {
                        !at_tick(before, &events, tick)
                            .is_hidden(unit.0, team, &|a, b| board.has_sight(a, b))
                    };
                    assert_eq!(steps, &Vec::from_iter((0..path.len()).filter(is_seen)));
                }
                for tick in (1..path.len()).filter(|_| before.rules.fog.is_some()) {
                    explored.extend(seen(&at_tick(before, &events, tick), board));
                }
            }
        }
        if next.rules.fog.is_some() {
            explored.extend(seen(&next, board));
        }
        let is_move = !board.latest().moves().is_empty();
        let before = std::mem::replace(
            &mut self.now,
            Snapshot {
                world: next,
                explored,
            },
        );
        self.done.push((before, is_move));
        self.undone.clear();
    }

    fn replay(&mut self, undo: bool) {
        let (result, from, to) = if undo {
            (self.board.undo(), &mut self.done, &mut self.undone)
        } else {
            (self.board.redo(), &mut self.undone, &mut self.done)
        };
        if result.is_ok() {
            let (snapshot, is_move) = from.pop().unwrap();
            to.push((std::mem::replace(&mut self.now, snapshot), is_move));
        }
    }

    /// The later writes must have explored what they would have without the move.
    fn undo_last_move(&mut self, rng: &mut Rng) {
        let Some(position) = self.done.iter().rposition(|entry| entry.1) else {
            return;
        };
        if position + 1 == self.done.len() || self.board.undo_last_move(None).is_err() {
            return;
        }
        self.undone.clear();
        let (before, _) = self.done.remove(position);
        let after = self.done[position].0.world.clone();
        let mut explored = before.explored;
        for later in self.done[position..]
            .iter_mut()
            .map(|entry| &mut entry.0)
            .chain([&mut self.now])
        {
            // A later write may have hidden the unit that moved, and that stays.
            let mut ends = [before.world.clone(), after.clone()];
            for (id, unit) in ends.iter_mut().flat_map(|end| &mut end.units) {
                unit.hidden_from = later.world.units[id].hidden_from.clone();
            }
            model::take_back(&mut later.world, &ends[0], &ends[1]);
            if later.world.rules.fog.is_some() {
                let map = World {
                    units: BTreeMap::new(),
                    ..later.world.clone()
                };
                explored.extend(seen(&later.world, &generate::board(rng, &map)));
            }
            later.explored = explored.clone();
        }
    }

    fn assert_agreement(&self, board: &Board) {
        let Snapshot { world, explored } = &self.now;
        let pairs = |cells: &dyn Fn(i64) -> Vec<Cell>| {
            Vec::from_iter(
                TEAMS.flat_map(|team| cells(team).into_iter().map(move |cell| (team, cell))),
            )
        };
        assert_eq!(hidden_on(board), hidden_pairs(world, board));
        assert_eq!(
            pairs(&|team| board.seen_cells(team)),
            Vec::from_iter(seen(world, board))
        );
        assert_eq!(
            pairs(&|team| board.explored_cells(team)),
            Vec::from_iter(explored.iter().copied())
        );
    }
}

fn hidden_on(board: &Board) -> BTreeSet<(i64, i64)> {
    let pairs = board
        .unit_ids()
        .into_iter()
        .flat_map(|id| TEAMS.map(move |team| (id.0, team)));
    pairs
        .filter(|&(id, team)| board.is_hidden(UnitId(id), team).unwrap())
        .collect()
}

/// Brings the pairs of a unit and a team that it is hidden from up to date, by the events alone.
/// They must then be right for every team that has a unit.
fn follow_events(hidden: &mut BTreeSet<(i64, i64)>, board: &Board) {
    for event in board.latest().events(board.grid()) {
        match event {
            Event::Shown(id, team) => drop(hidden.remove(&(id.0, team))),
            Event::Hidden(id, team) => drop(hidden.insert((id.0, team))),
            Event::Removed(id, _) => hidden.retain(|pair| pair.0 != id.0),
            _ => {}
        }
    }
    let differences = &*hidden ^ &hidden_on(board);
    assert!(
        differences
            .iter()
            .all(|&(_, team)| board.team_units(team).is_empty())
    );
}

proptest! {
    #![proptest_config(crate::cases(150))]

    #[test]
    fn vision_matches_the_model_after_every_write_undo_and_load(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::world(rng, 7, 30);
        let board = generate::board(rng, &world);
        let mut foggy = world.clone();
        let now = Snapshot { world, explored: BTreeSet::new() };
        let mut game = Game { board, now, done: Vec::new(), undone: Vec::new() };
        foggy.rules.fog = Some(generate::fog(rng));
        game.board.set_rules(generate::real_rules(foggy.rules)).unwrap();
        game.follow_write(foggy);
        let mut mirror = BTreeSet::new();
        follow_events(&mut mirror, &game.board);
        for _ in 0..40 {
            let revision = game.board.revision();
            match rng.u8(..12) {
                0 => game.replay(true),
                1 => game.replay(false),
                2 | 3 => game.undo_last_move(rng),
                _ => game.write(rng),
            }
            game.assert_agreement(&game.board);
            if game.board.revision() != revision {
                follow_events(&mut mirror, &game.board);
            }
        }
        let mut loaded = Board::default();
        loaded.load(&game.board.save()).unwrap();
        game.assert_agreement(&loaded);
        prop_assert_eq!(loaded.state_hash(), game.board.state_hash());
    }
}
