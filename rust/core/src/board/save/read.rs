//! From a save to a valid state.
//!
//! The state is rebuilt on a scratch board through the ordinary commands, so a save is held to the
//! same rules as a game.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::format::{self, Header, Point, Save, Space, Whole};
use super::rows;
use crate::board::{Route, State};
use crate::{
    Board, Cell, Decimal, EntryCost, Grid, Ground, Painting, Profile, Rect, Refusal, Result, Rules, Size,
    TerrainName, Unit, UnitId, limits,
};

pub fn state(text: &str) -> Result<State> {
    limits::SAVE_BYTES.check(text.len() as u64)?;
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Refusal::InvalidSave("the text is empty, as it is when a file could not be read".into()));
    }
    if text.starts_with("res://") || text.starts_with("user://") {
        return Err(Refusal::InvalidSave("this is a file's path, and its contents are needed".into()));
    }
    limits::SAVE_DEPTH.check(nesting_depth(text))?;
    let header: Header = parse(text)?;
    if header.format != format::NAME {
        return Err(Refusal::InvalidSave(format!("its format is not \"{}\"", format::NAME)));
    }
    match u64::try_from(header.version.0) {
        Ok(format::VERSION) => rebuild(parse(text)?).map_err(|refusal| match refusal {
            Refusal::LimitExceeded { .. } => refusal,
            _ => Refusal::InvalidSave(refusal.to_string()),
        }),
        Ok(found) if found > format::VERSION => {
            Err(Refusal::UnsupportedVersion { found, supported: format::VERSION })
        }
        _ => Err(Refusal::InvalidSave(format!("there is no version {}", header.version.0))),
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| Refusal::InvalidSave(error.to_string()))
}

