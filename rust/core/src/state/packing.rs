//! How the history stores a write, and how much memory a stored write takes.
//!
//! A game that keeps a log as data writes the whole log back for each new line. Keeping the old and
//! the new value of every such write would take memory in proportion to the square of the log's
//! length. So the history packs a write to a large value as two [`Patch`]es, one for each
//! direction. An undo or a redo unpacks the write again, since events carry whole values.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::action::Action;
use super::change::{Change, Edit};
use super::journal::{Played, Write};
use crate::base::Cell;
use crate::data::{DataKey, DataValue, Owner, Patch};
use crate::units::Unit;

/// A value of fewer bytes than this is kept whole.
const LARGE_VALUE: u64 = 1024;
/// An allowance for each small allocation, such as a node of a map.
const NODE_BYTES: u64 = 512;
/// In memory, the lists of a profile or of the rules take less than this many times their size in a
/// save.
const LIST_FACTOR: u64 = 8;

impl Write {
    /// This write in the form stored by the history.
    pub(super) fn packed(self: &Arc<Self>) -> Arc<Self> {
        let [
            Edit {
                before: Change::Data(owner, key, Some(old)),
                after: Change::Data(_, _, Some(new)),
            },
        ] = self.edits.as_slice()
        else {
            return self.clone();
        };
        if new.saved_bytes() < LARGE_VALUE {
            return self.clone();
        }
        let patch =
            |from, to| Change::Patch(*owner, key.clone(), Arc::new(Patch::between(from, to)));
        self.with_edits(vec![Edit {
            before: patch(new, old),
            after: patch(old, new),
        }])
    }

    /// This write with whole values in place of patches. `edits` are the edits produced by applying
    /// the write.
    pub(super) fn unpacked(self: &Arc<Self>, edits: impl IntoIterator<Item = Edit>) -> Arc<Self> {
        match self.patched() {
            Some(_) => self.with_edits(edits.into_iter().collect()),
            None => self.clone(),
        }
    }

    /// The owner and key of the patched value, if the write is packed.
    fn patched(&self) -> Option<(Owner, DataKey)> {
        match &self.edits.first()?.after {
            Change::Patch(owner, key, _) => Some((*owner, key.clone())),
            _ => None,
        }
    }

    /// An upper bound on the memory kept alive by this write alone.
    pub(super) fn memory(&self) -> u64 {
        let path = |cells: usize| NODE_BYTES + (2 * cells * size_of::<Cell>()) as u64;
        let action = match &self.action {
            Action::Moves(moves) => {
                let lengths = moves
                    .iter()
                    .map(|made| made.path.len() + made.revealed.len());
                lengths.map(path).sum()
            }
            Action::Shift(_, travels) => travels.iter().map(|one| path(one.path.len())).sum(),
            Action::Ap(ids) => path(ids.len()),
            Action::Reveal(_, cells) | Action::Repaint(cells) => path(cells.len()),
            _ => 0,
        };
        let seen_steps = self.seen_in_write.seen_steps.values().flatten();
        NODE_BYTES
            + action
            + seen_steps.map(|(_, steps)| path(steps.len())).sum::<u64>()
            + (self.edits.capacity() * size_of::<Edit>()) as u64
            + self.edits.iter().map(Edit::memory).sum::<u64>()
    }
}

impl Edit {
    /// An upper bound on the memory that the edit points to and does not share with a later state.
    fn memory(&self) -> u64 {
        held_by(&self.before, &self.after) + held_by(&self.after, &self.before)
    }
}

/// The memory that `change` points to, not counting memory shared with `other`, the other side of
/// the same edit.
fn held_by(change: &Change, other: &Change) -> u64 {
    match (change, other) {
        (Change::Unit(_, Some(unit)), Change::Unit(_, other)) => held_by_unit(unit, other.as_ref()),
        (Change::Rules(rules), _) => 4 * NODE_BYTES + LIST_FACTOR * rules.saved_bytes(),
        (Change::Ground(_, Some(ground)), _) => ground.saved_bytes(),
        (Change::Edge(_, _, Some(edge)), _) => edge.ground.saved_bytes(),
        (Change::Data(_, key, value), _) => {
            DataValue::text_bytes(key) + value.as_ref().map_or(0, DataValue::memory)
        }
        (Change::LastSeen(.., Some(entry)), _) => NODE_BYTES + held_by_unit(&entry.unit, None),
        (Change::Belief(_, Some(belief)), _) => belief
            .values()
            .map(|value| NODE_BYTES + held_by(value, value))
            .sum(),
        (Change::Patch(_, key, patch), _) => DataValue::text_bytes(key) + patch.memory(),
        _ => 0,
    }
}

fn held_by_unit(unit: &Unit, other: Option<&Unit>) -> u64 {
    let mut bytes = 0;
    if !other.is_some_and(|other| Arc::ptr_eq(&unit.profile, &other.profile)) {
        bytes += 4 * NODE_BYTES + LIST_FACTOR * unit.profile.saved_bytes();
    }
    if let Some(route) = &unit.route {
        let others = other.and_then(|other| other.route.as_ref());
        if others.and_then(|other| route.ticks_after(other)).is_none() {
            bytes += route.memory();
        }
    }
    bytes
}

/// Plays the writes of an entry. If several writes patch the same value, they are merged into the
/// last write, so undoing a group never holds more than two versions of a large value.
pub(super) fn play_all<'w, C: FromIterator<Played>>(
    writes: impl Iterator<Item = &'w Arc<Write>>,
    is_undo: bool,
    mut play: impl FnMut(&Arc<Write>) -> Played,
) -> C {
    let mut all: Vec<Option<Played>> = Vec::new();
    // For each value, the position in `all` of the value's latest write, if the write was a patch.
    let mut patches = FxHashMap::default();
    for write in writes {
        let mut played = play(write);
        if let Some(value) = write.patched() {
            if let Some(earlier) = patches
                .insert(value, all.len())
                .and_then(|at| all[at].take())
            {
                let (older, newer) = match is_undo {
                    true => (&played.write, &earlier.write),
                    false => (&earlier.write, &played.write),
                };
                played.write = write.with_edits(vec![Edit {
                    before: older.edits[0].before.clone(),
                    after: newer.edits[0].after.clone(),
                }]);
            }
        } else {
            for edit in &write.edits {
                if let Change::Data(owner, key, _) = &edit.after {
                    patches.remove(&(*owner, key.clone()));
                }
            }
        }
        all.push(Some(played));
    }
    all.into_iter().flatten().collect()
}
