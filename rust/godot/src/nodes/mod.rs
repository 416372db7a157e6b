//! Two classes that serve the helper nodes alone. They hold no rules, and are no part of the API.

mod drawing;
mod fog;
mod marks;
mod playback;
mod reading;
mod shaders;
mod slabs;

use godot::prelude::*;

/// Used by the helper nodes, for work that is too slow in GDScript. Games do not need this class,
/// which may change in any release.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct TacticalMoveNodeTools;

#[godot_api]
impl TacticalMoveNodeTools {}
