//! From a state to its one canonical save.

use xxhash_rust::xxh3::xxh3_128;

use super::rows::write_row;
use super::v1;
use crate::base::{Cell, Decimal, EntryCost, Rect, UnitId};
use crate::map::{Ground, Map, TerrainName};
use crate::state::{Bounds, Diagonals, Rules, State, ZoneOfControl};
use crate::units::{Profile, Unit};

/// The text of the state's one save.
pub(crate) fn canonical_text(state: &State) -> String {
    // Here and below every field is named, so that a new one does not compile until it is saved.
    let State {
        map: painted,
        rules: board_rules,
        bounds,
        roster,
        revision: _,
    } = state;
    let save = v1::Save {
        format: v1::NAME.into(),
        version: v1::Whole(v1::VERSION as i64),
        rules: rules(board_rules),
        space: match bounds {
            Bounds::Map => v1::Space::Map(map(painted)),
            Bounds::None => v1::Space::Unbounded,
            Bounds::Rect(rect) => v1::Space::Bounded([rect.min, rect.max].map(point)),
        },
        units: roster
            .select(|_| true)
            .into_iter()
            .map(|(id, placed)| unit(id, placed))
            .collect(),
    };
    serde_json::to_string(&save).expect("the format has only strings, integers, lists and structs")
}

/// The XXH3-128 hash of that text, as 32 hexadecimal digits.
pub(crate) fn state_hash(state: &State) -> String {
    format!("{:032x}", xxh3_128(canonical_text(state).as_bytes()))
}

fn rules(rules: &Rules) -> v1::Rules {
    let Rules {
        diagonals,
        diagonal_cost,
        free_zero_cost,
        zone_of_control,
        zoc_cost,
    } = *rules;
    v1::Rules {
        diagonals: match diagonals {
            Diagonals::Never => v1::Diagonals::Never,
            Diagonals::Always => v1::Diagonals::Always,
            Diagonals::NoCornerCutting => v1::Diagonals::NoCornerCutting,
        },
        diagonal_cost: decimal(diagonal_cost),
        free_zero_cost,
        zone_of_control: match zone_of_control {
            ZoneOfControl::Off => v1::ZoneOfControl::Off,
            ZoneOfControl::Stop => v1::ZoneOfControl::Stop,
            ZoneOfControl::Exhaust => v1::ZoneOfControl::Exhaust,
        },
        zoc_cost: decimal(zoc_cost),
    }
}

fn point(cell: Cell) -> v1::Point {
    [v1::Whole(cell.x.into()), v1::Whole(cell.y.into())]
}

fn decimal(value: Decimal) -> v1::Whole {
    v1::Whole(value.millionths() as i64)
}

fn cost(cost: EntryCost) -> v1::Whole {
    match cost {
        EntryCost::Open(value) => decimal(value),
        EntryCost::Blocked => v1::Whole(v1::BLOCKED),
    }
}

fn ground(terrain: &TerrainName, entry: EntryCost) -> v1::Ground {
    v1::Ground {
        terrain: terrain.as_str().into(),
        cost: cost(entry),
    }
}

fn map(map: &Map) -> v1::Map {
    let area = Rect::around(map.cells().map(|(cell, _)| cell));
    // Grounds are numbered as they first appear, which depends on the map alone.
    let mut grounds = Vec::new();
    let mut numbers = vec![None; map.palette.grounds().len() + 1];
    let mut number = |cell: Cell| {
        let kind = map.tile(cell).kind();
        let Ground { terrain, cost } = map.palette.get(kind)?;
        Some(*numbers[kind as usize].get_or_insert_with(|| {
            grounds.push(ground(terrain, *cost));
            grounds.len() as u32 - 1
        }))
    };
    let mut rows = Vec::new();
    if let Some(Rect { min, max }) = area {
        for y in min.y..=max.y {
            let row: Vec<_> = (min.x..=max.x).map(|x| number(Cell::new(x, y))).collect();
            rows.push(write_row(&row));
        }
    }

    let mut blocked = Vec::new();
    let mut walls = Vec::new();
    for (cell, tile) in map
        .cells()
        .filter(|(_, tile)| tile.is_blocked() || tile.has_walls())
    {
        blocked.extend(tile.is_blocked().then(|| point(cell)));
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
        from: point(from),
        to: point(to),
        cost: cost(entry),
    });
    v1::Map {
        tile_shape,
        tile_layout,
        tile_offset_axis,
        grounds,
        origin: point(area.map(|area| area.min).unwrap_or_default()),
        rows,
        blocked,
        walls: walls.into_iter().map(|wall| wall.map(point)).collect(),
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
    } = unit;
    v1::Unit {
        id: id.to_string(),
        team: team.to_string(),
        cell: point(*cell),
        ap: v1::Whole(*ap as i64),
        max_ap: v1::Whole(*max_ap as i64),
        profile: profile(own_profile),
        claim: claim.map(point),
        route: unit.route().iter().copied().map(point).collect(),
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
    } = *profile;
    v1::Profile {
        blocked_terrains: blocked_terrains
            .iter()
            .map(|name| name.as_str().into())
            .collect(),
        cost_overrides: cost_overrides
            .iter()
            .map(|(name, &entry)| ground(name, entry))
            .collect(),
        cost_multiplier: decimal(cost_multiplier),
        size: <[u8; 2]>::from(size.sides()).map(|side| v1::Whole(side.into())),
        pass_allies,
        pass_enemies,
        exerts_zoc,
        ignores_zoc,
    }
}
