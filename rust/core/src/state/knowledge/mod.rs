//! The tables of what each team sees and remembers. The module `fog` fills them in.
//!
//! - `vision` caches which teams see each unit.
//! - A team remembers `explored` cells, the units that it has found, the units that it has
//!   `last_seen`, and its `beliefs` about cells that have changed out of its sight.
//! - `team_maps` draws those beliefs as maps for searches.

mod beliefs;
mod explored;
mod last_seen;
mod team_maps;
mod unit_teams;
mod vision;

pub(crate) use beliefs::Beliefs;
pub(crate) use explored::Explored;
pub(crate) use last_seen::LastSeenUnits;
pub(crate) use team_maps::TeamMaps;
pub(crate) use unit_teams::UnitTeams;
pub(crate) use vision::{Sighting, Teams, Vision};
