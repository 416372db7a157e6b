//! Which cells some units could strike on their next turn.

use std::collections::BTreeMap;

use super::attacks::origins;
use crate::aiming::{Attack, Striker};
use crate::base::{Cell, Result, UnitId};
use crate::grid::{Frame, SlotSet};
use crate::map::Map;
use crate::rules::Actor;

/// Who could strike each cell, as the board was at one moment. The default is empty.
#[derive(Clone, Debug, Default)]
pub struct Threats {
    frame: Frame,
    /// The first slot in `counts`. The counts end where the threats end.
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

    /// The units that could strike a cell, by ascending id.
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

/// What could be struck on the attackers' next turn, as far as the viewer knows.
///
/// The viewer is taken off the board, since the viewer will have moved by then. Each attacker has
/// full action points, counts as not having moved, and is halted only by zones that the attacker is
/// certain to see. An attacker out of view threatens nothing. `for_other_enemies` is the attack of
/// each enemy not listed in `attacks`.
pub(crate) fn threats(
    viewer: &Actor,
    attacks: &BTreeMap<UnitId, Attack>,
    for_other_enemies: Option<&Attack>,
) -> Result<Threats> {
    let view = viewer.view.without(viewer.id);
    attacks
        .values()
        .chain(for_other_enemies)
        .try_for_each(Attack::check)?;
    let mut armed = BTreeMap::new();
    if let Some(attack) = for_other_enemies {
        let enemies = view.enemies_of(viewer.unit.team);
        armed.extend(enemies.into_iter().map(|(id, _)| (id, attack)));
    }
    armed.extend(attacks.iter().map(|(&id, attack)| (id, attack)));

    let mut attackers = Vec::with_capacity(armed.len());
    // Units with the same attack share the work of finding the attack's shape.
    let mut strikers: Vec<Striker> = Vec::new();
    for (id, attack) in armed {
        let Ok(actor) = Actor::new(view, id) else {
            continue;
        };
        let known = strikers
            .iter()
            .position(|striker| striker.is_for(&actor, attack));
        if known.is_none() {
            strikers.push(Striker::new(&actor, attack)?);
        }
        let striker = &strikers[known.unwrap_or(strikers.len() - 1)];
        let anchors = origins(&actor, attack, actor.best_budget())?;
        attackers.push((id, striker.struck_from(&anchors)));
    }
    Ok(Threats::new(view.map(), attackers))
}
