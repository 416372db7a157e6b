//! From a parsed save to a valid state.
//!
//! The state is rebuilt through the ordinary commands, so a save is held to the same rules as a
//! game. Only terrain is not asked about: a unit that was saved in a wall stays there.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::Arc;

use super::data_values::read_entries;
use super::facts::check_cells_exist;
use super::rows::read_rows;
use super::v4::{self, Layer};
use super::values::{read_cell, read_integer, within};
use crate::base::{Cell, Height, Rect, Refusal, Result, UnitId, limits};
use crate::commands::{self, UnitRecord};
use crate::data::Owner;
use crate::grid::Grid;
use crate::map::{Ground, Heights, Painting};
use crate::settings::{Profile, Relation};
use crate::state::{Bounds, Change, Commit, Explored, State};
use crate::units::{Pace, Reservation, Turn, Unit};

/// Runs a command, and applies the command's changes.
pub(super) fn run<C: Into<Commit>>(
    state: &mut State,
    command: impl FnOnce(&State) -> Result<C>,
) -> Result<()> {
    state.apply(command(state)?.into().changes);
    Ok(())
}

/// One pass over a saved unit.
type Stage<'a> = fn(&mut State, UnitId, &v4::Unit<Cow<'a, Profile>>) -> Result<()>;

/// The order matters. Units need the map, and routes and claims need every unit to be in place.
pub(super) fn state_of(save: v4::Save) -> Result<State> {
    let mut state = State {
        bounds: Bounds::None,
        ..State::default()
    };
    match &save.space {
        v4::Space::Map(map) => read_map(&mut state, map)?,
        v4::Space::Unbounded => {}
        v4::Space::Bounded([min, max]) => {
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
    run(&mut state, |_| {
        commands::set_rules(save.rules.as_ref().clone())
    })?;
    for (a, b, relation) in &save.relations {
        within("relations", || read_relation(&mut state, a, b, *relation))?;
    }

    // A route may cross a unit that is about to leave, so units that stand still are checked last.
    let stages: [Stage; 3] = [place_saved_unit, store_route, check_reservations];
    for stage in stages {
        for unit in &save.units {
            within(&format!("unit {:.24}", unit.id), || {
                stage(&mut state, UnitId(read_integer(&unit.id)?), unit)
            })?;
        }
    }
    within("data", || read_data(&mut state, &save.data))?;
    for (team, first, bits) in &save.explored {
        within("explored", || {
            read_explored(&mut state, read_integer(team)?, read_cell(*first)?, bits)
        })?;
    }
    if let Some(turn) = &save.turn {
        within("turn", || read_turn(&mut state, turn))?;
    }
    within("highest_id", || read_highest_ids(&mut state, &save))?;
    super::memories::read(&mut state, &save)?;
    Ok(state)
}

pub(super) fn turn_of(round: &str, team: &str, unit: Option<&str>) -> Result<Turn> {
    let unit = unit.map(read_integer).transpose()?;
    let turn = Turn {
        round: read_integer(round)?,
        team: read_integer(team)?,
        unit: unit.map(UnitId),
    };
    match turn.has_begun() && unit.is_none_or(|id| id >= 0) {
        true => Ok(turn),
        false => Err(Refusal::invalid(
            "a turn needs a round from 1, and no negative id",
        )),
    }
}

fn read_turn(state: &mut State, saved: &v4::Turn) -> Result<()> {
    let turn = turn_of(&saved.round, &saved.team, saved.unit.as_deref())?;
    if state.bounds != Bounds::Map {
        return Err(Refusal::invalid("a standalone table has no turns"));
    }
    for team in &saved.unseen_teams {
        state.apply([Change::UnseenTeam(read_integer(team)?, true)]);
    }
    run(state, |_| Ok(Change::Turn(turn)))
}

fn read_highest_ids(state: &mut State, save: &v4::Save) -> Result<()> {
    let highest = save
        .highest_id
        .as_deref()
        .map_or(Ok(state.highest_id), read_integer)?;
    for (team, id) in &save.highest_lost_ids {
        state.apply([Change::HighestLostId(
            read_integer(team)?,
            read_integer(id)?,
        )]);
    }
    run(state, |_| Ok(Change::HighestId(highest)))
}

fn read_data(state: &mut State, data: &v4::Data) -> Result<()> {
    let mut owners = vec![(Owner::Board, &data.board)];
    for (id, entries) in &data.units {
        owners.push((Owner::Unit(UnitId(read_integer(id)?)), entries));
    }
    for (cell, entries) in &data.cells {
        owners.push((Owner::Cell(read_cell(*cell)?), entries));
    }
    for (owner, entries) in owners {
        for (key, value) in read_entries(entries)? {
            if state.data.get(owner, &key).is_some() {
                return Err(Refusal::invalid(format!("\"{key:.40}\" is listed twice")));
            }
            run(state, |state| {
                commands::set_data(state, owner, &key, Some(value))
            })?;
        }
    }
    Ok(())
}

/// Reads a run of 64 cells. The run must start where the writer starts a run, and must be listed
/// only once.
fn read_explored(state: &mut State, team: i64, first: Cell, bits: &str) -> Result<()> {
    let is_new_piece = Explored::locate(first).0 == first && state.explored.bits(team, first) == 0;
    let bits = u64::from_str_radix(bits, 16).ok().filter(|_| is_new_piece);
    let damaged = || Refusal::invalid(format!("the cells from {first} are damaged"));
    run(state, |_| {
        Ok(Change::Explored(team, first, bits.ok_or_else(damaged)?))
    })
}

fn read_relation(state: &mut State, a: &str, b: &str, relation: Relation) -> Result<()> {
    let (a, b) = (read_integer(a)?, read_integer(b)?);
    let change = commands::set_relation(a, b, relation)?;
    if state.relation(a, b) != Relation::Enemy {
        return Err(Refusal::invalid(format!(
            "teams {a} and {b} are listed twice"
        )));
    }
    run(state, |_| Ok(change))
}

/// Paints the ground, and then lays the other layers over the ground with the commands that edit a
/// map.
fn read_map(state: &mut State, map: &v4::Map) -> Result<()> {
    let grid = Grid::new(map.tile_shape.0, map.tile_layout.0, map.tile_offset_axis.0)?;
    state.map = Arc::new(painting(map)?.to_map(grid)?);
    state.bounds = Bounds::Map;
    let mut layers = LayerReader { state, map };
    layers.read("heights", &map.heights, |cell, millionths| {
        Ok(Change::Height(cell, Height::from_millionths(millionths)?))
    })?;
    if let Some(floors) = &map.floors {
        stack(layers.state, map, &floors.bases)?;
    }
    layers.read("blocked", &map.blocked, |cell, flag: u8| {
        Ok(Change::Blocked(cell, flag != 0))
    })?;
    for (side, layer) in (0..).step_by(2).zip(&map.walls) {
        layers.read("walls", layer, |cell, flag: u8| {
            commands::wall_between(&grid, cell, grid.step(cell, side), flag != 0)
        })?;
    }
    for (direction, layer) in (0..).step_by(2).zip(&map.edges) {
        layers.read("edges", layer, |cell, number: usize| {
            let missing = || Refusal::invalid(format!("edge kind {number} is not listed"));
            let kind = map.edge_kinds.get(number).ok_or_else(missing)?;
            commands::edge_between(&grid, cell, grid.step(cell, direction), Some(kind.read()))
        })?;
    }
    for v4::Link(from, to, cost, terrain) in &map.links {
        let link = Ground::costing(terrain.clone(), *cost);
        within("links", || {
            read_link(state, read_cell(*from)?, read_cell(*to)?, link)
        })?;
    }
    Ok(())
}

/// Reads the bases, and works out all the ceilings at once. Overlapping cells are not refused: a
/// team's copy may have them, since the team may have seen only one of two edits.
fn stack(state: &mut State, saved: &v4::Map, layer: &Layer) -> Result<()> {
    let (map, mut bases) = (Arc::make_mut(&mut state.map), Heights::default());
    read_layer("bases", layer, saved, |cell, millionths| {
        bases.replace(
            &map.frame,
            map.require(cell)?.cell,
            Height::from_millionths(millionths)?,
        );
        Ok(())
    })?;
    map.stack(bases);
    Ok(())
}

fn level_count(map: &v4::Map) -> Result<u64> {
    match &map.floors {
        Some(floors) => limits::count(floors.levels.0, "levels"),
        None if read_cell(map.origin)?.level == 0 => Ok(1),
        None => Err(Refusal::invalid("a map with no floors must be on level 0")),
    }
}

fn read_layer<T: FromStr + Copy>(
    name: &str,
    layer: &Layer,
    map: &v4::Map,
    mut visit: impl FnMut(Cell, T) -> Result<()>,
) -> Result<()> {
    within(name, || {
        let (found, expected) = (layer.len(), map.rows.len());
        if found != 0 && found != expected {
            return Err(Refusal::invalid(format!(
                "there are {found} rows, and the map has {expected}"
            )));
        }
        read_rows(
            layer,
            read_cell(map.origin)?,
            level_count(map)?,
            |cell, value| visit(cell, value).map_err(|refusal| format!("does not fit: {refusal}")),
        )
    })
}

struct LayerReader<'a> {
    state: &'a mut State,
    map: &'a v4::Map,
}

impl LayerReader<'_> {
    /// Applies the result of `change` for each cell that has a value in `layer`.
    fn read<T: FromStr + Copy>(
        &mut self,
        name: &str,
        layer: &Layer,
        change: impl Fn(Cell, T) -> Result<Change>,
    ) -> Result<()> {
        read_layer(name, layer, self.map, |cell, value| {
            let change = change(cell, value)?;
            check_cells_exist(self.state, &change)?;
            run(self.state, |_| Ok(change))
        })
    }
}

