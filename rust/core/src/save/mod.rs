//! Saves and the state hash. The format is described in `docs/saves.md`.

mod read;
mod rows;
mod v1;
mod write;

pub(crate) use read::read_state;
pub(crate) use write::{canonical_text, state_hash};
