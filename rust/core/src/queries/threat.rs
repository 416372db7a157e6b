//! Which cells some units could strike on their next turn.

use std::collections::BTreeMap;

use super::attacks::stances;
use crate::base::{Cell, Result, UnitId};
use crate::grid::{Frame, SlotSet};
use crate::map::Map;
use crate::rules::Budget;
use crate::sight::{Attack, Striker};
use crate::state::State;

/// Who could strike each cell, as the board was at one moment. The default is empty.
#[derive(Clone, Debug, Default)]
pub struct Threats {
    frame: Frame,
    /// The slot that `counts` begins with. It ends where the threats do.
    first_slot: usize,
    counts: Vec<u32>,
    /// By ascending id, with what each could strike.
    attackers: Vec<(UnitId, SlotSet)>,
}

impl Threats {
    fn new(map: &Map, attackers: Vec<(UnitId, SlotSet)>) -> Self {
        let stretches = || attackers.iter().map(|(_, struck)| struck.stretch());
        let first_slot = stretches().map(|slots| slots.start).min().unwrap_or(0);
        let end = stretches().map(|slots| slots.end).max().unwrap_or(0);
        let mut counts = vec![0; end - first_slot];
        let tiles = map.tiles();
        for (_, struck) in &attackers {
            struck
                .for_each(|slot| counts[slot - first_slot] += u32::from(tiles[slot].is_painted()));
        }
        Self {
            frame: map.frame,
            first_slot,
            counts,
            attackers,
        }
    }

    /// Each threatened cell with its count, by row and then by column.
    pub fn counts(&self) -> Vec<(Cell, u32)> {
        let threatened = (self.first_slot..)
            .zip(&self.counts)
            .filter(|&(_, &count)| count > 0);
        threatened
            .map(|(slot, &count)| (self.frame.at(slot).cell, count))
            .collect()
    }

    /// How many units could strike a cell.
    pub fn count(&self, cell: Cell) -> u32 {
        let place = self.frame.locate(cell);
        let count =
            place.and_then(|place| self.counts.get(place.index.checked_sub(self.first_slot)?));
        count.copied().unwrap_or(0)
    }

    /// Those units, by ascending id.
    pub fn attackers(&self, cell: Cell) -> Vec<UnitId> {
        let Some(place) = self.frame.locate(cell).filter(|_| self.count(cell) > 0) else {
            return Vec::new();
        };
        let striking = self
            .attackers
            .iter()
            .filter(|(_, struck)| struck.contains(place.index));
        striking.map(|&(id, _)| id).collect()
    }
}

/// The attackers have full action points and see everybody. Those that are not on the board
/// threaten nothing.
pub(crate) fn threats(state: &State, attacks: &BTreeMap<UnitId, Attack>) -> Result<Threats> {
    let state = &*state.revealed();
    let mut attackers = Vec::with_capacity(attacks.len());
    // Units with the same attack share the work of finding its shape.
    let mut strikers: Vec<Striker> = Vec::new();
    for (&id, &attack) in attacks {
        let Some(unit) = state.roster.get(id) else {
            continue;
        };
        let known = strikers
            .iter()
            .position(|striker| striker.is_for(unit.size(), attack));
        if known.is_none() {
            strikers.push(Striker::new(state, unit.size(), attack)?);
        }
        let striker = &strikers[known.unwrap_or(strikers.len() - 1)];
        let anchors = stances(
            state,
            (id, unit),
            attack,
            Budget::refreshed(unit, &state.rules),
        )?;
        attackers.push((id, striker.struck_from(&anchors)));
    }
    Ok(Threats::new(&state.map, attackers))
}

/// The threats of a team whose units all strike within `attack_range` grid steps.
pub(crate) fn threat_map(state: &State, team: i64, attack_range: u64) -> Result<Vec<(Cell, u32)>> {
    let attack = Attack {
        min_range: 0,
        max_range: attack_range,
        ..Attack::default()
    };
    let members = state.roster.select(|unit| unit.team == team);
    Ok(threats(
        state,
        &members.into_iter().map(|(id, _)| (id, attack)).collect(),
    )?
    .counts())
}
