//! Warnings, and errors for the methods that have no result to carry one.

use godot::prelude::*;
use tactical_move_core::Result;

pub fn error(message: &str) {
    godot_error!("tactical_move: {message}");
}

/// The value, or nothing once the refusal has been logged.
pub fn if_refused<T>(outcome: Result<T>) -> Option<T> {
    outcome
        .inspect_err(|refusal| error(&refusal.to_string()))
        .ok()
}

pub fn warning(message: &str) {
    godot_warn!("tactical_move: {message}");
}
