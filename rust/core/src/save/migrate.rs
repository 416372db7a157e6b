//! Reading versions 1 and 2, by turning them into the current version.
//!
//! An old save keeps its behaviour. Units have no limit on climbs or drops unless the save gives a
//! limit. Walls are costs of -1, and no wall is solid. Rules missing from the save take today's
//! defaults.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::rebuild::{self, run};
use super::rows::read_rows;
use super::values::{read_cell, read_cost, read_decimal, read_size, within};
use super::{v1, v2, v4};
use crate::base::{Refusal, Result};
use crate::commands;
use crate::map::{Edge, Ground, TerrainName};
use crate::settings::{
    Ambush, Diagonals, LastStep, MoveRules, Profile, Relation, Rules, SightRules, ZoneOfControl,
};
use crate::state::{Change, State};

/// A version 1 save has the default `additions`, which are empty.
pub(super) fn state_of(save: v1::Save, additions: v2::Additions) -> Result<State> {
    let space = match &save.space {
        v1::Space::Map(old) => v4::Space::Map(Box::new(map(old, additions.heights)?)),
        v1::Space::Unbounded => v4::Space::Unbounded,
        v1::Space::Bounded(corners) => v4::Space::Bounded(*corners),
    };
    let mut state = rebuild::state_of(v4::Save {
        format: save.format,
        version: save.version,
        rules: Cow::Owned(rules(&save.rules, &additions.rules)?),
        relations: additions.relations.into_iter().map(relation).collect(),
        space,
        units: units(save.units, additions.units)?,
        data: v4::Data::default(),
        explored: Vec::new(),
        turn: None,
        has_play_begun: false,
        last_seen: Vec::new(),
        beliefs: Vec::new(),
        highest_id: None,
        highest_lost_ids: Vec::new(),
    })?;
    // The old versions list doors, walls and edges singly, whereas the current version stores them
    // as layers.
    if let v1::Space::Map(old) = &save.space {
        within("blocked", || add_doors(&mut state, &old.blocked))?;
        within("walls", || add_walls(&mut state, &old.walls))?;
    }
    within("edges", || add_edges(&mut state, &additions.edges))?;
    Ok(state)
}

/// Version 2 wrote the new rules beside the rules of version 1, so a rule may be spread over both
/// sets.
fn rules(old: &v1::Rules, added: &v2::Rules) -> Result<Rules> {
    let diagonals = match (old.diagonals, added.no_squeezing) {
        (v1::Diagonals::Never, false) => Diagonals::Never,
        (v1::Diagonals::NoCornerCutting, false) => Diagonals::NoCornerCutting,
        (v1::Diagonals::Always, false) => Diagonals::Always,
        (v1::Diagonals::Always, true) => Diagonals::NoSqueezing,
        (_, true) => {
            return Err(Refusal::invalid(
                "no_squeezing needs diagonals to be \"always\"",
            ));
        }
    };
    let movement = MoveRules {
        diagonals,
        diagonal_cost: read_decimal(old.diagonal_cost)?,
        free_zero_cost: old.free_zero_cost,
        zone_of_control: match old.zone_of_control {
            v1::ZoneOfControl::Off => ZoneOfControl::Off,
            v1::ZoneOfControl::Stop => ZoneOfControl::Stop,
            v1::ZoneOfControl::Exhaust => ZoneOfControl::Exhaust,
        },
        zoc_cost: read_decimal(old.zoc_cost)?,
        last_step: match added.last_step {
            v2::LastStep::Strict => LastStep::Strict,
            v2::LastStep::Overdraft => LastStep::Overdraft,
            v2::LastStep::OneStep => LastStep::OneStep,
        },
    };
    let sight = SightRules {
        ambush: if added.adjacent_ambush {
            Ambush::Adjacent
        } else {
            Ambush::Bump
        },
        opaque_terrains: terrains(&added.opaque_terrains)?,
        ..SightRules::default()
    };
    Ok(Rules {
        movement,
        sight,
        ..Rules::default()
    })
}

fn relation(
    v2::Relation {
        teams: [a, b],
        allied,
    }: v2::Relation,
) -> (String, String, Relation) {
    let relation = if allied {
        Relation::Allied
    } else {
        Relation::Neutral
    };
    (a, b, relation)
}

fn terrains(names: &[String]) -> Result<BTreeSet<TerrainName>> {
    names.iter().map(|name| TerrainName::new(name)).collect()
}

fn ground(old: &v1::Ground) -> Result<Ground> {
    let terrain = TerrainName::new(&old.terrain)?;
    Ok(Ground::costing(terrain, read_cost(old.cost)?))
}

/// Doors, thin walls and edges are left empty here, and added once the state exists.
fn map(old: &v1::Map, heights: Vec<String>) -> Result<v4::Map> {
    if !heights.is_empty() {
        within("heights", || check_one_for_each_cell(&heights, old))?;
    }
    let grounds = old.grounds.iter().map(|old| {
        ground(old).map(|Ground { terrain, cost, .. }| v4::Ground {
            terrain,
            cost,
            solid: false,
        })
    });
    let links = (old.links.iter()).map(|link| {
        Ok(v4::Link(
            link.from,
            link.to,
            read_cost(link.cost)?,
            TerrainName::default(),
        ))
    });
    Ok(v4::Map {
        tile_shape: old.tile_shape,
        tile_layout: old.tile_layout,
        tile_offset_axis: old.tile_offset_axis,
        origin: old.origin,
        grounds: grounds.collect::<Result<_>>()?,
        rows: old.rows.clone(),
        heights,
        blocked: Default::default(),
        walls: Default::default(),
        edge_kinds: Vec::new(),
        edges: Default::default(),
        links: links.collect::<Result<_>>()?,
        floors: None,
    })
}

