//! Keeping vision right after each write, undo and redo.
//!
//! Only the units near an edit are checked again. An edit of the rules or of an alliance can matter
//! anywhere, so after such an edit all units are checked.

use std::collections::{BTreeMap, BTreeSet};

use super::eyes::Eyes;
use super::viewpoint::Viewpoint;
use crate::base::UnitId;
use crate::state::change::{Change, Edit};
use crate::state::knowledge::{Sighting, Teams, Vision};
use crate::state::state::State;
use crate::units::Unit;

/// The units whose vision or visibility some edits may have changed. Some of the units may have
/// left the board.
#[derive(Default)]
struct AffectedUnits {
    /// The units that may now see other cells, or share their view with other teams.
    changed_viewers: BTreeSet<UnitId>,
    /// The units that may now be seen by other teams.
    targets: BTreeSet<UnitId>,
}

impl AffectedUnits {
    /// Finds the units affected by some edits. Painting a terrain whose name differs from another
    /// only in case can change which terrain a rule names. This can matter anywhere, so every unit
    /// is affected, as after an edit of the rules.
    fn of(state: &State, edits: &[Edit]) -> Self {
        let is_everywhere =
            |edit: &Edit| matches!(edit.after, Change::Rules(_) | Change::Relation(..));
        let eyes = Eyes::new(state);
        let mut affected = Self::default();
        for edit in edits {
            affected.add(state, &eyes, edit);
        }
        if edits.iter().any(is_everywhere) || state.map.renamings != state.vision.renamings {
            let everybody = state.roster.select(|_| true).into_iter();
            affected.changed_viewers.extend(everybody.map(|(id, _)| id));
        }
        affected.targets.extend(&affected.changed_viewers);
        affected
    }

    /// Adds the units affected by an edit. Most edits, such as spending action points or writing
    /// data, affect no unit.
    fn add(&mut self, state: &State, eyes: &Eyes, edit: &Edit) {
        let outlook = |unit: &Unit| (unit.cell, unit.size(), unit.team, unit.own_vision());
        match (&edit.before, &edit.after) {
            (Change::Unit(id, old), Change::Unit(_, new)) => {
                if old.as_ref().map(outlook) != new.as_ref().map(outlook) {
                    old.iter()
                        .chain(new)
                        .for_each(|unit| self.add_watcher(eyes, *id, unit));
                }
            }
            (&Change::Found(id, ..), _) => self.targets.extend([id]),
            (Change::Hidden(id, ..), _) => {
                if let Some(unit) = state.roster.get(*id) {
                    self.add_watcher(eyes, *id, unit);
                }
            }
            (change, _) => {
                // At a corner, a line of sight can pass a cell one step beyond the viewer's radius.
                for cell in change.map_cells(state.grid()) {
                    let near = eyes.near_cell(cell, eyes.widest() + 1);
                    self.changed_viewers
                        .extend(near.iter().map(|viewpoint| viewpoint.id));
                }
            }
        }
    }

    /// Notes a watcher that came or went, and the units within the watcher's radius. The watcher
    /// may have begun or ceased to see these units.
    fn add_watcher(&mut self, eyes: &Eyes, id: UnitId, unit: &Unit) {
        let near = eyes.near(Viewpoint::of(id, unit), eyes.radius(unit));
        self.targets.extend(near.iter().map(|other| other.id));
        self.changed_viewers.insert(id);
    }
}

impl State {
    /// Brings vision up to date with applied edits. Returns the units shown and hidden by the
    /// edits, and the units that may now see other cells.
    pub(in crate::state) fn update_vision(
        &mut self,
        edits: &[Edit],
    ) -> (Vec<Sighting>, Vec<UnitId>) {
        let is_on = self.rules.sight.fog;
        let hides_or_shows = |edit: &Edit| matches!(edit.after, Change::Hidden(..));
        if !is_on && !self.vision.is_on && !edits.iter().any(hides_or_shows) {
            return Default::default();
        }
        let mut affected = AffectedUnits::default();
        if is_on || self.vision.is_on {
            affected = AffectedUnits::of(self, edits);
            // The widest radius only grows. This radius bounds how far from an edit a unit can be
            // affected.
            let changed_viewers = affected
                .changed_viewers
                .iter()
                .filter_map(|&id| self.roster.get(id)?.own_vision());
            self.vision.widest = changed_viewers
                .map(|radius| radius.get())
                .fold(self.vision.widest, u64::max);
        }
        let seen_by = self.look_again(&affected.targets);
        let newcomers = self.admit_new_teams(edits);
        let mut were_hidden = self.were_hidden(edits, &seen_by);
        self.store_vision(seen_by);
        // No event has yet told a new team which units the fog hides from the team.
        for team in newcomers {
            for (id, _) in self.roster.select(|_| true) {
                if self.vision.hides(id, team) {
                    were_hidden.insert((id, team), false);
                }
            }
        }

        let sightings = were_hidden
            .into_iter()
            .filter_map(|((unit, team), was_hidden)| {
                let differs =
                    self.roster.get(unit).is_some() && self.is_hidden(unit, team) != was_hidden;
                differs.then_some(Sighting {
                    unit,
                    team,
                    is_shown: was_hidden,
                })
            });
        (
            sightings.collect(),
            affected.changed_viewers.into_iter().collect(),
        )
    }

