//! From a save to a valid state.
//!
//! The state is rebuilt through the ordinary commands, so a save is held to the
//! same rules as a game.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::rebuild::{run, within};
use super::rows::read_rows;
use super::values::{read_cell, read_cost, read_decimal, read_ground, read_integer, read_terrains};
use super::{additions, v1, v2};
use crate::base::{Rect, Refusal, Result, UnitId, limits};
use crate::commands;
use crate::grid::{Grid, Size};
use crate::map::{Ground, Painting};
use crate::state::{Bounds, Diagonals, Rules, State, ZoneOfControl};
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
    let header: v1::Header = parse(text).map_err(|refusal| match refusal {
        Refusal::InvalidSave(cause) if cause.starts_with("missing field `format`") => {
            Refusal::InvalidSave(format!(
                "{cause}; load only the text that save_state returned, with nothing around it"
            ))
        }
        other => other,
    })?;
    if header.format != v1::NAME {
        return Err(Refusal::InvalidSave(format!(
            "its format is not \"{}\"",
            v1::NAME
        )));
    }
    let (save, additions) = match u64::try_from(header.version.0) {
        Ok(v1::VERSION) => (parse(text)?, v2::Additions::default()),
        Ok(v2::VERSION) => parse::<v2::Save>(text)?.split(),
        Ok(found) if found > v2::VERSION => {
            return Err(Refusal::UnsupportedVersion {
                found,
                supported: v2::VERSION,
            });
        }
        _ => {
            return Err(Refusal::InvalidSave(format!(
                "there is no version {}",
                header.version.0
            )));
        }
    };
    let state = state_of(save).and_then(|state| additions::read(state, &additions));
    state.map_err(|refusal| match refusal {
        Refusal::LimitExceeded { .. } => refusal,
        _ => Refusal::InvalidSave(refusal.to_string()),
    })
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

fn state_of(save: v1::Save) -> Result<State> {
    let mut state = State {
        bounds: Bounds::None,
        ..State::default()
    };
    match &save.space {
        v1::Space::Map(map) => read_map(&mut state, map)?,
        v1::Space::Unbounded => {}
        v1::Space::Bounded([min, max]) => {
            let rect = Rect {
                min: read_cell(*min)?,
                max: read_cell(*max)?,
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
                || stage(&mut state, UnitId(read_integer(&unit.id)?), unit),
            )?;
        }
    }
    Ok(state)
}

fn rules(saved: &v1::Rules) -> Result<Rules> {
    Ok(Rules {
        diagonals: match saved.diagonals {
            v1::Diagonals::Never => Diagonals::Never,
            v1::Diagonals::Always => Diagonals::Always,
            v1::Diagonals::NoCornerCutting => Diagonals::NoCornerCutting,
        },
        diagonal_cost: read_decimal(saved.diagonal_cost)?,
        free_zero_cost: saved.free_zero_cost,
        zone_of_control: match saved.zone_of_control {
            v1::ZoneOfControl::Off => ZoneOfControl::Off,
            v1::ZoneOfControl::Stop => ZoneOfControl::Stop,
            v1::ZoneOfControl::Exhaust => ZoneOfControl::Exhaust,
        },
        zoc_cost: read_decimal(saved.zoc_cost)?,
        ..Rules::default()
    })
}

fn read_map(state: &mut State, map: &v1::Map) -> Result<()> {
    let grid = Grid::new(map.tile_shape.0, map.tile_layout.0, map.tile_offset_axis.0)?;
    state.map = Arc::new(painting(map)?.to_map(grid)?);
    state.bounds = Bounds::Map;
    for &at in &map.blocked {
        within(
            || "blocked".into(),
            || {
                run(state, |state| {
                    commands::set_blocked(state, read_cell(at)?, true)
                })
            },
        )?;
    }
    for &[a, b] in &map.walls {
        within(
            || "walls".into(),
            || {
                run(state, |state| {
                    commands::set_wall(state, read_cell(a)?, read_cell(b)?, true)
                })
            },
        )?;
    }
    for link in &map.links {
        let from = read_cell(link.from)?;
        let to = read_cell(link.to)?;
        if state.map.link(from, to).is_some() {
            return Err(Refusal::invalid(format!(
                "the link from {from} to {to} is listed twice"
            )));
        }
        within(
            || "links".into(),
            || {
                run(state, |state| {
                    commands::set_link(state, from, to, Some(read_cost(link.cost)?))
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
        .map(|saved| Ok(painting.add_tile(read_ground(saved)?)))
        .collect::<Result<Vec<_>>>()?;
    read_rows(&map.rows, read_cell(map.origin)?, |cell, number: usize| {
        let tile = tiles
            .get(number)
            .ok_or_else(|| format!("uses ground {number}, which is not listed"))?;
        painting.paint(cell, *tile);
        Ok(())
    })?;
    Ok(painting)
}

fn profile(saved: &v1::Profile) -> Result<Profile> {
    let mut cost_overrides = BTreeMap::new();
    for entry in &saved.cost_overrides {
        let Ground { terrain, cost } = read_ground(entry)?;
        if cost_overrides.insert(terrain, cost).is_some() {
            return Err(Refusal::invalid(format!(
                "terrain {:?} is overridden twice",
                entry.terrain
            )));
        }
    }
    let [v1::Whole(width), v1::Whole(height)] = saved.size;
    Ok(Profile {
        blocked_terrains: read_terrains(&saved.blocked_terrains)?,
        cost_overrides,
        cost_multiplier: read_decimal(saved.cost_multiplier)?,
        size: if width == height {
            Size::uniform(width)?
        } else {
            Size::rect(width, height)?
        },
        pass_allies: saved.pass_allies,
        pass_enemies: saved.pass_enemies,
        exerts_zoc: saved.exerts_zoc,
        ignores_zoc: saved.ignores_zoc,
        ..Profile::default()
    })
}

fn place_saved_unit(state: &mut State, id: UnitId, saved: &v1::Unit) -> Result<()> {
    let anchor = read_cell(saved.cell)?;
    let profile = profile(&saved.profile)?;
    let team = read_integer(&saved.team)?;
    run(state, |state| {
        commands::add_unit(state, id, anchor, saved.max_ap.0, profile, team)
    })?;
    run(state, |state| commands::set_ap(state, id, saved.ap.0))
}

fn store_route(state: &mut State, id: UnitId, saved: &v1::Unit) -> Result<()> {
    let path = saved
        .route
        .iter()
        .map(|&at| read_cell(at))
        .collect::<Result<Vec<_>>>()?;
    let Some(&start) = path.first() else {
        return Ok(());
    };
    limits::TICKS.check(path.len() as u64 - 1)?;
    let unit = Unit {
        route: Reservation::new(&path),
        ..state.roster.agent_at(id, start)?.clone()
    };
    let size = unit.size();
    let change = commands::store(state, id, unit)?;
    state.check_route(id, size, &path, |_| None)?;
    run(state, |_| Ok(change))
}

fn check_reservations(state: &mut State, id: UnitId, saved: &v1::Unit) -> Result<()> {
    let unit = state.roster.require(id)?.clone();
    if unit.route.is_none() {
        state.check_route(id, unit.size(), &[unit.cell], |_| None)?;
    }
    let Some(claim) = saved.claim.map(read_cell).transpose()? else {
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
