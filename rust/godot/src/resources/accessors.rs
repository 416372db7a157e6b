//! The getters and setters of the Resources' properties.

use std::collections::BTreeSet;

use godot::builtin::{AnyArray, AnyDictionary};
use godot::classes::Resource;
use godot::prelude::*;
use godot::register::property::SimpleVar;
use tactical_move_core::TerrainName;

/// Declares `Values`, which holds a Resource's properties, and a getter and a setter for each.
/// Any further methods of the class follow the list.
///
/// The values sit behind a lock of their own, since gdext's mutable borrows can panic where two
/// threads meet. Each setter emits `property_assigned` with the property's name, and then
/// `changed`. The name lets a board node apply only the assigned rule.
macro_rules! accessors {
    (
        $class:ident { $($name:ident: $type:ty = $default:expr => $getter:ident, $setter:ident;)* }
        $($methods:tt)*
    ) => {
        struct Values {
            $($name: $type,)*
        }

        impl Default for Values {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl $class {
            fn values(&self) -> std::sync::MutexGuard<'_, Values> {
                self.values.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
            }
        }

        #[godot_api]
        impl $class {
            /// Fires before `changed`, with the property that was assigned.
            #[signal]
            fn property_assigned(property: StringName);

            $(
            #[func]
            fn $getter(&self) -> $type {
                Clone::clone(&self.values().$name)
            }

            #[func]
            fn $setter(&self, $name: $type) {
                let new = $crate::resources::accessors::Property::kept($name);
                // Dropping the old value can run a script, so the drop waits until the lock is
                // free.
                let _old = std::mem::replace(&mut self.values().$name, new);
                $crate::resources::accessors::emit_changed(self.to_gd().upcast(), stringify!($name));
            }
            )*

            $($methods)*
        }
    };
}

pub(super) use accessors;

pub fn emit_changed(mut resource: Gd<Resource>, property: &str) {
    resource.emit_signal(
        "property_assigned",
        &[StringName::from(property).to_variant()],
    );
    resource.emit_changed();
    // gdext aborts if an object is freed during its own method. So if a handler has dropped the
    // last other reference, a deferred call keeps the Resource alive until the end of the frame.
    if resource.get_reference_count() == 1 {
        Callable::from_variant_method(&varray![&resource].to_variant(), "size").call_deferred(&[]);
    }
}

/// A type of property.
pub trait Property: Sized {
    /// The value as a Resource stores it. Collections are copied, since `duplicate()` would
    /// otherwise share them between the original and the copy.
    fn kept(self) -> Self {
        self
    }
}

impl Property for bool {}
impl Property for f64 {}
impl Property for i64 {}
impl Property for GString {}
impl Property for Rect2i {}
impl Property for Variant {}

/// A list of names or numbers, typed or not.
#[derive(GodotConvert, Clone, Debug)]
#[godot(transparent)]
pub struct List(AnyArray);

impl SimpleVar for List {}

impl Default for List {
    /// The default is untyped, because Godot converts a loaded list to the type of the property's
    /// current list, and drops a list that does not convert.
    fn default() -> Self {
        Self(VarArray::new().upcast_any_array())
    }
}

impl From<&BTreeSet<TerrainName>> for List {
    fn from(names: &BTreeSet<TerrainName>) -> Self {
        let names = names.iter().map(|name| name.as_str().to_variant());
        Self(VarArray::from_iter(names).upcast_any_array())
    }
}

impl Property for List {
    /// The copy is untyped, so both names and numbers can be appended. A null is an item that the
    /// inspector has just added.
    fn kept(self) -> Self {
        Self(untyped_copy(&self.0, &"".to_variant()))
    }
}

fn untyped_copy(array: &AnyArray, for_null: &Variant) -> AnyArray {
    let filled = |item: Variant| {
        if item.is_nil() {
            for_null.clone()
        } else {
            item
        }
    };
    VarArray::from_iter(array.iter_shared().map(filled)).upcast_any_array()
}

/// A list of numbers. A packed array would be copied by the getter, so appending to the property
/// would be lost.
#[derive(GodotConvert, Clone, Debug)]
#[godot(transparent)]
pub struct Numbers(AnyArray);

impl Default for Numbers {
    fn default() -> Self {
        Self(List::default().0)
    }
}

impl SimpleVar for Numbers {}

impl Property for Numbers {
    fn kept(self) -> Self {
        Self(untyped_copy(&self.0, &0.0.to_variant()))
    }
}

/// A Dictionary, typed or not.
#[derive(GodotConvert, Clone, Debug)]
#[godot(transparent)]
pub struct Table(AnyDictionary);

impl SimpleVar for Table {}

impl Default for Table {
    fn default() -> Self {
        Self(VarDictionary::new().upcast_any_dictionary())
    }
}

impl Property for Table {
    /// The copy is untyped, like the copy of a [`List`].
    fn kept(self) -> Self {
        Self(VarDictionary::from_iter(self.0.iter_shared()).upcast_any_dictionary())
    }
}