fn nesting_depth(text: &str) -> u64 {
    let (mut depth, mut deepest, mut in_string) = (0_u64, 0, false);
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

fn rebuild(save: Save) -> Result<State> {
    let mut board = Board::table();
    board.set_history_limit(0);
    match &save.space {
        Space::Map(map) => read_map(&mut board, map)?,
        Space::Unbounded => {}
        Space::Bounded([min, max]) => {
            let rect = Rect { min: cell(*min)?, max: cell(*max)? };
            if !rect.contains(rect.min) {
                return Err(Refusal::invalid("its bounds are empty"));
            }
            board.set_bounds(rect)?;
        }
    }
    board.set_rules(Rules {
        diagonals: save.rules.diagonals,
        diagonal_cost: decimal(save.rules.diagonal_cost)?,
        free_zero_cost: save.rules.free_zero_cost,
        zone_of_control: save.rules.zone_of_control,
        zoc_cost: decimal(save.rules.zoc_cost)?,
    })?;

    // A route may cross a unit that is about to leave, so units that stand still are checked last.
    type Stage = fn(&mut Board, UnitId, &format::Unit) -> Result<()>;
    for stage in [place as Stage, store_route, check_reservations] {
        for unit in &save.units {
            within(
                || format!("unit {:.24}", unit.id),
                || stage(&mut board, UnitId(integer(&unit.id)?), unit),
            )?;
        }
    }
    Ok(board.state)
}

fn cell([x, y]: Point) -> Result<Cell> {
    let coordinates = i32::try_from(x.0).ok().zip(i32::try_from(y.0).ok());
    let (x, y) = coordinates.ok_or_else(|| Refusal::invalid(format!("({}, {}) is not a cell", x.0, y.0)))?;
    Ok(Cell::new(x, y))
}

fn integer(text: &str) -> Result<i64> {
    text.parse().map_err(|_| Refusal::invalid(format!("\"{text:.24}\" is not a 64-bit integer")))
}

fn decimal(Whole(millionths): Whole) -> Result<Decimal> {
    let value = u64::try_from(millionths).ok().and_then(Decimal::from_millionths);
    value.ok_or_else(|| Refusal::invalid(format!("a cost of {millionths} millionths is out of range")))
}

fn cost(value: Whole) -> Result<EntryCost> {
    if value.0 == format::BLOCKED { Ok(EntryCost::Blocked) } else { decimal(value).map(EntryCost::Open) }
}

fn ground(saved: &format::Ground) -> Result<Ground> {
    Ok(Ground { terrain: TerrainName::new(&saved.terrain)?, cost: cost(saved.cost)? })
}

fn read_map(board: &mut Board, map: &format::Map) -> Result<()> {
    let grid = Grid::new(map.tile_shape.0, map.tile_layout.0, map.tile_offset_axis.0)?;
    board.setup(grid, &painting(map)?)?;
    for &at in &map.blocked {
        within(|| "blocked".into(), || board.set_blocked(cell(at)?, true))?;
    }
    for &[a, b] in &map.walls {
        within(|| "walls".into(), || board.set_wall(cell(a)?, cell(b)?, true))?;
    }
    for link in &map.links {
        let (from, to) = (cell(link.from)?, cell(link.to)?);
        if board.state.terrain.link(from, to).is_some() {
            return Err(Refusal::invalid(format!("the link from {from} to {to} is listed twice")));
        }
        within(|| "links".into(), || board.set_link(from, to, Some(cost(link.cost)?)))?;
    }
    Ok(())
}

fn painting(map: &format::Map) -> Result<Painting> {
    let mut painting = Painting::default();
    let tiles =
        map.grounds.iter().map(|saved| Ok(painting.add_tile(ground(saved)?))).collect::<Result<Vec<_>>>()?;
    let origin = cell(map.origin)?;
    origin.check_range()?;
    limits::BOARD_SIDE.check(map.rows.len() as u64)?;
    let mut first_width = None;
    for (y, row) in map.rows.iter().enumerate() {
        let damaged = |what: String| Refusal::invalid(format!("row {y} {what}"));
        let mut width = 0;
        for run in rows::read(row) {
            let (number, count) =
                run.map_err(|run| damaged(format!("has the unreadable run \"{run:.24}\"")))?;
            let end = width + u64::from(count);
            limits::BOARD_SIDE.check(end)?;
            limits::BOARD_AREA.check(end * map.rows.len() as u64)?;
            if let Some(number) = number {
                let &tile = tiles
                    .get(number)
                    .ok_or_else(|| damaged(format!("uses ground {number}, which is not listed")))?;
                (width..end)
                    .for_each(|x| painting.paint(Cell::new(origin.x + x as i32, origin.y + y as i32), tile));
            }
            width = end;
        }
        let expected = *first_width.get_or_insert(width);
        if width != expected {
            return Err(damaged(format!("has {width} cells, and the first row has {expected}")));
        }
    }
    Ok(painting)
}

fn profile(saved: &format::Profile) -> Result<Profile> {
    let mut cost_overrides = BTreeMap::new();
    for entry in &saved.cost_overrides {
        let Ground { terrain, cost } = ground(entry)?;
        if cost_overrides.insert(terrain, cost).is_some() {
            return Err(Refusal::invalid(format!("terrain {:?} is overridden twice", entry.terrain)));
        }
    }
    let [Whole(width), Whole(height)] = saved.size;
    Ok(Profile {
        blocked_terrains: saved
            .blocked_terrains
            .iter()
            .map(|name| TerrainName::new(name))
            .collect::<Result<_>>()?,
        cost_overrides,
        cost_multiplier: decimal(saved.cost_multiplier)?,
        size: if width == height { Size::uniform(width)? } else { Size::rect(width, height)? },
        pass_allies: saved.pass_allies,
        pass_enemies: saved.pass_enemies,
        exerts_zoc: saved.exerts_zoc,
        ignores_zoc: saved.ignores_zoc,
    })
}

fn place(board: &mut Board, id: UnitId, saved: &format::Unit) -> Result<()> {
    board.add_unit(id, cell(saved.cell)?, saved.max_ap.0, profile(&saved.profile)?, integer(&saved.team)?)?;
    board.set_ap(id, saved.ap.0)
}

fn store_route(board: &mut Board, id: UnitId, saved: &format::Unit) -> Result<()> {
    let path = saved.route.iter().map(|&at| cell(at)).collect::<Result<Vec<_>>>()?;
    let Some(&start) = path.first() else { return Ok(()) };
    limits::TICKS.check(path.len() as u64 - 1)?;
    let unit = Unit { route: Route::new(&path), ..board.agent_at(id, start)?.clone() };
    board.state.roster.check_room(board.grid(), id, &unit)?;
    board.state.check_route(id, unit.size(), &path, |_| None)?;
    board.store(id, unit)
}

fn check_reservations(board: &mut Board, id: UnitId, saved: &format::Unit) -> Result<()> {
    let unit = board.unit(id)?.clone();
    if unit.route.is_none() {
        board.state.check_route(id, unit.size(), &[unit.cell], |_| None)?;
    }
    let Some(claim) = saved.claim.map(cell).transpose()? else { return Ok(()) };
    board.state.check_claim(id, unit.size(), claim)?;
    board.store(id, Unit { claim: Some(claim), ..unit })
}
