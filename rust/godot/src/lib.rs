//! The Godot classes of tactical_move.
//!
//! This crate holds no rules. It reads arguments, calls the core, builds results and emits signals.
#![deny(unsafe_code)]

mod args;
mod background;
mod cells;
mod engine_object;
#[allow(unsafe_code, reason = "Godot calls it through C")]
mod entry;
mod events;
mod feed;
mod field;
mod files;
mod history;
mod import;
mod job;
mod key;
mod log;
mod nodes;
mod payload;
#[allow(unsafe_code, reason = "it is where the unsafe conversions are kept")]
mod raw;
mod recent;
mod resources;
mod session;
mod settings;
mod signals;
mod table;
mod threats;
mod transaction;
mod unit_record;
