//! What can be seen from a cell, and what can be struck from it.

mod attack;
mod attack_shape;
mod beam;
mod line_of_sight;
mod obstacles;
mod shadowcast;
mod striker;

pub use attack::Attack;
pub(crate) use line_of_sight::Sight;
pub(crate) use striker::Striker;
