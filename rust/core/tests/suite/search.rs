//! The range, the quote and the charge agree with one another and with the naive model.

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::convert;
use crate::generate::{self, drawn};
use crate::naive::World;

/// The route and cost that a quote offers, affordable or not.
fn offered(quote: Result<Quote>) -> Option<(Vec<Cell>, u64)> {
    match quote {
        Ok(quote) => Some((quote.terms.path, quote.terms.cost as u64)),
        Err(Refusal::InsufficientAp { path, cost, .. }) => Some((path, cost)),
        Err(Refusal::NoPath { .. } | Refusal::TerrainForbidden { .. }) => None,
        Err(other) => panic!("{other}"),
    }
}

fn every_route(board: &Board, world: &World) -> Vec<Option<(Vec<Cell>, u64)>> {
    let trips = world
        .units
        .keys()
        .flat_map(|&id| world.ground.keys().map(move |&cell| (UnitId(id), cell)));
    trips
        .map(|(id, cell)| offered(board.quote_to(id, cell)))
        .collect()
}

proptest! {
    #![proptest_config(crate::cases(700))]

    #[test]
    fn a_cell_is_in_range_exactly_when_its_quote_confirms(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::world(rng, 4, 7);
        let mut board = generate::board(rng, &world);
        generate::reserve_routes(rng, &mut world, &mut board);
        for (&id, unit) in &world.units {
            let range = board.movement_range(UnitId(id)).unwrap();
            let costs = world.costs(id);
            let affordable = world.affordable(id);
            for &cell in world.ground.keys() {
                let quote = board.quote_to(UnitId(id), cell);
                let fare = affordable
                    .get(&cell)
                    .copied()
                    .filter(|_| world.has_footing(id, cell));
                let cost = fare
                    .map(|(cost, _)| cost)
                    .or(costs.get(&cell).copied())
                    .filter(|_| world.has_footing(id, cell));
                let route = offered(quote.clone());
                prop_assert_eq!(route.as_ref().map(|route| route.1), cost);
                let walked =
                    route.map(|(path, _)| world.fare(id, &path, false).expect("a legal route"));
                prop_assert_eq!(walked.filter(|&(_, ap)| ap <= unit.ap), fare);
                prop_assert_eq!(quote.is_ok(), fare.is_some());

                let made = quote
                    .and_then(|quote| board.duplicate().confirm(UnitId(id), &quote.terms).cloned())
                    .ok();
                prop_assert_eq!(
                    made.as_ref().map(|made| (made.cost, made.spent_ap)),
                    fare.filter(|_| world.may_stop(id, cell))
                );
                prop_assert_eq!(range.cost(cell), made.as_ref().map(|made| made.cost));
                prop_assert_eq!(
                    range.path(cell),
                    made.map(|made| made.path).unwrap_or_default()
                );
            }
        }
    }

    #[test]
    fn steps_and_zones_are_those_of_the_model(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::world(rng, 4, 7);
        let board = generate::board(rng, &world);
        let zones_matter = world.rules.zone != ZoneOfControl::Off || world.rules.zone_cost > 0;
        for &id in world.units.keys() {
            let cell = generate::cell(rng, &world);
            prop_assert_eq!(
                board.steps(UnitId(id), cell).unwrap(),
                world.steps_from(id, cell)
            );
            let is_held =
                |&cell: &Cell| zones_matter && world.fits(id, cell) && world.in_zone(id, cell);
            let held: Vec<_> = world.ground.keys().copied().filter(is_held).collect();
            prop_assert_eq!(board.zone_cells(UnitId(id)).unwrap(), held);
        }
    }

    #[test]
    fn routes_do_not_depend_on_earlier_queries_or_build_order(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::world(rng, 3, 7);
        let mut board = generate::board(rng, &world);
        // Repeated searches build every landmark, which each edit must then keep valid or drop.
        for _ in 0..6 {
            let fresh = generate::board(rng, &world);
            prop_assert_eq!(fresh.save(), board.save());
            for (warm, cold) in every_route(&board, &world)
                .into_iter()
                .zip(every_route(&fresh, &world))
            {
                prop_assert_eq!(warm, cold, "in {:?}", world);
            }
            let cell = generate::cell(rng, &world);
            let ground = generate::cell_ground(rng);
            let mut copy = board.duplicate();
            copy.set_blocked(generate::cell(rng, &world), true).unwrap();
            every_route(&copy, &world);
            if world.has_levels && rng.bool() {
                if world.ground.len() > 1 && board.erase_cell(cell).is_ok() { world.erase(cell); }
            } else if !world.has_levels && rng.u8(..4) == 0 { world.heights.remove(&cell);
                board.set_height(cell, Height::ZERO).unwrap();
            } else if let Some((key, _)) = rng.bool().then(|| world.edges.pop_first()).flatten() {
    let (a, b) = world.parted_by(key).unwrap();
                board.set_edge(a, b, None).unwrap();
            } else if rng.bool() {
                world.ground.insert(cell, ground);
                board.set_cell(cell, convert::real_ground(ground)).unwrap();
            } else {
                let cell = world
                    .blocked
                    .first()
                    .copied()
                    .filter(|_| rng.bool())
                    .unwrap_or(cell);
                let blocked = world.blocked.insert(cell) || !world.blocked.remove(&cell);
                board.set_blocked(cell, blocked).unwrap();
            }
        }
    }

    #[test]
    fn any_path_is_priced_as_the_model_prices_it(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::world(rng, 5, 50);
        let board = generate::board(rng, &world);
        for (&id, unit) in world.units.iter().cycle().take(40) {
            let path = generate::wander(rng, &world, unit.cell, 4);
            let quoted = board
                .quote(UnitId(id), path.clone())
                .ok()
                .map(|quote| (quote.terms.cost as u64, quote.terms.required_ap as u64));
            prop_assert_eq!(
                quoted,
                world
                    .fare(id, &path, false)
                    .filter(|&(_, ap)| ap <= unit.ap)
            );
        }
    }

    #[test]
    fn a_distance_field_gives_each_cell_its_cost_to_the_nearest_goal(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::world(rng, 1, 0);
        let board = generate::board(rng, &world);
        let goals = [0; 2].map(|_| generate::cell(rng, &world));
        let Some(profile) = world
            .units
            .get(&1)
            .map(|unit| convert::real_profile(&unit.profile))
        else {
            return Ok(());
        };
        let field = board.distance_field(&goals, profile.clone()).unwrap();
        // A field stands for many turns, so nothing halts it.
        world.units.get_mut(&1).unwrap().profile.halt = None;
        for start in [0; 6].map(|_| generate::cell(rng, &world)) {
            world.units.get_mut(&1).unwrap().cell = start;
            let costs = world.costs(1);
            let nearest = goals
                .iter()
                .filter_map(|goal| costs.get(goal).copied())
                .min()
                .filter(|_| world.fits(1, start));
            prop_assert_eq!(field.cost(start), nearest);
            prop_assert_eq!(
                board
                    .path_cost(&field.path(start), profile.clone())
                    .unwrap(),
                nearest
            );
            prop_assert!(
                field
                    .path(start)
                    .last()
                    .is_none_or(|end| goals.contains(end))
            );
        }
    }

    #[test]
    fn moving_toward_anywhere_ends_as_near_as_a_trip_can_in_the_fewest_turns(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::world(rng, 5, 4);
        let mut board = generate::board(rng, &world);
        let Some(&id) = world.units.keys().next() else {
            return Ok(());
        };
        let target = generate::cell(rng, &world);
        let gap = |cell: Cell| world.geometry.steps(cell, target, world.has_diagonals()) + (cell.level - target.level).abs();
        let ends = world.trips(id).into_iter();
        let (nearest, turns) = ends.map(|(cell, (turns, _))| (gap(cell), turns)).min().unwrap();
        for _ in 0..turns {
            let quote = board.quote_toward(UnitId(id), target).unwrap();
            board.confirm(UnitId(id), &quote.terms).unwrap();
            board.refresh_ap(UnitId(id)).unwrap();
        }
        prop_assert_eq!(gap(board.unit(UnitId(id)).unwrap().cell), nearest);
    }

    #[test]
    fn a_field_leads_out_of_closed_cells_by_the_cheapest_route(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::world(rng, 1, 0);
        let Some(unit) = world.units.get_mut(&1) else {
            return Ok(());
        };
        unit.profile.halt = None;
        let (start, profile) = (unit.cell, convert::real_profile(&unit.profile));
        world.blocked.extend(world.body(1, start));
        let goal = generate::cell(rng, &world);
        let board = generate::board(rng, &world);
        let field = board.distance_field(&[goal], profile.clone()).unwrap();
        let path: Vec<_> =
            std::iter::successors(Some(start), |&cell| field.next_cells(cell).first().copied())
                .collect();
        prop_assert_eq!(
            board.path_cost(&path, profile).unwrap().filter(|_| path.len() > 1),
            world.costs(1).get(&goal).copied().filter(|_| world.fits(1, goal))
        );
    }
}

