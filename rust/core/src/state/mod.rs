//! A board's saved state, the changes that edit the state, and the journal of the changes.
//!
//! A write passes through this module in one direction. A command returns a `Commit`,
//! [`State::write`] applies the commit's changes, and the `History` keeps the resulting `Write`. A
//! [`Record`] of the write is then the only source for results, signals, events and undo.

mod action;
mod apply;
mod bounds;
mod change;
mod differences;
mod events;
mod feed;
mod fog;
mod history;
mod journal;
mod knowledge;
mod occupancy;
mod packing;
mod parts;
mod report;
mod size;
#[allow(clippy::module_inception)]
mod state;
mod undo_mismatch;
mod undo_move;
mod view;

pub(crate) use action::{Action, Travel};
pub use action::{Discovery, How, Move};
pub(crate) use bounds::Bounds;
pub(crate) use change::{Belief, Change, Fact, LastSeen};
pub use differences::{Differences, UnitChange};
pub use events::{Event, UnitField};
pub use feed::{Feed, Posted};
pub(crate) use feed::{Feeds, Item};
pub use fog::Viewer;
pub(crate) use fog::{Eyes, Viewpoint};
pub(crate) use history::History;
pub(crate) use journal::Commit;
pub use journal::Record;
pub(crate) use knowledge::Explored;
pub(crate) use report::{Report, SeenWalk};
pub(crate) use state::State;
pub(crate) use view::View;
