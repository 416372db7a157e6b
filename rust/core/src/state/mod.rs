//! Everything that a board saves, the changes that edit it, and their history.

mod change;
mod contents;
mod history;
mod knowledge;
mod occupancy;
mod replay;
mod selective_undo;
mod settings;

pub use change::Move;
pub(crate) use change::{Change, Commit};
pub(crate) use contents::{Bounds, State};
pub(crate) use history::History;
pub use replay::{Replay, UnitChange};
pub use settings::{Ambush, Diagonals, LastStep, Relation, Rules, ZoneOfControl};
