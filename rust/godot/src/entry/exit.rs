//! Staying usable until the process ends.
//!
//! When a game quits, Godot shuts extensions down before it frees its settings and singletons. An
//! object of ours that one of those holds would then be freed through a class that is gone. So at
//! exit the extension does not shut down. It still does when it is unloaded from a running engine.

use std::ffi::c_void;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::Engine;
use godot::prelude::*;
use godot::sys;

/// The singletons that Godot frees after it has closed the library itself.
const LAST_SINGLETONS: [&str; 4] = ["GDExtensionManager", "ResourceUID", "IP", "Time"];

type ShutDown = unsafe extern "C" fn(*mut c_void, sys::GDExtensionInitializationLevel);

static GDEXT_SHUT_DOWN: OnceLock<ShutDown> = OnceLock::new();
static IS_EXITING: AtomicBool = AtomicBool::new(false);

/// Puts [`shut_down`] in front of the callback that gdext has given Godot.
pub fn intercept(callbacks: &mut sys::GDExtensionInitialization) {
    if let Some(original) = callbacks.deinitialize.replace(shut_down) {
        GDEXT_SHUT_DOWN.get_or_init(|| original);
    }
}

/// Godot calls this once for each level, from the highest down.
unsafe extern "C" fn shut_down(userdata: *mut c_void, level: sys::GDExtensionInitializationLevel) {
    crate::background::stop_all();
    // Before Godot 4.4 the Engine class is there only from the scene level up.
    let can_ask =
        level >= sys::GDEXTENSION_INITIALIZATION_SCENE && godot::init::is_class_available::<Node>();
    if can_ask
        && Engine::singleton().get_main_loop().is_none()
        && !IS_EXITING.swap(true, Ordering::Relaxed)
    {
        empty_last_singletons();
    }
    if let Some(original) = GDEXT_SHUT_DOWN
        .get()
        .filter(|_| !IS_EXITING.load(Ordering::Relaxed))
    {
        // SAFETY: these are the arguments that Godot meant for it.
        unsafe { original(userdata, level) }
    }
}

fn empty_last_singletons() {
    for mut singleton in LAST_SINGLETONS
        .iter()
        .filter_map(|&name| Engine::singleton().get_singleton(name))
    {
        for name in singleton.get_meta_list().iter_shared() {
            singleton.remove_meta(&name);
        }
    }
}
