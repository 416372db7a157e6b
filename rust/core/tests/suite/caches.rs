//! What a board keeps in order to be quick never changes an answer, whatever has been done to it.
//!
//! These boards are too large for the naive model, so routes are held to a flood of a fresh copy.

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::convert;
use crate::generate::{self, pick};
use crate::naive::World;

const SIDE: i32 = 26;
const MOVER: UnitId = UnitId(1);

fn cell(rng: &mut Rng) -> Cell {
    Cell::new(rng.i32(0..SIDE), rng.i32(0..SIDE))
}

fn reloaded(board: &Board) -> Board {
    let mut fresh = Board::table();
    fresh.load(&board.save()).unwrap();
    fresh
}

/// Two halves with one door between them, and a small board's grid, rules and profile.
fn halves(rng: &mut Rng, world: &World) -> Board {
    let small = generate::board(rng, world);
    let costs = pick(rng, &[[1.0; 3], [1.0, 2.0, 3.0], [0.3, 1.7, 90.0]]);
    let mut painting = Painting::default();
    let tiles = costs.map(|cost| painting.add_tile(Ground::new("", cost).unwrap()));
    for index in 0..SIDE * SIDE {
        painting.paint(Cell::new(index % SIDE, index / SIDE), pick(rng, &tiles));
    }
    let mut board = Board::default();
    board.setup(*small.grid(), &painting).unwrap();
    board.set_rules(small.rules().clone()).unwrap();
    for index in 0..2 * SIDE {
        board
            .set_blocked(Cell::new(index % SIDE, 15 + index / SIDE), true)
            .unwrap();
        board.set_blocked(cell(rng), true).unwrap();
    }
    let profile = convert::real_profile(&generate::profile(rng, world.geometry));
    let record = UnitRecord::new(Cell::new(8, 7), 1_000_000, profile, 0);
    board.add_unit_from(Some(MOVER), record, true).unwrap();
    board.clear_history();
    board
}

/// One or two edits of any kind. Some are refused.
fn edit(rng: &mut Rng, board: &mut Board) -> Result<()> {
    let place = cell(rng);
    let neighbours: Vec<_> = board.grid().neighbours(place).collect();
    let beside = pick(rng, &neighbours);
    let ground = convert::real_ground(generate::ground(rng));
    match rng.u8(..12) {
        0 | 1 => {
            let is_shut = rng.bool();
            (0..8).try_for_each(|index| {
                board.set_blocked(Cell::new(6 + index % 4, 15 + index / 4), is_shut)
            })
        }
        2 => board.set_blocked(place, rng.bool()),
        3 => board.set_cell(place, ground),
        4 => board.set_cell(Cell::new(-1, place.y), ground),
        5 => board.set_wall(place, beside, true),
        6 => board.set_height(place, convert::real_height(generate::height(rng))),
        7 => board.set_edge(
            place,
            beside,
            Some(convert::real_edge((generate::ground(rng), rng.bool()))),
        ),
        8 => (0..pick(rng, &[1, 3, 12])).try_for_each(|_| {
            board.set_link(
                cell(rng),
                cell(rng),
                Some(convert::real_ground(generate::link(rng))),
            )
        }),
        9 => neighbours.iter().try_for_each(|&cell| {
            board.add_unit(UnitId(rng.i64(2..9999)), cell, 0, Profile::default(), 1)
        }),
        _ => board.undo().map(drop),
    }
}

/// Fills the door with enemies, or takes one of them away. Either may be refused.
fn hold_or_leave_the_door(rng: &mut Rng, board: &mut Board) {
    let choice = rng.u8(..5);
    for x in 6..10 {
        let guard = UnitId(10_000 + i64::from(x));
        let _ = match choice {
            0 => board.add_unit(guard, Cell::new(x, 15), 0, Profile::default(), 1),
            1 if rng.u8(..4) == 0 => board.remove_unit(guard),
            _ => Ok(()),
        };
    }
}

