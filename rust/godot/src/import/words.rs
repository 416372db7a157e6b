//! What the names that people give to data, terrains and layers suggest.

use tactical_move_core::{Decimal, EntryCost};

use crate::key::Key;

/// Parts of the name of a flag that makes a wall, and of one that opens a tile.
const BLOCKING: [&str; 10] = [
    "block",
    "solid",
    "wall",
    "obstacle",
    "impass",
    "unwalk",
    "nonwalk",
    "notwalk",
    "collid",
    "collision",
];
const OPENING: [&str; 5] = ["walk", "passable", "travers", "navigable", "canmove"];
/// The starts of words that name a wall.
const WALLS: [&str; 10] = [
    "wall",
    "obstacle",
    "block",
    "solid",
    "collid",
    "collision",
    "impass",
    "unwalk",
    "fence",
    "barrier",
];
/// Terrains that are usually closed, though a game may price them.
const USUALLY_CLOSED: [&str; 7] = ["water", "ocean", "sea", "lava", "void", "chasm", "cliff"];
const STAIRS: [&str; 3] = ["stair", "ramp", "slope"];
const TERRAIN_FIELDS: [&str; 5] = ["terrain", "type", "kind", "biome", "surface"];
const COST_FIELDS: [&str; 3] = ["cost", "weight", "move"];

/// A cost from which a tile was probably meant as a wall.
const WALL_COST: f64 = 99.0;

/// A name without its case, spaces and underscores.
pub fn folded(name: &str) -> String {
    name.chars()
        .filter(|&c| !c.is_whitespace() && c != '_')
        .flat_map(char::to_lowercase)
        .collect()
}

/// The words of `StoneWall_2` or `stone wall`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        if before.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
    }
    spaced
        .split(|c: char| !c.is_alphabetic())
        .map(String::from)
        .collect()
}

fn has_part(name: &str, parts: &[&str]) -> bool {
    let name = folded(name);
    parts.iter().any(|part| name.contains(part))
}

/// The mapping key that would read a flag of this name.
pub fn flag_key(name: &str) -> Option<Key> {
    if has_part(name, &BLOCKING) {
        Some(Key::blocked_layer)
    } else {
        has_part(name, &OPENING).then_some(Key::walkable_layer)
    }
}

/// Whether a terrain or a layer is named as a wall. An IntGrid is LDtk's layer for collision.
pub fn is_wall(name: &str) -> bool {
    let words = words(name);
    let is_denied = words
        .iter()
        .any(|word| word == "no" || word == "non" || word == "not");
    let names_a_wall = words
        .iter()
        .any(|word| WALLS.iter().any(|wall| word.starts_with(wall)));
    (names_a_wall && !is_denied) || folded(name).starts_with("intgrid")
}

pub fn is_usually_closed(terrain: &str) -> bool {
    is_wall(terrain)
        || words(terrain)
            .last()
            .is_some_and(|word| USUALLY_CLOSED.contains(&word.as_str()))
}

pub fn is_terrain_field(name: &str) -> bool {
    has_part(name, &TERRAIN_FIELDS) || strsim::osa_distance(&folded(name), "terrain") <= 2
}

pub fn is_cost_field(name: &str) -> bool {
    has_part(name, &COST_FIELDS) || strsim::osa_distance(&folded(name), "movecost") <= 2
}

pub fn is_wall_cost(cost: EntryCost) -> bool {
    matches!(cost, EntryCost::Open(open) if Decimal::to_f64(open) >= WALL_COST)
}

pub fn is_stairs(name: &str) -> bool {
    words(name)
        .iter()
        .any(|word| STAIRS.contains(&word.trim_end_matches('s')))
}
