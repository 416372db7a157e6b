//! Random worlds with every rule mixed in, and the boards that hold them.

use fastrand::Rng;
use tactical_move_core::*;

use crate::convert::{decimal, real_edge, real_ground, real_height, real_profile, real_rules};
use crate::naive::{self, FOREST, Geometry, Milli, SOLID, World};

const TERRAINS: [&str; 7] = ["grass", "grass", FOREST, FOREST, "water", "water", "Water"];

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

pub fn cost(rng: &mut Rng) -> Milli {
    pick(
        rng,
        &[1000, 1000, 1000, 2000, 3000, 250, 1500, 200, 0, 0, -1000],
    )
}

pub fn ground(rng: &mut Rng) -> (&'static str, Milli) {
    (pick(rng, &TERRAINS), cost(rng))
}

/// The same for a cell, which may be a solid wall.
pub fn cell_ground(rng: &mut Rng) -> (&'static str, Milli) {
    let (terrain, cost) = ground(rng);
    (terrain, if rng.u8(..16) == 0 { SOLID } else { cost })
}

pub fn height(rng: &mut Rng) -> Milli {
    pick(rng, &[0, 0, 500, 1000, 1000, 2001, -250])
}

pub fn relation(rng: &mut Rng) -> Relation {
    pick(rng, &[Relation::Allied, Relation::Neutral, Relation::Enemy])
}

pub fn attack(rng: &mut Rng) -> Attack {
    let min_range = rng.u64(..3);
    Attack {
        targets: Targets::Enemies,
        min_range,
        max_range: min_range + pick(rng, &[0, 0, 1, 3, 9, 1 << 40]),
        after_moving: rng.u8(..4) > 0,
        needs_sight: rng.bool(),
        needs_contact: rng.u8(..3) == 0,
        max_height: rng.bool().then(|| decimal(1000)),
        distance: distance(rng),
        pattern: match rng.u8(..8) {
            0 => Pattern::Straight,
            1 => Pattern::Star,
            2 => Pattern::Offsets(
                (0..8)
                    .map(|n| Cell::new(rng.i32(-2..3 + n / 7 * 20), rng.i32(-2..3)))
                    .collect(),
            ),
            _ => Pattern::Any,
        },
        units_block: rng.u8(..3) == 0,
        ap_cost: pick(rng, &[0, 0, 1, 2]),
        range_per_height: decimal(pick(rng, &[0, 0, 0, 500, 2000])),
    }
}

pub fn cell(rng: &mut Rng, world: &World) -> Cell {
    *world
        .ground
        .keys()
        .nth(rng.usize(..world.ground.len()))
        .unwrap()
}

pub fn beside(rng: &mut Rng, world: &World, cell: Cell) -> Cell {
    let next = world
        .geometry
        .shifted(cell, pick(rng, world.geometry.edges()));
    let mut choices = world.column(next);
    choices.extend((choices.is_empty() || rng.u8(..4) == 0).then_some(next));
    pick(rng, &choices)
}

pub fn distance(rng: &mut Rng) -> Distance {
    use Distance::*;
    pick(rng, &[Steps, Steps, Manhattan, Chebyshev, Euclidean])
}

pub fn fog(rng: &mut Rng) -> naive::Fog {
    naive::Fog {
        vision: pick(rng, &[0, 1, 2, 2, 3, 5]),
        concealing: pick(rng, &[None, Some(FOREST), Some("Water")]),
        stop_on_sighting: rng.bool(),
        free_scouting: rng.bool(),
    }
}

pub fn rules(rng: &mut Rng) -> naive::Rules {
    naive::Rules {
        diagonals: pick(
            rng,
            &[
                Diagonals::Never,
                Diagonals::Always,
                Diagonals::NoCornerCutting,
                Diagonals::NoSqueezing,
            ],
        ),
        diagonal_cost: pick(rng, &[1414, 1414, 1000, 500, 3000]),
        free_zero: rng.u8(..3) == 0,
        zone: pick(
            rng,
            &[
                ZoneOfControl::Off,
                ZoneOfControl::Off,
                ZoneOfControl::Stop,
                ZoneOfControl::Exhaust,
            ],
        ),
        eye_height: pick(rng, &[Some(1000), Some(1000), Some(0), Some(500), None]),
        forest_height: pick(rng, &[None, None, Some(500), Some(1500)]),
        sight_distance: distance(rng),
        fog: None,
        zone_cost: pick(rng, &[0, 0, 500, 2000]),
        last_step: pick(
            rng,
            &[
                LastStep::Strict,
                LastStep::Strict,
                LastStep::Overdraft,
                LastStep::OneStep,
            ],
        ),
    }
}

