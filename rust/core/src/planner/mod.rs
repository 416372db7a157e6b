//! Routes for a squad, with waits, on which nobody collides. It starts in [`solve`].

mod agent;
mod booking;
mod distance_table;
mod effort;
mod fallback;
mod feasibility;
mod idle_ticks;
mod improve;
mod lacam;
mod order;
mod pibt;
mod prioritised;
mod remaining;
mod schedule;
mod seeded_rng;
mod sipp;
mod solve;
mod views;

pub use effort::Effort;
pub use order::Order;
pub(crate) use solve::plan_moves;
