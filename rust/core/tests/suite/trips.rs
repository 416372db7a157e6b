//! Trips and safe moves, beside the naive model.

use std::collections::BTreeMap;

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::generate::{self, drawn};

/// Confirms each turn's quote until the trip says that it is over. Returns the turns and the AP
/// left.
fn travel(mut board: Board, id: UnitId, target: Cell) -> (usize, u64) {
    for turn in 1..100 {
        let trip = board.quote_trip(id, target).unwrap();
        let made = board.confirm(id, &trip.quote.terms).unwrap();
        if made.to() == target {
            return (turn, made.remaining_ap);
        }
        board.refresh_ap(id).unwrap();
    }
    panic!("it never arrives")
}

proptest! {
    #![proptest_config(crate::cases(500))]

    #[test]
    fn a_trip_is_the_best_there_is_and_arrives_as_quoted(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::world(rng, 9, 4);
        let mut board = generate::board(rng, &world);
        let twin = generate::board(rng, &world);
        let Some(&id) = world.units.keys().next() else {
            return Ok(());
        };
        for &cell in world.ground.keys() {
            let [ours, theirs] = [&board, &twin]
                .map(|board| board.quote_trip(UnitId(id), cell).map(|trip| trip.path));
            prop_assert_eq!(ours, theirs, "the route depends on how the board was built");
        }
        generate::reserve_routes(rng, &mut world, &mut board);
        let best = world.trips(id);
        for &cell in world.ground.keys() {
            let trip = board.quote_trip(UnitId(id), cell).ok();
            let promised = trip
                .as_ref()
                .map(|trip| (trip.turn_ends.len(), trip.remaining_ap));
            prop_assert_eq!(promised, best.get(&cell).copied());
            let Some(trip) = trip else { continue };
            prop_assert_eq!(Some(travel(board.duplicate(), UnitId(id), cell)), promised);

            let mut walked = board.duplicate();
            for (&first, &last) in [0].iter().chain(&trip.turn_ends).zip(&trip.turn_ends) {
                let quote = walked
                    .quote(UnitId(id), trip.path[first..=last].to_vec())
                    .unwrap();
                walked.confirm(UnitId(id), &quote.terms).unwrap();
                walked.refresh_ap(UnitId(id)).unwrap();
            }
            prop_assert_eq!(walked.unit(UnitId(id)).unwrap().cell, cell);
        }
    }

    #[test]
    fn the_safest_move_enters_the_least_danger_that_can_be_paid_for(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::world(rng, 3, 12);
        let board = generate::board(rng, &world);
        let dangers: BTreeMap<_, _> = world
            .ground
            .keys()
            .map(|&cell| (cell, generate::pick(rng, &[0, 0, 1, 3])))
            .collect();
        for (&id, unit) in &world.units {
            let target = generate::cell(rng, &world);
            let safest = board.quote_safest(UnitId(id), target, |cell| dangers[&cell]);
            prop_assert_eq!(
                safest.clone().err(),
                board.quote_to(UnitId(id), target).err()
            );
            if let Some((quote, danger)) = safest.ok().filter(|_| target != unit.cell) {
                prop_assert_eq!(world.danger(id, &quote.terms.path, &dangers), danger);
                prop_assert_eq!(
                    world.safest(id, target, &dangers, danger),
                    Some((danger, quote.terms.cost as u64))
                );
            }
        }
    }
}

#[test]
fn a_search_for_the_safest_move_has_a_limit() {
    // Each cell trades danger against cost, so very many routes are worth keeping.
    let rng = &mut Rng::with_seed(1);
    let rows: Vec<String> = (0..160)
        .map(|_| (0..160).map(|_| rng.char('1'..='9')).collect())
        .collect();
    let mut board = drawn(&rows.iter().map(String::as_str).collect::<Vec<_>>(), 0);
    board
        .add_unit(UnitId(1), Cell::new(0, 0), 99_999, Profile::default(), 0)
        .unwrap();
    let danger = |cell: Cell| u32::from(b'9' - rows[cell.y as usize].as_bytes()[cell.x as usize]);
    assert!(
        board
            .quote_safest(UnitId(1), Cell::new(30, 30), danger)
            .is_ok()
    );
    let refusal = board
        .quote_safest(UnitId(1), Cell::new(159, 159), danger)
        .unwrap_err();
    assert_eq!(refusal.reason(), Reason::LimitExceeded);
}

#[test]
fn a_trip_that_no_turn_can_pay_for_says_so() {
    let board = generate::drawn(&["A9.#."], 5);
    let message = |x| {
        board
            .quote_trip(UnitId(1), Cell::new(x, 0))
            .unwrap_err()
            .to_string()
    };
    assert!(message(2).contains("more than a whole turn") && message(4).contains("no way through"));
}