pub fn profile(rng: &mut Rng, geometry: Geometry) -> naive::Profile {
    let large: &[_] = if geometry.is_hex() {
        &[(2, 2)]
    } else {
        &[(2, 2), (2, 1), (1, 3)]
    };
    let minds_heights = rng.bool();
    naive::Profile {
        headroom: pick(rng, &[0, 0, 0, 1000, 1500]),
        blocked: (rng.u8(..8) == 0).then(|| pick(rng, &TERRAINS)),
        overridden: rng.bool().then(|| ground(rng)),
        multiplier: pick(rng, &[1000, 1000, 143, 500, 1500, 1]),
        size: if rng.u8(..5) == 0 {
            pick(rng, large)
        } else {
            (1, 1)
        },
        pass_allies: rng.u8(..4) > 0,
        pass_enemies: rng.u8(..4) == 0,
        exerts: rng.u8(..4) > 0,
        ignores: rng.u8(..4) == 0,
        no_stop: (rng.u8(..4) == 0).then(|| pick(rng, &TERRAINS[2..])),
        halt: (rng.u8(..4) == 0).then(|| pick(rng, &TERRAINS[2..])),
        vision: pick(rng, &[None, None, None, Some(1), Some(4)]),
        limits: [0; 2].map(|_| {
            minds_heights
                .then(|| pick(rng, &[None, Some(500), Some(1000), Some(2000)]))
                .flatten()
        }),
        rates: [0; 2].map(|_| {
            if minds_heights {
                pick(rng, &[0, 1000, 333])
            } else {
                0
            }
        }),
    }
}

pub fn unit(rng: &mut Rng, world: &World, most_ap: u64) -> naive::Unit {
    let ap = rng.u64(..=most_ap);
    let profile = profile(rng, world.geometry);
    naive::Unit {
        cell: cell(rng, world),
        ap,
        max_ap: if rng.bool() { ap } else { rng.u64(..=most_ap) },
        prepaid: 0,
        has_moved: false,
        team: rng.i64(0..3),
        profile,
        vision: None,
        hidden_from: Default::default(),
        claim: None,
        route: Vec::new(),
    }
}

/// A path of up to `steps` steps from `start` that may wait and pays no heed to terrain.
pub fn wander(rng: &mut Rng, world: &World, start: Cell, steps: usize) -> Vec<Cell> {
    let mut path = vec![start];
    for _ in 0..rng.usize(..=steps) {
        let here = path[path.len() - 1];
        let near: Vec<_> = world
            .ground
            .keys()
            .copied()
            .filter(|&cell| world.geometry.steps(here, cell, true) <= 1)
            .collect();
        path.push(pick(rng, &near));
    }
    path
}

/// A small world with up to `units` units of up to `most_ap` points, and a few claims.
/// One in three is a building.
pub fn world(rng: &mut Rng, units: i64, most_ap: u64) -> World {
    let has_levels = rng.u8(..3) == 0;
    world_with(rng, has_levels, units, most_ap)
}

/// The same with no levels.
pub fn flat_world(rng: &mut Rng, units: i64, most_ap: u64) -> World {
    world_with(rng, false, units, most_ap)
}

