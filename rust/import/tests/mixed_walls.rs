//! Random maps that mark their walls in two or three ways at once.

use fastrand::Rng;
use tactical_move_core::{Cell, EntryCost, Grid};
use tactical_move_import::*;

const SIDE: i32 = 6;

#[derive(Clone, Copy, Debug)]
enum Way {
    Layer(&'static str),
    Polygon,
    /// Data that the wall has, and the value that every other tile has.
    Data(&'static str, fn(bool) -> Value),
    Autotile,
    NoNavigation,
}

fn ways() -> Vec<Way> {
    vec![
        Way::Layer("Walls"),
        Way::Layer("Obstacles"),
        Way::Layer("Water"),
        Way::Polygon,
        Way::Autotile,
        Way::NoNavigation,
        Way::Data("solid", Value::Bool),
        Way::Data("blocks_movement", Value::Bool),
        Way::Data("is_deep", Value::Bool),
        Way::Data("walkable", |is_wall| Value::Bool(!is_wall)),
        Way::Data("type", |is_wall| Value::Int(is_wall.into())),
        Way::Data("move_cost", |is_wall| {
            Value::Int([1, -1][usize::from(is_wall)])
        }),
        Way::Data("weight", |is_wall| {
            Value::Int([1, 99][usize::from(is_wall)])
        }),
        Way::Data("passability", |is_wall| {
            Value::Int([1, -1][usize::from(is_wall)])
        }),
        Way::Data("terrain", |is_wall| {
            ["grass", "wall"][usize::from(is_wall)].into()
        }),
        Way::Data("label", |is_wall| {
            ["dirt", "fence"][usize::from(is_wall)].into()
        }),
    ]
}

/// The floor's tile, or the tile that is a wall in just the way at `wall`.
fn tile(ways: &[Way], wall: Option<usize>) -> Tile {
    let mut tile = Tile {
        key: format!("0:{},0", wall.map_or(0, |way| way + 1)),
        ..Tile::default()
    };
    for (index, way) in ways.iter().enumerate() {
        let is_wall = wall == Some(index);
        match *way {
            Way::Data(field, value) => tile.data.push((field.into(), value(is_wall))),
            Way::Autotile if is_wall => tile.autotile_terrain = "Walls".into(),
            Way::NoNavigation => tile.has_navigation = !is_wall,
            Way::Polygon if is_wall => {
                tile.collision = Some(Collision {
                    layers: vec![1],
                    is_on_first_layer: true,
                    ..Collision::default()
                })
            }
            _ => {}
        }
    }
    tile
}

/// A scene, and its walls in order. Walls replace the floor, or lie on a layer above the floor.
fn random_map(rng: &mut Rng, ways: &[Way]) -> (Scene, Vec<Cell>) {
    let empty_layer = |name: &str| Layer {
        names: vec![name.into()],
        grid: Some(Grid::default()),
        custom_data: tile(ways, None)
            .data
            .into_iter()
            .map(|(name, _)| name)
            .collect(),
        ..Layer::default()
    };
    let mut cells = Vec::from_iter((0..SIDE * SIDE).map(|i| Cell::new(i % SIDE, i / SIDE)));
    rng.shuffle(&mut cells);
    let mut layers = vec![empty_layer("Ground")];
    layers[0].tiles.push(tile(ways, None));
    layers[0].cells.extend(cells.iter().map(|&cell| (cell, 0)));
    let mut walls = Vec::new();
    for (index, way) in ways.iter().enumerate() {
        let own = cells.split_off(cells.len() - rng.usize(1..6));
        match way {
            Way::Layer(name) => layers.push(empty_layer(name)),
            Way::NoNavigation => {}
            _ if rng.bool() => layers.push(empty_layer(&format!("Objects{index}"))),
            _ => {}
        }
        let is_new = |layer: &Layer| layer.tiles.is_empty();
        let position = layers.iter().position(is_new).unwrap_or(0);
        let layer = &mut layers[position];
        layer.cells.retain(|(cell, _)| !own.contains(cell));
        layer
            .cells
            .extend(own.iter().map(|&cell| (cell, layer.tiles.len())));
        layer.tiles.push(tile(ways, Some(index)));
        walls.extend(own);
    }
    walls.sort();
    let scene = Scene {
        layers,
        ..Scene::default()
    };
    (scene, walls)
}

fn walls_of(read: &Import) -> Vec<Cell> {
    let decisions = read.painting.decide().unwrap();
    let walls = decisions
        .iter()
        .filter(|(_, decision)| decision.cost == EntryCost::Blocked);
    walls.map(|(cell, _)| cell).collect()
}

#[test]
fn the_suggestion_is_right_or_leaves_a_warning_and_tile_costs_make_it_right() {
    let rng = &mut Rng::with_seed(1);
    let mut right = 0;
    for _ in 0..3000 {
        let count = rng.usize(2..=3);
        let ways = rng.choose_multiple(ways(), count);
        let (scene, walls) = random_map(rng, &ways);
        let mut mapping = suggest(&scene, &Entries::new()).unwrap().mapping;
        let read = import(&scene, &mapping).unwrap();
        assert!(read.findings.iter().all(|finding| !finding.is_doubt));
        let is_right = walls_of(&read) == walls;
        assert!(
            is_right || !read.findings.is_empty(),
            "{ways:?} {mapping:?}"
        );
        right += usize::from(is_right);

        let clicked = |way| (tile(&ways, Some(way)).key.as_str().into(), Value::Int(-1));
        mapping.insert(
            "tile_costs",
            Value::Table((0..count).map(clicked).collect()),
        );
        assert_eq!(
            walls_of(&import(&scene, &mapping).unwrap()),
            walls,
            "{ways:?} {mapping:?}"
        );
    }
    assert!(right > 1000, "only {right} suggestions were right");
}
