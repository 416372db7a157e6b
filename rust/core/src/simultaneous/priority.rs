//! Who goes first in a batch.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::base::{Refusal, Result, UnitId};

/// Higher initiative goes first, then lower sequence, then the lower id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Priority {
    /// Higher wins.
    pub initiative: i64,
    /// Lower wins among equal initiatives.
    pub sequence: i64,
}

/// The positions of a batch's entries from first to go to last. `list` names the batch.
///
/// A unit listed twice is refused, since only input order could choose between the two entries.
pub(crate) fn ranking(
    entries: impl Iterator<Item = (UnitId, Priority)>,
    list: &str,
) -> Result<Vec<usize>> {
    let mut seen = FxHashMap::default();
    let mut keys = Vec::new();
    for (position, (id, priority)) in entries.enumerate() {
        if let Some(earlier) = seen.insert(id, position).filter(|_| id.0 > 0) {
            return Err(Refusal::invalid(format!(
                "{list}[{earlier}] and {list}[{position}] are both for unit {id}"
            )));
        }
        keys.push((
            Reverse(priority.initiative),
            priority.sequence,
            id,
            position,
        ));
    }
    keys.sort_unstable();
    Ok(keys.into_iter().map(|key| key.3).collect())
}
