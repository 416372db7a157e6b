//! Random commands of both classes, each run on a board and on the naive world.

use fastrand::Rng;
use tactical_move_core::*;

use crate::convert;
use crate::convert::real_profile;
use crate::generate;
use crate::naive::{self, World};

/// Whether the board accepted a command, and the world that the model expects if it should have.
pub type Outcome = (bool, Option<World>);

/// The world after `change`, if that says it is allowed.
fn after(world: &World, change: impl FnOnce(&mut World) -> Option<bool>) -> Option<World> {
    let mut next = world.clone();
    change(&mut next)?.then_some(next)
}

fn edit_unit(world: &World, id: i64, edit: impl FnOnce(&mut naive::Unit)) -> Option<World> {
    after(world, |next| {
        next.units.get_mut(&id).map(edit).map(|()| true)
    })
}

/// A cell on the map or just off it.
fn some_cell(rng: &mut Rng, world: &World) -> Cell {
    let cell = generate::cell(rng, world);
    generate::beside(rng, world, cell)
}

pub fn edit_map(rng: &mut Rng, board: &mut Board, world: &World) -> Outcome {
    let a = some_cell(rng, world);
    let far = some_cell(rng, world);
    let on = rng.bool();
    let near = generate::beside(rng, world, a);
    let painted = |cell| world.ground.contains_key(&cell);
    let mut next = world.clone();
    let (result, allowed) = match rng.u8(..9) {
        8 => {
            let holds = |(&id, unit): (&i64, &naive::Unit)| {
                let mut anchors = [&unit.cell]
                    .into_iter()
                    .chain(&unit.claim)
                    .chain(&unit.route);
                anchors.any(|&anchor| world.body(id, anchor).contains(&a))
            };
            next.erase(a);
            match world.ground.len() {
                1 => (board.erase_cell(a.on_level(9)), false),
                _ => (
                    board.erase_cell(a),
                    painted(a) && !world.units.iter().any(holds),
                ),
            }
        }
        7 => {
            let [team, other] = [0; 2].map(|_| rng.i64(0..3));
            let relation = generate::relation(rng);
            next.set_relation(team, other, relation);
            (board.set_relation(team, other, relation), team != other)
        }
        6 => {
            let (a, b) = world
                .edges
                .keys()
                .next()
                .copied()
                .filter(|_| rng.bool())
                .and_then(|key| world.parted_by(key))
                .unwrap_or((a, near));
            let edge = on.then(|| (generate::ground(rng), rng.bool()));
            next.edges.remove(&naive::pair(a, b));
            next.edges
                .extend(edge.map(|edge| (naive::pair(a, b), edge)));
            (
                board.set_edge(a, b, edge.map(convert::real_edge)),
                painted(a) && painted(b),
            )
        }
        5 => {
            let height = 1000 * i64::from(a.level)
                + generate::height(rng) * generate::pick(rng, &[1, 1, -1]);
            let base = world.base(a).min(height);
            next.set_slab(a, base, height);
            (
                board.set_height(a, convert::real_height(height)),
                painted(a) && world.has_room_for(a, base, height),
            )
        }
        0 => {
            let a = if world.has_levels && on {
                a.on_level(rng.i32(-1..6))
            } else {
                a
            };
            let top = 1000 * i64::from(a.level);
            if !painted(a) {
                next.set_slab(a, top - 1000, top);
            }
            next.ground.insert(a, generate::cell_ground(rng));
            (
                board.set_cell(a, convert::real_ground(next.ground[&a])),
                painted(a) || world.has_room_for(a, top - 1000, top),
            )
        }
        1 => {
            let _ = if on {
                next.blocked.insert(a)
            } else {
                next.blocked.remove(&a)
            };
            (board.set_blocked(a, on), painted(a))
        }
        2 => {
            let wall = naive::pair(a, near);
            let _ = if on {
                next.walls.insert(wall)
            } else {
                next.walls.remove(&wall)
            };
            (board.set_wall(a, near, on), painted(a) && painted(near))
        }
        3 => {
            let (from, to) = world
                .links
                .keys()
                .next()
                .copied()
                .filter(|_| rng.bool())
                .unwrap_or((a, far));
            let cost = on.then(|| generate::link(rng));
            next.links.remove(&(from, to));
            next.links.extend(cost.map(|cost| ((from, to), cost)));
            (
                board.set_link(from, to, cost.map(convert::real_ground)),
                from != to && painted(from) && painted(to),
            )
        }
        _ => {
            next.rules = generate::rules(rng);
            next.rules.fog = world.rules.fog.map(|_| generate::fog(rng));
            (board.set_rules(convert::real_rules(next.rules)), true)
        }
    };
    (result.is_ok(), allowed.then_some(next))
}

