//! What a write from a feed tells beyond its edits.

use super::change::Change;
use crate::base::{Cell, UnitId};

/// One unit's path as a viewer saw it.
#[derive(Clone, Debug)]
pub(crate) struct SeenWalk {
    pub id: UnitId,
    /// The anchor on each tick, or none while the unit was out of sight. A run of ticks on which
    /// nobody was seen is shortened to a single tick, since even the run's length would leak
    /// information.
    pub cells: Vec<Option<Cell>>,
}

/// What a write from a feed has beyond its edits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    /// The team that saw the write. None if the feed reports everything.
    pub team: Option<i64>,
    /// The walks in the direction of play, so backwards for an undo.
    pub walks: Vec<SeenWalk>,
    /// The changes that would put on the board the units that were seen only during the walks.
    pub passers_by: Vec<Change>,
    /// The units that come or go because the team has begun or ceased to see them.
    pub by_sight: Vec<UnitId>,
}

impl SeenWalk {
    /// The stretches on which the unit was seen, each with whether the unit then left the view.
    pub fn stretches(&self) -> impl Iterator<Item = (Vec<Cell>, bool)> {
        let runs = self.cells.split_inclusive(Option::is_none);
        let seen = runs.map(|run| {
            (
                Vec::from_iter(run.iter().flatten().copied()),
                run.ends_with(&[None]),
            )
        });
        seen.filter(|(cells, _)| !cells.is_empty())
    }
}
