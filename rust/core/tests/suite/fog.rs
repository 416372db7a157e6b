//! Hidden units give nothing away, and are never stood on.

use std::collections::BTreeSet;

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::convert;
use crate::naive::World;
use crate::{commands, generate, plans};

/// A world whose board hides about half of the units from each other team, or has fog and hides
/// fewer.
pub fn foggy(rng: &mut Rng, units: i64, most_ap: u64, has_fog: bool) -> (World, Board) {
    let mut world = generate::world(rng, units, most_ap);
    let mut board = generate::board(rng, &world);
    world.rules.fog = has_fog.then(|| generate::fog(rng));
    generate::reserve_routes(rng, &mut world, &mut board);
    let mut rules = convert::real_rules(world.rules);
    rules.sight.ambush = generate::pick(rng, &[Ambush::Bump, Ambush::Adjacent]);
    board.set_rules(rules).unwrap();
    for (&id, unit) in &world.units {
        for team in
            (0..3).filter(|&team| team != unit.team && rng.u8(..if has_fog { 6 } else { 2 }) == 0)
        {
            board.set_hidden(UnitId(id), team, true).unwrap();
        }
    }
    board.clear_history();
    (world, board)
}

/// The same, where doors, ground, links and alliances have changed since play began.
pub fn foggy_and_edited(rng: &mut Rng, units: i64, most_ap: u64, has_fog: bool) -> (World, Board) {
    let (mut world, mut board) = foggy(rng, units, most_ap, has_fog);
    if let Some((&id, unit)) = world.units.first_key_value() {
        let stay = board.quote(UnitId(id), vec![unit.cell]).unwrap();
        board.confirm(UnitId(id), &stay.terms).unwrap();
        for _ in 0..rng.u8(..6) {
            world = commands::edit_map(rng, &mut board, &world)
                .1
                .unwrap_or(world);
        }
    }
    (world, board)
}

fn hidden_from(board: &Board, team: i64) -> BTreeSet<i64> {
    let is_hidden = |&id: &UnitId| board.is_hidden(id, team).unwrap();
    board
        .unit_ids()
        .into_iter()
        .filter(is_hidden)
        .map(|id| id.0)
        .collect()
}

/// The same board as far as `team` can tell. Its hidden units have gone, moved or multiplied, and
/// the other teams hide from one another differently. Cells that it does not see have changed.
pub fn with_other_secrets(rng: &mut Rng, world: &World, board: &Board, team: i64) -> Board {
    let mut twin = board.duplicate();
    for id in hidden_from(board, team).into_iter().map(UnitId) {
        twin.set_data(Owner::Unit(id), "hp", Some(DataValue::Int(rng.i64(..))))
            .unwrap();
        let mut other = twin.duplicate();
        let _may_be_refused = match rng.u8(..3) {
            0 => other.remove_unit(id),
            1 => other.place_unit_anywhere(id, generate::cell(rng, world)),
            _ => other.claim(id, &[generate::cell(rng, world)]).map(drop),
        };
        // Under fog the new place may be in view.
        let shared = |board: &Board| (board.explored_cells(team), board.last_seen(team));
        if other.is_hidden(id, team) != Ok(false) && shared(&other) == shared(&twin) {
            twin = other;
        }
    }
    let has_fog = board.rules().sight.fog;
    let outlook = |board: &Board| {
        (
            board.seen_cells(team),
            hidden_from(board, team),
            board.last_seen(team),
        )
    };
    let seen = board.seen_cells(team);
    for _ in 0..if has_fog { 8 } else { 0 } {
        let mut other = twin.duplicate();
        let cell = generate::cell(rng, world);
        let _may_be_erased =
            other.set_data(Owner::Cell(cell), "hp", Some(DataValue::Int(rng.i64(..))));
        commands::edit_map(rng, &mut other, world);
        let is_unseen =
            |event: &Event| matches!(event, Event::CellChanged(cell) if !seen.contains(cell));
        let events = other.latest().events(other.grid());
        if !seen.contains(&cell)
            && !events.is_empty()
            && events.iter().all(is_unseen)
            && outlook(&other) == outlook(&twin)
        {
            twin = other;
        }
    }
    let spy = UnitId(99);
    let record = UnitRecord::new(generate::cell(rng, world), 3, Profile::default(), 7);
    let hidden_spy = UnitRecord {
        hidden_from: vec![team],
        ..record
    };
    let _may_be_refused = twin.add_unit_from(Some(spy), hidden_spy, false);
    for id in twin.unit_ids() {
        let own = twin.unit(id).unwrap().team;
        for other in (0..3).filter(|&other| own != team && other != team && other != own) {
            // Under fog that would also change what the other team explores, and may share.
            if !has_fog || twin.relation(team, other) != Relation::Allied {
                twin.set_hidden(id, other, rng.bool()).unwrap();
            }
        }
    }
    twin
}

