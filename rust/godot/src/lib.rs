//! The Godot classes of tactical_move.
//!
//! This crate holds no rules. It reads arguments, calls the core, builds results and emits signals.

mod args;
mod field;
mod history;
mod import;
mod key;
mod payload;
mod raw;
mod resources;
mod session;
mod signals;
mod table;
mod transaction;

use godot::prelude::*;

struct TacticalMove;

// SAFETY: the extension keeps gdext's default safeguards, and its only unsafe code is in `raw`.
#[gdextension]
unsafe impl ExtensionLibrary for TacticalMove {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            name_engine_classes();
            key::prepare();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            key::release();
        }
    }
}

/// gdext panics, then and ever after, if it first meets a class's name in a typed Array and later in
/// Rust. So every engine class that this crate uses, and each of their bases, is named up front.
fn name_engine_classes() {
    macro_rules! name {
        ($($class:ident)*) => { $(godot::classes::$class::class_id();)* };
    }
    name!(Object RefCounted Resource Script Node CanvasItem Node2D Engine ClassDb);
    name!(TileMapLayer TileMap TileSet TileSetSource TileSetAtlasSource TileData);
}