/// Turns the ground into a building: a deck on level 2, a roof on level 4, and steps between them.
fn add_floors(rng: &mut Rng, world: &mut World) {
    let [deck, roof] = [0; 2].map(|_| rng.i32(-8..4));
    let disorder = pick(rng, &[2, 6, 20]);
    for (column, painted) in std::mem::take(&mut world.ground) {
        let usual = [true, false, column.x > deck, false, column.y > roof];
        for (cell, is_usual) in (0..).map(|level| column.on_level(level)).zip(usual) {
            let top = 1000 * i64::from(cell.level);
            let mut vary = |choices: &[Milli]| {
                if rng.u8(..disorder) == 0 {
                    pick(rng, choices)
                } else {
                    0
                }
            };
            let (base, height) = (top - 1000 + vary(&[500, 750]), top + vary(&[-250, 500]));
            let is_wanted = is_usual != (rng.u8(..disorder) == 0);
            if (is_wanted || world.ground.is_empty()) && world.has_room_for(cell, base, height) {
                world.ground.insert(
                    cell,
                    if rng.u8(..4) > 0 {
                        painted
                    } else {
                        cell_ground(rng)
                    },
                );
                world.set_slab(cell, base, height);
            }
        }
    }
}

pub fn link(rng: &mut Rng) -> naive::Painted {
    (pick(rng, &["", "", TERRAINS[2]]), cost(rng))
}

fn world_with(rng: &mut Rng, has_levels: bool, units: i64, most_ap: u64) -> World {
    let geometry = if rng.u8(..3) == 0 {
        Geometry(0, 0, 0)
    } else {
        Geometry(rng.i64(1..4), rng.i64(0..6), rng.i64(0..2))
    };
    let mut world = World {
        geometry,
        ground: Default::default(),
        blocked: Default::default(),
        heights: Default::default(),
        has_levels,
        bases: Default::default(),
        walls: Default::default(),
        links: Default::default(),
        edges: Default::default(),
        relations: Default::default(),
        rules: rules(rng),
        units: Default::default(),
    };
    let corner = Cell::new(rng.i32(-6..3), rng.i32(-6..3));
    let [width, height] = [0; 2].map(|_| rng.i32(2..if has_levels { 7 } else { 9 }));
    // Plain maps are where routes tie.
    let variety = pick(rng, &[0, 2, 10]);
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        if x + y == 0 || rng.u8(..12) > 0 {
            let painted = if rng.u8(..10) < variety {
                cell_ground(rng)
            } else {
                ("grass", 1000)
            };
            world
                .ground
                .insert(Cell::new(corner.x + x, corner.y + y), painted);
        }
    }
    if has_levels {
        add_floors(rng, &mut world);
    } else if rng.bool() {
        world
            .heights
            .extend(world.ground.keys().map(|&cell| (cell, self::height(rng))));
        world.heights.retain(|_, height| *height != 0);
    }
    for _ in 0..rng.u8(..8) {
        let a = cell(rng, &world);
        let far = cell(rng, &world);
        let near = beside(rng, &world, a);
        let near_is_painted = world.ground.contains_key(&near);
        match rng.u8(..6) {
            0 => drop(world.blocked.insert(a)),
            1 if far != a => drop(world.links.insert((a, far), link(rng))),
            2 if near_is_painted => drop(world.links.insert((a, near), link(rng))),
            _ if near_is_painted => drop(world.walls.insert(naive::pair(a, near))),
            _ => {}
        }
    }
    for _ in 0..pick(rng, &[0, 0, 5, 40]) {
        let a = cell(rng, &world);
        let b = wander(rng, &world, a, 1).pop().unwrap();
        world.edges.extend(
            (world.geometry.steps(a, b, true) > 0)
                .then(|| (naive::pair(a, b), (ground(rng), rng.bool()))),
        );
    }
    world.set_relation(0, 2, relation(rng));
    for id in 1..=units {
        let placed = unit(rng, &world, most_ap);
        world.units.insert(id, placed.clone());
        let claim = cell(rng, &world);
        if !world.is_free(id, placed.cell) {
            world.units.remove(&id);
        } else if rng.u8(..6) == 0 && world.is_free(id, claim) {
            world.units.insert(
                id,
                naive::Unit {
                    claim: Some(claim),
                    ..placed
                },
            );
        }
    }
    world
}

/// Gives a few units reserved routes, in the world and on its board.
pub fn reserve_routes(rng: &mut Rng, world: &mut World, board: &mut Board) {
    for (id, unit) in world.units.clone() {
        let path = wander(rng, world, unit.cell, 5);
        if rng.u8(..8) == 0 && board.reserve_route(UnitId(id), &path, 0).is_ok() {
            world.units.get_mut(&id).unwrap().route =
                board.unit(UnitId(id)).unwrap().route().to_vec();
        }
    }
}