/// A quote holds the revision, which counts every write and is no secret.
fn at_one_revision(boards: [Board; 2]) -> [Board; 2] {
    boards.map(|board| {
        let mut loaded = Board::default();
        loaded.load(&board.save()).unwrap();
        loaded
    })
}

/// The cells that a unit strikes after really making any one move, bumps and ambushes included.
fn struck_after_any_move(board: &mut Board, id: UnitId, attack: &Attack) -> BTreeSet<Cell> {
    let standing = Attack {
        after_moving: false,
        ..attack.clone()
    };
    let mut struck = BTreeSet::from_iter(board.attack_cells(id, &standing).unwrap());
    let range = board.movement_range(id).unwrap().map(|cell, _| cell);
    for cell in range.into_iter().filter(|_| attack.after_moving) {
        let quote = board.quote_to(id, cell).unwrap();
        board.confirm(id, &quote.terms).unwrap();
        // The standing attack is only a way to ask what the unit reaches from there.
        let mut rested = board.duplicate();
        let ap = board.unit(id).unwrap().ap as i64;
        rested.refresh_ap(id).unwrap();
        rested.set_ap(id, ap).unwrap();
        struck.extend(rested.attack_cells(id, &standing).unwrap());
        board.undo().unwrap();
    }
    struck
}

/// Every answer about a unit, refusals and their fields included.
fn answers(board: &Board, world: &World, id: UnitId, seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let unit = &world.units[&id.0];
    let [target, from] = [0; 2].map(|_| generate::cell(rng, world));
    let path = generate::wander(rng, world, unit.cell, 4);
    let attack = generate::attack(rng);
    let attacks = world
        .units
        .keys()
        .map(|&id| (UnitId(id), attack.clone()))
        .collect();
    let mut orders = plans::orders(rng, world);
    orders.retain(|order| world.units[&order.id.0].team == unit.team);
    let everybody: Vec<_> = world
        .units
        .keys()
        .map(|&id| Target::Unit(UnitId(id)))
        .collect();
    let other = generate::pick(rng, &everybody);
    let push = Push {
        away_from: from,
        steps: 3,
        max_climb: None,
        into: BTreeSet::new(),
    };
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
        board.plan_moves(&orders, &Effort::default()),
        board.plan_group_move(&board.team_units(unit.team), target, &Effort::default()),
    );
    let areas = (
        range.map(|cell, cost| (cost, range.path(cell))),
        board.steps(id, from),
        board.zone_cells(id),
        (
            board.known_enemies(unit.team),
            board.known_unit_at(target, unit.team),
        ),
        (board.last_seen(unit.team), board.explored_cells(unit.team)),
        board.attack_cells(id, &attack),
        [Target::Cell(target), other].map(|target| {
            (
                board.attack_origins(id, target, &attack),
                board.quote_approach(id, target, &attack),
            )
        }),
        board.quote_approach_any(id, &everybody, &attack),
        board.strikes(id, &attack),
        board.quote_push(unit.team, UnitId(rng.i64(1..9)), &push),
        board
            .threats(id, &attacks, Some(&attack))
            .map(|threats| threats.counts()),
    );
    format!("{moves:?} {areas:?}")
}

