//! Where Godot enters the library.

mod exit;

use godot::prelude::*;
use godot::sys;

struct TacticalMove;

// SAFETY: the extension keeps gdext's default safeguards.
#[gdextension(entry_symbol = tactical_move_start_gdext)]
unsafe impl ExtensionLibrary for TacticalMove {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            name_engine_classes();
        }
    }
}

/// The `entry_symbol` of the `.gdextension` file.
#[unsafe(no_mangle)]
unsafe extern "C" fn gdext_rust_init(
    get_proc_address: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    callbacks: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    // SAFETY: Godot passes what gdext's entry expects, and on success the entry has filled
    // `callbacks`.
    unsafe {
        let started = tactical_move_start_gdext(get_proc_address, library, callbacks);
        if started != 0 {
            exit::intercept(&mut *callbacks);
        }
        started
    }
}

/// If gdext first meets a class's name in a typed Array and later in Rust, gdext panics, then and
/// on every later use. So this function names up front every engine class that this crate uses, and
/// each of their bases.
fn name_engine_classes() {
    macro_rules! name {
        ($($class:ident)*) => { $(godot::classes::$class::class_id();)* };
    }
    name!(Object RefCounted Resource Script Node MainLoop Engine ClassDb);
}
