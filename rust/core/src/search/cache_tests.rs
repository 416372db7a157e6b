//! The caches go on saving work after the map is edited. Work is counted in cells, never timed.

use std::sync::{Arc, Mutex};

use super::landmarks::{Landmarks, MAX_LANDMARKS, MEMORY, NarrowRow};
use super::route::cheapest_route;
use crate::base::{COST_ONE, Cell};
use crate::board::Board;
use crate::generate;
use crate::map::{Edge, Ground};
use crate::rules::Mover;
use crate::settings::Profile;

const SIDE: i32 = 60;

/// The landmarks' memory is the whole process's, so these tests take turns.
static TURN: Mutex<()> = Mutex::new(());

fn field() -> Board {
    let row = ".".repeat(SIDE as usize);
    generate::drawn(&[row.as_str(); SIDE as usize], 0)
}

fn with_mover<T>(board: &Board, ask: impl FnOnce(&Mover) -> T) -> T {
    let state = board.state();
    ask(&Mover::alone(
        &state.map,
        &state.rules.movement,
        &Arc::default(),
    ))
}

/// The cells that a search settles.
fn work(board: &Board, from: Cell, to: Cell) -> usize {
    with_mover(board, |mover| {
        let [start, target] = [from, to].map(|cell| mover.map.locate(cell).unwrap());
        let mut work = 0;
        cheapest_route(mover, start, target, &mut work);
        work
    })
}

fn landmarks(board: &Board) -> Vec<Cell> {
    with_mover(board, |mover| {
        Landmarks::<NarrowRow>::of(mover).cells.clone()
    })
}

#[test]
fn with_no_memory_left_routes_are_found_without_landmarks_until_some_is_freed() {
    let _turn = TURN.lock();
    let board = field();
    let routes = || {
        Vec::from_iter((0..300).map(|_| board.find_path(Cell::new(0, 0), Cell::new(40, 40), None)))
    };
    let all_memory = Vec::from_iter(std::iter::from_fn(|| MEMORY.take(1 << 16)));
    let without = routes();
    assert!(landmarks(&board).is_empty());
    drop(all_memory);
    assert_eq!(routes(), without);
    assert!(!landmarks(&board).is_empty());
}

#[test]
fn kinds_of_edge_that_are_out_of_use_are_dropped_and_the_others_keep_their_costs() {
    let _turn = TURN.lock();
    let mut board = field();
    let step = |x| vec![Cell::new(x, 0), Cell::new(x + 1, 0)];
    for number in 1..2000_u16 {
        let x = i32::from(number.min(2));
        let ground = Ground::new("river", number.into()).unwrap();
        board
            .set_edge(
                step(x)[0],
                step(x)[1],
                Some(Edge {
                    ground,
                    replaces: true,
                }),
            )
            .unwrap();
        let cost = |x| board.path_cost(&step(x), Profile::default()).unwrap();
        assert_eq!(
            [cost(1), cost(x)],
            [1, number.into()].map(|ap| Some(ap * COST_ONE))
        );
    }
    assert!(board.state().map.edges().palette.values().len() < 500);
}

#[test]
fn a_region_is_learnt_again_once_a_wall_has_split_it() {
    let _turn = TURN.lock();
    let mut board = field();
    for wall in [45, 25] {
        (0..SIDE).for_each(|y| board.set_blocked(Cell::new(wall, y), true).unwrap());
        let [first, second] =
            [0; 2].map(|_| work(&board, Cell::new(0, 0), Cell::new(wall + 5, 30)));
        assert!(second * 4 < first, "{first} and then {second}");
    }
}

#[test]
fn no_landmark_is_put_on_a_cell_that_has_been_closed() {
    let _turn = TURN.lock();
    let mut board = field();
    let search_until = |board: &Board, count| {
        let searches = (0..2000).take_while(|_| landmarks(board).len() < count);
        for _ in searches {
            work(board, Cell::new(0, 0), Cell::new(40, 40));
        }
    };
    search_until(&board, 1);
    let far_corner = Cell::new(SIDE - 1, SIDE - 1);
    board.set_blocked(far_corner, true).unwrap();
    search_until(&board, MAX_LANDMARKS);
    let chosen = landmarks(&board);
    assert!(
        chosen.len() == MAX_LANDMARKS && !chosen.contains(&far_corner),
        "{chosen:?}"
    );
}
