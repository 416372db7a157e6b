//! Helpers for `read.rs` and `additions.rs`, which rebuild a board from a save.

use crate::base::{Refusal, Result};
use crate::state::{Change, State};

/// Says which part of the save a refusal is about.
pub(super) fn within<T>(part: impl Fn() -> String, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read().map_err(|refusal| match refusal {
        Refusal::LimitExceeded { .. } => refusal,
        _ => Refusal::invalid(format!("{}: {refusal}", part())),
    })
}

/// Runs a command, and applies its change.
pub(super) fn run(state: &mut State, command: impl FnOnce(&State) -> Result<Change>) -> Result<()> {
    let change = command(state)?;
    state.apply([change]);
    Ok(())
}
