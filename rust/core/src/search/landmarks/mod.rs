//! A better A* heuristic, made from the true costs to a few far-flung cells called landmarks.
//!
//! **Why.** Straight-line distance knows nothing of walls or swamps, so on such maps A* settles
//! most of the cells between the start and the target. With landmarks, A* settles a third to a
//! sixth as many. The method is known as ALT: A*, landmarks and the triangle inequality.
//!
//! **How.** If a landmark costs `a` to reach from here and `b` from the target, then the target
//! costs at least `a - b` from here. Each landmark gives one such bound, and the greatest is used.
//! The costs are kept in a table with a row for each cell and a column for each landmark, so one
//! look-up reads two rows. Where a step costs more one way than the other, a second table holds the
//! costs from the landmarks.
//!
//! **When they are built.** A column costs one flood of the whole map. So the first column is built
//! only once searches have settled as many cells as the map has, and the others follow one at a
//! time. A map that is seldom searched never has any. Each kind of unit has separate landmarks, and
//! copies of a board share them.
//!
//! **When they are dropped.** The bounds stay true while the map only gets dearer, and whatever
//! units stand in the way. After an edit that opens the map up, the steps around the edit are
//! checked against the table. If a step beats the table, searches use straight lines until the edit
//! is reversed or they have done enough work to build the table again. The work needed doubles each
//! time, so a door that swings for ever does not keep the map rebuilding.
//!
//! **When they do not help.** On open ground of uniform cost, straight lines are already exact.
//! Ranges and fields are floods, which use no heuristic. Maps much above 1024 x 1024 get no table,
//! since the table would take too much memory. In every case the route is the same, with or without
//! landmarks.

mod building;
mod cache;
mod cost_columns;
mod cost_row;
mod heuristic;
mod search_work;

pub(super) use cache::{Landmarks, needs_wide_rows};
pub(super) use cost_row::{CostRow, NarrowRow, WideRow};
#[cfg(test)]
pub(super) use {cost_columns::MEMORY, cost_row::MAX_LANDMARKS};
