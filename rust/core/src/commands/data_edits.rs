//! Writing the game's own data.

use crate::base::{Result, limits};
use crate::data::{DataValue, Owner, entry_bytes};
use crate::state::{Action, Change, Commit, State};

/// Refuses a unit that is not on the board, and a cell that is not on the map.
pub(crate) fn require_owner(state: &State, owner: Owner) -> Result<()> {
    match owner {
        Owner::Board => Ok(()),
        Owner::Unit(id) => state.roster.require(id).map(drop),
        Owner::Cell(cell) => state.map.require(cell).map(drop),
    }
}

pub(crate) fn check_entry(key: &str, value: Option<&DataValue>) -> Result<()> {
    limits::DATA_KEY.check(key.len() as u64)?;
    DataValue::check_text(key)?;
    value.map_or(Ok(()), DataValue::check)
}

/// A value of none erases the key.
pub(crate) fn set_data(
    state: &State,
    owner: Owner,
    key: &str,
    value: Option<DataValue>,
) -> Result<Commit> {
    require_owner(state, owner)?;
    check_entry(key, value.as_ref())?;
    let others = state.data.saved_bytes() - entry_bytes(key, state.data.get(owner, key));
    limits::DATA_TOTAL.check(others + entry_bytes(key, value.as_ref()))?;
    Ok(Commit::new(
        Action::Data,
        [Change::Data(owner, key.into(), value)],
    ))
}

/// The changes that erase all of an owner's data.
pub(crate) fn erase_data(state: &State, owner: Owner) -> impl Iterator<Item = Change> {
    let entries = state.data.entries(owner);
    entries.map(move |(key, _)| Change::Data(owner, key.clone(), None))
}
