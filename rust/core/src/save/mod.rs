//! Saves and the state hash. The format is described in `docs/save-format.md`.

mod additions;
mod read;
mod rebuild;
mod rows;
mod v1;
mod v2;
mod values;
mod write;

pub(crate) use read::read_state;
pub(crate) use write::{canonical_text, state_hash};
