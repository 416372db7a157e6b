//! Working out what each team sees, and what each team learns from a write.
//!
//! - `eyes` is the rule for who sees whom, and `vision_update` keeps the cached answers right.
//! - `sight_log` follows the steps of a write, and `learning` turns what was seen into changes.
//! - `team_copy` draws what a team knows as a whole board.

mod crowd;
mod eyes;
mod gaps;
mod last_seen;
mod learning;
mod sight_log;
mod team_copy;
mod viewpoint;
mod vision_update;

pub(crate) use eyes::Eyes;
pub(super) use learning::PendingKnowledge;
pub(super) use sight_log::SightLog;
pub(super) use team_copy::Knowledge;
pub use team_copy::Viewer;
pub(crate) use viewpoint::Viewpoint;
