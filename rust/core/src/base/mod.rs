//! The plain values that everything else is written in: cells, ids, amounts and refusals.

mod cell;
mod cell_form;
mod cost;
mod decimal;
mod height;
mod id;
pub mod limits;
mod radius;
mod reason;
mod refusal;

pub use cell::{Cell, Rect};
pub use cell_form::{CellForm, CellFormScope};
pub use cost::{Ap, COST_ONE, Cost, cost_to_ap};
pub use decimal::{Decimal, EntryCost};
pub use height::Height;
pub use id::UnitId;
pub use radius::Radius;
pub use reason::Reason;
pub use refusal::{Bar, Cause, Conflict, Refusal, Result};
