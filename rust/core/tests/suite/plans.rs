//! Plans, checked by the naive model.

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::batches::priority;
use crate::generate::{self, drawn};
use crate::naive::World;

pub fn walks(rng: &mut Rng, world: &World) -> Vec<Walk> {
    let mut walks = Vec::new();
    for (&id, unit) in &world.units {
        let tries = [0; 4].map(|_| generate::wander(rng, world, unit.cell, 6));
        let path = tries
            .iter()
            .find(|path| path.len() > 2 && world.fare(id, path, true).is_some())
            .unwrap_or(&tries[0])
            .clone();
        walks.extend((rng.u8(..6) > 0).then(|| Walk {
            id: UnitId(id),
            path,
            priority: priority(rng),
        }));
    }
    walks
}

pub fn orders(rng: &mut Rng, world: &World) -> Vec<Order> {
    let mut targets: Vec<_> = world.ground.keys().copied().collect();
    rng.shuffle(&mut targets);
    let ordered = world.units.keys().zip(targets).map(|(&id, target)| Order {
        id: UnitId(id),
        target,
        priority: priority(rng),
    });
    ordered
        .skip(usize::from(world.units.len() % 2 == 1))
        .collect()
}

fn setting(rng: &mut Rng, units: i64, most_ap: u64) -> (World, Board) {
    let mut world = generate::world(rng, units, most_ap);
    let mut board = generate::board(rng, &world);
    generate::reserve_routes(rng, &mut world, &mut board);
    (world, board)
}

fn by_id(mut plan: Plan) -> Vec<PlannedMove> {
    plan.moves.sort_by_key(|planned| planned.unit);
    plan.moves
}

/// Panics on any collision, illegal step or overspent point, then confirms the plan and undoes it.
fn check(plan: &Plan, world: &World, board: &mut Board) {
    let path_of = |id: i64| {
        let planned = plan.moves.iter().find(|planned| planned.unit.0 == id);
        planned.map_or(std::slice::from_ref(&world.units[&id].cell), |planned| {
            &planned.path
        })
    };
    let mut after = world.clone();
    for planned in &plan.moves {
        let id = planned.unit.0;
        let path = planned.path.as_slice();
        assert_eq!(
            world.fare(id, path, true),
            Some((planned.cost, planned.required_ap))
        );
        assert!(planned.refusal.is_none() || path.len() == 1);
        if path.len() > 1 {
            for (other, unit) in world.others(id) {
                assert_eq!(world.collision((id, path), (other, path_of(other))), None);
                assert!(
                    unit.route.is_empty()
                        || world.collision((id, path), (other, &unit.route)).is_none()
                );
            }
            after.make_move(id, path, planned.required_ap, None);
        }
    }
    after.assert_consistent();

    let before = board.state_hash();
    let made = board.confirm_plan(&plan.terms()).unwrap().to_vec();
    for (&id, unit) in &after.units {
        assert_eq!(
            board.unit(UnitId(id)).map(|real| (real.cell, real.ap)),
            Ok((unit.cell, unit.ap))
        );
    }
    assert!(made.is_empty() || board.undo().is_ok());
    assert_eq!(board.state_hash(), before);
}

