//! Calling engine classes, such as TileSet, by name.
//!
//! At startup, a threaded gdext looks up every method in its bindings, and fails if the engine
//! lacks any. With bindings for the core classes alone, the library loads in engines built without
//! some modules. The library calls the few other classes through this type.

use godot::prelude::*;

/// An object whose class has been checked by name.
#[derive(Clone, PartialEq)]
pub struct EngineObject(Gd<Object>);

impl EngineObject {
    /// The object in `value`, if the object is alive and inherits `class`.
    pub fn of_class(value: &Variant, class: &str) -> Option<Self> {
        let object: Gd<Object> = value.try_to().ok()?;
        object.is_class(class).then_some(Self(object))
    }

    /// Calls a method. If the engine was built without the method, returns the type's default. The
    /// default is the right answer: without physics, a tile set has no physics layers.
    pub fn call<T: FromGodot + Default>(&self, method: &str, arguments: &[Variant]) -> T {
        let answer = self.0.clone().try_call(method, arguments).ok();
        answer
            .and_then(|answer| answer.try_to().ok())
            .unwrap_or_default()
    }

    pub fn is(&self, class: &str) -> bool {
        self.0.is_class(class)
    }

    /// A node's name.
    pub fn name(&self) -> String {
        self.call::<StringName>("get_name", &[]).to_string()
    }

    /// Whether this thread may ask about a node's place in its scene.
    pub fn may_read_scene(&self) -> bool {
        godot::init::is_main_thread() || !self.call::<bool>("is_inside_tree", &[])
    }

    /// A node's parent, if this thread may ask.
    pub fn parent(&self) -> Option<Self> {
        self.may_read_scene()
            .then(|| self.call_for("Node", "get_parent", &[]))?
    }

    /// Whether the method exists, in the class or in the object's script.
    pub fn has_method(&self, method: &str) -> bool {
        self.0.has_method(method)
    }

    /// Calls a method, and returns the result if the result is an object of `class`.
    pub fn call_for(&self, class: &str, method: &str, arguments: &[Variant]) -> Option<Self> {
        Self::of_class(&self.call(method, arguments), class)
    }
}
