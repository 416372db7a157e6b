//! Group orders gather everybody.

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::generate;

/// Gives the order each turn until nobody moves, and returns the number of turns with a move.
fn gather(board: &mut Board, target: Cell) -> usize {
    let ids = board.team_units(0);
    for turn in 0..200 {
        let plan = board
            .plan_group_move(&ids, target, &Effort::new(0.0).unwrap())
            .unwrap();
        if board.confirm_plan(&plan.terms()).unwrap().is_empty() {
            return turn;
        }
        board.refresh_team(0).unwrap();
    }
    panic!("the group never came to rest");
}

/// Whether the units stand on cells that are as near the target as any could be.
fn is_gathered(board: &Board, target: Cell) -> bool {
    let field = board.distance_field(&[target], Profile::default()).unwrap();
    let mut nearest = field.map(|_, cost| cost);
    nearest.sort_unstable();
    let ids = board.team_units(0);
    let cost = |&id: &UnitId| field.cost(board.unit(id).unwrap().cell).unwrap();
    let mut held: Vec<_> = ids.iter().map(cost).collect();
    held.sort_unstable();
    nearest.starts_with(&held)
}

#[test]
fn a_group_gathers_through_a_doorway() {
    for (count, depth) in [(5, 8), (5, 1), (100, 1), (100, 5), (100, 15)] {
        let row = |y| format!("{0}{1}{0}", ".".repeat(20), if y == 10 { '.' } else { '#' });
        let rows: Vec<_> = (0..21).map(row).collect();
        let mut board = generate::drawn(&Vec::from_iter(rows.iter().map(String::as_str)), 0);
        for n in 0..count {
            let cell = Cell::new(n / 21, n % 21);
            board
                .add_unit(UnitId(i64::from(n) + 1), cell, 6, Profile::default(), 0)
                .unwrap();
        }
        let target = Cell::new(20 + depth, 10);
        let turns = gather(&mut board, target);
        assert!(
            is_gathered(&board, target) && turns < 60,
            "{count} {depth}: {turns}"
        );
    }
}

proptest! {
    #![proptest_config(crate::cases(100))]

    #[test]
    fn a_group_gathers_from_all_sides_among_walls_and_dear_ground(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let row = |_| String::from_iter((0..14).map(|_| generate::pick(rng, b"11111123##") as char));
        let rows: Vec<_> = (0..14).map(row).collect();
        let mut board = generate::drawn(&Vec::from_iter(rows.iter().map(String::as_str)), 0);
        let target = Cell::new(rng.i32(0..14), rng.i32(0..14));
        let mut region = board.distance_field(&[target], Profile::default()).unwrap().map(|cell, _| cell);
        rng.shuffle(&mut region);
        for (id, cell) in (1..=rng.i64(1..30)).zip(region) {
            board.add_unit(UnitId(id), cell, rng.i64(3..7), Profile::default(), 0).unwrap();
        }
        gather(&mut board, target);
        prop_assert!(is_gathered(&board, target));
    }

    #[test]
    fn any_group_on_any_board_gets_a_plan_that_confirms(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::world(rng, 8, 6);
        let mut board = generate::board(rng, &world);
        let plan = board.plan_group_move(&board.unit_ids(), generate::cell(rng, &world), &Effort::default()).unwrap();
        prop_assert!(board.confirm_plan(&plan.terms()).is_ok());
    }
}
