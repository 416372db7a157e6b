//! The game's own values, as GDScript gets them back.

use godot::builtin::AnyArray;
use godot::meta::Element;
use godot::prelude::*;
use tactical_move_core::{DataKey, DataKind, DataValue};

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
            DataValue::Table(entries) => data_dictionary(entries.iter()),
            DataValue::List(kind, items) => {
                let items = items.iter().map(Value::variant);
                match kind {
                    None => VarArray::from_iter(items).to_variant(),
                    Some(DataKind::Bool) => typed_array::<bool>(items),
                    Some(DataKind::Int) => typed_array::<i64>(items),
                    Some(DataKind::Float) => typed_array::<f64>(items),
                    Some(DataKind::Text) => typed_array::<GString>(items),
                    Some(DataKind::Name) => typed_array::<StringName>(items),
                    Some(DataKind::Cell) => typed_array::<Vector2i>(items),
                    Some(DataKind::List) => typed_array::<AnyArray>(items),
                    Some(DataKind::Table) => typed_array::<VarDictionary>(items),
                }
            }
        }
    }
}
