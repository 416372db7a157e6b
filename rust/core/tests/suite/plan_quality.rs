//! Plans beside the best that there are, found by trying every joint move on small boards.

use fastrand::Rng;
use pathfinding::prelude::astar;
use tactical_move_core::*;

use crate::generate::drawn;

const SIDE: i32 = 5;
const UNITS: usize = 3;

/// Where each unit is, and whether it has come to rest for good.
type Squad = [(Cell, bool); UNITS];

/// The least sum of arrival ticks, or none if the units cannot all arrive.
fn optimum(floor: &[Cell], starts: [Cell; UNITS], goals: [Cell; UNITS]) -> Option<usize> {
    let distance = |a: Cell, b: Cell| (a.x.abs_diff(b.x) + a.y.abs_diff(b.y)) as usize;
    let choices = |squad: &Squad, unit: usize| {
        let (here, rests) = squad[unit];
        let steps = floor
            .iter()
            .filter(|&&cell| !rests && distance(here, cell) <= 1);
        let resting = (here == goals[unit]).then_some((here, true));
        steps
            .map(|&cell| (cell, false))
            .chain(resting)
            .collect::<Vec<_>>()
    };
    let is_safe = |before: &Squad, after: &Squad| {
        [(0, 1), (0, 2), (1, 2)].iter().all(|&(a, b)| {
            after[a].0 != after[b].0 && (after[a].0, after[b].0) != (before[b].0, before[a].0)
        })
    };
    let ticks = |squad: &Squad| {
        let [first, second, third] = [0, 1, 2].map(|unit| choices(squad, unit));
        let mut next = Vec::new();
        for &a in &first {
            for &b in &second {
                next.extend(
                    third
                        .iter()
                        .map(|&c| [a, b, c])
                        .filter(|after| is_safe(squad, after)),
                );
            }
        }
        next.into_iter()
            .map(|after| (after, after.iter().filter(|(_, rests)| !rests).count()))
    };
    let estimate = |squad: &Squad| {
        (0..UNITS)
            .map(|unit| distance(squad[unit].0, goals[unit]))
            .sum()
    };
    let all_rest = |squad: &Squad| squad.iter().all(|&(_, rests)| rests);
    Some(astar(&starts.map(|cell| (cell, false)), ticks, estimate, all_rest)?.1)
}

#[test]
fn small_crowded_boards_are_solved_near_the_optimum() {
    let mut ratios = Vec::new();
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let mut floor: Vec<_> = (0..SIDE * SIDE)
            .map(|n| Cell::new(n % SIDE, n / SIDE))
            .collect();
        rng.shuffle(&mut floor);
        let walls = floor.split_off(19);
        let starts = std::array::from_fn(|unit| floor[unit]);
        rng.shuffle(&mut floor);
        let goals = std::array::from_fn(|unit| floor[unit]);
        let Some(best) = optimum(&floor, starts, goals) else {
            continue;
        };

        let mut board = drawn(&["....."; SIDE as usize], 0);
        walls
            .iter()
            .for_each(|&wall| board.set_blocked(wall, true).unwrap());
        let orders: [Order; UNITS] = std::array::from_fn(|unit| {
            let id = UnitId(unit as i64 + 1);
            board
                .add_unit(id, starts[unit], 99, Profile::default(), 0)
                .unwrap();
            Order {
                id,
                target: goals[unit],
                priority: Priority::default(),
            }
        });
        let plan = board.plan_moves(&orders, &Effort::default()).unwrap();
        assert!(plan.all_arrived(), "seed {seed}");
        let total: usize = plan
            .moves
            .iter()
            .map(|planned| planned.path.len() - 1)
            .sum();
        assert!(total >= best, "seed {seed}");
        ratios.push(total as f64 / best as f64);
    }
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    assert!(
        ratios.len() > 80 && mean <= 1.02,
        "{} boards average {mean}",
        ratios.len()
    );
}
