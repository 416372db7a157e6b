//! The part of a state that version 1 cannot hold, to and from a save's `additions`.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::rebuild::{run, within};
use super::rows::{read_rows, write_rows};
use super::v2;
use super::values::{read_decimal, read_integer, write_decimal};
use crate::base::{Height, Refusal, Result, UnitId};
use crate::commands;
use crate::state::State;
use crate::units::{Profile, Unit};

pub(super) fn write(state: &State) -> v2::Additions {
    let map = &state.map;
    let area = (!map.heights().is_flat()).then(|| map.area()).flatten();
    let units = state
        .roster
        .select(|_| true)
        .into_iter()
        .map(|(id, unit)| write_unit(id, unit));
    v2::Additions {
        heights: write_rows(area, |cell| {
            map.locate(cell).map(|_| map.height(cell).millionths())
        }),
        units: units.filter(|unit| !unit.is_empty()).collect(),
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
    }
}

/// Completes a state that was read from the rest of the save.
pub(super) fn read(mut state: State, saved: &v2::Additions) -> Result<State> {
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
        ..Arc::unwrap_or_clone(state.roster.require(id)?.profile.clone())
    };
    run(state, |state| commands::set_profile(state, id, profile))
}
