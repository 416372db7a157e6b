//! Random play against the naive model, with a history of whole snapshots.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::convert;
use crate::naive::World;
use crate::{commands, generate};

/// The world before a history entry, and whether the entry holds a move.
type Entry = (World, bool);

struct Game {
    board: Board,
    world: World,
    done: Vec<Entry>,
    undone: Vec<Entry>,
    /// Each open group's entry, once it has a write.
    groups: Vec<Option<Entry>>,
}

impl Game {
    fn record(&mut self, (before, is_move): Entry) {
        match self.groups.last_mut() {
            Some(group) => group.get_or_insert((before, false)).1 |= is_move,
            None => {
                self.undone.clear();
                self.done.push((before, is_move));
            }
        }
    }

    fn write(&mut self, rng: &mut Rng, kind: u8) -> bool {
        let board = &mut self.board;
        let world = &self.world;
        let id = rng.i64(1..6);
        let placed = world.units.contains_key(&id);
        let ((accepted, expected), is_move) = match kind {
            0..2 => (commands::edit_map(rng, board, world), false),
            2..6 if placed => (commands::make_move(rng, board, world, id), true),
            6..9 if placed => (commands::reserve(rng, board, world, id), false),
            9 => (commands::make_batch(rng, board, world), true),
            _ => (commands::edit_units(rng, board, world, id), false),
        };
        assert_eq!(
            accepted,
            expected.is_some(),
            "command {kind} for unit {id} in {world:?}"
        );
        if let Some(next) = expected {
            let before = std::mem::replace(&mut self.world, next);
            self.record((before, is_move));
        }
        accepted
    }

    fn replay(&mut self, undo: bool) -> bool {
        let (result, from, to) = if undo {
            (self.board.undo(), &mut self.done, &mut self.undone)
        } else {
            (self.board.redo(), &mut self.undone, &mut self.done)
        };
        assert_eq!(result.is_ok(), self.groups.is_empty() && !from.is_empty());
        if let Ok(replay) = &result {
            let (world, is_move) = from.pop().unwrap();
            let anchors = |world: &World| {
                world
                    .units
                    .iter()
                    .map(|(&id, unit)| (id, unit.cell))
                    .collect::<BTreeMap<_, _>>()
            };
            let mut sprites = anchors(&self.world);
            for change in &self.board.differences(replay).units {
                if change.removed {
                    sprites.remove(&change.id.0)
                } else {
                    sprites.insert(change.id.0, change.to)
                };
            }
            assert_eq!(
                sprites,
                anchors(&world),
                "following changed_units keeps sprites in place"
            );
            to.push((std::mem::replace(&mut self.world, world), is_move));
        }
        result.is_ok()
    }

    fn undo_last_move(&mut self) -> bool {
        let Some(position) = self
            .done
            .iter()
            .rposition(|entry| entry.1)
            .filter(|_| self.groups.is_empty())
        else {
            assert!(self.board.undo_last_move(None).is_err());
            return false;
        };
        let is_latest = position + 1 == self.done.len();
        if let Err(refusal) = self.board.undo_last_move(None) {
            let is_expected =
                [Reason::UndoStateMismatch, Reason::UndoBarred].contains(&refusal.reason());
            assert!(!is_latest && is_expected);
            return false;
        }
        let (before, _) = self.done.remove(position);
        if is_latest {
            self.undone
                .push((std::mem::replace(&mut self.world, before), true));
        } else {
            self.undone.clear();
            let after = self.done[position].0.clone();
            for later in self.done[position..]
                .iter_mut()
                .map(|entry| &mut entry.0)
                .chain([&mut self.world])
            {
                take_back(later, &before, &after);
            }
        }
        true
    }

    fn close_group(&mut self, keep: bool) -> bool {
        let result = if keep {
            self.board.end_group()
        } else {
            self.board.cancel_group().map(drop)
        };
        assert_eq!(result.is_ok(), !self.groups.is_empty());
        match self.groups.pop().flatten() {
            Some(entry) if keep => self.record(entry),
            Some((before, _)) => self.world = before,
            None => {}
        }
        result.is_ok()
    }

    fn play(&mut self, kind: u8, rng: &mut Rng) {
        let observe = |board: &Board| {
            (
                board.state_hash(),
                board.revision(),
                board.can_undo(),
                board.can_redo(),
            )
        };
        let before = observe(&self.board);
        let accepted = match kind {
            0..14 => self.write(rng, kind),
            14 | 15 => self.replay(true),
            16 => self.replay(false),
            17 | 18 => self.undo_last_move(),
            19 => {
                self.board.begin_group(false);
                self.groups.push(None);
                true
            }
            _ => self.close_group(kind < 22),
        };
        assert!(
            accepted || observe(&self.board) == before,
            "a refusal changed something"
        );
        assert!(self.board.revision() >= before.1 + u64::from(accepted && kind < 19));
        self.assert_agreement(rng);
    }

