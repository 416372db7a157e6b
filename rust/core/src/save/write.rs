//! From a state to its one canonical save.

use std::borrow::Cow;

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use super::rows::write_rows;
use super::values::{write_cost, write_decimal, write_ground, write_point, write_terrains};
use super::{additions, v1, v2};
use crate::base::{Cell, UnitId};
use crate::map::{Ground, Map};
use crate::state::{Bounds, Diagonals, Rules, State, ZoneOfControl};
use crate::units::{Profile, Unit};

/// The text of the state's one save.
pub(crate) fn canonical_text(state: &State) -> String {
    let map_additions = MapAdditions::new(&state.map);
    let AroundSpace { before, after } = AroundSpace::new(state, &map_additions);
    before + &space(state) + &after.concat()
}

/// The XXH3-128 hash of that text, as 32 hexadecimal digits.
///
/// The map comes before the units, so the hash as far as that is kept until the map is edited.
pub(crate) fn state_hash(state: &State) -> String {
    struct Begun {
        before: String,
        bounds: Bounds,
        hasher: Xxh3Default,
    }
    let saved = &state.map.saved;
    let map_additions = saved.find_or_insert(|_| true, || MapAdditions::new(&state.map));
    let AroundSpace { before, after } = AroundSpace::new(state, &map_additions);
    let begun = saved.find_or_insert(
        |begun: &Begun| begun.before == before && begun.bounds == state.bounds,
        || {
            let mut hasher = Xxh3Default::new();
            hasher.update(before.as_bytes());
            hasher.update(space(state).as_bytes());
            Begun {
                before: before.clone(),
                bounds: state.bounds,
                hasher,
            }
        },
    );
    let mut hasher = begun.hasher.clone();
    after
        .iter()
        .for_each(|piece| hasher.update(piece.as_bytes()));
    format!("{:032x}", hasher.digest128())
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the format has only strings, integers, lists and structs")
}

/// The map's part of the additions, as JSON.
struct MapAdditions {
    edges: String,
    heights: String,
    is_empty: bool,
}

impl MapAdditions {
    fn new(map: &Map) -> Self {
        let edges = additions::write_edges(map);
        let heights = additions::write_heights(map);
        Self {
            is_empty: edges.is_empty() && heights.is_empty(),
            edges: json(&edges),
            heights: json(&heights),
        }
    }
}

/// The text of a [`v1::Save`] or a [`v2::Save`] on either side of the value of its `space`.
struct AroundSpace<'a> {
    before: String,
    /// In pieces, so that the map's are not copied.
    after: Vec<Cow<'a, str>>,
}

