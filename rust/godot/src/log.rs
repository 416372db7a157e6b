//! Logging, for the methods that return no result Dictionary to carry an error.

use godot::prelude::*;
use tactical_move_core::Result;

pub fn error(message: &str) {
    godot_error!("tactical_move: {message}");
}

pub fn warning(message: &str) {
    godot_warn!("tactical_move: {message}");
}

/// The value of a success. For a refusal, logs the message and returns None.
pub fn if_refused<T>(outcome: Result<T>) -> Option<T> {
    outcome
        .inspect_err(|refusal| error(&refusal.to_string()))
        .ok()
}

/// Logs that Godot has tried to serialise a field, a feed or a threats object, which cannot be
/// stored. An empty object logs nothing, since the editor reads every property of an empty object
/// to learn the defaults.
pub fn cannot_store(class: &str, is_empty: bool) {
    if !is_empty {
        error(&format!(
            "a {class} cannot be stored; store its board with save_state(), and ask that for a \
             new one"
        ));
    }
}
