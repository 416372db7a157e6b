//! Direct calls to the engine's interface, for what gdext's safe API cannot do or does too slowly.
//!
//! The safe forms of these conversions copy and check every element or key, which costs more than
//! the rules do.

use godot::builtin::AnyArray;
use godot::builtin::inner::InnerArray;
use godot::meta::GodotImmutable;
use godot::prelude::*;
use godot::sys::{self, GodotFfi};
use tactical_move_core::{Cell, CellForm};

use crate::cells::CellVector;

/// A typed array of `cells`.
pub fn cell_array<V: CellVector>(cells: &[Cell]) -> Array<V> {
    let mut array = Array::<V>::new();
    if cells.is_empty() || InnerArray::from_outer_typed(&array).resize(cells.len() as i64) != 0 {
        return array;
    }
    // SAFETY: the binding is initialised while any method runs. The array, which nothing else
    // refers to, now has a contiguous Variant per cell. They hold vectors, which need no
    // destructor.
    unsafe {
        let first = sys::interface_fn!(array_operator_index)(array.sys_mut(), 0).cast::<Variant>();
        let construct = match V::FORM {
            CellForm::Flat => sys::builtin_fn!(vector2i_to_variant),
            CellForm::WithLevel => sys::builtin_fn!(vector3i_to_variant),
        };
        for (index, cell) in cells.iter().enumerate() {
            let mut vector = V::from_cell(*cell);
            construct(first.add(index).cast(), vector.sys_mut());
        }
    }
    array
}

/// The cells of an array, typed or not, if every item is a `V`.
pub fn cells_of<V: CellVector>(array: &AnyArray) -> Option<Vec<Cell>> {
    let length = array.len();
    let mut cells = Vec::with_capacity(length);
    // SAFETY: each index is in range, and each item is converted only after a type check. Items are
    // fetched singly, since some engine versions return a read-only array's items from a copy.
    unsafe {
        let type_of = sys::interface_fn!(variant_get_type);
        let (wanted, convert) = match V::FORM {
            CellForm::Flat => (
                sys::GDEXTENSION_VARIANT_TYPE_VECTOR2I,
                sys::builtin_fn!(vector2i_from_variant),
            ),
            CellForm::WithLevel => (
                sys::GDEXTENSION_VARIANT_TYPE_VECTOR3I,
                sys::builtin_fn!(vector3i_from_variant),
            ),
        };
        let item_at = sys::interface_fn!(array_operator_index_const);
        for index in 0..length {
            let item = item_at(array.sys(), index as i64);
            if type_of(item.cast()) != wanted {
                return None;
            }
            let mut vector = V::default();
            convert(vector.sys_mut().cast(), item.cast());
            cells.push(vector.to_cell());
        }
    }
    Some(cells)
}

/// The value under a key of a Dictionary, in one look-up where the safe form makes two.
pub fn value_at(dictionary: &Variant, key: &Variant) -> Option<Variant> {
    let mut value = Variant::nil();
    let mut is_there = 0;
    // SAFETY: the pointers are to live Variants. The overwritten Variant is nil, which needs no
    // destructor.
    unsafe {
        sys::interface_fn!(variant_get_keyed)(
            dictionary.sys().cast(),
            key.sys().cast(),
            (&raw mut value).cast(),
            &raw mut is_there,
        );
    }
    (is_there != 0).then_some(value)
}

/// A new, untyped Dictionary that nothing else refers to yet.
#[derive(Default)]
pub struct FreshDictionary(VarDictionary);

impl FreshDictionary {
    pub fn set(&mut self, key: &Variant, value: Variant) {
        // SAFETY: the Dictionary is untyped and writable, so indexing it returns an initialised
        // Variant, which stays valid until the next insertion.
        unsafe {
            let slot =
                sys::interface_fn!(dictionary_operator_index)(self.0.sys_mut(), key.sys().cast());
            *slot.cast::<Variant>() = value;
        }
    }

    pub fn finish(self) -> VarDictionary {
        self.0
    }
}

/// A String that every thread may read.
pub struct SharedString(Variant);

// SAFETY: the String is never written to, and Godot counts references to a String atomically.
unsafe impl Send for SharedString {}
// SAFETY: as above.
unsafe impl Sync for SharedString {}

impl SharedString {
    pub fn new(text: &str) -> Self {
        Self(text.to_variant())
    }

    pub fn variant(&self) -> &Variant {
        &self.0
    }
}

/// A reference to a RefCounted, or None if another thread has dropped the last reference.
///
/// `Gd::try_from_instance_id` would return the dying object, whereas a Variant refuses to take a
/// count up from zero.
///
/// # Safety
///
/// If another thread is freeing the object, the caller must keep that thread from finishing during
/// this call.
pub unsafe fn hold(id: InstanceId) -> Option<Gd<Object>> {
    let mut variant = Variant::nil();
    // SAFETY: the pointer is null or to an object whose memory is still there. The Variant that is
    // overwritten is nil, which needs no destructor.
    unsafe {
        let mut object = sys::interface_fn!(object_get_instance_from_id)(id.to_i64() as u64);
        sys::builtin_fn!(object_to_variant)((&raw mut variant).cast(), (&raw mut object).cast());
    }
    variant.try_to().ok()
}

/// An argument of any type that can have a default, which gdext allows only for immutable types.
#[derive(GodotConvert, Clone, Debug)]
#[godot(transparent)]
pub struct WithDefault(Variant);

// SAFETY: a default is made by a function below, so every default is null, an int, a String or a
// read-only collection.
unsafe impl GodotImmutable for WithDefault {}

impl From<i64> for WithDefault {
    fn from(default: i64) -> Self {
        Self(default.to_variant())
    }
}

impl WithDefault {
    pub fn null() -> Self {
        Self(Variant::nil())
    }

    pub fn no_text() -> Self {
        Self("".to_variant())
    }

    pub fn no_keys() -> Self {
        Self(VarDictionary::new().into_read_only().to_variant())
    }

    pub fn no_items() -> Self {
        Self(VarArray::new().into_read_only().to_variant())
    }

    pub fn variant(&self) -> &Variant {
        &self.0
    }
}
