//! The game's own values, read from GDScript.

use std::sync::Arc;

use godot::builtin::AnyArray;
use godot::meta::inspect::ElementType;
use godot::prelude::*;
use tactical_move_core::{DataKey, DataKind, DataValue, Float, ListType, Result, limits};

use super::Arg;

const KINDS: &str = "a bool, an int, a finite float, text, a Vector2i, a Vector3i, an Array or a Dictionary of \
     those, or a packed array of ints or text";

/// None for null, which erases.
pub fn value(value: &Variant) -> Result<Option<DataValue>> {
    if value.is_nil() {
        return Ok(None);
    }
    Reader::default()
        .read(Arg::new(value, "value"), 1)
        .map(Some)
}

/// A Dictionary of all of an owner's data. A key whose value is null is left out.
pub fn entries(data: Arg) -> Result<Vec<(DataKey, DataValue)>> {
    let mut entries = Vec::new();
    let mut bytes = 0;
    data.entries(|key, item| {
        if !item.value.is_nil() {
            let mut reader = Reader::default();
            entries.push((key.text()?.into(), reader.read(item, 1)?));
            bytes += reader.bytes;
        }
        limits::DATA_TOTAL.check(bytes)
    })?;
    Ok(entries)
}

fn kind_of(godot_type: VariantType) -> Option<DataKind> {
    Some(match godot_type {
        VariantType::BOOL => DataKind::Bool,
        VariantType::INT => DataKind::Int,
        VariantType::FLOAT => DataKind::Float,
        VariantType::STRING => DataKind::Text,
        VariantType::STRING_NAME => DataKind::Name,
        VariantType::VECTOR2I => DataKind::Cell,
        VariantType::VECTOR3I => DataKind::Point,
        VariantType::ARRAY => DataKind::List,
        VariantType::DICTIONARY => DataKind::Table,
        _ => return None,
    })
}

fn packed_type(godot_type: VariantType) -> Option<ListType> {
    Some(match godot_type {
        VariantType::PACKED_BYTE_ARRAY => ListType::Bytes,
        VariantType::PACKED_INT32_ARRAY => ListType::Ints32,
        VariantType::PACKED_INT64_ARRAY => ListType::Ints64,
        VariantType::PACKED_STRING_ARRAY => ListType::Texts,
        _ => return None,
    })
}

/// Checks the limits while reading. A value can contain itself, or contain the same Array a billion
/// times, so measuring afterwards would be too late.
#[derive(Default)]
struct Reader {
    bytes: u64,
}

impl Reader {
    fn count(&mut self, bytes: u64) -> Result<()> {
        self.bytes += bytes;
        limits::DATA_VALUE.check(self.bytes)
    }

    fn text(&mut self, arg: Arg) -> Result<Arc<str>> {
        let text = arg.text()?;
        self.count(DataValue::text_bytes(&text))?;
        Ok(text.into())
    }

    fn read(&mut self, arg: Arg, depth: u64) -> Result<DataValue> {
        let godot_type = arg.value.get_type();
        let kind = kind_of(godot_type).or_else(|| packed_type(godot_type).map(|_| DataKind::List));
        let kind = kind.ok_or_else(|| arg.expected(KINDS))?;
        let value = match kind {
            DataKind::Text => return self.text(arg).map(DataValue::Text),
            DataKind::Name => return self.text(arg).map(DataValue::Name),
            DataKind::Bool => DataValue::Bool(arg.bool()?),
            DataKind::Int => DataValue::Int(arg.int()?),
            DataKind::Float => {
                DataValue::Float(Float::new(arg.number()?).ok_or_else(|| arg.expected("finite"))?)
            }
            DataKind::Cell => DataValue::Cell(arg.pair()?),
            DataKind::Point => DataValue::Point(arg.value.to::<Vector3i>().to_array()),
            DataKind::List => self.list(arg, depth)?,
            DataKind::Table => self.table(arg, depth)?,
        };
        self.count(DataValue::BYTES).map(|()| value)
    }

    fn list(&mut self, arg: Arg, depth: u64) -> Result<DataValue> {
        limits::DATA_DEPTH.check(depth)?;
        let refusal = || arg.expected(&format!("an Array whose items are each {KINDS}"));
        let list_type = match packed_type(arg.value.get_type()) {
            Some(packed) => packed,
            None => match arg
                .value
                .try_to::<AnyArray>()
                .map_err(|_| refusal())?
                .element_type()
            {
                ElementType::Untyped => ListType::Any,
                typed => ListType::Of(kind_of(typed.variant_type()).ok_or_else(refusal)?),
            },
        };
        let items = arg.list(|item| self.read(item, depth + 1))?;
        Ok(DataValue::List(list_type, items.into()))
    }

    fn table(&mut self, arg: Arg, depth: u64) -> Result<DataValue> {
        limits::DATA_DEPTH.check(depth)?;
        let mut entries = Vec::new();
        arg.entries(|key, value| {
            entries.push((self.text(key)?, self.read(value, depth + 1)?));
            Ok(())
        })?;
        Ok(DataValue::Table(entries.into()))
    }
}
