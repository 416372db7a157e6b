//! Turns, whole units and facing, against the naive model.

use std::collections::BTreeSet;

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::generate;
use crate::naive::turns::{self, MAX_AP, Player, Turns};

const ORDERS: [TurnOrder; 3] = [TurnOrder::Teams, TurnOrder::Initiative, TurnOrder::Charge];

fn plain(turn: Turn) -> turns::Turn {
    (turn.round, turn.team, turn.unit.map_or(0, |id| id.0))
}

fn record_of(board: &Board, id: UnitId) -> UnitRecord {
    let unit = board.unit(id).unwrap();
    let data = board.data_of(Owner::Unit(id));
    UnitRecord {
        cell: unit.cell,
        ap: unit.ap as i64,
        max_ap: unit.max_ap as i64,
        prepaid: unit.prepaid as i64,
        has_moved: unit.has_moved,
        team: unit.team,
        profile: (*unit.profile).clone(),
        vision: unit.vision,
        facing: unit.facing.into(),
        pace: unit.pace,
        hidden_from: board.hidden_from(id).to_vec(),
        data: data
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect(),
    }
}

struct Game {
    board: Board,
    now: Turns,
    /// The model before each entry, and whether a turn began in that entry.
    done: Vec<(Turns, bool)>,
    undone: Vec<(Turns, bool)>,
}

impl Game {
    fn set_order(&mut self, order: TurnOrder) {
        let mut rules = self.board.rules().clone();
        (rules.turns.turn_order, self.now.order) = (order, order);
        self.board.set_rules(rules).unwrap();
    }

    /// Each unit keeps to a row of its own, so no move is ever blocked.
    fn add(&mut self, rng: &mut Rng) -> bool {
        let id = self.now.highest_id + 1;
        let player = Player {
            team: rng.i64(-1..3),
            ap: MAX_AP,
            initiative: rng.choice([-5, 0, 7, 7, 30, 64, 250]).unwrap(),
            ..Player::default()
        };
        let cell = Cell::new(0, id as i32);
        let mut record = UnitRecord::new(cell, MAX_AP as i64, Profile::default(), player.team);
        record.pace.initiative = player.initiative;
        assert_eq!(
            self.board.add_unit_from(None, record, false),
            Ok(UnitId(id))
        );
        self.now.highest_id = id;
        self.now.players.insert(id, player).is_none()
    }

    fn edit(&mut self, rng: &mut Rng, id: i64) -> bool {
        let (board, may_move) = (&mut self.board, self.now.may_move(id));
        let player = self.now.players.get_mut(&id).unwrap();
        let team = rng.i64(-1..3);
        match rng.u8(..7) {
            0 => {
                board.remove_unit(UnitId(id)).unwrap();
                self.now.players.remove(&id);
                self.now.have_gone.remove(&id);
            }
            1 => {
                player.initiative = rng.i64(0..120);
                board.set_initiative(UnitId(id), player.initiative).unwrap();
            }
            2 => {
                board.set_team(UnitId(id), team).unwrap();
                player.team = team;
                player.hidden_from.remove(&team);
            }
            3 if team != player.team => {
                board.set_hidden(UnitId(id), team, true).unwrap();
                player.hidden_from.insert(team);
            }
            _ => {
                let Cell { x, y, .. } = board.unit(UnitId(id)).unwrap().cell;
                let Ok(quote) = board.quote_to(UnitId(id), Cell::new(1 - x, y)) else {
                    assert_eq!(player.ap, 0);
                    return false;
                };
                let refusal = board.confirm(UnitId(id), &quote.terms).err();
                assert_eq!(
                    refusal,
                    (!may_move).then_some(Refusal::OutOfTurn(UnitId(id)))
                );
                player.ap -= u64::from(may_move);
                return may_move;
            }
        }
        true
    }

    fn write(&mut self, rng: &mut Rng) {
        let before = self.now.clone();
        let id = rng.choice(self.now.players.keys().copied().collect::<Vec<_>>());
        let kind = rng.u8(..30);
        let begins_turn = id.is_some() && kind < 14;
        let is_written = match id {
            Some(_) if begins_turn => {
                let cost = rng.choice([0, 60, 100, 100, 100, 170]).unwrap();
                assert_eq!(
                    plain(self.board.next_turn(cost).unwrap()),
                    self.now.next(cost)
                );
                let events = self.board.latest().events(self.board.grid());
                assert_eq!(events[0], Event::Turn(self.board.turn()));
                assert!(!self.board.can_undo_last_move(None));
                true
            }
            Some(_) if kind == 14 => {
                self.set_order(rng.choice(ORDERS).unwrap());
                true
            }
            Some(id) if kind < 26 => self.edit(rng, id),
            _ => self.add(rng),
        };
        if is_written {
            self.done.push((before, begins_turn));
            self.undone.clear();
        }
    }

    fn step(&mut self, is_undo: bool) {
        let (from, to) = match is_undo {
            true => (&mut self.done, &mut self.undone),
            false => (&mut self.undone, &mut self.done),
        };
        let (model, begins_turn) = from.pop().unwrap();
        to.push((std::mem::replace(&mut self.now, model), begins_turn));
    }

    fn undo_turn(&mut self) {
        let earlier = &self.done[..self.done.len().saturating_sub(1)];
        let is_possible = earlier.iter().any(|entry| entry.1);
        assert_eq!(self.board.undo_turn().is_ok(), is_possible);
        while is_possible && {
            self.step(true);
            !self.done.last().unwrap().1
        } {}
    }

