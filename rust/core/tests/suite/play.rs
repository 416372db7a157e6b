//! Promises that hold over several calls in a row, as a game makes them.

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::generate;
use crate::naive::World;

/// Checks the unit's range against the model, and each of its cells against a quote and a confirm.
fn assert_range_quote_and_confirm_agree(board: &Board, world: &World, id: i64) {
    let range = board.movement_range(UnitId(id)).unwrap();
    let expected = world.range(id);
    let costs = expected.iter().map(|(&cell, &(cost, _))| (cell, cost));
    assert_eq!(range.map(|cell, cost| (cell, cost)), Vec::from_iter(costs));
    for &cell in world.ground.keys() {
        let charged = board.quote_to(UnitId(id), cell).and_then(|quote| {
            let made = board.duplicate().confirm(UnitId(id), &quote.terms)?.clone();
            assert_eq!(
                (made.spent_ap as i64, made.prepaid),
                (quote.terms.required_ap, 0)
            );
            Ok((made.cost, made.spent_ap))
        });
        assert_eq!(charged.ok(), expected.get(&cell).copied(), "{cell}");
    }
}

proptest! {
    #![proptest_config(crate::cases(300))]

    #[test]
    fn a_move_that_is_cut_at_any_steps_and_resumed_costs_its_quote(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::world(rng, 4, 9);
        let mut board = generate::board(rng, &world);
        for id in Vec::from_iter(world.units.keys().copied()) {
            let range = board.movement_range(UnitId(id)).unwrap();
            let ends = [0; 4].map(|_| generate::pick(rng, &range.map(|cell, _| cell)));
            let end = ends.into_iter().max_by_key(|&end| range.path(end).len()).unwrap();
            let whole = board.quote_to(UnitId(id), end).unwrap();
            let (mut rest, mut cost) = (whole.terms.path.clone(), 0);
            loop {
                let quote = board.quote(UnitId(id), rest.clone()).unwrap();
                prop_assert_eq!(quote.remaining_ap, whole.remaining_ap);
                let steps = generate::pick(rng, &[0, 1, 1, 1, 2, 3, 99]);
                let made = board.confirm_until(UnitId(id), &quote.terms, steps).unwrap().clone();
                world.follow(&made);
                cost += made.cost;
                rest.drain(..made.path.len() - 1);
                if !made.interrupted {
                    break;
                }
                assert_range_quote_and_confirm_agree(&board, &world, id);
                let cell = generate::cell(rng, &world);
                let trip = board.quote_trip(UnitId(id), cell).ok();
                let promised = trip.map(|trip| (trip.turn_ends.len(), trip.remaining_ap));
                prop_assert_eq!(promised, world.trips(id).get(&cell).copied());
            }
            let unit = board.unit(UnitId(id)).unwrap();
            prop_assert_eq!((unit.cell, unit.ap, unit.prepaid), (end, whole.remaining_ap, 0));
            prop_assert_eq!(cost as i64, whole.terms.cost);
        }
    }

    #[test]
    fn an_approach_of_one_turn_can_strike_from_where_it_ends(seed: u64, has_fog: bool) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::world(rng, 7, 5);
        world.rules.fog = has_fog.then(|| generate::fog(rng));
        let mut board = generate::board(rng, &world);
        let ids = Vec::from_iter(world.units.keys().copied());
        let everybody = Vec::from_iter(ids.iter().map(|&id| Target::Unit(UnitId(id))));
        for &id in ids.repeat(4).iter() {
            let attack = generate::attack(rng);
            if rng.bool() {
                board.refresh_ap(UnitId(id)).unwrap();
                world.units.get_mut(&id).unwrap().refresh();
            }
            let strikes = board.strikes(UnitId(id), &attack).unwrap();
            let Ok(approach) = board.quote_approach_any(UnitId(id), &everybody, &attack) else {
                prop_assert!(strikes.is_empty());
                continue;
            };
            prop_assert!(strikes.is_empty() || approach.turns == 1);
            let Target::Unit(target) = approach.target else { unreachable!() };
            prop_assert_ne!(target, UnitId(id));
            let made = board.confirm(UnitId(id), &approach.quote.terms).unwrap().clone();
            world.follow(&made);
            // A unit that the move brought to light can stop it, or stand in the line of fire.
            if made.revealed.is_empty() {
                let unit = &world.units[&id];
                let known = known_to(&world, &board, unit.team);
                let can_strike = (attack.after_moving || !unit.has_moved)
                    && unit.ap >= attack.ap_cost
                    && known.units.contains_key(&target.0)
                    && known.strikes((id, unit.cell), &known.body(target.0, known.units[&target.0].cell), &attack, &|a, b| board.has_sight(a, b));
                prop_assert_eq!(approach.turns == 1, can_strike);
                let origins = board.attack_origins(UnitId(id), approach.target, &attack);
                prop_assert_eq!(origins.is_ok_and(|origins| origins.contains(&unit.cell)), can_strike);
            }
        }
    }
}

/// The world without the units that are hidden from a team.
fn known_to(world: &World, board: &Board, team: i64) -> World {
    let mut known = world.clone();
    known
        .units
        .retain(|&id, _| !board.is_hidden(UnitId(id), team).unwrap());
    known
}