proptest! {
    #![proptest_config(crate::cases(120))]

    #[test]
    fn routes_are_those_of_a_flood_through_every_edit(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::flat_world(rng, 0, 0);
        let mut boards = [halves(rng, &world), Board::default()];
        boards[1] = boards[0].duplicate();
        for _ in 0..24 {
            if rng.u8(..6) == 0 {
                boards = [boards[0].duplicate(), boards[0].clone()];
            }
            let board = &mut boards[rng.usize(..2)];
            let _ = edit(rng, board);
            let range = reloaded(board).movement_range(MOVER).unwrap();
            for target in [0; 30].map(|_| cell(rng)) {
                let quote = board.quote_to(MOVER, target).ok();
                let stops = quote.filter(|quote| quote.occupied_by.is_none());
                let path = stops.map(|quote| quote.terms.path).unwrap_or_default();
                prop_assert_eq!(path, range.path(target));
            }
            let target = cell(rng);
            // With all its points and nothing to halt it, the mover's every trip is a single move.
            let never_halts = board.rules().movement.zone_of_control == ZoneOfControl::Off
                && board.unit(MOVER).unwrap().profile.halt_terrains.is_empty();
            if never_halts {
                let steps = |cell| world.geometry.steps(cell, target, world.has_diagonals());
                let ranked = range.map(|cell, cost| (steps(cell), cost, cell));
                let (_, _, nearest) = ranked.into_iter().min().unwrap();
                let quote = board.quote_toward(MOVER, target).unwrap();
                prop_assert_eq!(quote.terms.path, range.path(nearest));
            }
        }
    }

    #[test]
    fn an_approach_is_the_same_with_and_without_an_estimate(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::flat_world(rng, 0, 0);
        let mut board = halves(rng, &world);
        board.set_max_ap(MOVER, rng.i64(2..9)).unwrap();
        for _ in 0..24 {
            let _ = edit(rng, &mut board);
            board.set_ap(MOVER, rng.i64(0..12)).unwrap();
            hold_or_leave_the_door(rng, &mut board);
            // With no tables, and a far cell that is nearly free, this board has no estimate.
            let mut plain = reloaded(&board);
            plain.set_cell(Cell::new(-9, -9), Ground::new("", 0.004).unwrap()).unwrap();
            for attack in [Attack::default(), Attack::ranged(2, 3), generate::attack(rng)] {
                let count = pick(rng, &[1, 1, 3, 30]);
                let first_row = pick(rng, &[0, 18]);
                let target = |_| Target::Cell(Cell::new(rng.i32(0..SIDE), rng.i32(first_row..SIDE)));
                let targets = Vec::from_iter((0..count).map(target));
                let [guided, unguided] = [&board, &plain.clone()].map(|board| {
                    let found = board.quote_approach_any(MOVER, &targets, &attack)?;
                    Ok::<_, Refusal>((found.quote.terms.path, found.target, found.turns, found.blocked_by))
                });
                prop_assert_eq!(guided, unguided);
            }
        }
    }

    #[test]
    fn the_hash_is_that_of_the_save_through_every_edit(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::flat_world(rng, 0, 0);
        let mut board = halves(rng, &world);
        for _ in 0..12 {
            let hash = reloaded(&board).state_hash();
            prop_assert_eq!(board.state_hash(), hash);
            let _ = match rng.u8(..4) {
                0 => board.set_rules(convert::real_rules(generate::rules(rng))),
                1 => board.place_unit(MOVER, cell(rng)),
                _ => edit(rng, &mut board),
            };
        }
    }

    #[test]
    fn reserved_routes_keep_time_through_advances_and_undos(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut table = Board::table();
        for id in 1..5 {
            let size = Size::uniform(1 + i64::from(id == 4)).unwrap();
            table
                .reserve_start(UnitId(id.into()), Cell::new(2 * id, 3), size)
                .unwrap();
        }
        table.clear_history();
        for _ in 0..60 {
            let id = UnitId(rng.i64(1..5));
            let mut path = vec![table.unit(id).unwrap().cell];
            for step in 0..14 {
                path.push(Cell::new(
                    path[step].x + rng.i32(-1..2),
                    path[step].y + rng.i32(-1..2),
                ));
            }
            let fresh = reloaded(&table);
            prop_assert_eq!(
                table.preview_route(id, &path, 1),
                fresh.preview_route(id, &path, 1)
            );
            for cell in fresh
                .unit_ids()
                .iter()
                .flat_map(|&id| fresh.unit(id).unwrap().route())
            {
                for tick in (0..17).chain([u64::MAX]) {
                    prop_assert_eq!(
                        table.reserved_at(*cell, tick),
                        fresh.reserved_at(*cell, tick)
                    );
                }
            }
            // Any of these may be refused.
            match rng.u8(..12) {
                0..3 => drop(table.reserve_route(id, &path, rng.u64(..3))),
                3..6 => drop(table.advance(rng.u64(..4))),
                6 => drop(table.confirm_jump(id, path[0], path[3])),
                7 => drop(table.undo_last_move(None)),
                8 => table.begin_group(false),
                9 => drop(table.end_group().or_else(|_| table.redo().map(drop))),
                _ => drop(table.undo().or_else(|_| table.cancel_group())),
            }
        }
    }
}

#[test]
fn routes_with_diagonals_across_a_large_map_of_one_price_are_those_of_a_flood() {
    let rng = &mut Rng::with_seed(1);
    let mut painting = Painting::default();
    let tiles = [1.0, -1.0].map(|cost| painting.add_tile(Ground::new("", cost).unwrap()));
    for index in 0..1000 * 110 {
        painting.paint(
            Cell::new(index % 1000, index / 1000),
            tiles[usize::from(index > 3000 && rng.u8(..8) == 0)],
        );
    }
    let mut board = Board::default();
    board.setup(Grid::default(), &painting).unwrap();
    board
        .set_rules(Rules {
            movement: MoveRules {
                diagonals: Diagonals::NoCornerCutting,
                ..MoveRules::default()
            },
            ..Rules::default()
        })
        .unwrap();
    let start = Cell::new(0, 0);
    board
        .add_unit(MOVER, start, 10_000, Profile::default(), 0)
        .unwrap();
    let range = board.movement_range(MOVER).unwrap();
    for target in [0; 100].map(|_| Cell::new(rng.i32(0..1000), rng.i32(0..110))) {
        assert_eq!(
            board.find_path(start, target, None).unwrap(),
            range.path(target)
        );
    }
}

#[test]
fn a_landmark_may_be_left_outside_the_map() {
    let row = ".".repeat(20);
    let mut board = generate::drawn(&[row.as_str(); 20], 0);
    let grass = || Ground::new("", 1.0).unwrap();
    let search_often = |board: &Board| {
        let ends = [Cell::new(19, 0), Cell::new(0, 19)];
        (0..300)
            .for_each(|_| assert_eq!(board.find_path(ends[0], ends[1], None).unwrap().len(), 39));
    };
    board.begin_group(false);
    (20..80).for_each(|y| board.set_cell(Cell::new(0, y), grass()).unwrap());
    board.end_group().unwrap();
    search_often(&board);
    board.undo().unwrap();
    board.set_cell(Cell::new(60, 0), grass()).unwrap();
    board
        .set_link(
            Cell::new(0, 0),
            Cell::new(1, 0),
            Some(Ground::new("", 1.0).unwrap()),
        )
        .unwrap();
    search_often(&board);
}
