//! Hidden units give nothing away, and are never stood on.

use std::collections::BTreeSet;

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::naive::World;
use crate::{generate, plans};

/// A world whose board hides about half of the units from each other team.
fn foggy(rng: &mut Rng, units: i64, most_ap: u64) -> (World, Board) {
    let mut world = generate::world(rng, units, most_ap);
    let mut board = generate::board(rng, &world);
    generate::reserve_routes(rng, &mut world, &mut board);
    let ambush = generate::pick(rng, &[Ambush::Bump, Ambush::Adjacent]);
    board
        .set_rules(Rules {
            ambush,
            ..board.rules()
        })
        .unwrap();
    for (&id, unit) in &world.units {
        for team in (0..3).filter(|&team| team != unit.team && rng.bool()) {
            board.set_hidden(UnitId(id), team, true).unwrap();
        }
    }
    board.clear_history();
    (world, board)
}

fn hidden_from(board: &Board, team: i64) -> BTreeSet<i64> {
    let is_hidden = |&id: &UnitId| board.unit(id).unwrap().is_hidden_from(team);
    board
        .unit_ids()
        .into_iter()
        .filter(is_hidden)
        .map(|id| id.0)
        .collect()
}

/// Every answer about a unit, refusals and their fields included.
fn answers(board: &Board, world: &World, id: UnitId, seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let unit = &world.units[&id.0];
    let [target, from] = [0; 2].map(|_| generate::cell(rng, world));
    let path = generate::wander(rng, world, unit.cell, 4);
    let attack = generate::attack(rng);
    let attacks = world.units.keys().map(|&id| (UnitId(id), attack)).collect();
    let mut orders = plans::orders(rng, world);
    orders.retain(|order| world.units[&order.id.0].team == unit.team);
    let range = board.movement_range(id).unwrap();
    let confirmed = |terms: &Terms| board.duplicate().confirm(id, terms).err();
    let moves = (
        board.quote(id, path),
        board
            .quote_to(id, target)
            .map(|quote| (confirmed(&quote.terms), quote)),
        board.quote_toward(id, target),
        board.quote_trip(id, target),
        board.quote_safest(id, target, |cell| cell.x.unsigned_abs()),
        board.find_path(from, target, Some(id)),
        board.plan_moves(&orders),
    );
    let areas = (
        range.map(|cell, cost| (cost, range.path(cell))),
        board.steps(id, from),
        board.zone_cells(id),
        board.attack_cells(id, attack),
        board.attack_origins(id, target, attack),
        board.quote_approach(id, target, attack),
        board
            .threats(&attacks, Some(id))
            .map(|threats| threats.counts()),
    );
    format!("{moves:?} {areas:?}")
}

proptest! {
    #![proptest_config(crate::cases(500))]

    #[test]
    fn every_query_answers_as_on_the_teams_own_copy(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (world, board) = foggy(rng, 8, 8);
        for (&id, unit) in &world.units {
            let copy = board.duplicate_for(unit.team);
            let mut stripped = board.duplicate();
            hidden_from(&board, unit.team)
                .into_iter()
                .for_each(|id| stripped.remove_unit(UnitId(id)).unwrap());
            prop_assert_eq!(copy.state_hash(), stripped.state_hash());
            prop_assert_eq!(
                answers(&board, &world, UnitId(id), seed),
                answers(&copy, &world, UnitId(id), seed)
            );
        }
        let mut loaded = Board::default();
        loaded.load(&board.save().unwrap()).unwrap();
        prop_assert_eq!(loaded.state_hash(), board.state_hash());
    }

    #[test]
    fn a_confirm_stops_pays_and_reveals_as_the_model_does(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (world, mut board) = foggy(rng, 10, 9);
        let before = board.state_hash();
        let adjacent = board.rules().ambush == Ambush::Adjacent;
        for (&id, unit) in &world.units {
            let hidden = hidden_from(&board, unit.team);
            let cells = board
                .movement_range(UnitId(id))
                .unwrap()
                .map(|cell, _| cell);
            for target in [0; 4].map(|_| generate::pick(rng, &cells)) {
                let terms = board.quote_to(UnitId(id), target).unwrap().terms;
                let made = board.confirm(UnitId(id), &terms).unwrap();
                let revealed: Vec<_> = made.revealed.iter().map(|id| id.0).collect();
                prop_assert_eq!(
                    (made.to(), made.spent_ap, revealed.clone()),
                    world.walk_among_hidden(id, &terms.path, &hidden, adjacent)
                );
                prop_assert_eq!(
                    Vec::from_iter(&hidden - &hidden_from(&board, unit.team)),
                    revealed
                );
                let barred = board.undo_last_move().err().map(|refusal| refusal.reason());
                prop_assert_eq!(barred, made.interrupted.then_some(Reason::UndoBarred));
                prop_assert!(barred.is_none() || board.undo().is_ok());
                prop_assert_eq!(&board.state_hash(), &before);
            }
        }
    }

    #[test]
    fn a_batch_never_stacks_units_or_charges_for_a_step_not_walked(seed: u64, is_planned: bool) {
        let rng = &mut Rng::with_seed(seed);
        let (world, mut board) = foggy(rng, 12, 40);
        let mut orders = plans::orders(rng, &world);
        orders.retain(|_| rng.u8(..3) > 0);
        let plan = if is_planned {
            board.plan_moves(&orders)
        } else {
            board.resolve_moves(&plans::walks(rng, &world))
        }
        .unwrap();
        let before = board.duplicate();
        let made = board.confirm_plan(&plan.terms()).unwrap();
        let mut after = world.clone();
        for one in &made {
            let id = one.unit.0;
            let unit = &world.units[&id];
            let planned = plan
                .moves
                .iter()
                .find(|planned| planned.unit == one.unit)
                .unwrap();
            prop_assert!(
                planned.path.starts_with(&one.path)
                    && (one.interrupted || one.path == planned.path)
            );
            let hidden = hidden_from(&before, unit.team);
            let mut known = world.clone();
            known.units.retain(|other, _| !hidden.contains(other));
            let (cost, required) = known.fare(id, &one.path, true).unwrap();
            let may_be_ambush =
                board.rules().ambush == Ambush::Adjacent && !one.revealed.is_empty();
            prop_assert!(
                one.cost == cost
                    && (one.spent_ap == required || (may_be_ambush && one.spent_ap == unit.ap))
            );
            let still_hidden = hidden_from(&board, unit.team);
            prop_assert!(
                one.revealed
                    .iter()
                    .all(|id| hidden.contains(&id.0) && !still_hidden.contains(&id.0))
            );
            for (other, them) in world.others(id) {
                let theirs = made
                    .iter()
                    .find(|made| made.unit.0 == other)
                    .map_or(std::slice::from_ref(&them.cell), |made| &made.path);
                prop_assert_eq!(world.collision((id, &one.path), (other, theirs)), None);
            }
            after.put(id, one.to(), one.spent_ap);
        }
        after.assert_consistent();
        for (&id, unit) in &after.units {
            prop_assert_eq!(
                board.unit(UnitId(id)).map(|real| (real.cell, real.ap)),
                Ok((unit.cell, unit.ap))
            );
        }
        prop_assert!(made.is_empty() || board.undo().is_ok());
        prop_assert_eq!(board.state_hash(), before.state_hash());
    }
}
