//! The game's own values, as GDScript gets them back.

use godot::builtin::AnyArray;
use godot::meta::{Element, PackedElement};
use godot::prelude::*;
use tactical_move_core::{DataKey, DataKind, DataValue, ListType};

use super::value::Value;
use crate::raw::FreshDictionary;

/// Godot drops a leading byte order mark from UTF-8, but not from UTF-32.
fn exact_string(text: &str) -> GString {
    GString::from(Vec::from_iter(text.chars()).as_slice())
}

fn typed_array<T: Element>(items: impl Iterator<Item = Variant>) -> Variant {
    items
        .map(|item| item.to::<T>())
        .collect::<Array<T>>()
        .to_variant()
}

fn packed_array<T: PackedElement + FromGodot>(items: impl Iterator<Item = Variant>) -> Variant {
    PackedArray::from_iter(items.map(|item| item.to::<T>())).to_variant()
}

/// A Dictionary of some entries.
pub fn data_dictionary<'d>(entries: impl Iterator<Item = (&'d DataKey, &'d DataValue)>) -> Variant {
    let mut dictionary = FreshDictionary::default();
    for (key, value) in entries {
        dictionary.set(&key.variant(), value.variant());
    }
    dictionary.finish().to_variant()
}

impl Value for &DataKey {
    fn variant(self) -> Variant {
        exact_string(self).to_variant()
    }
}

impl Value for Option<&DataValue> {
    fn variant(self) -> Variant {
        self.map(Value::variant).unwrap_or_default()
    }
}

impl Value for &DataValue {
    fn variant(self) -> Variant {
        match self {
            DataValue::Bool(flag) => flag.variant(),
            DataValue::Int(number) => number.variant(),
            DataValue::Float(number) => number.get().variant(),
            DataValue::Text(text) => text.variant(),
            DataValue::Name(text) => StringName::from(&exact_string(text)).to_variant(),
            DataValue::Cell(cell) => cell.variant(),
            DataValue::Point(axes) => Vector3i::from_array(*axes).to_variant(),
            DataValue::Table(entries) => {
                data_dictionary(entries.iter().map(|(key, value)| (key, value)))
            }
            DataValue::List(list_type, items) => {
                let items = items.iter().map(Value::variant);
                match list_type {
                    ListType::Any => VarArray::from_iter(items).to_variant(),
                    ListType::Of(DataKind::Bool) => typed_array::<bool>(items),
                    ListType::Of(DataKind::Int) => typed_array::<i64>(items),
                    ListType::Of(DataKind::Float) => typed_array::<f64>(items),
                    ListType::Of(DataKind::Text) => typed_array::<GString>(items),
                    ListType::Of(DataKind::Name) => typed_array::<StringName>(items),
                    ListType::Of(DataKind::Cell) => typed_array::<Vector2i>(items),
                    ListType::Of(DataKind::Point) => typed_array::<Vector3i>(items),
                    ListType::Of(DataKind::List) => typed_array::<AnyArray>(items),
                    ListType::Of(DataKind::Table) => typed_array::<VarDictionary>(items),
                    ListType::Bytes => packed_array::<u8>(items),
                    ListType::Ints32 => packed_array::<i32>(items),
                    ListType::Ints64 => packed_array::<i64>(items),
                    ListType::Texts => packed_array::<GString>(items),
                }
            }
        }
    }
}
