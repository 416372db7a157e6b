//! Attacks, areas and lines.

use std::collections::BTreeSet;

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::convert;
use crate::generate;
use crate::naive::World;

/// Where the model says that a unit could attack from, and at what cost, cheapest first.
fn stances(world: &World, id: i64, attack: &Attack) -> Vec<(Cost, Cell)> {
    let unit = &world.units[&id];
    let is_stance = |&(cell, (_, spent)): &(Cell, (Cost, Ap))| {
        (attack.after_moving || (cell == unit.cell && !unit.has_moved))
            && unit.ap - spent >= attack.ap_cost
    };
    let stances = world.range(id).into_iter().filter(is_stance);
    BTreeSet::from_iter(stances.map(|(cell, (cost, _))| (cost, cell)))
        .into_iter()
        .collect()
}

/// Waves of hills with some rocks and fences, on a small board's grid and with its rules.
fn landscape(rng: &mut Rng, world: &World) -> Board {
    let mut board = generate::board(rng, world);
    let (steepness, one_rock_in) = (generate::pick(rng, &[0, 300, 900]), rng.u8(4..90));
    let has_fences = rng.u8(..4) == 0;
    for cell in (0..22 * 22).map(|index| Cell::new(index % 22, index / 22)) {
        let cost = if rng.u8(..one_rock_in) == 0 {
            -1.0
        } else {
            1.0
        };
        let wave = (cell.x % 10 - 5).abs() + ((cell.x + cell.y) % 14 - 7).abs();
        board
            .set_cell(cell, Ground::new("", cost).unwrap())
            .unwrap();
        board
            .set_height(cell, convert::real_height(steepness * i64::from(wave)))
            .unwrap();
        if has_fences && rng.u8(..20) == 0 {
            let beside = board.grid().neighbours(cell).nth(1).unwrap();
            let _may_be_off_the_map = board.set_wall(cell, beside, true);
        }
    }
    board
}