#[test]
fn a_route_across_a_free_region_is_direct() {
    let mut board = drawn(&["00000", "A0000", "00000"], 0);
    board
        .set_rules(Rules {
            movement: MoveRules {
                free_zero_cost: true,
                ..MoveRules::default()
            },
            ..Rules::default()
        })
        .unwrap();
    let quote = board.quote_to(UnitId(1), Cell::new(4, 1)).unwrap();
    assert_eq!(
        (quote.terms.cost, quote.terms.path),
        (0, (0..5).map(|x| Cell::new(x, 1)).collect())
    );
}

#[test]
fn the_dearest_steps_are_unaffordable_rather_than_absent() {
    let mut board = drawn(&["A..."], i32::MAX.into());
    (1..4).for_each(|x| {
        board
            .set_cell(Cell::new(x, 0), Ground::new("", 999_999.0).unwrap())
            .unwrap()
    });
    let cost_multiplier = Decimal::new(999_999.0, "multiplier").unwrap();
    board
        .set_profile(
            UnitId(1),
            Profile {
                cost_multiplier,
                ..Profile::default()
            },
        )
        .unwrap();
    assert_eq!(
        board
            .quote_to(UnitId(1), Cell::new(3, 0))
            .unwrap_err()
            .reason(),
        Reason::InsufficientAp
    );
}

