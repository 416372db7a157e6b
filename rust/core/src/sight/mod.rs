//! Sight and distance between cells. This module knows the map and nothing of units.

mod beam;
mod floors;
mod line_of_sight;
mod many_viewers;
mod obstacles;
mod ruler;
mod screens;
mod shadowcast;

pub(crate) use line_of_sight::Sight;
pub(crate) use many_viewers::SHORT_RANGE;
pub(crate) use ruler::Ruler;
