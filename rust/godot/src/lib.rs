//! The Godot classes of tactical_move.
//!
//! This crate holds no rules. It reads arguments, calls the core, builds results and emits signals.

mod args;
mod field;
mod history;
mod import;
mod key;
mod payload;
mod resources;
mod session;
mod table;
mod transaction;

use godot::prelude::*;

struct TacticalMove;

// SAFETY: the extension keeps gdext's default safeguards and has no unsafe code of its own.
#[gdextension]
unsafe impl ExtensionLibrary for TacticalMove {
    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            key::release();
        }
    }
}
