//! Sight between cells.

use std::collections::BTreeMap;

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::generate;
use crate::naive::{Geometry, World};

proptest! {
    #![proptest_config(crate::cases(400))]

    #[test]
    fn sight_is_symmetric_and_both_calls_agree(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::world(rng, 2, 0);
        let board = generate::board(rng, &world);
        let radius = generate::pick(rng, &[0, 2, 5, u64::MAX]);
        for &from in world.ground.keys() {
            let is_near =
                |to| world.distance(from, to, world.rules.sight_distance) <= radius as f64;
            let seen: Vec<_> = world
                .ground
                .keys()
                .copied()
                .filter(|&to| is_near(to) && board.has_sight(from, to))
                .collect();
            prop_assert_eq!(&board.visible_cells(from, radius), &seen);
            for to in seen.into_iter().filter(|&to| !world.is_opaque(to)) {
                prop_assert!(world.is_opaque(from) || board.has_sight(to, from));
            }
        }
        for &from in world.ground.keys().step_by(3) {
            for &to in world.ground.keys().filter(|&&to| !world.is_opaque(to)) {
                prop_assert_eq!(board.has_sight(from, to), world.has_clear_line(from, to));
            }
        }
        for &(a, b) in &world.walls {
            prop_assert!(!board.has_sight(a, b));
        }
    }

    #[test]
    fn on_squares_it_is_symmetric_shadowcasting(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::flat_world(rng, 0, 0);
        world.geometry = Geometry(0, 0, 0);
        world.walls.clear();
        world.heights.clear();
        world.rules.forest_height = None;
        world.edges.clear();
        for n in 0..400 {
            world.ground.insert(
                Cell::new(n % 20, n / 20),
                (if rng.u8(..9) == 0 { "" } else { "water" }, -1000),
            );
        }
        let from = generate::cell(rng, &world);
        prop_assert_eq!(
            generate::board(rng, &world).visible_cells(from, 999),
            world.shadowcast(from)
        );
    }

    #[test]
    fn sight_is_the_same_in_every_layout(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::flat_world(rng, 0, 0);
        world.links.clear();
        world.edges.clear();
        let geometry = Geometry(world.geometry.0.max(1), rng.i64(0..6), rng.i64(0..2));
        let renumbered: BTreeMap<_, _> = (-45..45)
            .flat_map(|y| (-45..45).map(move |x| Cell::new(x, y)))
            .map(|cell| (geometry.centre(cell), cell))
            .collect();
        let twin = |cell| renumbered[&world.geometry.centre(cell)];
        let other = World {
            geometry,
            ground: world
                .ground
                .iter()
                .map(|(&cell, &ground)| (twin(cell), ground))
                .collect(),
            heights: world.heights.iter().map(|(&cell, &height)| (twin(cell), height)).collect(),
            blocked: world.blocked.iter().map(|&cell| twin(cell)).collect(),
            walls: world
                .walls
                .iter()
                .map(|&(a, b)| crate::naive::pair(twin(a), twin(b)))
                .collect(),
            ..world.clone()
        };
        let from = generate::cell(rng, &world);
        let mut expected: Vec<_> = generate::board(rng, &world)
            .visible_cells(from, 5)
            .into_iter()
            .map(twin)
            .collect();
        expected.sort();
        prop_assert_eq!(generate::board(rng, &other).visible_cells(twin(from), 5), expected);
    }
}

#[test]
fn sight_is_symmetric_down_the_longest_map() {
    let rng = &mut Rng::with_seed(1);
    let length = 32_000;
    let mut painting = Painting::default();
    let floor = painting.add_tile(Ground::new("", 1.0).unwrap());
    (0..5 * length).for_each(|index| painting.paint(Cell::new(index / 5, index % 5), floor));
    let mut board = Board::default();
    board.setup(Grid::default(), &painting).unwrap();
    // The line between the ends of each pair grazes the pillar, or misses or meets it by a hair.
    board.set_blocked(Cell::new(length / 2, 1), true).unwrap();
    for _ in 0..12 {
        let half = rng.i32(15_000..length / 2 - 1);
        for (more, is_seen) in [(-1, false), (0, true), (1, true)] {
            let a = Cell::new(length / 2 - half, 0);
            let b = Cell::new(length / 2 + half + more, 1);
            assert_eq!(
                [board.has_sight(a, b), board.has_sight(b, a)],
                [is_seen; 2],
                "{a} {b}"
            );
        }
    }
}

#[test]
fn a_wide_open_map_is_seen_whole() {
    let row = ".".repeat(150);
    let board = generate::drawn(&[row.as_str(); 150], 0);
    assert_eq!(
        board.visible_cells(Cell::new(70, 3), u64::MAX),
        board.cells()
    );
}