    fn assert_agreement(&self, rng: &mut Rng) {
        let board = &self.board;
        let world = &self.world;
        world.assert_consistent();
        assert_eq!(
            board.unit_ids(),
            world.units.keys().map(|&id| UnitId(id)).collect::<Vec<_>>()
        );
        let mut held = BTreeSet::new();
        for (&id, unit) in &world.units {
            let real = board.unit(UnitId(id)).unwrap();
            assert_eq!(
                (real.cell, real.ap, real.max_ap, real.team),
                (unit.cell, unit.ap, unit.max_ap, unit.team)
            );
            assert_eq!(
                (real.prepaid, real.has_moved),
                (unit.prepaid, unit.has_moved)
            );
            assert_eq!(
                (real.claim, real.route(), &*real.profile),
                (
                    unit.claim,
                    &*unit.route,
                    &convert::real_profile(&unit.profile)
                )
            );
            for cell in world.body(id, unit.cell) {
                assert!(held.insert(cell) && board.unit_at(cell) == Some(UnitId(id)));
            }
        }
        assert_eq!(board.reserved_cells(UnitId(0)), Vec::from_iter(held));
        let cell = generate::cell(rng, world);
        let tick = rng.usize(..6);
        let covering = |anchor: &dyn Fn(i64) -> Option<Cell>| {
            world
                .units
                .keys()
                .copied()
                .find(|&id| anchor(id).is_some_and(|at| world.body(id, at).contains(&cell)))
                .map(UnitId)
        };
        assert_eq!(
            board.claimed_by(cell),
            covering(&|id| world.units[&id].claim)
        );
        assert_eq!(
            board.reserved_at(cell, tick as u64),
            covering(&|id| world
                .track(id)
                .get(tick)
                .or(world.track(id).last())
                .copied())
        );
        let no_units = World {
            units: BTreeMap::new(),
            ..world.clone()
        };
        let mut fresh = generate::board(rng, &no_units);
        // The map, the rules and the relations come first in a save.
        let setting = |save: &str| save.split_once(r#""units""#).unwrap().0.to_owned();
        let save = board.save();
        assert_eq!(setting(&save), setting(&fresh.save()));
        fresh.load(&save).unwrap();
        assert_eq!(fresh.save(), save);
    }
}

/// Reverses in `later` the differences between `before` and `after`, which it must still have.
pub fn take_back(later: &mut World, before: &World, after: &World) {
    fn map<K: Ord + Copy, V: Clone + PartialEq>(
        later: &mut BTreeMap<K, V>,
        before: &BTreeMap<K, V>,
        after: &BTreeMap<K, V>,
    ) {
        let changed: BTreeSet<_> = before
            .keys()
            .chain(after.keys())
            .filter(|key| before.get(key) != after.get(key))
            .collect();
        for key in changed {
            assert!(
                later.remove(key).as_ref() == after.get(key),
                "a later write was undone"
            );
            later.extend(before.get(key).map(|value| (*key, value.clone())));
        }
    }
    fn set<K: Ord + Copy>(later: &mut BTreeSet<K>, before: &BTreeSet<K>, after: &BTreeSet<K>) {
        *later = &*later ^ &(before ^ after);
    }
    map(&mut later.ground, &before.ground, &after.ground);
    map(&mut later.heights, &before.heights, &after.heights);
    map(&mut later.edges, &before.edges, &after.edges);
    map(&mut later.relations, &before.relations, &after.relations);
    map(&mut later.links, &before.links, &after.links);
    map(&mut later.units, &before.units, &after.units);
    set(&mut later.blocked, &before.blocked, &after.blocked);
    set(&mut later.walls, &before.walls, &after.walls);
    if before.rules != after.rules {
        assert_eq!(
            std::mem::replace(&mut later.rules, before.rules),
            after.rules
        );
    }
}

/// Which command to give, and the seed for its arguments.
fn commands() -> impl Strategy<Value = Vec<(u8, u64)>> {
    prop::collection::vec((0..23_u8, any::<u64>()), 0..150)
}

proptest! {
    #![proptest_config(crate::cases(200))]

    #[test]
    fn random_play_matches_the_model(seed: u64, steps in commands()) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::world(rng, 5, 9);
        let board = generate::board(rng, &world);
        let first_hash = board.state_hash();
        let mut game = Game {
            board,
            world,
            done: Vec::new(),
            undone: Vec::new(),
            groups: Vec::new(),
        };
        for (kind, seed) in steps {
            game.play(kind, &mut Rng::with_seed(seed));
        }

        while game.close_group(true) {}
        let last_hash = game.board.state_hash();
        let entries = game.done.len();
        while game.replay(true) {
            game.assert_agreement(rng);
        }
        prop_assert_eq!(game.board.state_hash(), first_hash);
        (0..entries).for_each(|_| assert!(game.replay(false)));
        prop_assert_eq!(game.board.state_hash(), last_hash);
    }
}