impl<'a> AroundSpace<'a> {
    fn new(state: &State, map_additions: &'a MapAdditions) -> Self {
        // Here and below every field is named, so that a new one does not compile until it is
        // saved. Those left out with `_` are in the space or the additions, or are not state.
        let State {
            map: _,
            rules: board_rules,
            relations: _,
            opaque: _,
            bounds: _,
            roster,
            revision: _,
        } = state;
        let units: Vec<_> = roster
            .select(|_| true)
            .into_iter()
            .map(|(id, placed)| unit(id, placed))
            .collect();
        let mut after = vec![format!(r#","units":{}"#, json(&units)).into()];
        let mut version = v1::VERSION;
        let added = additions::write_all_but_map(state);
        if !(added.is_empty() && map_additions.is_empty) {
            version = v2::VERSION;
            let MapAdditions { edges, heights, .. } = map_additions;
            let v2::Additions {
                rules,
                relations,
                edges: _,
                heights: _,
                units,
            } = &added;
            let [rules, relations, units] = [json(rules), json(relations), json(units)];
            after.extend([
                format!(r#","additions":{{"rules":{rules},"relations":{relations},"edges":"#)
                    .into(),
                edges.into(),
                r#","heights":"#.into(),
                heights.into(),
                format!(r#","units":{units}}}"#).into(),
            ]);
        }
        after.push("}".into());
        let name = v1::NAME;
        let rules = json(&rules(board_rules));
        let before = format!(r#"{{"format":"{name}","version":{version},"rules":{rules},"space":"#);
        Self { before, after }
    }
}

fn space(state: &State) -> String {
    json(&match state.bounds {
        Bounds::Map => v1::Space::Map(map(&state.map)),
        Bounds::None => v1::Space::Unbounded,
        Bounds::Rect(rect) => v1::Space::Bounded([rect.min, rect.max].map(write_point)),
    })
}

fn rules(rules: &Rules) -> v1::Rules {
    let Rules {
        diagonals,
        diagonal_cost,
        free_zero_cost,
        zone_of_control,
        zoc_cost,
        last_step: _,
        ambush: _,
    } = *rules;
    v1::Rules {
        diagonals: match diagonals {
            Diagonals::Never => v1::Diagonals::Never,
            Diagonals::Always | Diagonals::NoSqueezing => v1::Diagonals::Always,
            Diagonals::NoCornerCutting => v1::Diagonals::NoCornerCutting,
        },
        diagonal_cost: write_decimal(diagonal_cost),
        free_zero_cost,
        zone_of_control: match zone_of_control {
            ZoneOfControl::Off => v1::ZoneOfControl::Off,
            ZoneOfControl::Stop => v1::ZoneOfControl::Stop,
            ZoneOfControl::Exhaust => v1::ZoneOfControl::Exhaust,
        },
        zoc_cost: write_decimal(zoc_cost),
    }
}

fn map(map: &Map) -> v1::Map {
    let area = map.area();
    // Grounds are numbered as they first appear, which depends on the map alone.
    let mut grounds = Vec::new();
    let mut numbers = vec![None; map.palette.values().len() + 1];
    let number = |cell: Cell| {
        let kind = map.tile(cell).kind();
        let Ground { terrain, cost } = map.palette.get(kind)?;
        Some(*numbers[kind as usize].get_or_insert_with(|| {
            grounds.push(write_ground(terrain, *cost));
            grounds.len() as u32 - 1
        }))
    };
    let rows = write_rows(area, number);
    let mut blocked = Vec::new();
    let mut walls = Vec::new();
    for (cell, tile) in map
        .cells()
        .filter(|(_, tile)| tile.is_blocked() || tile.has_walls())
    {
        blocked.extend(tile.is_blocked().then(|| write_point(cell)));
        let beyond = map.grid.neighbours(cell).enumerate();
        walls.extend(
            beyond
                .filter(|&(edge, other)| tile.has_wall(edge) && cell < other)
                .map(|(_, other)| [cell, other]),
        );
    }
    walls.sort_unstable();

    let [tile_shape, tile_layout, tile_offset_axis] =
        map.grid.settings().map(|value| v1::Whole(value.into()));
    let links = map.links().map(|(from, to, entry)| v1::Link {
        from: write_point(from),
        to: write_point(to),
        cost: write_cost(entry),
    });
    v1::Map {
        tile_shape,
        tile_layout,
        tile_offset_axis,
        grounds,
        origin: write_point(area.map(|area| area.min).unwrap_or_default()),
        rows,
        blocked,
        walls: walls
            .into_iter()
            .map(|wall| wall.map(write_point))
            .collect(),
        links: links.collect(),
    }
}

fn unit(id: UnitId, unit: &Unit) -> v1::Unit {
    let Unit {
        cell,
        ap,
        max_ap,
        team,
        profile: own_profile,
        claim,
        route: _,
        hidden_from: _,
    } = unit;
    v1::Unit {
        id: id.to_string(),
        team: team.to_string(),
        cell: write_point(*cell),
        ap: v1::Whole(*ap as i64),
        max_ap: v1::Whole(*max_ap as i64),
        profile: profile(own_profile),
        claim: claim.map(write_point),
        route: unit.route().iter().copied().map(write_point).collect(),
    }
}

fn profile(profile: &Profile) -> v1::Profile {
    let Profile {
        ref blocked_terrains,
        ref cost_overrides,
        cost_multiplier,
        size,
        pass_allies,
        pass_enemies,
        exerts_zoc,
        ignores_zoc,
        max_climb: _,
        max_drop: _,
        climb_cost: _,
        drop_cost: _,
        no_stop_terrains: _,
        halt_terrains: _,
    } = *profile;
    v1::Profile {
        blocked_terrains: write_terrains(blocked_terrains),
        cost_overrides: cost_overrides
            .iter()
            .map(|(name, &entry)| write_ground(name, entry))
            .collect(),
        cost_multiplier: write_decimal(cost_multiplier),
        size: <[u8; 2]>::from(size.sides()).map(|side| v1::Whole(side.into())),
        pass_allies,
        pass_enemies,
        exerts_zoc,
        ignores_zoc,
    }
}