#[test]
fn rewriting_one_cell_many_times_keeps_every_price_right() {
    let mut board = drawn(&["A.3"], 0);
    for cost in 1..2000 {
        board
            .set_cell(Cell::new(1, 0), Ground::new("mud", cost.into()).unwrap())
            .unwrap();
        assert_eq!(
            offered(board.quote_to(UnitId(1), Cell::new(2, 0)))
                .unwrap()
                .1,
            (cost as u64 + 3) * COST_ONE
        );
    }
}

#[test]
fn a_range_split_by_a_long_link_is_still_in_order() {
    let mut board = drawn(&["A"], 2);
    let far = [Cell::new(900, -900), Cell::new(-900, 900)];
    for cell in far {
        board.set_cell(cell, Ground::new("", 1.0).unwrap()).unwrap();
        board
            .set_link(
                Cell::new(0, 0),
                cell,
                Some(Ground::costing(TerrainName::default(), EntryCost::ONE)),
            )
            .unwrap();
    }
    let cells = board.movement_range(UnitId(1)).unwrap().map(|cell, _| cell);
    assert_eq!(cells, [far[0], Cell::new(0, 0), far[1]]);
}

#[test]
fn a_distance_field_follows_thousands_of_links_into_one_cell() {
    let mut board = drawn(&["."], 0);
    let hub = Cell::new(0, 0);
    let islands: Vec<_> = (0..3000)
        .map(|index| Cell::new(index % 60 * 2, 2 + index / 60 * 2))
        .collect();
    for &island in &islands {
        board
            .set_cell(island, Ground::new("", 1.0).unwrap())
            .unwrap();
        board
            .set_link(island, hub, Some(Ground::new("", 1.0).unwrap()))
            .unwrap();
    }
    let field = board.distance_field(&[hub], Profile::default()).unwrap();
    assert!(
        islands
            .iter()
            .all(|&island| field.cost(island) == Some(COST_ONE))
    );
}

#[test]
fn a_distance_field_spreads_from_a_wide_front() {
    let row = ".".repeat(700);
    let board = drawn(&[row.as_str(); 9], 0);
    let goals: Vec<_> = (0..700).map(|x| Cell::new(x, 4)).collect();
    let field = board.distance_field(&goals, Profile::default()).unwrap();
    let is_right = field.map(|cell, cost| cost == u64::from(cell.y.abs_diff(4)) * COST_ONE);
    assert_eq!(is_right, [true; 6300]);
}