proptest! {
    #![proptest_config(crate::cases(500))]

    #[test]
    fn boards_that_differ_only_in_secrets_give_a_team_the_same_answers(seed: u64, has_fog: bool) {
        let rng = &mut Rng::with_seed(seed);
        let (world, board) = foggy_and_edited(rng, 8, 8, has_fog);
        for (&id, unit) in &world.units {
            let [board, twin] = at_one_revision([board.clone(), with_other_secrets(rng, &world, &board, unit.team)]);
            let copy = board.duplicate_for(unit.team, &["hp".into()]);
            prop_assert_eq!(copy.save(), twin.duplicate_for(unit.team, &["hp".into()]).save());
            let expected = answers(&board, &world, UnitId(id), seed);
            prop_assert_eq!(&answers(&twin, &world, UnitId(id), seed), &expected);
            prop_assert_eq!(&answers(&copy, &world, UnitId(id), seed), &expected);
            prop_assert_eq!(twin.seen_cells(unit.team), board.seen_cells(unit.team));
            // A look can pass a changed cell that is not in view. The copy lacks that change.
            let knows_the_map = copy.map_version() == board.map_version();
            prop_assert!(!knows_the_map || copy.seen_cells(unit.team) == board.seen_cells(unit.team));
        }
        let mut loaded = Board::default();
        loaded.load(&board.save()).unwrap();
        prop_assert_eq!(loaded.state_hash(), board.state_hash());
    }

    #[test]
    fn no_known_enemy_can_strike_the_viewer_on_a_safe_cell(seed: u64, has_fog: bool) {
        let rng = &mut Rng::with_seed(seed);
        let (world, board) = foggy(rng, 7, 5, has_fog);
        let Some((&viewer, hero)) = world.units.first_key_value() else {
            return Ok(());
        };
        let attack = generate::attack(rng);
        let threats = board.threats(UnitId(viewer), &Default::default(), Some(&attack)).unwrap();
        let hidden = hidden_from(&board, hero.team);
        let enemies = world.others(viewer).filter(|(id, unit)| {
            world.relation(hero.team, unit.team) == Relation::Enemy && !hidden.contains(id)
        });
        for (enemy, unit) in enemies {
            for &anchor in world.ground.keys() {
                let mut later = board.duplicate();
                later.set_ap(UnitId(enemy), unit.ap.max(unit.max_ap) as i64).unwrap();
                let mut safe = world.body(viewer, anchor);
                safe.retain(|&cell| threats.count(cell) == 0);
                if !safe.is_empty() && later.place_unit(UnitId(viewer), anchor).is_ok() {
                    let struck = struck_after_any_move(&mut later, UnitId(enemy), &attack);
                    prop_assert!(safe.iter().all(|cell| !struck.contains(cell)), "{anchor}");
                }
            }
        }
    }

    #[test]
    fn a_trip_that_is_confirmed_each_turn_arrives_and_meets_no_unit_twice(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (world, mut board) = foggy_and_edited(rng, 9, 5, true);
        let Some((&id, unit)) = world.units.last_key_value() else {
            return Ok(());
        };
        let id = UnitId(id);
        board.refresh_ap(id).unwrap();
        let mut clear = board.duplicate();
        clear.set_rules(Rules { sight: SightRules::default(), ..board.rules().clone() }).unwrap();
        for other in clear.unit_ids() {
            clear.set_hidden(other, unit.team, false).unwrap();
        }
        let has_way = |board: &Board, cell| board.quote_trip(id, cell).is_ok();
        let goals = world.ground.keys().copied().filter(|&cell| has_way(&clear, cell) && has_way(&board, cell));
        let goal = goals.max_by_key(|&cell| board.distance(unit.cell, cell)).unwrap();
        let mut met = BTreeSet::new();
        for _ in 0..2 * world.ground.len() {
            // What the team has learnt on the way may have left no way on its own map.
            let Ok(trip) = board.quote_trip(id, goal) else {
                let is_misled = board.duplicate_for(unit.team, &[]).map_version() != board.map_version();
                let mut clear = board.duplicate();
                clear.set_rules(Rules { sight: SightRules::default(), ..board.rules().clone() }).unwrap();
                prop_assert!(is_misled || !has_way(&clear, goal));
                return Ok(());
            };
            let made = board.confirm(id, &trip.quote.terms).unwrap();
            prop_assert!(made.discovery.units.iter().all(|&other| met.insert(other)));
            if made.to() == goal {
                return Ok(());
            }
            board.refresh_ap(id).unwrap();
        }
        prop_assert!(false, "it never reached {goal}");
    }

    #[test]
    fn a_confirm_stops_pays_and_reveals_as_the_model_does(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (world, mut board) = foggy(rng, 10, 9, false);
        let before = board.state_hash();
        let adjacent = board.rules().sight.ambush == Ambush::Adjacent;
        for (&id, unit) in &world.units {
            let hidden = hidden_from(&board, unit.team);
            let cells = board
                .movement_range(UnitId(id))
                .unwrap()
                .map(|cell, _| cell);
            for target in [0; 4].map(|_| generate::pick(rng, &cells)) {
                let terms = board.quote_to(UnitId(id), target).unwrap().terms;
                let made = board.confirm(UnitId(id), &terms).unwrap().clone();
                let revealed: Vec<_> = made.revealed.iter().map(|id| id.0).collect();
                prop_assert_eq!(
                    (made.to(), made.spent_ap, revealed.clone()),
                    world.walk_among_hidden(id, &terms.path, &hidden, adjacent)
                );
                prop_assert_eq!(
                    Vec::from_iter(&hidden - &hidden_from(&board, unit.team)),
                    revealed
                );
                let barred = board.undo_last_move(None).err().map(|refusal| refusal.reason());
                prop_assert_eq!(barred, made.interrupted.then_some(Reason::UndoBarred));
                prop_assert!(barred.is_none() || board.undo().is_ok());
                prop_assert_eq!(&board.state_hash(), &before);
            }
        }
    }

    #[test]
    fn a_batch_never_stacks_units_or_charges_for_a_step_not_walked(seed: u64, is_planned: bool) {
        let rng = &mut Rng::with_seed(seed);
        let (world, mut board) = foggy(rng, 12, 40, false);
        let mut orders = plans::orders(rng, &world);
        orders.retain(|_| rng.u8(..3) > 0);
        let plan = if is_planned {
            board.plan_moves(&orders, &Effort::default())
        } else {
            board.resolve_moves(&plans::walks(rng, &world))
        }
        .unwrap();
        let before = board.duplicate();
        let made = board.confirm_plan(&plan.terms()).unwrap().to_vec();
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
                board.rules().sight.ambush == Ambush::Adjacent && !one.revealed.is_empty();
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
            after.follow(one);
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
