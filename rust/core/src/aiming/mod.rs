//! What an attack can strike, and what an area covers.

mod area;
mod attack;
mod attack_shape;
mod pattern;
mod striker;
mod struck_cells;
mod target;
mod vantages;

pub(crate) use area::area_cells;
pub use area::{Area, Shape};
pub use attack::{Attack, Targets};
pub use pattern::Pattern;
pub(crate) use striker::Striker;
pub(crate) use target::Aim;
pub use target::Target;
