//! What can be seen from a cell, and what can be struck from it.

mod attack;
mod beam;
mod shadowcast;
mod stamp;

pub use attack::Attack;
pub(crate) use attack::Striker;
pub(crate) use shadowcast::Sight;
