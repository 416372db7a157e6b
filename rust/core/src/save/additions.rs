//! The part of a state that version 1 cannot hold, to and from a save's `additions`.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::rebuild::{run, within};
use super::rows::{read_rows, write_rows};
use super::v2;
use super::values::{
    read_cell, read_decimal, read_ground, read_integer, read_terrains, write_decimal, write_ground,
    write_point, write_terrains,
};
use crate::base::{Height, Refusal, Result, UnitId};
use crate::commands;
use crate::map::{Edge, Map};
use crate::state::{Ambush, Change, Diagonals, LastStep, Relation, Rules, State};
use crate::units::{Profile, Unit};

pub(super) fn write_all_but_map(state: &State) -> v2::Additions {
    let units = state
        .roster
        .select(|_| true)
        .into_iter()
        .map(|(id, unit)| write_unit(id, unit));
    let relation = |(&(a, b), &relation): (&(i64, i64), _)| v2::Relation {
        teams: [a, b].map(|team| team.to_string()),
        allied: relation == Relation::Allied,
    };
    v2::Additions {
        rules: write_rules(state),
        relations: state.relations.iter().map(relation).collect(),
        edges: Vec::new(),
        heights: Vec::new(),
        units: units.filter(|unit| !unit.is_empty()).collect(),
    }
}

pub(super) fn write_edges(map: &Map) -> Vec<v2::Edge> {
    let edge = |(cell, direction, edge): (_, _, &Edge)| v2::Edge {
        cells: [cell, map.grid.step(cell, direction)].map(write_point),
        ground: write_ground(&edge.ground.terrain, edge.ground.cost),
        replaces: edge.replaces,
    };
    map.edges().iter(&map.frame).map(edge).collect()
}

pub(super) fn write_heights(map: &Map) -> Vec<String> {
    let area = (!map.heights().is_flat()).then(|| map.area()).flatten();
    write_rows(area, |cell| {
        map.locate(cell).map(|_| map.height(cell).millionths())
    })
}

fn write_rules(state: &State) -> v2::Rules {
    v2::Rules {
        adjacent_ambush: state.rules.ambush == Ambush::Adjacent,
        opaque_terrains: write_terrains(&state.opaque),
        no_squeezing: state.rules.diagonals == Diagonals::NoSqueezing,
        last_step: match state.rules.last_step {
            LastStep::Strict => v2::LastStep::Strict,
            LastStep::Overdraft => v2::LastStep::Overdraft,
            LastStep::OneStep => v2::LastStep::OneStep,
        },
    }
}

fn write_unit(id: UnitId, unit: &Unit) -> v2::Unit {
    let profile = &unit.profile;
    v2::Unit {
        id: id.to_string(),
        max_climb: profile.max_climb.map(write_decimal),
        max_drop: profile.max_drop.map(write_decimal),
        climb_cost: write_decimal(profile.climb_cost),
        drop_cost: write_decimal(profile.drop_cost),
        no_stop_terrains: write_terrains(&profile.no_stop_terrains),
        halt_terrains: write_terrains(&profile.halt_terrains),
        hidden_from: unit.hidden_from.iter().map(i64::to_string).collect(),
    }
}

/// Completes a state that was read from the rest of the save.
pub(super) fn read(mut state: State, saved: &v2::Additions) -> Result<State> {
    read_rules(&mut state, &saved.rules)?;
    for relation in &saved.relations {
        within(
            || "relations".into(),
            || read_relation(&mut state, relation),
        )?;
    }
    for edge in &saved.edges {
        within(|| "edges".into(), || read_edge(&mut state, edge))?;
    }
    if !saved.heights.is_empty() {
        within(
            || "heights".into(),
            || read_heights(&mut state, &saved.heights),
        )?;
    }
    let mut seen = FxHashSet::default();
    for unit in &saved.units {
        within(
            || format!("the additions of unit {:.24}", unit.id),
            || {
                let id = UnitId(read_integer(&unit.id)?);
                if !seen.insert(id) {
                    return Err(Refusal::invalid("they are listed twice"));
                }
                read_unit(&mut state, id, unit)
            },
        )?;
    }
    Ok(state)
}