fn read_link(state: &mut State, from: Cell, to: Cell, link: Ground) -> Result<()> {
    if state.map.links().get(from, to).is_some() {
        return Err(Refusal::invalid(format!(
            "the link from {from} to {to} is listed twice"
        )));
    }
    run(state, |state| {
        commands::set_link(state, from, to, Some(link))
    })
}

/// Paints the saved ground. Every number in `rows` must refer to a listed ground.
fn painting(map: &v4::Map) -> Result<Painting> {
    let mut painting = Painting::default();
    let mut tiles = Vec::new();
    for saved in &map.grounds {
        tiles.push(painting.add_tile(saved.read()?));
    }
    read_rows(
        &map.rows,
        read_cell(map.origin)?,
        level_count(map)?,
        |cell, number: usize| {
            let tile = tiles
                .get(number)
                .ok_or_else(|| format!("uses ground {number}, which is not listed"))?;
            painting.paint(cell, *tile);
            Ok(())
        },
    )?;
    Ok(painting)
}

pub(super) fn record_of<P>(saved: &v4::Unit<P>, profile: Profile) -> Result<UnitRecord> {
    let hidden_from = saved.hidden_from.iter().map(|team| read_integer(team));
    Ok(UnitRecord {
        cell: read_cell(saved.cell)?,
        ap: saved.ap.0,
        max_ap: saved.max_ap.0,
        prepaid: saved.prepaid.0,
        has_moved: saved.has_moved,
        team: read_integer(&saved.team)?,
        profile,
        vision: saved.vision,
        facing: saved.facing.0,
        pace: Pace {
            initiative: saved.initiative.0,
            charge: saved.charge.0,
            had_turn: saved.had_turn,
        },
        hidden_from: hidden_from.collect::<Result<_>>()?,
        data: Vec::new(),
    })
}

