//! Boards that follow a feed or a playback, in random play over every write.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::convert;
use crate::naive::World;
use crate::{commands, fog, generate};

/// A take on each line, as this crate once wrote them. The file must never be edited.
const REPLAY: &str = include_str!("../golden/takes/v1_replay.jsonl");

/// Makes any one call that can write. `world` only supplies cells, so it may be out of date.
fn write_anything(rng: &mut Rng, board: &mut Board, world: &World) {
    let [id, other] = [0; 2].map(|_| UnitId(rng.i64(1..10)));
    let [cell, far] = [0; 2].map(|_| generate::cell(rng, world));
    let (team, number) = (rng.i64(0..3), rng.i64(0..9));
    let profile = convert::real_profile(&generate::profile(rng, world.geometry));
    let owner = generate::pick(rng, &[Owner::Board, Owner::Unit(id), Owner::Cell(cell)]);
    let value = (number > 1).then_some(DataValue::Int(number));
    let push = Push {
        away_from: cell,
        steps: 3,
        max_climb: None,
        into: BTreeSet::new(),
    };
    let _may_be_refused = match rng.u8(..48) {
        0..5 => {
            commands::edit_map(rng, board, world);
            Ok(())
        }
        5..8 => board.set_data(owner, generate::pick(rng, &["hp", "hand"]), value),
        8 | 9 => board.add_unit(id, cell, 9, profile, team),
        10 => board.remove_unit(id),
        11 => board.set_hidden(id, team, rng.bool()),
        12 => board.set_team(id, team),
        13 => board.set_profile(id, profile),
        14 => board.set_vision(id, Some(convert::radius(number as u64))),
        15 => board.place_unit(id, cell),
        16 => board.swap_units(id, other),
        17 => board.push_unit(id, &push).map(drop),
        18 => board.reveal(team, &[cell, far]),
        19 => board.next_turn(100).map(drop),
        20 => board
            .face(id, cell)
            .and(board.set_initiative(other, number)),
        21 => board.claim(id, &[cell, far]).map(drop),
        22 => (board.find_path(cell, far, None)).and_then(|path| board.reserve_route(id, &path, 0)),
        23 => board.advance(1),
        24 => board.undo().map(drop),
        25 => board.redo().map(drop),
        26 => board.undo_last_move(None).map(drop),
        27 => board.undo_turn().map(drop),
        28 => {
            board.begin_group(false);
            Ok(())
        }
        29 | 30 => board.end_group(),
        31 | 32 => board.cancel_group().map(drop),
        33 if number < 2 => board.load(&board.save()),
        33 => {
            board.clear_history();
            Ok(())
        }
        34 => board.repaint(
            &generate::drawn(&["..", ".#"], 0),
            &Board::default(),
            &[cell],
        ),
        35 | 36 => (board.plan_group_move(&board.team_units(team), cell, &Effort::default()))
            .and_then(|plan| board.confirm_plan(&plan.terms()).map(drop)),
        37 | 38 => board.refresh_team(team),
        _ => walk(rng, board, id),
    };
}

fn walk(rng: &mut Rng, board: &mut Board, id: UnitId) -> Result<()> {
    let range = board.movement_range(id)?.map(|cell, _| cell);
    let quote = board.quote_to(id, generate::pick(rng, &range))?;
    let steps = generate::pick(rng, &[2, 99, 99]);
    board.confirm_until(id, &quote.terms, steps).map(drop)
}

fn viewer(team: Option<i64>) -> Viewer {
    Viewer {
        team,
        public_keys: Some(vec!["hp".into()]),
    }
}

fn copy_of(board: &Board, team: Option<i64>, keys: &[&str]) -> Board {
    let keys = Vec::from_iter(keys.iter().map(|&key| key.to_owned()));
    team.map_or_else(
        || board.duplicate(),
        |team| board.duplicate_for(team, &keys),
    )
}

/// What a game could keep of each unit from the events alone: its cell, its AP and its "hp".
type Mirror = BTreeMap<UnitId, (Cell, Option<Ap>, Option<Option<DataValue>>)>;

/// A unit that arrives has only its cell in the event, so the rest of its entry starts unknown.
fn follow_events(mirror: &mut Mirror, events: Vec<Event>) {
    for event in events {
        match event {
            Event::Added(id, cell) | Event::Appeared(id, _, cell) => {
                assert_eq!(mirror.insert(id, (cell, None, None)), None);
            }
            Event::Removed(id, cell) => assert_eq!(mirror.remove(&id).unwrap().0, cell),
            Event::Hidden(id, _) => assert!(mirror.remove(&id).is_some()),
            Event::Moved { unit, path, .. } => {
                let cell = &mut mirror.get_mut(&unit).unwrap().0;
                assert_eq!(std::mem::replace(cell, path[path.len() - 1]), path[0]);
            }
            Event::UnitChanged(id, _, UnitField::Ap(ap)) => {
                mirror.get_mut(&id).unwrap().1 = Some(ap)
            }
            Event::DataChanged(Owner::Unit(id), key, _, value) if &*key == "hp" => {
                mirror.get_mut(&id).unwrap().2 = Some(value);
            }
            _ => {}
        }
    }
}