proptest! {
    #![proptest_config(crate::cases(600))]

    #[test]
    fn walks_never_collide_and_never_depend_on_their_order(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (world, mut board) = setting(rng, 14, 30);
        let mut walks = walks(rng, &world);
        let plan = board.resolve_moves(&walks).unwrap();
        for (walk, planned) in walks.iter().zip(&plan.moves) {
            let starts = world
                .fare(walk.id.0, &walk.path, true)
                .is_some_and(|(_, ap)| ap <= world.units[&walk.id.0].ap);
            prop_assert!(
                walk.path.starts_with(&planned.path) && planned.refusal.is_none() == starts
            );
            let finished = walk.path[planned.path.len()..]
                .iter()
                .all(|cell| Some(cell) == planned.path.last());
            prop_assert_eq!(
                (planned.partial, planned.partial),
                (starts && !finished, starts && planned.blocked_by.is_some())
            );
        }
        rng.shuffle(&mut walks);
        prop_assert_eq!(
            by_id(board.resolve_moves(&walks).unwrap()),
            by_id(plan.clone())
        );
        check(&plan, &world, &mut board);
    }

    #[test]
    fn a_lone_order_is_met_at_the_least_cost_whenever_it_can_be(
        seed: u64,
        units in 1..6_i64,
    ) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::world(rng, units, 14);
        let board = generate::board(rng, &world);
        // In a plan, those who stand still are never passed.
        for unit in world.units.values_mut() {
            unit.profile.pass_allies = false;
            unit.profile.pass_enemies = false;
        }
        for &id in world.units.keys() {
            let range = world.range(id);
            for target in [0; 3].map(|_| generate::cell(rng, &world)) {
                let order = Order {
                    id: UnitId(id),
                    target,
                    priority: Priority::default(),
                };
                let planned = &board.plan_moves(&[order], &Effort::default()).unwrap().moves[0];
                let expected = range.get(&target).map(|(cost, _)| cost);
                prop_assert_eq!(planned.refusal.is_none().then_some(&planned.cost), expected);
            }
        }
    }

    #[test]
    fn plans_never_collide_and_depend_on_neither_order_nor_history(
        seed: u64,
        units in 1..20_i64,
        generous: bool,
    ) {
        let rng = &mut Rng::with_seed(seed);
        let (world, mut board) = setting(rng, units, if generous { 300 } else { 14 });
        let mut orders = orders(rng, &world);
        let plan = board.plan_moves(&orders, &Effort::default()).unwrap();
        for (order, planned) in orders.iter().zip(&plan.moves) {
            match &planned.refusal {
                None => prop_assert_eq!(planned.path.last(), Some(&order.target)),
                Some(Refusal::NoPath { .. }) => {
                    prop_assert!(!world.costs(order.id.0).contains_key(&order.target))
                }
                Some(_) => {}
            }
        }
        rng.shuffle(&mut orders);
        // The same state without its past: no grounds that were painted over, and no spare room.
        let mut peer = Board::default();
        peer.load(&board.save()).unwrap();
        prop_assert_eq!(
            by_id(peer.plan_moves(&orders, &Effort::default()).unwrap()),
            by_id(plan.clone())
        );
        check(&plan, &world, &mut board);
    }
}

fn plan(board: &Board, targets: &[(i32, i32)]) -> Plan {
    let order = |(&(x, y), id)| Order {
        id: UnitId(id),
        target: Cell::new(x, y),
        priority: Priority::default(),
    };
    board
        .plan_moves(
            &targets.iter().zip(1..).map(order).collect::<Vec<_>>(),
            &Effort::default(),
        )
        .unwrap()
}

fn reasons(plan: &Plan) -> Vec<Reason> {
    plan.moves
        .iter()
        .map(|planned| planned.refusal.as_ref().map_or(Reason::Ok, Refusal::reason))
        .collect()
}

#[test]
fn two_units_pass_in_a_corridor_by_using_its_alcove() {
    assert!(plan(&drawn(&["#.#####", "...AB.."], 20), &[(6, 1), (2, 1)]).all_arrived());
}

#[test]
fn an_impossible_pair_fails_alone() {
    let plan = plan(
        &drawn(&["A..B", "####", "C..."], 20),
        &[(3, 0), (0, 0), (3, 2)],
    );
    assert_eq!(
        reasons(&plan),
        [Reason::NoPlanFound, Reason::NoPlanFound, Reason::Ok]
    );
}

#[test]
fn a_detour_that_cannot_be_paid_for_is_not_planned() {
    let rows = ["#.##", "A..B"];
    assert_eq!(
        reasons(&plan(&drawn(&rows, 3), &[(3, 1), (0, 1)])),
        [Reason::NoPlanFound; 2]
    );
    assert!(plan(&drawn(&rows, 5), &[(3, 1), (0, 1)]).all_arrived());
}

#[test]
fn waiting_is_preferred_to_dear_terrain_and_charges_nothing() {
    let plan = plan(&drawn(&["9A9", "B..", "9.9"], 20), &[(1, 2), (2, 1)]);
    let ticks_and_ap: Vec<_> = plan
        .moves
        .iter()
        .map(|planned| (planned.path.len() - 1, planned.required_ap))
        .collect();
    assert_eq!(ticks_and_ap, [(2, 2), (3, 2)]);
}

#[test]
fn a_target_goes_to_the_runner_up_when_the_winner_cannot_get_there() {
    assert_eq!(
        reasons(&plan(&drawn(&["A.B.."], 20), &[(4, 0), (4, 0)])),
        [Reason::NoPlanFound, Reason::Ok]
    );
}

