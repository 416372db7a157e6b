//! From a state to its one canonical save.

use super::format::{self, Point, Save, Space, Whole};
use super::rows;
use crate::board::{Bounds, State, Terrain};
use crate::{Cell, Decimal, EntryCost, Rect, TerrainName, Unit, UnitId};

pub fn canonical_text(state: &State) -> String {
    let rules = state.rules;
    let save = Save {
        format: format::NAME.into(),
        version: Whole(format::VERSION as i64),
        rules: format::Rules {
            diagonals: rules.diagonals,
            diagonal_cost: decimal(rules.diagonal_cost),
            free_zero_cost: rules.free_zero_cost,
            zone_of_control: rules.zone_of_control,
            zoc_cost: decimal(rules.zoc_cost),
        },
        space: match state.bounds {
            Bounds::Map => Space::Map(map(&state.terrain)),
            Bounds::None => Space::Unbounded,
            Bounds::Rect(rect) => Space::Bounded([rect.min, rect.max].map(point)),
        },
        units: state.roster.select(|_| true).into_iter().map(|(id, placed)| unit(id, placed)).collect(),
    };
    serde_json::to_string(&save).expect("the format has only strings, integers, lists and structs")
}

fn point(cell: Cell) -> Point {
    [Whole(cell.x.into()), Whole(cell.y.into())]
}

fn decimal(value: Decimal) -> Whole {
    Whole(value.millionths() as i64)
}

fn cost(cost: EntryCost) -> Whole {
    match cost {
        EntryCost::Open(value) => decimal(value),
        EntryCost::Blocked => Whole(format::BLOCKED),
    }
}

fn ground(terrain: &TerrainName, entry: EntryCost) -> format::Ground {
    format::Ground { terrain: terrain.as_str().into(), cost: cost(entry) }
}

fn map(terrain: &Terrain) -> format::Map {
    let area = Rect::around(terrain.cells().map(|(cell, _)| cell));
    // Grounds are numbered as they first appear, which depends on the map alone.
    let mut grounds = Vec::new();
    let mut numbers = vec![None; terrain.palette.grounds().len() + 1];
    let mut number = |cell: Cell| {
        let kind = terrain.tile(cell).kind();
        let painted = terrain.palette.get(kind)?;
        Some(*numbers[kind as usize].get_or_insert_with(|| {
            grounds.push(ground(&painted.terrain, painted.cost));
            grounds.len() as u32 - 1
        }))
    };
    let mut rows = Vec::new();
    if let Some(Rect { min, max }) = area {
        for y in min.y..=max.y {
            let row: Vec<_> = (min.x..=max.x).map(|x| number(Cell::new(x, y))).collect();
            rows.push(rows::write(&row));
        }
    }

    let (mut blocked, mut walls) = (Vec::new(), Vec::new());
    for (cell, tile) in terrain.cells().filter(|(_, tile)| tile.is_blocked() || tile.has_walls()) {
        blocked.extend(tile.is_blocked().then(|| point(cell)));
        let beyond = terrain.grid.neighbours(cell).enumerate();
        walls.extend(
            beyond
                .filter(|&(edge, other)| tile.has_wall(edge) && cell < other)
                .map(|(_, other)| [cell, other]),
        );
    }
    walls.sort_unstable();

    let [tile_shape, tile_layout, tile_offset_axis] =
        terrain.grid.settings().map(|value| Whole(value.into()));
    let links = terrain.links().map(|(from, to, entry)| format::Link {
        from: point(from),
        to: point(to),
        cost: cost(entry),
    });
    format::Map {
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

fn unit(id: UnitId, unit: &Unit) -> format::Unit {
    let profile = &*unit.profile;
    format::Unit {
        id: id.to_string(),
        team: unit.team.to_string(),
        cell: point(unit.cell),
        ap: Whole(unit.ap as i64),
        max_ap: Whole(unit.max_ap as i64),
        profile: format::Profile {
            blocked_terrains: profile.blocked_terrains.iter().map(|name| name.as_str().into()).collect(),
            cost_overrides: profile.cost_overrides.iter().map(|(name, &entry)| ground(name, entry)).collect(),
            cost_multiplier: decimal(profile.cost_multiplier),
            size: <[u8; 2]>::from(profile.size.sides()).map(|side| Whole(side.into())),
            pass_allies: profile.pass_allies,
            pass_enemies: profile.pass_enemies,
            exerts_zoc: profile.exerts_zoc,
            ignores_zoc: profile.ignores_zoc,
        },
        claim: unit.claim.map(point),
        route: unit.route().iter().copied().map(point).collect(),
    }
}
