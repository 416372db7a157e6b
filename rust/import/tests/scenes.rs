//! The import's decisions, on scenes that are built with no engine.

use tactical_move_core::{Board, Cell, EntryCost, Grid};
use tactical_move_import::*;

/// A layer from rows of indices into `tiles`. A space is unpainted.
fn layer(name: &str, tiles: &[Tile], rows: &[&str]) -> Layer {
    let row = |(y, row): (i32, &&str)| {
        let painted = (0..)
            .zip(row.chars())
            .filter_map(|(x, mark)| Some((Cell::new(x, y), mark.to_digit(10)? as usize)));
        painted.collect::<Vec<_>>()
    };
    let mut custom_data: Vec<_> = tiles
        .iter()
        .flat_map(|tile| &tile.data)
        .map(|(name, _)| name.clone())
        .collect();
    custom_data.dedup();
    Layer {
        names: vec![name.into()],
        grid: Some(Grid::default()),
        custom_data,
        tiles: tiles.to_vec(),
        cells: (0..).zip(rows).flat_map(row).collect(),
        ..Layer::default()
    }
}

fn with(field: &str, value: Value) -> Tile {
    Tile {
        data: vec![(field.into(), value)],
        ..Tile::default()
    }
}

fn solid() -> Tile {
    let collision = Collision {
        layers: vec![1],
        is_on_first_layer: true,
        ..Collision::default()
    };
    Tile {
        collision: Some(collision),
        ..Tile::default()
    }
}

fn scene(layers: impl Into<Vec<Layer>>) -> Scene {
    Scene {
        layers: layers.into(),
        ..Scene::default()
    }
}

fn doubts(scene: &Scene, mapping: &Entries) -> Vec<String> {
    let findings = import(scene, mapping).unwrap().findings.into_iter();
    findings
        .filter(|finding| finding.is_doubt)
        .map(|doubt| doubt.name)
        .collect()
}

/// The cells that the suggested mapping gives, in order, as `#` for a wall and `.` for floor.
fn as_suggested(scene: &Scene) -> String {
    let read = import(scene, &suggest(scene, &Entries::new()).unwrap().mapping).unwrap();
    let mut board = Board::default();
    board.setup(read.grid, &read.painting).unwrap();
    let mark = |cell| {
        if board.ground(cell).unwrap().cost == EntryCost::Blocked {
            '#'
        } else {
            '.'
        }
    };
    board.cells().into_iter().map(mark).collect()
}

#[test]
fn a_polygon_is_a_doubt_until_its_tile_states_a_cost() {
    let unstated = scene([layer("A", &[Tile::default(), solid()], &["01"])]);
    assert_eq!(doubts(&unstated, &Entries::new()), ["collision"]);
    assert_eq!(as_suggested(&unstated), ".#");
    let priced = Tile {
        collision: solid().collision,
        ..with("move_cost", Value::Int(2))
    };
    assert!(doubts(&scene([layer("Walls", &[priced], &["0"])]), &Entries::new()).is_empty());
}

#[test]
fn a_message_ends_with_the_entry_to_add() {
    let scene = scene([layer("A", &[Tile::default(), solid()], &["01"])]);
    assert_eq!(
        import(&scene, &Entries::new()).unwrap().findings[0].message(),
        "Tiles with a collision polygon are open, at (1, 0). List \"collision\" in dismissed if \
         you meant that, or else add to the mapping: {\"collision_blocks\": true}"
    );
}

#[test]
fn a_layer_that_mostly_crosses_walls_is_a_bridge_and_a_layer_of_flowers_is_not() {
    let tiles = [false, true].map(|is_on| with("solid", Value::Bool(is_on)));
    let over_river = |row| {
        as_suggested(&scene([
            layer("A", &tiles, &["00100"]),
            layer("B", &tiles[..1], &[row]),
        ]))
    };
    assert_eq!([over_river("  0"), over_river("00000")], [".....", "..#.."]);
}

#[test]
fn a_suggestion_keeps_the_games_own_entries() {
    let plain = [Tile::default()];
    let scene = scene([
        layer("Ground", &plain, &["000"]),
        layer("Rocks", &plain, &["0"]),
        layer("Walls", &plain, &[" 0"]),
    ]);
    let own = Entries::from([("wall_layers", "Rocks".into())]);
    let both = Value::List(vec!["Rocks".into(), "Walls".into()]);
    assert_eq!(suggest(&scene, &own).unwrap().mapping["wall_layers"], both);
}

#[test]
fn the_suggestion_for_any_small_scene_imports() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let tiles = [
        Tile::default(),
        solid(),
        Tile {
            is_blank: true,
            ..Tile::default()
        },
        Tile {
            has_navigation: true,
            ..Tile::default()
        },
        Tile {
            original: Some(Box::new(solid())),
            ..Tile::default()
        },
        with("walkable", Value::Bool(true)),
        with("solid", Value::Int(1)),
        with("terrain", "wall".into()),
        with("label", "water".into()),
        with("cost", Value::Int(99)),
    ];
    for _ in 0..2000 {
        let is_3d = rng.u8(..4) == 0;
        let random_layer = |_| {
            let tiles: Vec<_> = (0..3)
                .map(|_| Tile {
                    level: rng.i32(0..4) * i32::from(is_3d),
                    ..rng.choice(&tiles).unwrap().clone()
                })
                .collect();
            let row: String = (0..5)
                .map(|_| rng.choice("012 ".chars().collect::<Vec<_>>()).unwrap())
                .collect();
            let [x, y] = [(); 2].map(|()| f64::from(rng.choice([0, 0, 0, 0, 1, -2]).unwrap()));
            let name = rng.choice(["Walls", "Water", "Ground", ""]).unwrap();
            Layer {
                placement: Some([[x, y], [x + 2.0, y], [x, y + 2.0]]),
                ..layer(name, &tiles, &[&row])
            }
        };
        let scene = Scene {
            is_3d,
            ..scene((0..3).map(random_layer).collect::<Vec<_>>())
        };
        let suggestion = suggest(&scene, &Entries::new()).unwrap();
        assert!(
            doubts(&scene, &suggestion.mapping).is_empty(),
            "{:?}",
            suggestion.notes
        );
    }
}
