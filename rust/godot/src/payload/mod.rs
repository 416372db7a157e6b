//! Result Dictionaries.

mod builder;
mod data;
mod refusal;
pub mod results;
mod style;
mod value;

pub use crate::raw::cell_array;
pub use builder::Payload;
pub use data::data_dictionary;
pub use style::ResultStyle;
pub use value::{BLOCKED_COST, Value, cost_or_blocked, packed_ids, vector};
