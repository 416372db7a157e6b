//! The saved form of what the teams remember.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::v1::Whole;
use super::v4::{self, FactValue};
use super::values::{read_cell, read_integer, within, write_point};
use crate::base::{Refusal, Result, UnitId, limits};
use crate::grid::Grid;
use crate::state::{Belief, Bounds, Change, Fact, LastSeen, State};
use crate::units::Unit;

pub(super) fn write_belief(belief: &Belief, grid: &Grid) -> Option<v4::Belief> {
    let by_team = belief.by_team.iter();
    let by_team =
        by_team.filter_map(|(team, own)| Some((team.to_string(), FactValue::of(own, grid)?)));
    Some(v4::Belief {
        usual: FactValue::of(&belief.usual, grid)?,
        by_team: by_team.collect(),
    })
}

pub(super) fn write_beliefs(state: &State) -> Vec<v4::Belief> {
    let beliefs = state.beliefs.iter();
    beliefs
        .filter_map(|(_, belief)| write_belief(belief, state.grid()))
        .collect()
}

pub(super) fn write_entry(team: i64, id: UnitId, entry: &LastSeen) -> v4::LastSeen<'_> {
    v4::LastSeen {
        by: team.to_string(),
        id: id.to_string(),
        team: entry.unit.team.to_string(),
        cell: write_point(entry.unit.cell),
        age_rank: Whole(entry.age_rank as i64),
        profile: Cow::Borrowed(&entry.unit.profile),
    }
}

pub(super) fn write_last_seen(state: &State) -> Vec<v4::LastSeen<'_>> {
    let of_team = |team| {
        let entries = state.last_seen.of(team);
        entries.map(move |(id, entry)| write_entry(team, id, entry))
    };
    state.last_seen.teams().flat_map(of_team).collect()
}

pub(super) fn read_entry(state: &State, saved: &v4::LastSeen) -> Result<Change> {
    let (by, id) = (read_integer(&saved.by)?, UnitId(read_integer(&saved.id)?));
    let cell = read_cell(saved.cell)?;
    limits::check_cell(cell)?;
    let age_rank = limits::count(saved.age_rank.0, "age_rank")?;
    let profile = saved.profile.clone().into_owned().on(state.grid())?;
    let unit = Unit::standing(cell, read_integer(&saved.team)?, profile);
    Ok(Change::LastSeen(
        by,
        id,
        Some(Arc::new(LastSeen { unit, age_rank })),
    ))
}

pub(super) fn read_belief(state: &State, saved: &v4::Belief) -> Result<Change> {
    let mut belief = Belief {
        usual: saved.usual.read_as_belief(state)?,
        by_team: BTreeMap::new(),
    };
    let fact = Fact::of(&belief.usual).ok_or_else(|| Refusal::invalid("a belief is of no cell"))?;

    for (team, value) in &saved.by_team {
        let value = value.read_as_belief(state)?;
        if Fact::of(&value).as_ref() != Some(&fact) {
            return Err(Refusal::invalid(
                "a belief mixes values of different things",
            ));
        }
        belief.set(read_integer(team)?, &value);
    }
    Ok(Change::Belief(fact, Some(Arc::new(belief))))
}

pub(super) fn read(state: &mut State, save: &v4::Save) -> Result<()> {
    state.apply([Change::PlayBegun(save.has_play_begun)]);
    for saved in &save.beliefs {
        let change = within("beliefs", || read_belief(state, saved))?;
        state.apply([change]);
    }
    for saved in &save.last_seen {
        let change = within("last_seen", || read_entry(state, saved))?;
        state.apply([change]);
    }
    check(state)
}

/// Refuses memories and counts of ids that do not fit the units and the rules.
pub(super) fn check(state: &State) -> Result<()> {
    let has_memories =
        !state.beliefs.is_empty() || !state.last_seen.is_empty() || state.found.len() > 0;
    if has_memories && !state.rules.sight.fog {
        return Err(Refusal::invalid(
            "teams remember things only under the rule fog",
        ));
    }
    let mut ids = Vec::from_iter(state.highest_lost_ids.values().copied());
    // A standalone table does not count ids.
    let units = state
        .roster
        .unordered()
        .filter(|_| state.bounds == Bounds::Map);
    ids.extend(units.map(|(id, _)| id.0));
    for team in state.last_seen.teams() {
        for (id, _) in state.last_seen.of(team) {
            if state.known_to(team).unit(id).is_ok() {
                return Err(Refusal::invalid(format!(
                    "last_seen: team {team} sees unit {id}"
                )));
            }
            ids.push(id.0);
        }
    }
    let highest = state.highest_id;
    match ids.into_iter().find(|id| !(1..=highest).contains(id)) {
        Some(id) => Err(Refusal::invalid(format!(
            "the id {id} is not from 1 to the highest_id, {highest}"
        ))),
        None if highest < 0 => Err(Refusal::invalid("highest_id must not be negative")),
        None => Ok(()),
    }
}
