//! Everything that a board saves, the changes that edit it, and the journal of those changes.
//!
//! A write goes through here in one direction. A command returns a `Commit`, [`State::apply`]
//! makes its changes, and the `History` keeps the resulting `Write`. A [`Record`] of that write is
//! then the only source for results, signals and undo.

mod change;
mod contents;
mod differences;
mod hiding;
mod history;
mod journal;
mod occupancy;
mod size;
mod undo_move;
mod view;

pub(crate) use change::Change;
pub(crate) use contents::{Bounds, State};
pub use differences::{Differences, UnitChange};
pub(crate) use history::History;
pub(crate) use journal::{Action, Commit};
pub use journal::{Move, Record};
pub(crate) use view::View;