#[test]
fn grounds_that_were_painted_over_do_not_change_a_plan() {
    let mut board = drawn(
        &["......", "E.....", "....D.", ".F....", ".C..A.", "....B."],
        20,
    );
    let targets = [(4, 3), (3, 0), (2, 0), (0, 2), (5, 1), (3, 1)];
    let before = plan(&board, &targets).moves;
    board
        .set_cell(Cell::new(0, 0), Ground::new("road", 0.25).unwrap())
        .unwrap();
    board.undo().unwrap();
    assert_eq!(plan(&board, &targets).moves, before);
}

#[test]
fn units_that_can_only_go_one_at_a_time_all_arrive() {
    let rows = [
        ".#.....#", ".....#.#", ".......#", "C...F.D.", "###.##.E", "#...#.#.", "..B.#...",
        "#..A....",
    ];
    let mut board = drawn(&rows, 6);
    for id in board.unit_ids() {
        let profile = Profile {
            pass_allies: false,
            ..Profile::default()
        };
        board.set_profile(id, profile).unwrap();
    }
    assert!(plan(&board, &[(4, 2), (5, 7), (3, 2), (4, 0), (6, 4), (4, 7)]).all_arrived());
}

#[test]
fn a_unit_waits_rather_than_paces_on_cheap_ground() {
    let mut board = drawn(&["#.######", "#A######", "#.######", ".......B"], 20);
    let profile = Profile {
        cost_multiplier: Decimal::new(0.5, "").unwrap(),
        ..Profile::default()
    };
    for id in board.unit_ids() {
        board.set_profile(id, profile.clone()).unwrap();
    }
    let waiting = &plan(&board, &[(7, 3), (0, 3)]).moves[0];
    assert_eq!((waiting.required_ap, waiting.path.len() - 1), (4, 13));
}

#[test]
fn large_units_pass_a_doorway_that_one_is_ordered_into_alike_on_any_map() {
    let paths_on = |side: i32| {
        let middle = side / 2;
        let mut board = Board::default();
        let mut painting = Painting::default();
        let tiles = [1.0, -1.0].map(|cost| painting.add_tile(Ground::new("", cost).unwrap()));
        for index in 0..side * side {
            let cell = Cell::new(index % side - middle, index / side);
            painting.paint(
                cell,
                tiles[usize::from(cell.x == 0 && !(6..8).contains(&cell.y))],
            );
        }
        board.setup(Grid::default(), &painting).unwrap();
        let mut orders = [0, 1, 2, 3, 4].map(|row| {
            let id = UnitId(i64::from(row) + 1);
            let profile = Profile {
                size: Size::uniform(2).unwrap(),
                ..Profile::default()
            };
            board
                .add_unit(id, Cell::new(-6, 3 * row), 1000, profile, 0)
                .unwrap();
            Order {
                id,
                target: Cell::new(6, 3 * row),
                priority: Priority::default(),
            }
        });
        orders[2].target = Cell::new(0, 6);
        orders[2].priority.initiative = 9;
        let plan = board.plan_moves(&orders, &Effort::default()).unwrap();
        assert!(plan.all_arrived());
        plan.moves
    };
    assert_eq!(paths_on(32), paths_on(512));
}

#[test]
fn a_column_whose_leader_is_blocked_is_refused_unit_by_unit() {
    let refusals = plan(&drawn(&["ABCD."], 5), &[(1, 0), (2, 0), (3, 0)]).moves;
    let blockers: Vec<_> = refusals.iter().map(|planned| planned.blocked_by).collect();
    assert_eq!(blockers, [2, 3, 4].map(|id| Some(UnitId(id))));
}

#[test]
fn a_plan_of_nothing_but_waits_writes_nothing() {
    let mut board = crate::generate::drawn(&["A."], 5);
    let here = Cell::new(0, 0);
    let stay = board.quote_to(UnitId(1), here).unwrap().terms;
    let revision = stay.revision;
    let moves = vec![Terms {
        path: vec![here; 3],
        ..stay
    }];
    let plan = PlanTerms {
        revision,
        moves,
        checksum: None,
    };
    assert_eq!(board.confirm_plan(&plan).unwrap(), []);
    assert_eq!(board.revision() as i64, revision);
}