pub fn edit_units(rng: &mut Rng, board: &mut Board, world: &World, id: i64) -> Outcome {
    let mut unit = generate::unit(rng, world, 9);
    unit.ap = unit.max_ap;
    let amount = rng.u64(..9);
    let cell = some_cell(rng, world);
    let other = rng.i64(1..6);
    let real = UnitId(id);
    let known = world.units.get(&id);
    let (result, expected) = match rng.u8(..11) {
        0..3 => (
            board.add_unit(
                real,
                unit.cell,
                unit.max_ap as i64,
                real_profile(&unit.profile),
                unit.team,
            ),
            after(world, |next| {
                Some(
                    next.units.insert(id, unit.clone()).is_none()
                        && next.is_free(id, unit.cell)
                        && next.fits(id, unit.cell),
                )
            }),
        ),
        3 => (
            board.remove_unit(real),
            after(world, |next| next.units.remove(&id).map(|_| true)),
        ),
        4 => {
            let left = known.and_then(|unit| unit.ap.checked_sub(amount));
            (
                board.spend_ap(real, amount as i64),
                left.and_then(|left| edit_unit(world, id, |unit| unit.set_ap(left))),
            )
        }
        5 => (
            board.set_ap(real, amount as i64),
            edit_unit(world, id, |unit| unit.set_ap(amount)),
        ),
        6 => (
            board.refresh_ap(real),
            edit_unit(world, id, naive::Unit::refresh),
        ),
        7 => (
            board.set_team(real, other),
            edit_unit(world, id, |unit| {
                unit.team = other;
                unit.hidden_from.remove(&other);
            }),
        ),
        8 => {
            let result = board.set_profile(real, real_profile(&unit.profile));
            let resized = known.is_some_and(|old| old.profile.size != unit.profile.size);
            let next = edit_unit(world, id, |old| {
                old.profile = unit.profile;
                if resized {
                    old.claim = None;
                    old.route = Vec::new();
                }
            });
            (
                result,
                next.filter(|next| {
                    let cell = next.units[&id].cell;
                    !resized
                        || (next.is_free(id, cell)
                            && next.may_cover(id, cell, &world.body(id, cell)))
                }),
            )
        }
        9 if rng.bool() => (
            board.place_unit_anywhere(real, cell),
            known.and_then(|_| placed(world, id, cell)),
        ),
        9 => (
            board.place_unit(real, cell),
            known
                .filter(|old| old.cell == cell || world.fits(id, cell))
                .and_then(|_| placed(world, id, cell)),
        ),
        _ => (
            board.swap_units(real, UnitId(other)),
            after(world, |next| {
                let here = known?.cell;
                let there = world.units.get(&other)?.cell;
                next.put(id, there);
                next.put(other, here);
                let may_stand = |id, cell| next.is_free(id, cell) && next.fits(id, cell);
                Some(id != other && may_stand(id, there) && may_stand(other, here))
            }),
        ),
    };
    (result.is_ok(), expected)
}

fn placed(world: &World, id: i64, cell: Cell) -> Option<World> {
    after(world, |next| {
        next.put(id, cell);
        Some(world.may_be_put(id, cell))
    })
}

fn moved(
    world: &World,
    id: i64,
    path: &[Cell],
    spent: u64,
    cut_short: Option<u64>,
) -> Option<World> {
    after(world, |next| {
        next.make_move(id, path, spent, cut_short);
        Some(world.may_be_put(id, path[path.len() - 1]))
    })
}