fn place_saved_unit(state: &mut State, id: UnitId, saved: &v4::Unit<Cow<Profile>>) -> Result<()> {
    let record = record_of(saved, saved.profile.clone().into_owned())?;
    run(state, |state| commands::add_unit(state, id, record))?;
    for team in &saved.found_by {
        state.apply([Change::Found(id, read_integer(team)?, true)]);
    }
    Ok(())
}

/// Checks a route against the routes already stored, and then stores the route. Stationary units
/// are checked later.
pub(super) fn store_route<P>(state: &mut State, id: UnitId, saved: &v4::Unit<P>) -> Result<()> {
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
    state.whole().check_route(id, size, &path, |_| None)?;
    run(state, |_| Ok(change))
}

/// Checks that no route runs through a stationary unit, and then stores the unit's claim.
pub(super) fn check_reservations<P>(
    state: &mut State,
    id: UnitId,
    saved: &v4::Unit<P>,
) -> Result<()> {
    let unit = state.roster.require(id)?.clone();
    if unit.route.is_none() {
        state
            .whole()
            .check_route(id, unit.size(), &[unit.cell], |_| None)?;
    }
    let Some(claim) = saved.claim.map(read_cell).transpose()? else {
        return Ok(());
    };
    state.whole().check_claim(id, unit.size(), claim)?;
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
