//! Making changes to a state, and keeping what is derived from it up to date.

use std::sync::Arc;

use super::action::Action;
use super::change::{Change, Edit};
use super::contents::{Bounds, State};
use super::journal::{Commit, Played, Witnessed, Write};
use super::scouting::Scouting;
use super::vision::Sighting;
use crate::base::UnitId;
use crate::units::Unit;

/// What some changes did.
pub(crate) struct Applied {
    /// How to reverse them.
    pub edits: Vec<Edit>,
    pub sightings: Vec<Sighting>,
    /// Under fog, the units that may now see other cells than before.
    pub lookers: Vec<UnitId>,
}

impl State {
    /// Makes changes, whether for a command, an undo or a redo.
    pub fn apply(&mut self, changes: impl IntoIterator<Item = Change>) -> Applied {
        let mut edits: Vec<_> = changes
            .into_iter()
            .map(|change| change.apply(self))
            .collect();
        let replaced = edits.iter().filter_map(|edit| match &edit.before {
            Change::Unit(id, old) => Some((*id, old.as_ref())),
            _ => None,
        });
        self.roster.index_routes(&self.map.grid, replaced);
        // An edit that changed nothing must not bring its value back when it is undone later.
        edits.retain(|edit| edit.before != edit.after);
        let (sightings, lookers) = self.update_vision(&edits);
        Applied {
            edits,
            sightings,
            lookers,
        }
    }

    /// Replaces a unit on a scratch copy, where what each team knows must stay as it is.
    pub fn suppose(&mut self, id: UnitId, unit: Unit) {
        let grid = &self.map.grid;
        let old = self.roster.replace(grid, id, Some(unit));
        self.roster
            .index_routes(grid, [(id, old.as_ref())].into_iter());
    }

    /// Makes a new write. Under fog, the cells that it shows are explored as a part of it.
    pub(super) fn write(&mut self, commit: Commit) -> Played {
        let Commit {
            mut action,
            changes,
        } = commit;
        // The steps are looked at first, while the units still stand where the write found them.
        let scouting = self
            .rules
            .sight
            .fog
            .then(|| Scouting::along_steps(self, &action));
        let mut lost = self.known_among_removed(&action, &changes);
        let Applied {
            mut edits,
            sightings,
            lookers,
        } = self.apply(changes);
        if !matches!(action, Action::Edit | Action::Add) {
            let hidden = sightings.iter().filter(|sighting| !sighting.is_shown);
            lost.extend(hidden.map(|sighting| (sighting.team, sighting.unit)));
        }
        for (team, UnitId(id)) in lost {
            if id > self.highest_lost_ids.get(&team).copied().unwrap_or(0) {
                edits.push(Change::HighestLostId(team, id).apply(self));
            }
        }
        let mut witnessed = Witnessed::default();
        if self.rules.sight.fog {
            let mut scouting = scouting.unwrap_or_default();
            edits.extend(self.apply(scouting.explore(self, &lookers)).edits);
            if let Action::Moves(moves) = &mut action {
                moves.iter_mut().for_each(|made| scouting.add_spotted(made));
            }
            witnessed = scouting.witnessed;
        }
        let shown = sightings.iter().filter(|sighting| sighting.is_shown);
        witnessed
            .units_shown_to
            .extend(shown.map(|sighting| sighting.team));
        // A unit that a move ran into may be back in the fog by the time that the move ends.
        let finders = action
            .moves()
            .iter()
            .filter(|made| !made.revealed.is_empty());
        let finders = finders.filter_map(|made| self.roster.get(made.unit));
        witnessed
            .units_shown_to
            .extend(finders.map(|unit| unit.team));
        Played {
            write: Arc::new(Write {
                action,
                edits,
                witnessed,
            }),
            sightings,
        }
    }

    /// Each unit that a write is about to remove, with each team that knows the unit.
    fn known_among_removed(&self, action: &Action, changes: &[Change]) -> Vec<(i64, UnitId)> {
        let mut pairs = Vec::new();
        if let (Action::Remove, Bounds::Map, Some(&Change::Unit(id, None))) =
            (action, self.bounds, changes.last())
        {
            let teams = self.teams();
            let knowing = teams.iter().filter(|&team| !self.is_hidden(id, team));
            pairs.extend(knowing.map(|team| (team, id)));
        }
        pairs
    }

    /// Takes a write back.
    pub(super) fn revert(&mut self, write: &Arc<Write>) -> Played {
        let changes = write.edits.iter().rev().map(|edit| edit.before.clone());
        let Applied {
            edits, sightings, ..
        } = self.apply(changes);
        let write = write.unpacked(edits.into_iter().rev().map(Edit::reversed));
        Played { write, sightings }
    }

    /// Makes a write again, on the state that it was taken back to.
    pub(super) fn repeat(&mut self, write: &Arc<Write>) -> Played {
        let changes = write.edits.iter().map(|edit| edit.after.clone());
        let Applied {
            edits, sightings, ..
        } = self.apply(changes);
        let write = write.unpacked(edits);
        Played { write, sightings }
    }
}
