//! The caches go on saving work after the map is edited. Work is counted in cells, never timed.

use std::sync::Arc;

use super::landmarks::Landmarks;
use super::route::cheapest_route;
use super::row::{LANES, Narrow};
use crate::base::Cell;
use crate::board::Board;
use crate::generate;
use crate::rules::Mover;

const SIDE: i32 = 60;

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

#[test]
fn a_region_is_learnt_again_once_a_wall_has_split_it() {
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
    let mut board = field();
    let landmarks =
        |board: &Board| with_mover(board, |mover| Landmarks::<Narrow>::of(mover).cells.clone());
    let search_until = |board: &Board, count| {
        let searches = (0..2000).take_while(|_| landmarks(board).len() < count);
        for _ in searches {
            work(board, Cell::new(0, 0), Cell::new(40, 40));
        }
    };
    search_until(&board, 1);
    let far_corner = Cell::new(SIDE - 1, SIDE - 1);
    board.set_blocked(far_corner, true).unwrap();
    search_until(&board, LANES);
    let chosen = landmarks(&board);
    assert!(
        chosen.len() == LANES && !chosen.contains(&far_corner),
        "{chosen:?}"
    );
}
