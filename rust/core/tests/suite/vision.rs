//! Random play under fog, against a model that works out what each team knows from the whole record.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::convert;
use crate::naive::World;
use crate::{commands, generate, model};

use crate::naive::knowledge::{Happening, Knowledge, TEAMS};

#[derive(Clone)]
struct Snapshot {
    world: World,
    knowledge: Knowledge,
}

pub struct Game {
    pub board: Board,
    now: Snapshot,
    /// What was before each entry, and what happened in that entry.
    done: Vec<(Snapshot, Happening)>,
    undone: Vec<(Snapshot, Happening)>,
}

/// The part of a save that holds the rules, the relations and the map.
fn setting(board: &Board) -> String {
    board.save().split_once(r#""units""#).unwrap().0.to_owned()
}

fn bare_board(rng: &mut Rng, world: &World) -> Board {
    let units = BTreeMap::new();
    generate::board(
        rng,
        &World {
            units,
            ..world.clone()
        },
    )
}

impl Game {
    pub fn new(rng: &mut Rng) -> Self {
        let world = generate::world(rng, 7, 30);
        let board = generate::board(rng, &world);
        let mut foggy = world.clone();
        let now = Snapshot {
            world,
            knowledge: Knowledge::default(),
        };
        let mut game = Self {
            board,
            now,
            done: Vec::new(),
            undone: Vec::new(),
        };
        foggy.rules.fog = Some(generate::fog(rng));
        game.board
            .set_rules(convert::real_rules(foggy.rules))
            .unwrap();
        game.follow_write(foggy, None);
        game
    }

    /// Makes a random write, undo or redo.
    pub fn play(&mut self, rng: &mut Rng) {
        match rng.u8(..14) {
            0 => self.replay(true),
            1 => self.replay(false),
            2 | 3 => self.undo_last_move(rng),
            _ => self.write(rng),
        }
    }
    fn write(&mut self, rng: &mut Rng) {
        let (board, world) = (&mut self.board, &self.now.world);
        let id = rng.i64(1..8);
        let kind = if world.units.contains_key(&id) {
            rng.u8(..19)
        } else {
            rng.u8(..5)
        };
        let mut next = world.clone();
        let mut reveal = None;
        let (accepted, expected) = match kind {
            14 => {
                let mut cells = vec![world.units[&id].cell, generate::cell(rng, world)];
                let team = rng.i64(0..4);
                let accepted = board.reveal(team, &cells).is_ok();
                let believed = self.now.knowledge.world_of(team, world).ground;
                cells.retain(|cell| world.ground.contains_key(cell) || believed.contains_key(cell));
                reveal = Some((team, cells));
                (accepted, Some(next))
            }
            0 | 1 | 15.. => commands::edit_map(rng, board, world),
            2 | 3 => commands::edit_units(rng, board, world, id),
            4 => {
                next.rules.fog = (rng.u8(..4) > 0).then(|| generate::fog(rng));
                (
                    board.set_rules(convert::real_rules(next.rules)).is_ok(),
                    Some(next),
                )
            }
            5 => {
                let radius = generate::pick(rng, &[None, Some(0), Some(1), Some(4), Some(1 << 30)]);
                next.units.get_mut(&id).unwrap().vision = radius;
                (
                    board
                        .set_vision(UnitId(id), radius.map(convert::radius))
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
            self.follow_write(next, reveal);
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

        let knowledge = &self.now.knowledge;
        let hidden_in = |world: &World| {
            let pairs = knowledge
                .hidden_in(world, &|a, b| board.has_sight(a, b))
                .into_iter();
            BTreeSet::from_iter(pairs.filter(|pair| pair.1 == team).map(|pair| pair.0))
        };
        let hidden = hidden_in(world);
        let believed = knowledge.world_of(team, world);
        assert_eq!(range, Vec::from_iter(believed.range(id).into_keys()));
        let truth = World {
            units: believed.units.clone(),
            ..world.clone()
        };
        let charged = truth
            .fare(id, &made.path, false)
            .expect("the true map allows the move");
        assert_eq!((made.cost, made.spent_ap), charged);
        assert!(made.spent_ap as i64 <= terms.required_ap);
        let path = &terms.path;
        let exhausts = |world: &World, cell| {
            world.rules.zone == ZoneOfControl::Exhaust && world.in_zone(id, cell)
        };
        let step_on = |world: &World, step: usize| {
            let may_leave = step == 1 || world.goes_on(id, path[step - 1], false);
            let may_end = step + 1 < path.len() || world.has_footing(id, path[step]);
            let cost = world.step(id, path[step - 1], path[step]);
            (may_leave && may_end, cost, exhausts(world, path[step]))
        };
        let changed =
            (1..path.len()).find(|&step| step_on(&believed, step) != step_on(&truth, step));
        if let Some(step) = changed {
            assert!(made.interrupted && made.path.len() <= step && !board.can_undo_last_move(None));
            if made.discovery.units.is_empty() {
                let last_stop = path[..step].iter().rfind(|&&cell| world.may_stop(id, cell));
                assert_eq!(Some(&made.to()), last_stop);
                assert!(
                    path[step - 1..=step]
                        .iter()
                        .all(|cell| made.discovery.cells.contains(cell))
                );
            }
            let mut next = world.clone();
            next.follow(&made);
            return next;
        }
        let on = |cell| {
            let mut there = world.clone();
            there.units.get_mut(&id).unwrap().cell = cell;
            there
        };
        let spotted = |&cell: &Cell| &hidden - &hidden_in(&on(cell));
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
        assert_eq!(
            made.discovery.units,
            Vec::from_iter(revealed.iter().map(|&id| UnitId(id)))
        );
        assert!(made.discovery.cells.is_empty());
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

    fn follow_write(&mut self, mut next: World, reveal: Option<(i64, Vec<Cell>)>) {
        let board = &self.board;
        let before = &self.now.world;
        let mut what = Happening {
            reveal,
            ..Happening::default()
        };
        for made in board.latest().moves() {
            let team = before.units[&made.unit.0].team;
            for found in &made.revealed {
                next.units
                    .get_mut(&found.0)
                    .unwrap()
                    .hidden_from
                    .remove(&team);
            }
            let Discovery { units, cells } = made.discovery.clone();
            what.discoveries
                .push((made.unit.0, units.iter().map(|id| id.0).collect(), cells));
            what.is_move = true;
        }
        let mut steps_seen = Vec::new();
        for event in board.latest().events(board.grid()) {
            if let Event::Moved {
                unit,
                path,
                seen_steps,
                ..
            } = event
            {
                assert_eq!(seen_steps.is_some(), before.rules.fog.is_some());
                steps_seen.extend(seen_steps.into_iter().flatten().map(|seen| (unit.0, seen)));
                what.paths.insert(unit.0, path);
            }
        }
        let mut knowledge = self.now.knowledge.clone();
        let hidden_by_tick = knowledge.follow(before, &next, &what, &|a, b| board.has_sight(a, b));
        for (id, (team, steps)) in steps_seen {
            let is_seen = |&tick: &usize| !hidden_by_tick[tick].contains(&(id, team));
            assert_eq!(
                steps,
                Vec::from_iter((0..what.paths[&id].len()).filter(is_seen))
            );
        }
        let before = std::mem::replace(
            &mut self.now,
            Snapshot {
                world: next,
                knowledge,
            },
        );
        self.done.push((before, what));
        self.undone.clear();
    }

    fn replay(&mut self, undo: bool) {
        let (result, from, to) = if undo {
            (self.board.undo(), &mut self.done, &mut self.undone)
        } else {
            (self.board.redo(), &mut self.undone, &mut self.done)
        };
        if result.is_ok() {
            let (snapshot, what) = from.pop().unwrap();
            to.push((std::mem::replace(&mut self.now, snapshot), what));
        }
    }

    /// The later writes must have taught the teams what they would have without the move.
    fn undo_last_move(&mut self, rng: &mut Rng) {
        let Some(position) = self.done.iter().rposition(|entry| entry.1.is_move) else {
            return;
        };
        if position + 1 == self.done.len() || self.board.undo_last_move(None).is_err() {
            return;
        }
        self.undone.clear();
        let (before, _) = self.done.remove(position);
        let after = self.done[position].0.world.clone();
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
        }
        let mut knowledge = before.knowledge;
        for index in position..self.done.len() {
            self.done[index].0.knowledge = knowledge.clone();
            let (earlier, what) = &self.done[index];
            let later = &self
                .done
                .get(index + 1)
                .map_or(&self.now, |entry| &entry.0)
                .world;
            let map = bare_board(rng, later);
            knowledge.follow(&earlier.world, later, what, &|a, b| map.has_sight(a, b));
        }
        self.now.knowledge = knowledge;
    }

    fn assert_agreement(&self, rng: &mut Rng, board: &Board) {
        let Snapshot { world, knowledge } = &self.now;
        assert_eq!(hidden_on(board), knowledge.hidden);
        for team in TEAMS {
            let seen = world.seen_cells(team, &|a, b| board.has_sight(a, b));
            assert_eq!(board.seen_cells(team), Vec::from_iter(seen));
            let believed = knowledge.world_of(team, world).ground;
            let explored = (knowledge.explored.iter())
                .filter(|pair| pair.0 == team && believed.contains_key(&pair.1));
            assert_eq!(
                board.explored_cells(team),
                Vec::from_iter(explored.map(|pair| pair.1))
            );
            let entries = knowledge
                .last_seen
                .iter()
                .filter(|(pair, _)| pair.0 == team);
            let entries = entries.map(|(pair, unit)| (UnitId(pair.1), unit.cell));
            assert_eq!(
                board.last_seen(team),
                Vec::from_iter(entries),
                "team {team}"
            );
        }
        let team = rng.i64(0..4);
        let (copy, known) = (
            board.duplicate_for(team, &[]),
            knowledge.world_of(team, world),
        );
        assert_eq!(
            setting(&copy),
            setting(&bare_board(rng, &known)),
            "team {team}"
        );
        assert_eq!(
            copy.unit_ids(),
            Vec::from_iter(known.units.into_keys().map(UnitId))
        );
        let mut loaded = Board::default();
        loaded.load(&copy.save()).unwrap();
        assert_eq!(loaded.duplicate_for(team, &[]).save(), copy.save());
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
    fn knowledge_matches_the_model_after_every_write_undo_and_load(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut game = Game::new(rng);
        let mut mirror = BTreeSet::new();
        follow_events(&mut mirror, &game.board);
        for _ in 0..40 {
            let revision = game.board.revision();
            game.play(rng);
            game.assert_agreement(rng, &game.board);
            if game.board.revision() != revision {
                follow_events(&mut mirror, &game.board);
            }
        }
        let mut loaded = Board::default();
        loaded.load(&game.board.save()).unwrap();
        game.assert_agreement(rng, &loaded);
        prop_assert_eq!(loaded.state_hash(), game.board.state_hash());
    }
}
