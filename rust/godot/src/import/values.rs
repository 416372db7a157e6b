//! Between Variants and the import's plain values.

use godot::prelude::*;
use tactical_move_core::{Cell, Result};
use tactical_move_import::{Entries, Value};

use crate::args::{self, Arg, OtherKeys};
use crate::payload::vector;
use crate::resources::TerrainMapping;
use crate::settings;

/// A copy of a value. The items of a list or a table are copied `depth` levels down.
pub fn value(variant: &Variant, depth: u8) -> Value {
    let arg = Arg::new(variant, "");
    let inner = |item: Arg| value(item.value, depth - 1);
    let rect = |rect: Rect2i| Value::Rect(args::cell(rect.position), args::cell(rect.size));
    let table = || {
        let mut entries = Vec::new();
        arg.entries(|key, item| {
            entries.push((inner(key), inner(item)));
            Ok(())
        })?;
        Ok(Value::Table(entries))
    };
    let copy = match variant.get_type() {
        VariantType::BOOL => Ok(Value::Bool(variant.to())),
        VariantType::INT => Ok(Value::Int(variant.to())),
        VariantType::FLOAT => Ok(Value::Float(variant.to())),
        VariantType::VECTOR2 | VariantType::VECTOR2I => arg.pair().map(Value::Cell),
        VariantType::RECT2I => Ok(rect(variant.to())),
        VariantType::DICTIONARY if depth > 0 => table(),
        _ if depth > 0 && arg.is_list() => arg.list(|item| Ok(inner(item))).map(Value::List),
        _ => arg.text().map(Value::Text),
    };
    copy.unwrap_or_else(|_| Value::Other(args::show(variant)))
}

pub fn variant(value: &Value) -> Variant {
    let rect = |at: Cell, size: Cell| Rect2i::new(vector(at), vector(size));
    match value {
        Value::Bool(value) => value.to_variant(),
        Value::Int(value) => value.to_variant(),
        Value::Float(value) => value.to_variant(),
        Value::Text(text) | Value::Other(text) => text.to_variant(),
        Value::Cell(cell) => vector(*cell).to_variant(),
        Value::Rect(at, size) => rect(*at, *size).to_variant(),
        Value::List(items) => VarArray::from_iter(items.iter().map(variant)).to_variant(),
        Value::Table(entries) => {
            let entries = entries
                .iter()
                .map(|(key, value)| (variant(key), variant(value)));
            VarDictionary::from_iter(entries).to_variant()
        }
    }
}

/// Reads a Dictionary, a `TerrainMapping` or null.
pub fn entries(mapping: &Variant) -> Result<Entries> {
    let keys: Vec<_> = tactical_move_import::keys().collect();
    let dictionary =
        settings::as_dictionary::<TerrainMapping>(Arg::new(mapping, "mapping"), || keys.clone())?;
    let dictionary = Arg::new(&dictionary, "mapping");
    let defaults = TerrainMapping::new_gd().upcast::<Object>();
    let mut entries = Entries::new();
    dictionary.entries(|key, item| {
        dictionary.check_other_key(key.value, &keys, OtherKeys::Refused)?;
        let text = key.text()?;
        let copy = value(item.value, 1);
        if !item.value.is_nil() && copy != value(&defaults.get(&text), 1) {
            entries.extend(
                keys.iter()
                    .find(|&&key| key == text)
                    .map(|&key| (key, copy)),
            );
        }
        Ok(())
    })?;
    Ok(entries)
}

pub fn dictionary(entries: &Entries) -> Variant {
    variant(&Value::from(entries))
}
