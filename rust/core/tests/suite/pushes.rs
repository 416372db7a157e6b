//! Pushes, against a model that asks the naive step rule about each step.

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::generate;

proptest! {
    #![proptest_config(crate::cases(600))]

    #[test]
    fn a_push_goes_as_far_as_steps_could_and_one_undo_restores_it(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::world(rng, 6, 3);
        let mut board = generate::board(rng, &world);
        generate::reserve_routes(rng, &mut world, &mut board);
        let before = board.save();
        for (&id, unit) in &world.units {
            let push = Push {
                away_from: generate::cell(rng, &world),
                steps: generate::pick(rng, &[0, 1, 2, -1, -3, i64::MAX, i64::MIN]),
                max_climb: Some(Decimal::ZERO),
                into: rng.bool().then(|| TerrainName::new("water").unwrap()).into_iter().collect(),
            };
            let quoted = board.quote_push(unit.team, UnitId(id), &push).unwrap();
            let slide = board.push_unit(UnitId(id), &push).unwrap();
            prop_assert_eq!(&slide, &quoted);
            let end = slide.path[slide.path.len() - 1];
            prop_assert_eq!(board.unit(UnitId(id)).map(|real| (real.cell, real.ap)), Ok((end, unit.ap)));
            prop_assert!(Board::default().load(&board.save()).is_ok());

            let mut pushed = world.clone();
            pushed.links.clear();
            pushed.units.get_mut(&id).unwrap().profile.limits = [Some(0), None];
            let may_step = |from, to| pushed.step(id, from, to).is_some() && world.is_free(id, to);
            // A push aims for the highest cell of a column that the unit fits onto without a climb.
            let landing = |from: Cell, column: Cell| {
                let is_open = |&to: &Cell| world.has_headroom(id, from, to) && world.rise(from, to) <= 0;
                world.column(column).into_iter().rfind(is_open).filter(|_| unit.profile.size == (1, 1)).or(Some(column))
            };
            prop_assert!(slide.path.windows(2).all(|step| landing(step[0], step[1]) == Some(step[1])));
let is_into = matches!(slide.stop, Some((Stop::Into, _)));
            let walked = &slide.path[..slide.path.len() - usize::from(is_into)];
            prop_assert!(walked.windows(2).all(|step| may_step(step[0], step[1])));
            prop_assert!(!is_into || (world.stands_on(id, end, Some("water")) && world.is_free(id, end)));

            let geometry = world.geometry;
            let steps = slide.path.len() as u64 - 1;
            let is_centre = world.body(id, unit.cell).contains(&push.away_from.on_level(unit.cell.level));
            prop_assert!(slide.stop.is_some() || is_centre || steps == push.steps.unsigned_abs());
            if let [first, second, ..] = slide.path[..] {
                let next = geometry.shifted(end, geometry.offset(first, second));
                prop_assert!(slide.stop.is_none() || is_into || !landing(end, next).is_some_and(|to| may_step(end, to)));
                let widest = if geometry.is_hex() { 30.0 } else if world.has_diagonals() { 22.5 } else { 45.0 };
                let off_course = (geometry.angle_between(first, second, push.away_from) - if push.steps > 0 { 180.0 } else { 0.0 }).abs();
                prop_assert!(unit.profile.size != (1, 1) || off_course < widest + 0.001);
            }
            board.undo().unwrap();
            prop_assert_eq!(&board.save(), &before);
        }
    }
}