proptest! {
    #![proptest_config(crate::cases(400))]

    #[test]
    fn every_call_that_takes_an_attack_agrees_with_the_model(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::world(rng, 6, 3);
        let mut board = generate::board(rng, &world);
        let Some((id, unit)) = world.units.clone().pop_first() else {
            return Ok(());
        };
        let real = UnitId(id);
        let attack = generate::attack(rng);
        // The model has only what the unit knows of.
        world.units.retain(|&other, them| {
            let hides = them.team != unit.team && rng.u8(..4) == 0;
            board.set_hidden(UnitId(other), unit.team, hides).unwrap();
            !hides
        });
        let stances = stances(&world, id, &attack);
        let origins = |cells: &[Cell]| {
            let strikes = |&&(_, anchor): &&(Cost, Cell)| world.strikes((id, anchor), cells, &attack, &|a, b| board.has_sight(a, b));
            Vec::from_iter(stances.iter().filter(strikes).copied())
        };
        let anchors = |origins: &[(Cost, Cell)]| Vec::from_iter(origins.iter().map(|origin| origin.1));

        let struck = board.attack_cells(real, &attack).unwrap();
        for &cell in world.ground.keys() {
            let expected = anchors(&origins(&[cell]));
            prop_assert_eq!(struck.contains(&cell), !expected.is_empty());
            prop_assert_eq!(board.attack_origins(real, Target::Cell(cell), &attack), Ok(expected));
        }

        let mut strikes = Vec::new();
        let mut enemies = Vec::new();
        for target in board.unit_ids().into_iter().filter(|&other| other != real) {
            let found = board.attack_origins(real, Target::Unit(target), &attack);
            let approach = board.quote_approach(real, Target::Unit(target), &attack);
            let is_enemy = board.relation(unit.team, board.unit(target).unwrap().team) == Relation::Enemy;
            enemies.extend(is_enemy.then_some(Target::Unit(target)));
            let Some(them) = world.units.get(&target.0) else {
                prop_assert_eq!([found.err(), approach.err()], [0; 2].map(|_| Some(Refusal::UnknownUnit(target))));
                continue;
            };
            let expected = origins(&world.body(target.0, them.cell));
            prop_assert_eq!(found, Ok(anchors(&expected)));
            let approach = approach.unwrap();
            prop_assert_eq!(approach.turns == 1, !expected.is_empty());
            prop_assert!(expected.is_empty() || anchors(&expected).contains(&approach.quote.terms.target));
            strikes.extend(expected.into_iter().filter(|_| is_enemy).map(|(cost, cell)| (target, cell, cost)));
        }
        strikes.sort_by_key(|&(target, cell, cost)| (cost, cell, target));
        let listed = board.strikes(real, &attack).unwrap();
        prop_assert_eq!(Vec::from_iter(listed.iter().map(|found| (found.target, found.cell, found.cost))), strikes);
        let strikes = listed;
        if !strikes.is_empty() {
            let Approach { quote, target, .. } = board.quote_approach_any(real, &enemies, &attack).unwrap();
            prop_assert!(strikes.iter().any(|strike| (Target::Unit(strike.target), strike.cell) == (target, quote.terms.target)));
            let leaves_more = |strike: &Strike| board.quote_to(real, strike.cell).unwrap().remaining_ap > quote.remaining_ap;
            prop_assert!(!strikes.iter().any(leaves_more));
        }

        // A teammate's danger zone is what the unit strikes on a full turn, once the teammate is gone.
        let mates = world.others(id).filter(|(_, them)| them.team == unit.team);
        for (viewer, _) in mates {
            let threats = board.threats(UnitId(viewer), &[(real, attack.clone())].into(), None).unwrap();
            let mut later = board.duplicate();
            later.remove_unit(UnitId(viewer)).unwrap();
            later.set_ap(real, unit.ap.max(unit.max_ap) as i64).unwrap();
            let threatened = Vec::from_iter(threats.counts().into_iter().map(|(cell, _)| cell));
            prop_assert_eq!(threatened, later.attack_cells(real, &attack).unwrap());
        }
    }

    #[test]
    fn a_shot_from_many_cells_at_once_strikes_what_single_lines_do(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::flat_world(rng, 0, 0);
        let small = generate::board(rng, &world);
        let (width, height) = generate::pick(rng, &[(20, 20), (20, 20), (70, 9), (9, 110)]);
        let mut painting = Painting::default();
        let tiles = [1.0, -1.0].map(|cost| painting.add_tile(Ground::new("", cost).unwrap()));
        let one_wall_in = rng.u8(3..20);
        for index in 0..width * height {
            let tile = tiles[usize::from(rng.u8(..one_wall_in) == 0)];
            painting.paint(Cell::new(index % width - 5, index / width - 5), tile);
        }
        let mut board = Board::default();
        board.setup(*small.grid(), &painting).unwrap();
        board.set_rules(small.rules().clone()).unwrap();
        let ap = generate::pick(rng, &[0, 3, 200]);
        let record = UnitRecord::new(Cell::new(1, 1), ap, Profile::default(), 0);
        board.add_unit_from(None, record, true).unwrap();
        for max_range in [2, 3, 5, 8, 9, 13, 22, 23] {
            let ranged = Attack::ranged(rng.u64(..=max_range), max_range);
            let shot = Attack { distance: generate::distance(rng), ..ranged };
            // With nobody else on the board this is the same attack, but it tests line by line.
            let by_lines = Attack { units_block: true, ..shot.clone() };
            let cells = |attack| board.attack_cells(UnitId(1), attack);
            prop_assert_eq!(cells(&shot), cells(&by_lines));
        }
    }

    #[test]
    fn among_hills_and_walls_a_long_attack_strikes_what_single_lines_do(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::flat_world(rng, 0, 0);
        let mut board = landscape(rng, &world);
        let size = Size::uniform(rng.i64(1..3)).unwrap();
        let record = UnitRecord::new(Cell::new(9, 9), rng.i64(1..7), Profile { size, ..Profile::default() }, 0);
        if board.add_unit_from(None, record, true).is_err() {
            return Ok(());
        }
        let attack = Attack { after_moving: true, ap_cost: 0, ..generate::attack(rng) };
        let is_struck = |&cell: &Cell| !board.attack_origins(UnitId(1), Target::Cell(cell), &attack).unwrap().is_empty();
        let expected = Vec::from_iter(board.cells().into_iter().filter(is_struck));
        prop_assert_eq!(board.attack_cells(UnitId(1), &attack), Ok(expected));
    }

    #[test]
    fn areas_and_lines_agree_with_how_the_tiles_are_drawn(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::world(rng, 0, 0);
        let board = generate::board(rng, &world);
        let geometry = world.geometry;
        let [from, target] = [0; 2].map(|_| generate::cell(rng, &world));
        let columns = |from, to| {
            let mut line = Vec::from_iter(board.line(from, to).unwrap().iter().map(|cell| cell.on_level(0)));
            line.dedup();
            line
        };
        let line = columns(from, target);
        prop_assert!([-1e-4, 1e-4].iter().any(|&shift| geometry.line(from.on_level(0), target, shift) == line));
        prop_assert!(columns(target, from).iter().rev().eq(&line));
        prop_assert_eq!(board.distance(from, target) as f64, world.distance(from, target, Distance::Steps));

        let (size, distance, needs_sight) = (generate::pick(rng, &[0, 1, 2, 5, u64::MAX]), generate::distance(rng), rng.bool());
        let cells = |shape| board.area_cells(from, target, &Area { max_height: None, shape, size, distance, needs_sight }).unwrap();
        let is_covered = |centre, cell| world.ground.contains_key(&cell) && (!needs_sight || board.has_sight(centre, cell));
        let around = |centre| {
            let is_within = |&cell: &Cell| world.distance(centre, cell, distance) <= size as f64 && is_covered(centre, cell);
            Vec::from_iter(world.ground.keys().copied().filter(is_within))
        };
        let widest = if geometry.is_hex() { 30.001 } else { 45.001 };
        let is_in_cone = |&cell: &Cell| [cell, target].iter().all(|&to| geometry.steps(from, to, true) > 0) && geometry.angle_between(from, target, cell) < widest;
        prop_assert_eq!(cells(Shape::Blast), around(target));
        prop_assert_eq!(cells(Shape::Cone), Vec::from_iter(around(from).into_iter().filter(is_in_cone)));
        let to_target = line[1..].iter().copied().take(size as usize).flat_map(|column| world.column(column)).filter(|&cell| is_covered(from, cell));
        prop_assert!(cells(Shape::Line).starts_with(&Vec::from_iter(to_target)));
        prop_assert!(cells(Shape::Line).iter().all(|&cell| geometry.steps(from, cell, true) as u64 <= size));
    }

    #[test]
    fn an_approach_arrives_in_the_fewest_turns_whenever_a_trip_exists(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::world(rng, 8, 4);
        let mut board = generate::board(rng, &world);
        let Some(&number) = world.units.keys().next() else {
            return Ok(());
        };
        let id = UnitId(number);
        let target = Target::Cell(generate::cell(rng, &world));
        let attack = Attack {
            after_moving: false, ap_cost: 0,
            ..generate::attack(rng)
        };
        let can_strike =
            |board: &Board| !board.attack_origins(id, target, &attack).unwrap().is_empty();
        let strikes_from = |cell| {
            let mut there = board.duplicate();
            there.place_unit_anywhere(id, cell).is_ok() && can_strike(&there)
        };
        let fewest = world
            .trips(number)
            .into_iter()
            .filter(|&(cell, _)| strikes_from(cell))
            .map(|(_, (turns, _))| turns)
            .min();
        let first = board.quote_approach(id, target, &attack).ok();
        prop_assert_eq!(
            first
                .as_ref()
                .filter(|first| first.turns > 0)
                .map(|first| first.turns),
            // This attack cannot follow a move, so a unit that has to walk strikes a turn later.
            fewest.map(|turns| turns + usize::from(!can_strike(&board)))
        );
        for _ in 0..fewest.unwrap_or(first.iter().len()) {
            let approach = board.quote_approach(id, target, &attack).unwrap();
            board.confirm(id, &approach.quote.terms).unwrap();
            board.refresh_ap(id).unwrap();
        }
        prop_assert_eq!(can_strike(&board), fewest.is_some());
    }
}

#[test]
fn an_approach_names_the_enemy_whose_zone_is_too_dear_to_cross() {
    let mut board = generate::drawn(&["A....", "##B##"], 2);
    board.set_team(UnitId(2), 1).unwrap();
    let zoc_cost = Decimal::new(5.0, "").unwrap();
    board
        .set_rules(Rules {
            movement: MoveRules {
                zoc_cost,
                ..MoveRules::default()
            },
            ..Rules::default()
        })
        .unwrap();
    let approach = board
        .quote_approach(UnitId(1), Target::Cell(Cell::new(4, 0)), &Attack::default())
        .unwrap();
    assert_eq!(
        (approach.blocked_by, approach.quote.terms.target),
        (Some(UnitId(2)), Cell::new(1, 0))
    );
}