/// Version 2 gives every painted cell a height, so a gap there is damage.
fn check_one_for_each_cell(heights: &[String], map: &v1::Map) -> Result<()> {
    let count = |rows| {
        let mut count = 0;
        read_rows(rows, read_cell(map.origin)?, 1, |_, _: i64| {
            count += 1;
            Ok(())
        })
        .map(|()| count)
    };
    let (found, cells) = (count(heights)?, count(&map.rows)?);
    if found != cells {
        return Err(Refusal::invalid(format!(
            "there are {found}, and the map has {cells} cells"
        )));
    }
    Ok(())
}

fn add_doors(state: &mut State, cells: &[v1::Point]) -> Result<()> {
    cells.iter().try_for_each(|&cell| {
        run(state, |state| {
            commands::set_blocked(state, read_cell(cell)?, true)
        })
    })
}

fn add_walls(state: &mut State, walls: &[[v1::Point; 2]]) -> Result<()> {
    walls.iter().try_for_each(|&[a, b]| {
        run(state, |state| {
            commands::set_wall(state, read_cell(a)?, read_cell(b)?, true)
        })
    })
}

/// A pair of cells has one edge at most, so a second edge is damage.
fn add_edges(state: &mut State, edges: &[v2::Edge]) -> Result<()> {
    for old in edges {
        let (a, b) = (read_cell(old.cells[0])?, read_cell(old.cells[1])?);
        let edge = Edge {
            ground: ground(&old.ground)?,
            replaces: old.replaces,
        };
        let edits = state
            .apply([commands::set_edge(state, a, b, Some(edge))?])
            .edits;
        let was_clear = edits
            .iter()
            .any(|edit| matches!(edit.before, Change::Edge(_, _, None)));
        if !was_clear {
            return Err(Refusal::invalid(format!(
                "that between {a} and {b} is listed twice"
            )));
        }
    }
    Ok(())
}

/// Joins each unit with the unit's entry, if any, among the additions of version 2.
fn units(old: Vec<v1::Unit>, added: Vec<v2::Unit>) -> Result<Vec<v4::Unit<Cow<'static, Profile>>>> {
    let mut additions = BTreeMap::new();
    for addition in added {
        if let Some(twin) = additions.insert(addition.id.clone(), addition) {
            return Err(Refusal::invalid(format!(
                "the additions of unit {:.24} are listed twice",
                twin.id
            )));
        }
    }
    let mut units = Vec::new();
    for unit in old {
        let added = additions.remove(&unit.id);
        let profile = within(&format!("unit {:.24}", unit.id), || {
            profile(&unit.profile, added.as_ref())
        })?;
        units.push(v4::Unit {
            id: unit.id,
            team: unit.team,
            cell: unit.cell,
            ap: unit.ap,
            max_ap: unit.max_ap,
            profile: Cow::Owned(profile),
            vision: None,
            claim: unit.claim,
            route: unit.route,
            hidden_from: added.map(|added| added.hidden_from).unwrap_or_default(),
            has_moved: false,
            prepaid: v1::Whole(0),
            facing: v1::Whole(0),
            initiative: v1::Whole(0),
            charge: v1::Whole(0),
            had_turn: false,
            found_by: Vec::new(),
        });
    }
    match additions.keys().next() {
        Some(id) => Err(Refusal::invalid(format!(
            "it has additions for unit {id:.24}, which is not on the board"
        ))),
        None => Ok(units),
    }
}

/// An old profile has no limit on climbs or drops unless the additions give a limit. Today's
/// default of 1 would strand the unit on a cliff.
fn profile(old: &v1::Profile, added: Option<&v2::Unit>) -> Result<Profile> {
    let mut cost_overrides = BTreeMap::new();
    for entry in &old.cost_overrides {
        let Ground { terrain, cost, .. } = ground(entry)?;
        if cost_overrides.insert(terrain, cost).is_some() {
            return Err(Refusal::invalid(format!(
                "terrain {:?} is overridden twice",
                entry.terrain
            )));
        }
    }
    let mut profile = Profile {
        blocked_terrains: terrains(&old.blocked_terrains)?,
        cost_overrides,
        cost_multiplier: read_decimal(old.cost_multiplier)?,
        size: read_size(old.size)?,
        pass_allies: old.pass_allies,
        pass_enemies: old.pass_enemies,
        exerts_zoc: old.exerts_zoc,
        ignores_zoc: old.ignores_zoc,
        max_climb: None,
        max_drop: None,
        ..Profile::default()
    };
    if let Some(added) = added {
        profile.max_climb = added.max_climb.map(read_decimal).transpose()?;
        profile.max_drop = added.max_drop.map(read_decimal).transpose()?;
        profile.climb_cost = read_decimal(added.climb_cost)?;
        profile.drop_cost = read_decimal(added.drop_cost)?;
        profile.no_stop_terrains = terrains(&added.no_stop_terrains)?;
        profile.halt_terrains = terrains(&added.halt_terrains)?;
    }
    Ok(profile)
}