fn mirror_of(board: &Board) -> Mirror {
    let entry = |id| {
        let (unit, hp) = (
            board.unit(id).unwrap(),
            board.data(Owner::Unit(id), "hp").unwrap(),
        );
        (id, (unit.cell, Some(unit.ap), Some(hp.cloned())))
    };
    board.unit_ids().into_iter().map(entry).collect()
}

struct Client {
    team: Option<i64>,
    feed: Feed,
    board: Board,
    /// The client's own recording of everything on its board, and a board that plays that back.
    recording: Feed,
    replay: Board,
}

impl Client {
    fn new(server: &mut Board, team: Option<i64>) -> Self {
        let mut board = Board::default();
        Self {
            team,
            feed: server.make_feed(viewer(team)),
            recording: board.make_feed(viewer(None)),
            replay: Board::default(),
            board,
        }
    }

    fn catch_up(&mut self, server: &Board) {
        let mut mirror = Some(mirror_of(&self.board));
        for news in self.board.apply_take(&server.take(&self.feed)).unwrap() {
            let News::Write(record, _) = news else {
                continue;
            };
            let mut events = record.events(server.grid());
            // A spectator is told who sees whom, and keeps every unit.
            events.retain(|event| self.team.is_some() || !matches!(event, Event::Hidden(..)));
            mirror = mirror.filter(|_| !events.contains(&Event::Reset));
            if let Some(mirror) = &mut mirror {
                follow_events(mirror, events);
            }
        }
        if server.open_groups() == 0 {
            assert_eq!(
                self.board.save(),
                copy_of(server, self.team, &["hp"]).save(),
                "{:?}",
                self.team
            );
        }
        let recorded = self.board.take(&self.recording);
        self.replay.apply_take(&recorded).unwrap();
        assert_eq!(self.replay.state_hash(), self.board.state_hash());
        let real = mirror_of(&self.board);
        for (id, (cell, ap, hp)) in mirror.iter().flatten() {
            let known = &real[id];
            assert_eq!(
                &(*cell, ap.or(known.1), hp.clone().or(known.2.clone())),
                known
            );
        }
        assert!(mirror.is_none_or(|mirror| mirror.len() == real.len()));
    }
}

/// Plays every cue, and every tick of each walk.
fn play_back(playback: &mut Playback, server: &Board, shown: &mut Board) {
    for cue in playback.pull(server, true) {
        let ticks = cue.walks.iter().map(|(_, cells)| cells.len()).max();
        for tick in 1..ticks.unwrap_or(0) {
            playback.show_walks(shown, &[tick]);
        }
        let before = BTreeSet::from_iter(shown.unit_ids());
        let told = BTreeSet::from_iter(playback.apply_next(shown));
        assert!((&before ^ &BTreeSet::from_iter(shown.unit_ids())).is_subset(&told));
    }
}

