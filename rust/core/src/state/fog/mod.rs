//! What each team sees, and what each team remembers.
//!
//! - `eyes` is the rule for who sees whom, and `vision` caches the answers.
//! - `sight_log` follows the steps of a write, and `learning` turns what was seen into changes.
//! - A team remembers `explored` cells, the units that it has found, the units that it has
//!   `last_seen`, and its `beliefs` about cells that have changed out of its sight.
//! - `team_maps` draws those beliefs as maps for searches, and `team_copy` as a whole board.

mod beliefs;
mod crowd;
mod explored;
mod eyes;
mod gaps;
mod last_seen;
mod learning;
mod sight_log;
mod team_copy;
mod team_maps;
mod unit_teams;
mod vision;
mod vision_update;

pub(crate) use beliefs::{Belief, Beliefs, Fact};
pub(crate) use explored::Explored;
pub(crate) use eyes::{Eyes, Viewpoint};
pub(crate) use last_seen::{LastSeen, LastSeenUnits};
pub(super) use learning::PendingKnowledge;
pub(super) use sight_log::SightLog;
pub(super) use team_copy::Knowledge;
pub use team_copy::Viewer;
pub(crate) use team_maps::TeamMaps;
pub(crate) use unit_teams::UnitTeams;
pub(crate) use vision::{Sighting, Teams, Vision};
