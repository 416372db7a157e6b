//! Staying usable until the process ends.
//!
//! When a game quits, Godot shuts extensions down before freeing the settings and singletons. If a
//! setting or a singleton holds an object of ours, the object would then be freed through a class
//! that is gone. So at exit the extension does not shut down. The extension still shuts down when
//! unloaded from a running engine.

use std::ffi::c_void;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::builtin::{AnyArray, AnyDictionary};
use godot::classes::Engine;
use godot::prelude::*;
use godot::sys;

/// The singletons that Godot frees after closing the library itself.
const LAST_SINGLETONS: [&str; 4] = ["GDExtensionManager", "ResourceUID", "IP", "Time"];

/// How the names of this extension's classes begin.
const OUR_PREFIXES: [&str; 5] = [
    "MoveTransaction",
    "Movement",
    "ReservationTable",
    "TacticalMove",
    "TerrainMapping",
];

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
        leave_last_singletons();
    }
    if let Some(original) = GDEXT_SHUT_DOWN
        .get()
        .filter(|_| !IS_EXITING.load(Ordering::Relaxed))
    {
        // SAFETY: these are the arguments that Godot meant for gdext's callback.
        unsafe { original(userdata, level) }
    }
}

/// Removes the metadata that holds an object of ours, while the object can still be freed.
fn leave_last_singletons() {
    let engine = Engine::singleton();
    for mut singleton in LAST_SINGLETONS
        .iter()
        .filter_map(|&name| engine.get_singleton(name))
    {
        for name in singleton.get_meta_list().iter_shared() {
            if holds_ours(singleton.get_meta(&name)) {
                singleton.remove_meta(&name);
            }
        }
    }
}

/// Whether a value may hold an object of ours. Searches nested collections. Scripts have shut down
/// by now and their variables cannot be read, so any object with a script counts. A value too large
/// to search also counts, such as a collection that contains itself.
fn holds_ours(value: Variant) -> bool {
    let mut waiting = vec![value];
    for _ in 0..100_000 {
        let Some(value) = waiting.pop() else {
            return false;
        };
        if let Ok(array) = value.try_to::<AnyArray>() {
            waiting.extend(array.iter_shared());
        } else if let Ok(dictionary) = value.try_to::<AnyDictionary>() {
            waiting.extend(dictionary.iter_shared().flat_map(|(key, item)| [key, item]));
        } else if let Ok(object) = value.try_to::<Gd<Object>>() {
            let class = object.get_class().to_string();
            let is_ours = OUR_PREFIXES.iter().any(|prefix| class.starts_with(prefix));
            if is_ours || object.get_script().is_some() {
                return true;
            }
        }
    }
    true
}
