//! What the teams remember, as a save holds it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::facts::FactValue;
use super::rebuild::within;
use super::v4;
use super::values::{read_cell, read_integer, write_point};
use crate::base::{Refusal, Result, UnitId, limits};
use crate::state::{Belief, Change, Fact, LastSeen, State};
use crate::units::Unit;

pub(super) fn write_beliefs(state: &State) -> Vec<v4::Belief> {
    let write = |(_, belief): (&Fact, &Belief)| {
        let value = |change: &Change| FactValue::of(change, state.grid());
        let by_team = belief.by_team.iter();
        let by_team = by_team.filter_map(|(team, own)| Some((team.to_string(), value(own)?)));
        Some(v4::Belief {
            usual: value(&belief.usual)?,
            by_team: by_team.collect(),
        })
    };
    state.beliefs.iter().filter_map(write).collect()
}

pub(super) fn write_entry(team: i64, id: UnitId, entry: &LastSeen) -> v4::LastSeen<'_> {
    v4::LastSeen {
        by: team.to_string(),
        id: id.to_string(),
        team: entry.unit.team.to_string(),
        cell: write_point(entry.unit.cell),
        profile: Cow::Borrowed(&entry.unit.profile),
    }
}

pub(super) fn write_last_seen(state: &State) -> Vec<v4::LastSeen<'_>> {
    let of_team = |team| {
        let entries = state.last_seen.oldest_first(team).into_iter();
        entries.map(move |(id, entry)| write_entry(team, id, entry))
    };
    state.last_seen.teams().flat_map(of_team).collect()
}

pub(super) fn read_entry(state: &State, saved: &v4::LastSeen, age_rank: u64) -> Result<Change> {
    let (by, id) = (read_integer(&saved.by)?, UnitId(read_integer(&saved.id)?));
    let cell = read_cell(saved.cell)?;
    limits::check_cell(cell)?;
    if !(1..=state.highest_id).contains(&id.0) || state.known_to(by).unit(id).is_ok() {
        return Err(Refusal::invalid(format!(
            "team {by} has not lost sight of a unit {id}"
        )));
    }
    let profile = saved.profile.clone().into_owned().on(state.grid())?;
    let unit = Unit::standing(cell, read_integer(&saved.team)?, profile);
    Ok(Change::LastSeen(
        by,
        id,
        Some(Arc::new(LastSeen { unit, age_rank })),
    ))
}

fn read_belief(state: &State, saved: &v4::Belief) -> Result<Change> {
    let mut belief = Belief {
        usual: saved.usual.read(state)?,
        by_team: BTreeMap::new(),
    };
    let fact = Fact::of(&belief.usual).filter(|fact| state.beliefs.get(fact).is_none());
    let fact = fact.ok_or_else(|| Refusal::invalid("a belief is listed twice"))?;
    state.map.require(fact.cells(state.grid())[0])?;
    for (team, value) in &saved.by_team {
        let value = value.read(state)?;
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
    let has_memories =
        !save.beliefs.is_empty() || !save.last_seen.is_empty() || state.found.len() > 0;
    if has_memories && !state.rules.sight.fog {
        return Err(Refusal::invalid(
            "teams remember things only under the rule fog",
        ));
    }
    for saved in &save.beliefs {
        let change = within("beliefs", || read_belief(state, saved))?;
        state.apply([change]);
    }
    for (age_rank, saved) in (1..).zip(&save.last_seen) {
        let change = within("last_seen", || read_entry(state, saved, age_rank))?;
        state.apply([change]);
    }
    Ok(())
}
