//! The core alone, for profiling. `cargo xtask bench` has the figures that users see.
//!
//! Game maps are read from the folder in `TACTICAL_MOVE_DATA`, if it is set.
#![allow(missing_docs, reason = "criterion's macros declare public items")]

use criterion::{Criterion, criterion_group, criterion_main};
use fastrand::Rng;
use tactical_move_core::*;

fn board_of(costs: impl Iterator<Item = (Cell, f64)>) -> Board {
    let mut painting = Painting::default();
    let mut board = Board::default();
    for (cell, cost) in costs {
        let tile = painting.add_tile(Ground::new("", cost).unwrap());
        painting.paint(cell, tile);
    }
    board.setup(Grid::default(), &painting).unwrap();
    board
}

fn random_board(side: i32, dearest: u8, walls: f64) -> Board {
    let mut rng = Rng::with_seed(1);
    let cells = (0..side * side).map(|index| Cell::new(index % side, index / side));
    board_of(cells.map(|cell| {
        (
            cell,
            if rng.f64() < walls {
                -1.0
            } else {
                rng.u8(1..=dearest).into()
            },
        )
    }))
}

fn game_board(name: &str) -> Option<Board> {
    let folder = std::env::var("TACTICAL_MOVE_DATA").ok()?;
    let text = std::fs::read_to_string(format!("{folder}/grid/{name}.map")).unwrap();
    let cells = text.lines().skip(4).zip(0..).flat_map(|(row, y)| {
        row.chars()
            .zip(0..)
            .map(move |(mark, x)| (Cell::new(x, y), if mark == '.' { 1.0 } else { -1.0 }))
    });
    let mut board = board_of(cells);
    board
        .set_rules(Rules {
            movement: MoveRules {
                diagonals: Diagonals::NoCornerCutting,
                ..MoveRules::default()
            },
            ..Rules::default()
        })
        .unwrap();
    Some(board)
}

/// The cells of the largest region, shuffled.
fn open_cells(board: &Board) -> Vec<Cell> {
    let mut rng = Rng::with_seed(2);
    let seeds = rng.choose_multiple(board.cells(), 40).into_iter();
    let regions = seeds.map(|seed| {
        board
            .distance_field(&[seed], Profile::default())
            .unwrap()
            .map(|cell, _| cell)
    });
    let mut cells = regions.max_by_key(Vec::len).unwrap();
    rng.shuffle(&mut cells);
    cells
}

fn paths(criterion: &mut Criterion) {
    let boards = [
        ("64", Some(random_board(64, 3, 0.15))),
        ("256", Some(random_board(256, 3, 0.15))),
        ("den520d", game_board("den520d")),
        ("brc202d", game_board("brc202d")),
    ];
    for (name, board) in boards {
        let Some(mut board) = board else { continue };
        let cells = open_cells(&board);
        let mut pairs = cells.chunks_exact(2).take(500).cycle();
        let mut find = |board: &Board| {
            pairs
                .next()
                .map(|pair| board.find_path(pair[0], pair[1], None))
        };
        criterion.bench_function(&format!("find_path/{name}"), |bencher| {
            bencher.iter(|| find(&board))
        });
        if name == "256" {
            criterion.bench_function("find_path/256 edited", |bencher| {
                bencher.iter(|| {
                    (
                        [true, false].map(|shut| board.set_blocked(cells[0], shut)),
                        find(&board),
                    )
                })
            });
        }
    }
}

fn fields(criterion: &mut Criterion) {
    let board = random_board(256, 3, 0.15);
    let cells = open_cells(&board);
    criterion.bench_function("distance_field/256", |bencher| {
        bencher.iter(|| board.distance_field(&cells[..1], Profile::default()))
    });
    let with_unit = |&cell: &Cell| {
        let mut copy = board.duplicate();
        copy.add_unit(UnitId(1), cell, 20, Profile::default(), 0)
            .unwrap();
        copy
    };
    let boards: Vec<_> = cells.iter().take(200).map(with_unit).collect();
    let mut boards = boards.iter().cycle();
    criterion.bench_function("movement_range/20", |bencher| {
        bencher.iter(|| {
            boards
                .next()
                .map(|board| board.movement_range(UnitId(1)).unwrap().map(|cell, _| cell))
        })
    });
}

fn plans(criterion: &mut Criterion) {
    let mut board = random_board(32, 1, 0.1);
    let orders: Vec<_> = (open_cells(&board).chunks_exact(2).zip(1..=100))
        .map(|(trip, id)| {
            board
                .add_unit(UnitId(id), trip[0], 1000, Profile::default(), 0)
                .unwrap();
            Order {
                id: UnitId(id),
                target: trip[1],
                priority: Priority::default(),
            }
        })
        .collect();
    criterion.bench_function("plan_moves/100", |bencher| {
        bencher.iter(|| board.plan_moves(&orders, &Effort::default()))
    });
}

criterion_group!(benches, paths, fields, plans);
criterion_main!(benches);
