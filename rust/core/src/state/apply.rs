//! Applying changes to a state, and keeping the state's derived data up to date.

use std::sync::Arc;

use super::action::{Action, How, Travel};
use super::change::{Change, Edit};
use super::fog::{PendingKnowledge, SightLog};
use super::journal::{Applied, Commit, Played, Record, SeenInWrite, Write};
use super::report::{Report, SeenWalk};
use super::state::State;
use crate::base::UnitId;
use crate::units::Unit;

impl State {
    /// Makes changes, whether for a command, an undo or a redo.
    pub fn apply(&mut self, changes: impl IntoIterator<Item = Change>) -> Applied {
        let applied = self.apply_to_true_board(changes);
        self.update_team_maps(&applied.edits);
        applied
    }

    /// Applies changes without updating the teams' maps. The caller must call
    /// [`Self::update_team_maps`] once the teams' new knowledge has been worked out.
    fn apply_to_true_board(&mut self, changes: impl IntoIterator<Item = Change>) -> Applied {
        let mut edits: Vec<_> = changes
            .into_iter()
            .map(|change| change.apply(self))
            .collect();
        let replaced = edits.iter().filter_map(|edit| match &edit.before {
            Change::Unit(id, old) => Some((*id, old.as_ref())),
            _ => None,
        });
        self.roster.index_routes(&self.map.grid, replaced);
        // Drop the edits that changed nothing, or a later undo would bring their stale values back.
        edits.retain(|edit| edit.before != edit.after);
        let (sightings, changed_viewers) = self.update_vision(&edits);
        Applied {
            edits,
            sightings,
            changed_viewers,
        }
    }

    /// Replaces a unit on a scratch copy, without changing what any team knows.
    pub fn suppose(&mut self, id: UnitId, unit: Option<Unit>) {
        let grid = &self.map.grid;
        let old = self.roster.replace(grid, id, unit);
        self.roster
            .index_routes(grid, [(id, old.as_ref())].into_iter());
    }

    /// Makes a new write. What the teams learn from the write is stored in the same write.
    pub(super) fn write(&mut self, commit: Commit) -> Played {
        let Commit {
            mut action,
            mut changes,
        } = commit;
        let pending = PendingKnowledge::begin(self, &action, &mut changes);
        let applied = self.apply_to_true_board(changes);
        let (learnt, mut seen_in_write) = pending.finish(self, &mut action, &applied);
        let Applied {
            mut edits,
            sightings,
            ..
        } = applied;
        // These changes show and hide no unit, so vision needs no update.
        let learnt = learnt.into_iter().map(|change| change.apply(self));
        edits.extend(learnt.filter(|edit| edit.before != edit.after));
        self.update_team_maps(&edits);
        let shown = sightings.iter().filter(|sighting| sighting.is_shown);
        seen_in_write
            .units_shown_to
            .extend(shown.map(|sighting| sighting.team));
        Played {
            write: Arc::new(Write {
                action,
                edits,
                seen_in_write,
            }),
            sightings,
        }
    }

    /// Applies a write reported by a feed. The teams learn only what the write itself says.
    pub fn play_reported(
        &mut self,
        action: Action,
        changes: Vec<Change>,
        report: Report,
        is_undo: bool,
    ) -> Record {
        let mut seen_in_write = SeenInWrite::default();
        if report.team.is_none() && self.rules.sight.fog {
            // This board may have a team's feed, which needs to know the steps the team saw.
            let whole = |walk: &SeenWalk| {
                Travel::new(
                    walk.id,
                    &Vec::from_iter(walk.cells.iter().flatten().copied()),
                )
            };
            let walks = Action::Shift(How::Walk, report.walks.iter().map(whole).collect());
            seen_in_write = SightLog::along_steps(self, &walks).seen_in_write;
        }
        let Applied {
            edits,
            mut sightings,
            ..
        } = self.apply(changes);
        // A team's copy cannot work out what other teams see, and the report already says what the
        // team itself sees.
        sightings.retain(|_| report.team.is_none());
        self.count_write(edits.iter());
        Record::reported(action, edits, seen_in_write, report, sightings, is_undo)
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

    /// Redoes a write, on the state left by undoing the write.
    pub(super) fn repeat(&mut self, write: &Arc<Write>) -> Played {
        let changes = write.edits.iter().map(|edit| edit.after.clone());
        let Applied {
            edits, sightings, ..
        } = self.apply(changes);
        let write = write.unpacked(edits);
        Played { write, sightings }
    }
}