/// A move of a unit that is on the board, through either class.
pub fn make_move(rng: &mut Rng, board: &mut Board, world: &World, id: i64) -> Outcome {
    let real = UnitId(id);
    let unit = &world.units[&id];
    if rng.u8(..3) == 0 {
        let cell = some_cell(rng, world);
        return (
            board.confirm_jump(real, unit.cell, cell).is_ok(),
            moved(world, id, &[cell], 0, None),
        );
    }
    let path = generate::wander(rng, world, unit.cell, 3);
    let affordable = |path: &[Cell]| world.fare(id, path, false).filter(|&(_, ap)| ap <= unit.ap);
    let quote = board.quote(real, path.clone());
    let steps = rng.usize(..8);
    let (result, end) = if steps < 3 {
        let stop = path
            .iter()
            .take(steps + 1)
            .rposition(|&cell| world.may_stop(id, cell))
            .unwrap();
        (
            quote.and_then(|quote| board.confirm_until(real, &quote.terms, steps)),
            stop,
        )
    } else {
        (
            quote.and_then(|quote| board.confirm(real, &quote.terms)),
            path.len() - 1,
        )
    };
    (
        result.is_ok(),
        affordable(&path).and_then(|_| {
            let (cost, spent) = affordable(&path[..=end])?;
            moved(
                world,
                id,
                &path[..=end],
                spent,
                (end + 1 < path.len()).then_some(cost),
            )
        }),
    )
}

/// A claim, a route or an advance, for a unit that is on the board.
pub fn reserve(rng: &mut Rng, board: &mut Board, world: &World, id: i64) -> Outcome {
    let real = UnitId(id);
    let unit = &world.units[&id];
    let cell = some_cell(rng, world);
    match rng.u8(..8) {
        0 | 1 => {
            let clear = world.others(id).all(|(other, them)| {
                let mut held = [&them.cell]
                    .into_iter()
                    .chain(&them.claim)
                    .chain(them.route.last());
                held.all(|&at| !world.overlap((id, cell), (other, at)))
            });
            let next = edit_unit(world, id, |unit| unit.claim = Some(cell));
            (
                board.claim(real, &[cell]).is_ok(),
                next.filter(|_| clear && world.on_map(id, cell)),
            )
        }
        2 => (
            board.release_claim(real).is_ok(),
            edit_unit(world, id, |unit| unit.claim = None),
        ),
        3..7 => {
            let path = generate::wander(rng, world, unit.cell, 4);
            let delay = rng.usize(..3);
            let mut route = [vec![unit.cell; delay], path.clone()].concat();
            let clear = world.route_is_clear(id, &route);
            while route.len() > 1 && route[route.len() - 1] == route[route.len() - 2] {
                route.pop();
            }
            let next = edit_unit(world, id, |unit| {
                unit.route = if route.len() > 1 { route } else { Vec::new() }
            });
            (
                board.reserve_route(real, &path, delay as u64).is_ok(),
                next.filter(|_| clear),
            )
        }
        _ => {
            let ticks = rng.u64(..3);
            let mut next = world.clone();
            board.advance(ticks).unwrap();
            for unit in next.units.values_mut() {
                for _ in (0..ticks as usize).take(unit.route.len().saturating_sub(1)) {
                    unit.route.remove(0);
                    unit.claim = unit.claim.filter(|_| unit.route[0] == unit.cell);
                    unit.cell = unit.route[0];
                }
                if unit.route.len() == 1 {
                    unit.route.clear();
                }
            }
            (true, Some(next))
        }
    }
}

/// A batch of requests or orders. The model takes its winners on trust and checks where they end
/// up.
pub fn make_batch(rng: &mut Rng, board: &mut Board, world: &World) -> Outcome {
    let made = if rng.bool() {
        let results = board.confirm_requests(&crate::batches::requests(rng, world), rng.bool());
        let winners = results.unwrap().into_iter().flatten();
        winners.filter(|made| made.from() != made.to()).collect()
    } else {
        let plan = board
            .resolve_moves(&crate::plans::walks(rng, world))
            .unwrap();
        board.confirm_plan(&plan.terms()).unwrap().to_vec()
    };
    let mut next = world.clone();
    made.iter().for_each(|made| next.follow(made));
    (!made.is_empty(), (!made.is_empty()).then_some(next))
}
