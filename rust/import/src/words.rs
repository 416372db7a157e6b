//! What the names that people give to data, terrains and layers suggest.

use tactical_move_core::words;

/// Word endings that name a wall (`CLOSING`) or a place to walk (`OPENING`).
const CLOSING: &str = "wall obstacle blocked blocker blocking solid collision collider collidable \
                       impassable unwalkable nonwalkable notwalkable fence barrier";
const OPENING: &str = "walk walkable passable traversable navigable canmove";
/// Words that mean a wall in a flag's name. Elsewhere they do not count, being too common in the
/// names of floors.
const CLOSING_FLAGS: &str = "block collide";
/// A name with any of these words, such as `blocks_sight`, is not about movement.
const OTHER_SUBJECTS: &str = "sight vision view light projectile";
const DENIALS: &str = "no non not cannot";
/// Terrains that are usually closed, though a game may price them.
const USUALLY_CLOSED: &str = "water ocean sea lake river lava void chasm cliff";

const BACKDROPS: &str = "void background backdrop bg sky";
const DECORATION: &str = "decor decoration decorative deco detail flower shadow";
/// GridMap items that stand on the ground, and are not walked on.
const PROPS: &str = "tree bush barrel crate pillar column statue table chest";

/// A name in lower case, without spaces and underscores.
pub fn folded(name: &str) -> String {
    name.to_lowercase().replace([' ', '_'], "")
}

fn has_word(name: &str, list: &str) -> bool {
    let is_listed = |word: &str| list.split(' ').any(|listed| listed == word);
    (words(name).iter()).any(|word| is_listed(word) || is_listed(word.trim_end_matches('s')))
}

fn has_word_ending(name: &str, list: &str) -> bool {
    let is_listed = |word: &str| list.split(' ').any(|listed| word.ends_with(listed));
    words(name)
        .iter()
        .any(|word| is_listed(word.trim_end_matches('s')))
}

/// True if the name means a wall, false if the name means open ground, and otherwise None.
fn closes(name: &str, is_flag: bool) -> Option<bool> {
    let is_closing =
        has_word_ending(name, CLOSING) || (is_flag && has_word_ending(name, CLOSING_FLAGS));
    let is_opening = has_word_ending(name, OPENING) || has_word(&folded(name), OPENING);
    let is_about_walls = (is_closing || is_opening) && !has_word(name, OTHER_SUBJECTS);
    is_about_walls.then(|| is_closing != has_word(name, DENIALS))
}

/// Whether a flag of this name makes a wall (true) or opens a tile (false).
pub fn flag_closes(name: &str) -> Option<bool> {
    closes(name, true)
}

/// Whether a layer, a terrain or a label is named like a wall. An IntGrid is LDtk's collision
/// layer.
pub fn is_wall(name: &str) -> bool {
    closes(name, false) == Some(true) || folded(name).starts_with("intgrid")
}

pub fn is_usually_closed(name: &str) -> bool {
    let mut words = words(name).into_iter();
    let last = words.rfind(|word| word.chars().all(char::is_alphabetic));
    is_wall(name) || last.is_some_and(|word| has_word(&word, USUALLY_CLOSED))
}

/// Whether a text is short enough to be a name, rather than a description.
pub fn is_label(text: &str) -> bool {
    text.split_whitespace().count() <= 3 && !text.ends_with('.')
}

pub fn is_terrain_field(name: &str) -> bool {
    has_word_ending(name, "terrain type kind biome surface")
        || strsim::osa_distance(&folded(name), "terrain") <= 2
}

pub fn is_cost_field(name: &str) -> bool {
    let is_near = strsim::osa_distance(&folded(name), "movecost") <= 2;
    flag_closes(name).is_none() && (has_word_ending(name, "cost weight move movement") || is_near)
}

pub fn is_height_field(name: &str) -> bool {
    has_word(name, "height elevation")
}

pub fn is_backdrop(name: &str) -> bool {
    has_word(name, BACKDROPS)
}

pub fn is_decoration(name: &str) -> bool {
    has_word(name, DECORATION)
}

pub fn is_floor(name: &str) -> bool {
    has_word(name, "floor ground grass path road")
}

pub fn is_prop(name: &str) -> bool {
    has_word(name, PROPS)
}

pub fn is_stairs(name: &str) -> bool {
    has_word(name, "stair ramp slope")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_denial_turns_a_name_round() {
        for name in [
            "Walls",
            "stonewall_2",
            "Non-Walkable",
            "NotWalkable",
            "unwalkable",
        ] {
            assert!(is_wall(name), "{name}");
        }
        for name in [
            "Walkable",
            "NoCollision",
            "wallpaper",
            "grass_block",
            "sight_blocker",
        ] {
            assert!(!is_wall(name), "{name}");
        }
        let flags = [
            "IsCellBlocked",
            "blocks",
            "can_move",
            "non_blocking",
            "blocks_sight",
        ];
        let expected = [Some(true), Some(true), Some(false), Some(false), None];
        assert_eq!(flags.map(flag_closes), expected);
    }
}
