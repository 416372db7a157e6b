//! Which cells some units could strike on their next turn.

use std::collections::BTreeMap;

use super::attacks::struck_slots;
use crate::base::{Cell, Result, UnitId};
use crate::grid::Frame;
use crate::rules::Budget;
use crate::sight::Attack;
use crate::state::State;

/// Who could strike each cell, as the board was at one moment. The default is empty.
#[derive(Clone, Debug, Default)]
pub struct Threats {
    frame: Frame,
    /// For each slot of the frame.
    counts: Vec<u32>,
    /// By ascending id, with the slots that each could strike.
    attackers: Vec<(UnitId, Vec<u32>)>,
}

impl Threats {
    /// Each threatened cell with its count, by row and then by column.
    pub fn counts(&self) -> Vec<(Cell, u32)> {
        let threatened = self
            .counts
            .iter()
            .enumerate()
            .filter(|&(_, &count)| count > 0);
        threatened
            .map(|(index, &count)| (self.frame.at(index).cell, count))
            .collect()
    }

    /// How many units could strike a cell.
    pub fn count(&self, cell: Cell) -> u32 {
        self.frame
            .locate(cell)
            .and_then(|place| self.counts.get(place.index).copied())
            .unwrap_or(0)
    }

    /// Those units, by ascending id.
    pub fn attackers(&self, cell: Cell) -> Vec<UnitId> {
        let Some(place) = self.frame.locate(cell) else {
            return Vec::new();
        };
        let striking = self
            .attackers
            .iter()
            .filter(|(_, slots)| slots.contains(&(place.index as u32)));
        striking.map(|&(id, _)| id).collect()
    }
}

/// The attackers have full action points and see everybody. Those that are not on the board
/// threaten nothing.
pub(crate) fn threats(state: &State, attacks: &BTreeMap<UnitId, Attack>) -> Result<Threats> {
    let state = &*state.revealed();
    let frame = state.map.frame;
    let marks = &mut vec![false; frame.len()];
    let mut threats = Threats {
        frame,
        counts: vec![0; frame.len()],
        attackers: Vec::new(),
    };
    for (&id, &attack) in attacks
        .iter()
        .filter(|&(&id, _)| state.roster.get(id).is_some())
    {
        let slots = struck_slots(state, id, attack, Budget::refreshed, marks)?;
        slots
            .iter()
            .for_each(|&index| threats.counts[index as usize] += 1);
        threats.attackers.push((id, slots));
    }
    Ok(threats)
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
