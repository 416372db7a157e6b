//! From a save to a valid state.
//!
//! The state is rebuilt through the ordinary commands, so a save is held to the
//! same rules as a game.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::rows::read_row;
use super::v1;
use crate::base::{Cell, Decimal, EntryCost, Rect, Refusal, Result, UnitId, limits};
use crate::commands;
use crate::grid::{Grid, Size};
use crate::map::{Ground, Painting, TerrainName};
use crate::state::{Bounds, Change, Diagonals, Rules, State, ZoneOfControl};
use crate::units::{Profile, Reservation, Unit};

pub(crate) fn read_state(text: &str) -> Result<State> {
    limits::SAVE_BYTES.check(text.len() as u64)?;
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Refusal::InvalidSave(
            "the text is empty, as it is when a file could not be read".into(),
        ));
    }
    if text.starts_with("res://") || text.starts_with("user://") {
        return Err(Refusal::InvalidSave(
            "this is a file's path, and its contents are needed".into(),
        ));
    }
    limits::SAVE_DEPTH.check(nesting_depth(text))?;
    let header: v1::Header = parse(text)?;
    if header.format != v1::NAME {
        return Err(Refusal::InvalidSave(format!(
            "its format is not \"{}\"",
            v1::NAME
        )));
    }
    match u64::try_from(header.version.0) {
        Ok(v1::VERSION) => rebuild(parse(text)?).map_err(|refusal| match refusal {
            Refusal::LimitExceeded { .. } => refusal,
            _ => Refusal::InvalidSave(refusal.to_string()),
        }),
        Ok(found) if found > v1::VERSION => Err(Refusal::UnsupportedVersion {
            found,
            supported: v1::VERSION,
        }),
        _ => Err(Refusal::InvalidSave(format!(
            "there is no version {}",
            header.version.0
        ))),
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| Refusal::InvalidSave(error.to_string()))
}

