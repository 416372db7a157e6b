//! Saves and the state hash. The format is described in `docs/save-format.md`.
//!
//! Every board is written as version 4. `read.rs` finds a save's version, and `migrate.rs` turns
//! versions 1 and 2 into the current version. `rebuild.rs` then builds a state from the save with
//! the ordinary commands, so a save is held to the same rules as a game.

mod data_values;
mod facts;
mod memories;
mod migrate;
mod read;
mod rebuild;
mod rows;
mod take_format;
mod take_reader;
mod take_writer;
mod v1;
mod v2;
mod v3;
mod v4;
mod values;
mod write;

pub(crate) use read::read_state;
pub(crate) use take_reader::{Step, Take};
pub(crate) use take_writer::write_take;
pub(crate) use write::{canonical_text, state_hash};