proptest! {
    #![proptest_config(crate::cases(120))]

    #[test]
    fn a_client_equals_its_teams_copy_and_its_own_events_after_every_take(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (world, mut server) = fog::foggy(rng, 7, 20, seed % 5 > 0);
        let mut clients = [Some(0), Some(1), None].map(|team| Client::new(&mut server, team));
        for _ in 0..60 {
            write_anything(rng, &mut server, &world);
            for client in clients.iter_mut().filter(|_| rng.u8(..3) > 0) {
                client.catch_up(&server);
            }
        }
    }

    #[test]
    fn a_shown_board_equals_its_teams_copy_once_everything_is_played(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (world, mut server) = fog::foggy(rng, 7, 20, seed % 5 > 0);
        let team = generate::pick(rng, &[Some(0), Some(0), None]);
        // The playback follows the true board, or a client of that board.
        let mut client = rng.bool().then(|| Client::new(&mut server, team));
        let followed = client.as_mut().map_or(&mut server, |client| &mut client.board);
        let (mut playback, mut shown) = (Playback::new(followed, team), Board::default());
        for _ in 0..60 {
            write_anything(rng, &mut server, &world);
            client.iter_mut().for_each(|client| client.catch_up(&server));
            let followed = client.as_ref().map_or(&server, |client| &client.board);
            play_back(&mut playback, followed, &mut shown);
            if server.open_groups() == 0 {
                let copy = copy_of(followed, team, &["hp", "hand"]);
                prop_assert_eq!(shown.save(), copy.save());
                prop_assert_eq!(shown.seen_cells(0), copy.seen_cells(0));
            }
        }
    }

    #[test]
    fn boards_that_differ_only_in_secrets_give_the_same_text(seed: u64, has_fog: bool) {
        let rng = &mut Rng::with_seed(seed);
        let (world, mut board) = fog::foggy_and_edited(rng, 8, 20, has_fog);
        let mut twin = fog::with_other_secrets(rng, &world, &board, 0);
        let feeds = [&mut board, &mut twin].map(|board| board.make_feed(viewer(Some(0))));
        prop_assert_eq!(board.take(&feeds[0]), twin.take(&feeds[1]));
        for _ in 0..30 {
            let before = copy_of(&board, Some(0), &["hp"]).save();
            let mut is_told_of = false;
            let mut results = Vec::new();
            let seed = rng.u64(..);
            for board in [&mut board, &mut twin] {
                let revision = board.revision();
                write_anything(&mut Rng::with_seed(seed), board, &world);
                let _may_be_refused = board.end_group();
                let latest = (board.revision() != revision).then(|| board.latest());
                let mut events = latest.map_or(Vec::new(), |record| record.events(board.grid()));
                // Steps, turns and loads are seen even if they leave the team's copy as it was.
                events.retain_mut(|event| match event {
                    Event::Moved { seen_steps: Some(by_team), .. } => {
                        by_team.retain(|&team, _| team == 0);
                        by_team.get(&0).is_none_or(|steps| !steps.is_empty())
                    }
                    _ => matches!(event, Event::Moved { .. } | Event::Turn(_) | Event::Reset),
                });
                let stays = |made: &Move| made.path.len() == 1 && board.is_hidden(made.unit, 0) != Ok(true);
                is_told_of |= !events.is_empty() || latest.is_some_and(|record| record.moves().into_iter().any(stays));
                let found = latest.iter().flat_map(|record| record.moves()).map(|made| made.revealed.clone());
                let is_there = Vec::from_iter(board.unit_ids().into_iter().filter(|id| id.0 < 99));
                results.push((copy_of(board, Some(0), &["hp"]).save(), events, Vec::from_iter(found), is_there));
            }
            let texts = [board.take(&feeds[0]), twin.take(&feeds[1])];
            if results[0] != results[1] {
                break;
            }
            prop_assert_eq!(&texts[0], &texts[1]);
            prop_assert!(is_told_of || before != results[0].0 || texts[0].is_empty(), "{}", texts[0]);
        }
    }
}

#[test]
fn a_stored_replay_plays_to_the_same_end() {
    let mut board = Board::default();
    for take in REPLAY.lines() {
        board.apply_take(take).unwrap();
    }
    let mut end = Board::default();
    end.load(include_str!("../golden/takes/v1_end.json"))
        .unwrap();
    assert_eq!(board.save(), end.save());
}

#[test]
fn a_take_that_is_cut_short_repeated_or_out_of_order_changes_nothing() {
    let takes = Vec::from_iter(REPLAY.lines());
    let mut board = Board::default();
    for (position, take) in takes.iter().enumerate() {
        let before = (board.revision(), board.save());
        let reason = |board: &mut Board, text| board.apply_take(text).unwrap_err().reason();
        for cut in (1..take.len())
            .step_by(97)
            .filter_map(|end| take.get(..end))
        {
            assert_eq!(reason(&mut board, cut), Reason::InvalidSave);
        }
        for other in (1..takes.len()).filter(|&other| other != position) {
            assert_eq!(reason(&mut board, takes[other]), Reason::OutOfStep);
        }
        assert_eq!((board.revision(), board.save()), before);
        board.apply_take(take).unwrap();
    }
}

#[test]
fn a_take_with_any_digit_changed_is_refused_or_leaves_a_board_that_loads() {
    let rng = &mut Rng::with_seed(1);
    let mut board = Board::default();
    for take in REPLAY.lines() {
        let digits = Vec::from_iter(
            take.match_indices(|c: char| c.is_ascii_digit())
                .map(|(at, _)| at),
        );
        for _ in 0..150 {
            let (mut damaged, at) = (take.to_owned(), generate::pick(rng, &digits));
            damaged.replace_range(
                at..=at,
                generate::pick(rng, &["0", "1", "2", "7", "-1", "99999"]),
            );
            let mut tried = board.clone();
            match tried.apply_take(&damaged) {
                Ok(_) => Board::default().load(&tried.save()).unwrap(),
                Err(_) => assert_eq!(tried.save(), board.save()),
            }
        }
        board.apply_take(take).unwrap();
    }
}