fn shuffled<T>(rng: &mut Rng, items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    rng.shuffle(&mut items);
    items
}

/// The board for a world without routes, built in a random order and partly cell by cell.
pub fn board(rng: &mut Rng, world: &World) -> Board {
    let cells = shuffled(rng, world.ground.clone());
    // Only a cell with the usual base can be added later.
    let share = rng.u8(..=4);
    let is_usual = |cell: Cell| {
        !world.has_levels
            || [world.base(cell) + 1000, world.height(cell)] == [1000 * i64::from(cell.level); 2]
    };
    let (later, at_once): (Vec<_>, Vec<_>) = cells
        .into_iter()
        .partition(|&(cell, _)| is_usual(cell) && rng.u8(..4) < share);
    let height = |cell| real_height(world.heights.get(&cell).copied().unwrap_or(0));
    let mut painting = Painting::default();
    if world.has_levels {
        painting.use_levels(Overlap::Refused);
    }
    for (cell, painted) in at_once {
        painting.set_base(cell, real_height(world.base(cell)));
        let tile = painting.add_tile(PaintedTile {
            height: height(cell),
            ..(real_ground(painted)).into()
        });
        painting.paint(cell, tile);
    }
    let mut board = Board::default();
    let Geometry(shape, layout, axis) = world.geometry;
    board
        .setup(Grid::new(shape, layout, axis).unwrap(), &painting)
        .unwrap();
    for (cell, painted) in later {
        board.set_cell(cell, real_ground(ground(rng))).unwrap();
        board.set_cell(cell, real_ground(painted)).unwrap();
        board.set_height(cell, height(cell)).unwrap();
    }
    board.set_rules(real_rules(world.rules)).unwrap();
    shuffled(rng, &world.blocked)
        .into_iter()
        .for_each(|&cell| board.set_blocked(cell, true).unwrap());
    shuffled(rng, &world.walls)
        .into_iter()
        .filter_map(|&key| world.parted_by(key))
        .for_each(|(a, b)| board.set_wall(b, a, true).unwrap());
    for (&(from, to), &link) in shuffled(rng, &world.links) {
        board.set_link(from, to, Some(real_ground(link))).unwrap();
    }
    for (&key, &edge) in shuffled(rng, &world.edges) {
        let (a, b) = world.parted_by(key).unwrap();
        board.set_edge(b, a, Some(real_edge(edge))).unwrap();
    }
    for (&(a, b), &relation) in &world.relations {
        board.set_relation(a, b, relation).unwrap();
    }
    for (&id, unit) in shuffled(rng, &world.units) {
        let profile = real_profile(&unit.profile);
        let record = UnitRecord {
            ap: unit.ap as i64,
            prepaid: unit.prepaid as i64,
            has_moved: unit.has_moved,
            ..UnitRecord::new(unit.cell, unit.max_ap as i64, profile, unit.team)
        };
        board.add_unit_from(Some(UnitId(id)), record, true).unwrap();
        if let Some(claim) = unit.claim {
            board.claim(UnitId(id), &[claim]).unwrap();
        }
    }
    board.clear_history();
    board
}

/// A square board from rows of digits (costs), `#` (walls) and letters (units 1, 2, ... on cost 1).
pub fn drawn(rows: &[&str], ap: i64) -> Board {
    let mut board = Board::default();
    for (y, row) in rows.iter().enumerate() {
        for (x, mark) in row.chars().enumerate() {
            let cell = Cell::new(x as i32, y as i32);
            let cost = if mark == '#' {
                -1.0
            } else {
                mark.to_digit(10).map_or(1.0, f64::from)
            };
            board
                .set_cell(cell, Ground::new("", cost).unwrap())
                .unwrap();
            if mark.is_ascii_uppercase() {
                board
                    .add_unit(UnitId(mark as i64 - 64), cell, ap, Profile::default(), 0)
                    .unwrap();
            }
        }
    }
    board
}