fn nesting_depth(text: &str) -> u64 {
    let mut depth = 0_u64;
    let mut deepest = 0;
    let mut in_string = false;
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => drop(bytes.next()),
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

/// Says which part of the save a refusal is about.
fn within<T>(part: impl Fn() -> String, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read().map_err(|refusal| match refusal {
        Refusal::LimitExceeded { .. } => refusal,
        _ => Refusal::invalid(format!("{}: {refusal}", part())),
    })
}

fn rebuild(save: v1::Save) -> Result<State> {
    let mut state = State {
        bounds: Bounds::None,
        ..State::default()
    };
    match &save.space {
        v1::Space::Map(map) => read_map(&mut state, map)?,
        v1::Space::Unbounded => {}
        v1::Space::Bounded([min, max]) => {
            let rect = Rect {
                min: cell(*min)?,
                max: cell(*max)?,
            };
            if !rect.contains(rect.min) {
                return Err(Refusal::invalid("its bounds are empty"));
            }
            run(&mut state, |state| commands::set_bounds(state, rect))?;
        }
    }
    run(&mut state, |_| commands::set_rules(rules(&save.rules)?))?;

    // A route may cross a unit that is about to leave, so units that stand still are checked last.
    type Stage = fn(&mut State, UnitId, &v1::Unit) -> Result<()>;
    for stage in [place_saved_unit as Stage, store_route, check_reservations] {
        for unit in &save.units {
            within(
                || format!("unit {:.24}", unit.id),
                || stage(&mut state, UnitId(integer(&unit.id)?), unit),
            )?;
        }
    }
    Ok(state)
}

/// Runs a command, and applies its change.
fn run(state: &mut State, command: impl FnOnce(&State) -> Result<Change>) -> Result<()> {
    let change = command(state)?;
    state.apply([change]);
    Ok(())
}

fn rules(saved: &v1::Rules) -> Result<Rules> {
    Ok(Rules {
        diagonals: match saved.diagonals {
            v1::Diagonals::Never => Diagonals::Never,
            v1::Diagonals::Always => Diagonals::Always,
            v1::Diagonals::NoCornerCutting => Diagonals::NoCornerCutting,
        },
        diagonal_cost: decimal(saved.diagonal_cost)?,
        free_zero_cost: saved.free_zero_cost,
        zone_of_control: match saved.zone_of_control {
            v1::ZoneOfControl::Off => ZoneOfControl::Off,
            v1::ZoneOfControl::Stop => ZoneOfControl::Stop,
            v1::ZoneOfControl::Exhaust => ZoneOfControl::Exhaust,
        },
        zoc_cost: decimal(saved.zoc_cost)?,
    })
}

fn cell([x, y]: v1::Point) -> Result<Cell> {
    let coordinates = i32::try_from(x.0).ok().zip(i32::try_from(y.0).ok());
    let (x, y) =
        coordinates.ok_or_else(|| Refusal::invalid(format!("({}, {}) is not a cell", x.0, y.0)))?;
    Ok(Cell::new(x, y))
}

fn integer(text: &str) -> Result<i64> {
    text.parse()
        .map_err(|_| Refusal::invalid(format!("\"{text:.24}\" is not a 64-bit integer")))
}

fn decimal(v1::Whole(millionths): v1::Whole) -> Result<Decimal> {
    let value = u64::try_from(millionths)
        .ok()
        .and_then(Decimal::from_millionths);
    value.ok_or_else(|| {
        Refusal::invalid(format!("a cost of {millionths} millionths is out of range"))
    })
}

fn cost(value: v1::Whole) -> Result<EntryCost> {
    if value.0 == v1::BLOCKED {
        Ok(EntryCost::Blocked)
    } else {
        decimal(value).map(EntryCost::Open)
    }
}

fn ground(saved: &v1::Ground) -> Result<Ground> {
    Ok(Ground {
        terrain: TerrainName::new(&saved.terrain)?,
        cost: cost(saved.cost)?,
    })
}

fn read_map(state: &mut State, map: &v1::Map) -> Result<()> {
    let grid = Grid::new(map.tile_shape.0, map.tile_layout.0, map.tile_offset_axis.0)?;
    state.map = Arc::new(painting(map)?.to_map(grid)?);
    state.bounds = Bounds::Map;
    for &at in &map.blocked {
        within(
            || "blocked".into(),
            || run(state, |state| commands::set_blocked(state, cell(at)?, true)),
        )?;
    }
    for &[a, b] in &map.walls {
        within(
            || "walls".into(),
            || {
                run(state, |state| {
                    commands::set_wall(state, cell(a)?, cell(b)?, true)
                })
            },
        )?;
    }
    for link in &map.links {
        let from = cell(link.from)?;
        let to = cell(link.to)?;
        if state.map.link(from, to).is_some() {
            return Err(Refusal::invalid(format!(
                "the link from {from} to {to} is listed twice"
            )));
        }
        within(
            || "links".into(),
            || {
                run(state, |state| {
                    commands::set_link(state, from, to, Some(cost(link.cost)?))
                })
            },
        )?;
    }
    Ok(())
}

fn painting(map: &v1::Map) -> Result<Painting> {
    let mut painting = Painting::default();
    let tiles = map
        .grounds
        .iter()
        .map(|saved| Ok(painting.add_tile(ground(saved)?)))
        .collect::<Result<Vec<_>>>()?;
    let origin = cell(map.origin)?;
    limits::check_cell(origin)?;
    limits::BOARD_SIDE.check(map.rows.len() as u64)?;
    let mut first_width = None;
    for (y, row) in map.rows.iter().enumerate() {
        let damaged = |what: String| Refusal::invalid(format!("row {y} {what}"));
        let mut width = 0;
        for run in read_row(row) {
            let (number, count) =
                run.map_err(|run| damaged(format!("has the unreadable run \"{run:.24}\"")))?;
            let end = width + u64::from(count);
            limits::BOARD_SIDE.check(end)?;
            limits::BOARD_AREA.check(end * map.rows.len() as u64)?;
            if let Some(number) = number {
                let &tile = tiles
                    .get(number)
                    .ok_or_else(|| damaged(format!("uses ground {number}, which is not listed")))?;
                (width..end).for_each(|x| {
                    painting.paint(Cell::new(origin.x + x as i32, origin.y + y as i32), tile)
                });
            }
            width = end;
        }
        let expected = *first_width.get_or_insert(width);
        if width != expected {
            return Err(damaged(format!(
                "has {width} cells, and the first row has {expected}"
            )));
        }
    }
    Ok(painting)
}

fn profile(saved: &v1::Profile) -> Result<Profile> {
    let mut cost_overrides = BTreeMap::new();
    for entry in &saved.cost_overrides {
        let Ground { terrain, cost } = ground(entry)?;
        if cost_overrides.insert(terrain, cost).is_some() {
            return Err(Refusal::invalid(format!(
                "terrain {:?} is overridden twice",
                entry.terrain
            )));
        }
    }
    let [v1::Whole(width), v1::Whole(height)] = saved.size;
    Ok(Profile {
        blocked_terrains: saved
            .blocked_terrains
            .iter()
            .map(|name| TerrainName::new(name))
            .collect::<Result<_>>()?,
        cost_overrides,
        cost_multiplier: decimal(saved.cost_multiplier)?,
        size: if width == height {
            Size::uniform(width)?
        } else {
            Size::rect(width, height)?
        },
        pass_allies: saved.pass_allies,
        pass_enemies: saved.pass_enemies,
        exerts_zoc: saved.exerts_zoc,
        ignores_zoc: saved.ignores_zoc,
    })
}

fn place_saved_unit(state: &mut State, id: UnitId, saved: &v1::Unit) -> Result<()> {
    let anchor = cell(saved.cell)?;
    let profile = profile(&saved.profile)?;
    let team = integer(&saved.team)?;
    run(state, |state| {
        commands::add_unit(state, id, anchor, saved.max_ap.0, profile, team)
    })?;
    run(state, |state| commands::set_ap(state, id, saved.ap.0))
}

fn store_route(state: &mut State, id: UnitId, saved: &v1::Unit) -> Result<()> {
    let path = saved
        .route
        .iter()
        .map(|&at| cell(at))
        .collect::<Result<Vec<_>>>()?;
    let Some(&start) = path.first() else {
        return Ok(());
    };
    limits::TICKS.check(path.len() as u64 - 1)?;
    let unit = Unit {
        route: Reservation::new(&path),
        ..state.roster.agent_at(id, start)?.clone()
    };
    state.roster.check_room(state.grid(), id, &unit)?;
    state.check_route(id, unit.size(), &path, |_| None)?;
    run(state, |state| commands::store(state, id, unit))
}

fn check_reservations(state: &mut State, id: UnitId, saved: &v1::Unit) -> Result<()> {
    let unit = state.roster.require(id)?.clone();
    if unit.route.is_none() {
        state.check_route(id, unit.size(), &[unit.cell], |_| None)?;
    }
    let Some(claim) = saved.claim.map(cell).transpose()? else {
        return Ok(());
    };
    state.check_claim(id, unit.size(), claim)?;
    run(state, |state| {
        commands::store(
            state,
            id,
            Unit {
                claim: Some(claim),
                ..unit
            },
        )
    })
}