    fn assert_agreement(&self, board: &Board) {
        assert_eq!(plain(board.turn()), self.now.now);
        assert_eq!(board.unit_ids().len(), self.now.players.len());
        for (&id, player) in &self.now.players {
            let unit = board.unit(UnitId(id)).unwrap();
            assert_eq!((unit.ap, unit.pace.charge), (player.ap, player.charge));
        }
        let foretold = |board: &Board, team| {
            Vec::from_iter(board.next_turns(6, team).unwrap().into_iter().map(plain))
        };
        for team in [None, Some(0), Some(1)] {
            assert_eq!(foretold(board, team), self.now.foretell(6, team));
        }
        let copy = board.duplicate_for(0, &[]);
        let (round, team, id) = self.now.now;
        let player = self.now.players.get(&id);
        let is_known = player.map_or(team == 0, |player| !player.hidden_from.contains(&0));
        assert_eq!(
            plain(copy.turn()),
            (round, team, if is_known { id } else { 0 })
        );
        if round > 0 {
            let mut loaded = Board::default();
            loaded.load(&copy.save()).unwrap();
            assert_eq!(foretold(&loaded, None), self.now.foretell(6, Some(0)));
        }
    }
}

proptest! {
    #![proptest_config(crate::cases(150))]

    #[test]
    fn turns_match_the_model_after_every_write_undo_redo_and_load(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let now = Turns {
            order: TurnOrder::Teams,
            now: (0, 0, 0),
            players: Default::default(),
            have_gone: BTreeSet::new(),
            highest_id: 0,
        };
        let board = generate::drawn(&["11"; 81], 0);
        let mut game = Game { board, now, done: Vec::new(), undone: Vec::new() };
        game.set_order(rng.choice(ORDERS).unwrap());
        game.board.clear_history();
        for _ in 0..80 {
            match rng.u8(..24) {
                0 | 1 if game.board.undo().is_ok() => game.step(true),
                2 | 3 if game.board.redo().is_ok() => game.step(false),
                4 => game.undo_turn(),
                5 => {
                    let hash = game.board.state_hash();
                    game.board.load(&game.board.save()).unwrap();
                    prop_assert_eq!(game.board.state_hash(), hash);
                    (game.done, game.undone) = Default::default();
                }
                _ => game.write(rng),
            }
            game.assert_agreement(&game.board);
        }
    }

    #[test]
    fn a_removed_unit_comes_back_whole_as_one_entry_and_one_event(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::world(rng, 7, 30);
        let mut board = generate::board(rng, &world);
        for id in board.unit_ids() {
            board.release_claim(id).unwrap();
            board.set_initiative(id, rng.i64(..100).max(-3)).unwrap();
            board.face(id, generate::cell(rng, &world)).unwrap();
            board.set_data(Owner::Unit(id), "hp", Some(DataValue::Int(rng.i64(..)))).unwrap();
            board.set_hidden(id, 77, rng.bool()).unwrap();
            let (unit, record) = (board.unit(id).unwrap().clone(), record_of(&board, id));
            board.remove_unit(id).unwrap();
            let without = board.state_hash();
            board.add_unit_from(Some(id), record.clone(), true).unwrap();
            prop_assert_eq!(board.unit(id), Ok(&unit));
            prop_assert_eq!(format!("{:?}", record_of(&board, id)), format!("{record:?}"));
            let mut events = board.latest().events(board.grid());
            events.retain(|event| !matches!(event, Event::Hidden(_, 77)));
            prop_assert_eq!(events, [Event::Added(id, unit.cell)]);
            board.undo().unwrap();
            prop_assert_eq!(board.state_hash(), without);
            board.redo().unwrap();
        }
    }

    #[test]
    fn facing_and_sides_match_the_model_on_every_grid(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::world(rng, 8, 20);
        let mut board = generate::board(rng, &world);
        let geometry = world.geometry;
        for id in Vec::from_iter(world.units.keys().copied().cycle().take(30)) {
            let facing_of = |board: &Board, id| board.unit(id).unwrap().facing;
            let before = facing_of(&board, UnitId(id));
            let cell = generate::cell(rng, &world);
            let expected = if let Ok(quote) = board.quote_to(UnitId(id), cell)
                && let Ok(made) = board.confirm(UnitId(id), &quote.terms)
            {
                world.follow(made);
                world.facing_after(&made.path)
            } else {
                board.face(UnitId(id), cell).unwrap();
                geometry.facing_toward(&world.body(id, world.units[&id].cell), cell)
            };
            let facing = facing_of(&board, UnitId(id));
            prop_assert_eq!(facing, expected.unwrap_or(before), "{:?}", geometry);
            let body = world.body(id, world.units[&id].cell);
            for &from in world.ground.keys() {
                let side = board.side(UnitId(id), from).unwrap();
                prop_assert_eq!(side.name(), geometry.side(&body, facing, from));
            }
            let bow = Attack { targets: Targets::Any, ..Attack::ranged(1, 3) };
            for strike in board.strikes(UnitId(id), &bow).unwrap() {
                let victim = world.body(strike.target.0, world.units[&strike.target.0].cell);
                let rank = |&cell: &Cell| ((geometry.bearing(&victim, cell).0 * 1e4).round() as i64, cell);
                let nearest = world.body(id, strike.cell).into_iter().min_by_key(rank).unwrap();
                let expected = geometry.side(&victim, facing_of(&board, strike.target), nearest);
                prop_assert_eq!(strike.side.name(), expected);
            }
        }
    }
}