    /// Works out who sees whom again, after the map has been replaced whole.
    pub(super) fn look_afresh(&mut self) {
        let everybody = self.roster.unordered().map(|(id, _)| id).collect();
        self.store_vision(self.look_again(&everybody));
    }

    /// Adds to the teams that events inform. Returns the teams that arrive while the fog is on.
    fn admit_new_teams(&mut self, edits: &[Edit]) -> Vec<i64> {
        if !self.rules.sight.fog {
            return Vec::new();
        }
        // A team from which the game hides a unit gets events too, even before having any unit.
        let mut teams = self.teams();
        if !self.vision.is_on {
            let units = self.roster.select(|_| true).into_iter();
            teams.extend(units.flat_map(|(id, _)| self.hiding.teams(id).iter().copied()));
        }
        teams.extend(edits.iter().filter_map(|edit| match edit.after {
            Change::Hidden(_, team, _) | Change::Found(_, team, _) | Change::LastSeen(team, ..) => {
                Some(team)
            }
            _ => None,
        }));
        let is_new = |&team: &i64| self.vision.is_on && !self.vision.teams.contains(team);
        let newcomers = teams.iter().filter(is_new).collect();
        self.vision.teams.extend(teams.iter());
        newcomers
    }

    /// The teams that now see each of `units`. The answer is none for a unit no longer on the
    /// board.
    fn look_again(&self, units: &BTreeSet<UnitId>) -> Vec<(UnitId, Option<Teams>)> {
        if units.is_empty() {
            return Vec::new();
        }
        let eyes = Eyes::new(self);
        let seen_by = |id| {
            let mut teams = eyes.seen_by(eyes.viewpoint(id)?, |_| true);
            teams.extend(self.found.teams(id).iter().copied());
            Some(teams)
        };
        units.iter().map(|&id| (id, seen_by(id))).collect()
    }

    /// Whether a unit was hidden from a team before the edits, for each pair that may differ now.
    /// A unit that has just been added was hidden from nobody.
    fn were_hidden(
        &self,
        edits: &[Edit],
        seen_by: &[(UnitId, Option<Teams>)],
    ) -> BTreeMap<(UnitId, i64), bool> {
        let mut by_the_game = BTreeMap::new();
        let mut added = BTreeSet::new();
        for edit in edits {
            match edit.before {
                Change::Hidden(id, team, was_hidden) => {
                    by_the_game.extend([((id, team), was_hidden)])
                }
                Change::Unit(id, None) => added.extend([id]),
                _ => {}
            }
        }
        // A pair can differ only if the game edited the pair, or the team saw or sees the unit.
        let mut pairs: Vec<_> = by_the_game.keys().copied().collect();
        for (id, now) in seen_by {
            let is_fresh = self.vision.is_on != self.rules.sight.fog || added.contains(id);
            let all = is_fresh.then_some(&self.vision.teams);
            let sets = [self.vision.seen_by.get(id), now.as_ref(), all];
            pairs.extend(
                sets.into_iter()
                    .flatten()
                    .flat_map(Teams::iter)
                    .map(|team| (*id, team)),
            );
        }
        let was_hidden = |(id, team)| {
            let by_the_game = by_the_game.get(&(id, team)).copied();
            let by_the_game = by_the_game.unwrap_or_else(|| self.hiding.contains(id, team));
            !added.contains(&id) && (by_the_game || self.vision.hides(id, team))
        };
        pairs
            .into_iter()
            .map(|pair| (pair, was_hidden(pair)))
            .collect()
    }

    /// Stores which teams see each unit. With fog off the cache is emptied, so copies of the board
    /// pay nothing for the cache.
    fn store_vision(&mut self, seen_by: Vec<(UnitId, Option<Teams>)>) {
        if !self.rules.sight.fog {
            self.vision = Vision::default();
            return;
        }
        self.vision.is_on = true;
        self.vision.renamings = self.map.renamings;
        for (id, teams) in seen_by {
            match teams {
                Some(teams) => self.vision.seen_by.insert(id, teams),
                None => self.vision.seen_by.remove(&id),
            };
        }
    }
}
