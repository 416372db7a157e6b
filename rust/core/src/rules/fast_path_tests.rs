//! Every shortcut gives the answers of the whole rule, on random boards with every rule mixed in.

use fastrand::Rng;
use proptest::prelude::*;

use super::scanned_step::Step;
use super::{Actor, Mover, NO_STEP, OtherUnits};
use crate::base::Cost;
use crate::generate;
use crate::grid::IndexedCell;
use crate::rules::IncomingStep;

/// The legal steps out of a cell or into the cell, found twice: as searches see them, and by the
/// whole rule.
fn both_ways<const INWARD: bool>(
    mover: &Mover,
    here: IndexedCell,
) -> [Vec<(usize, Cost, IncomingStep)>; 2] {
    let mut scanned = Vec::new();
    mover
        .scan()
        .each::<INWARD>(here.index, |step| scanned.push(step));
    let is_legal = |step: &Step| step.cost != NO_STEP && mover.map.tiles()[step.index].is_painted();
    [
        scanned,
        mover
            .steps_by_the_whole_rule::<INWARD>(here.index)
            .into_vec(),
    ]
    .map(|steps| {
        steps
            .into_iter()
            .filter(is_legal)
            .map(|step| (step.index, step.cost, step.incoming))
            .collect()
    })
}

proptest! {
    #![proptest_config(crate::cases::cases(1500))]

    #[test]
    fn the_fast_path_equals_the_whole_rule(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::world(rng, 4, 5);
        let board = generate::board(rng, &world);
        let state = board.state();
        for id in board.unit_ids() {
            let others = OtherUnits::around(&Actor::new(state.whole(), id).unwrap());
            let mover = Mover::among(others);
            for here in state
                .map
                .cells()
                .filter_map(|(cell, _)| state.map.locate(cell))
            {
                for [fast, whole] in [
                    both_ways::<false>(&mover, here),
                    both_ways::<true>(&mover, here),
                ] {
                    prop_assert_eq!(fast, whole);
                }
                prop_assert_eq!(
                    others.halt(here.cell),
                    others.halt_by_the_whole_rule(here.cell)
                );
                prop_assert_eq!(mover.fits(here), mover.entry_cost(here.cell).is_ok());
                prop_assert!(!others.are_harmless() || !others.take_toll_at(here.cell));
            }
        }
    }

    #[test]
    fn a_reversible_mover_can_take_back_every_step(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let world = generate::world(rng, 4, 5);
        let board = generate::board(rng, &world);
        let state = board.state();
        for (_, unit) in state.roster.select(|_| true) {
            let mover = Mover::alone(&state.map, &state.rules.movement, &unit.profile);
            let places = state
                .map
                .cells()
                .filter_map(|(cell, _)| state.map.locate(cell));
            for here in places.filter(|&here| mover.is_reversible() && mover.fits(here)) {
                mover.steps_from(here, |there, cost| {
                    let (_, back) = mover.step(there, here.cell).unwrap();
                    assert_eq!(
                        cost + mover.cell_cost(here.index),
                        back + mover.cell_cost(there.index)
                    );
                });
            }
        }
    }
}
