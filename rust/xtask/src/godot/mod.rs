//! Finding the engine, setting up projects for it, and judging what it prints.

mod debian;
mod engine;
mod log;
mod project;

pub use engine::Engine;
pub use log::{Run, time_limit};
pub use project::{Project, replace_addon};
