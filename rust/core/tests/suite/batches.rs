//! Contested requests.

use std::collections::BTreeMap;

use fastrand::Rng;
use proptest::prelude::*;
use tactical_move_core::*;

use crate::generate;
use crate::naive::World;

pub fn priority(rng: &mut Rng) -> Priority {
    Priority {
        initiative: rng.i64(0..2),
        sequence: rng.i64(0..2),
    }
}

pub fn requests(rng: &mut Rng, world: &World) -> Vec<Request> {
    let mut requests = Vec::new();
    for (&id, unit) in &world.units {
        let candidates = (0..rng.u8(1..4))
            .filter_map(|_| generate::wander(rng, world, unit.cell, 2).pop())
            .collect();
        requests.extend((rng.u8(..6) > 0).then(|| Request {
            id: UnitId(id),
            candidates,
            priority: priority(rng),
        }));
    }
    requests
}

proptest! {
    #![proptest_config(crate::cases(1000))]

    #[test]
    fn requests_never_stack_and_never_depend_on_their_order(seed: u64, allow_swap: bool) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = generate::world(rng, 25, 0);
        let mut board = generate::board(rng, &world);
        generate::reserve_routes(rng, &mut world, &mut board);
        let mut requests = requests(rng, &world);
        let by_id = |requests: &[Request], results: Vec<_>| {
            requests
                .iter()
                .map(|request| request.id)
                .zip(results)
                .collect::<BTreeMap<_, _>>()
        };
        let resolved = by_id(
            &requests,
            board.resolve_requests(&requests, allow_swap).unwrap(),
        );
        rng.shuffle(&mut requests);
        let results = board.confirm_requests(&requests, allow_swap).unwrap();
let mut made: Vec<_> = results.iter().flatten().cloned().collect();
made.retain(|made| made.from() != made.to());
        prop_assert_eq!(&by_id(&requests, results), &resolved);

        let mut after = world.clone();
        made.iter()
            .for_each(|made| after.put(made.unit.0, made.to()));
        after.assert_consistent();
        for (a, b) in made
            .iter()
            .flat_map(|a| made.iter().map(move |b| (a, b)))
            .filter(|(a, b)| a.unit != b.unit)
        {
            let enters =
                |a: &Move, b: &Move| world.overlap((a.unit.0, a.to()), (b.unit.0, b.from()));
            prop_assert!(allow_swap || !(enters(a, b) && enters(b, a)));
        }
        for request in &requests {
            let id = request.id.0;
            match &resolved[&request.id] {
                Ok(won) => prop_assert!(
                    request.candidates.contains(&won.to()) && after.units[&id].cell == won.to()
                ),
                Err(refusal) => {
                    prop_assert!(
                        refusal.blocker().is_some() || refusal.reason() == Reason::OutOfBounds,
                        "{}",
                        refusal
                    );
                    // A claim or route that ended in this very batch still counted against it.
                    let was_open = |cell| {
                        let held = |unit: &crate::naive::Unit| {
                            unit.claim.into_iter().chain(unit.route.clone())
                        };
                        world.others(id).all(|(other, unit)| {
                            held(unit).all(|at| !world.overlap((id, cell), (other, at)))
                        })
                    };
                    prop_assert!(
                        !request
                            .candidates
                            .iter()
                            .any(|&cell| after.is_free(id, cell) && was_open(cell))
                    );
                }
            }
        }
    }
}

#[test]
fn a_request_that_cannot_win_does_not_stop_a_ring() {
    let request = |id, x, initiative| Request {
        id: UnitId(id),
        candidates: vec![Cell::new(x, 0)],
        priority: Priority {
            initiative,
            sequence: 0,
        },
    };
    let requests = [
        request(1, 1, 0),
        request(2, 2, 0),
        request(3, 0, 0),
        request(4, 1, 1),
    ];
    let results = generate::drawn(&["ABCD"], 0)
        .resolve_requests(&requests, false)
        .unwrap();
    assert_eq!(
        results.iter().map(Result::is_ok).collect::<Vec<_>>(),
        [true, true, true, false]
    );
}