fn read_rules(state: &mut State, saved: &v2::Rules) -> Result<()> {
    let diagonals = match (saved.no_squeezing, state.rules.diagonals) {
        (false, diagonals) => diagonals,
        (true, Diagonals::Always) => Diagonals::NoSqueezing,
        (true, _) => {
            return Err(Refusal::invalid(
                "no_squeezing needs diagonals to be \"always\"",
            ));
        }
    };
    let last_step = match saved.last_step {
        v2::LastStep::Strict => LastStep::Strict,
        v2::LastStep::Overdraft => LastStep::Overdraft,
        v2::LastStep::OneStep => LastStep::OneStep,
    };
    let ambush = if saved.adjacent_ambush {
        Ambush::Adjacent
    } else {
        Ambush::Bump
    };
    let opaque = Change::Opaque(Arc::new(read_terrains(&saved.opaque_terrains)?));
    state.apply([
        commands::set_rules(Rules {
            diagonals,
            last_step,
            ambush,
            ..state.rules
        })?,
        opaque,
    ]);
    Ok(())
}

fn read_relation(state: &mut State, saved: &v2::Relation) -> Result<()> {
    let a = read_integer(&saved.teams[0])?;
    let b = read_integer(&saved.teams[1])?;
    let relation = if saved.allied {
        Relation::Allied
    } else {
        Relation::Neutral
    };
    let change = commands::set_relation(a, b, relation)?;
    if state.relation(a, b) != Relation::Enemy {
        return Err(Refusal::invalid(format!(
            "teams {a} and {b} are listed twice"
        )));
    }
    run(state, |_| Ok(change))
}

fn read_edge(state: &mut State, saved: &v2::Edge) -> Result<()> {
    let a = read_cell(saved.cells[0])?;
    let b = read_cell(saved.cells[1])?;
    let edge = Edge {
        ground: read_ground(&saved.ground)?,
        replaces: saved.replaces,
    };
    let edits = state.apply([commands::set_edge(state, a, b, Some(edge))?]);
    if !edits
        .iter()
        .any(|edit| matches!(edit.before, Change::Edge(_, _, None)))
    {
        return Err(Refusal::invalid(format!(
            "that between {a} and {b} is listed twice"
        )));
    }
    Ok(())
}

fn read_heights(state: &mut State, rows: &[String]) -> Result<()> {
    let origin = state.map.area().map(|area| area.min).unwrap_or_default();
    let mut count = 0;
    read_rows(rows, origin, |cell, millionths| {
        count += 1;
        let set =
            |state: &State| commands::set_height(state, cell, Height::from_millionths(millionths)?);
        run(state, set).map_err(|refusal| format!("does not fit: {refusal}"))
    })?;
    if count != state.map.painted() {
        return Err(Refusal::invalid(format!(
            "there are {count}, and the map has {} cells",
            state.map.painted()
        )));
    }
    Ok(())
}

fn read_unit(state: &mut State, id: UnitId, saved: &v2::Unit) -> Result<()> {
    let profile = Profile {
        max_climb: saved.max_climb.map(read_decimal).transpose()?,
        max_drop: saved.max_drop.map(read_decimal).transpose()?,
        climb_cost: read_decimal(saved.climb_cost)?,
        drop_cost: read_decimal(saved.drop_cost)?,
        no_stop_terrains: read_terrains(&saved.no_stop_terrains)?,
        halt_terrains: read_terrains(&saved.halt_terrains)?,
        ..Arc::unwrap_or_clone(state.roster.require(id)?.profile.clone())
    };
    let teams = saved
        .hidden_from
        .iter()
        .map(|team| read_integer(team))
        .collect::<Result<_>>()?;
    run(state, |state| commands::set_profile(state, id, profile))?;
    run(state, |state| {
        commands::edit_unit(state, id, |unit| commands::hide_from(id, unit, teams))
    })
}
