//! Routes for a squad, with waits, on which nobody collides.
//!
//! This is multi-agent path finding. An optimal plan takes time that grows exponentially with the
//! squad, so the planner finds some plan quickly and then improves it:
//!
//! 1. `feasibility` refuses the orders that could not be met even by a unit that moved alone.
//! 2. `prioritised` routes the rest in turn with `sipp`, each around the units already routed.
//! 3. If a unit is shut out, `fallback` searches for all units at once, with `lacam` and `pibt`.
//! 4. `improve` routes small groups again for as long as the total falls.
//!
//! For many units that are sent to one cell, `group` first chooses a cell for each.
//!
//! Work is counted, never timed, and all chance is seeded, so every machine makes the same plan.
//! The planner may miss a plan that exists, above all where large units must make way for each
//! other, since step 3 cannot move them.

mod agent;
mod booking;
mod distance_table;
mod effort;
mod fallback;
mod feasibility;
mod group;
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
pub(crate) use group::plan_group_move;
pub use order::Order;
pub(crate) use solve::plan_moves;
