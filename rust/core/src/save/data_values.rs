//! The game's data in a save.
//!
//! A save may pass through Godot's JSON, which turns every number into a float and cannot write
//! every character. So a number is saved as text after a type tag, such as `"int:5"`, and text is
//! percent-encoded. A list starts with a type tag too. JSON does not keep the order of an object's
//! keys, so a Dictionary is a list too: `"pairs"`, and then each key and its value. Version 3 wrote
//! a Dictionary as an object.
use std::iter::once;
use std::sync::Arc;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use serde_json::{Map, Value};

use crate::base::{Cell, Refusal, Result};
use crate::data::{DataKey, DataKind, DataValue, Float, ListType};

/// The data of a single owner.
pub type Entries = Map<String, Value>;

/// Everything outside ASCII is encoded too.
const ENCODED: &AsciiSet = &CONTROLS.add(b'%').add(b'"').add(b'\\');
const PAIRS: &str = "pairs";
const LIST_TAGS: [(ListType, &str); 5] = [
    (ListType::Any, "any"),
    (ListType::Bytes, "bytes"),
    (ListType::Ints32, "ints32"),
    (ListType::Ints64, "ints64"),
    (ListType::Texts, "texts"),
];
const TAGS: [(DataKind, &str); 9] = [
    (DataKind::Point, "point"),
    (DataKind::Bool, "bool"),
    (DataKind::Int, "int"),
    (DataKind::Float, "float"),
    (DataKind::Text, "text"),
    (DataKind::Name, "name"),
    (DataKind::Cell, "cell"),
    (DataKind::List, "array"),
    (DataKind::Table, "dictionary"),
];

fn tag_of<T: PartialEq>(tags: &[(T, &'static str)], wanted: T) -> &'static str {
    let found = tags.iter().find(|(tagged, _)| *tagged == wanted);
    found.map_or("", |&(_, tag)| tag)
}

fn tagged_as<T: Copy>(tags: &[(T, &str)], tag: &str) -> Option<T> {
    let found = tags.iter().find(|&&(_, known)| known == tag);
    found.map(|&(tagged, _)| tagged)
}

pub(super) fn write_entries<'d>(
    entries: impl Iterator<Item = (&'d DataKey, &'d DataValue)>,
) -> Entries {
    entries
        .map(|(key, value)| (encode(key), write(value)))
        .collect()
}

/// Writes a single key and its value, with null for no value.
pub(super) fn write_entry(key: &DataKey, value: Option<&DataValue>) -> Entries {
    Entries::from_iter([(encode(key), value.map_or(Value::Null, write))])
}

pub(super) fn read_entry(entry: &Entries) -> Result<(DataKey, Option<DataValue>)> {
    let only = entry.iter().next().filter(|_| entry.len() == 1);
    let read = only.and_then(|(key, value)| match value {
        Value::Null => Some((decode(key)?, None)),
        _ => Some((decode(key)?, Some(read(value)?))),
    });
    read.ok_or_else(|| Refusal::invalid("an entry of data is damaged"))
}

fn write(value: &DataValue) -> Value {
    let text = match value {
        DataValue::Bool(flag) => flag.to_string(),
        DataValue::Int(number) => number.to_string(),
        // This is the shortest text that reads back as the same float.
        DataValue::Float(number) => format!("{:?}", number.get()),
        DataValue::Text(text) | DataValue::Name(text) => encode(text),
        DataValue::Cell(cell) => format!("{},{}", cell.x, cell.y),
        DataValue::Point([x, y, z]) => format!("{x},{y},{z}"),
        DataValue::List(list_type, items) => {
            let tag = match *list_type {
                ListType::Of(kind) => tag_of(&TAGS, kind),
                other => tag_of(&LIST_TAGS, other),
            };
            return once(tag.into()).chain(items.iter().map(write)).collect();
        }
        DataValue::Table(entries) => {
            let pairs = entries
                .iter()
                .flat_map(|(key, value)| [encode(key).into(), write(value)]);
            return once(Value::from(PAIRS)).chain(pairs).collect();
        }
    };
    format!("{}:{text}", tag_of(&TAGS, value.kind())).into()
}

pub(super) fn read_entries(entries: &Entries) -> Result<Vec<(DataKey, DataValue)>> {
    let entry = |(key, value): (&String, &Value)| {
        let damaged = || Refusal::invalid(format!("the data under \"{key:.40}\" is damaged"));
        decode(key).zip(read(value)).ok_or_else(damaged)
    };
    entries.iter().map(entry).collect()
}

fn read(value: &Value) -> Option<DataValue> {
    match value {
        Value::String(tagged) => read_tagged(tagged),
        Value::Array(items) => {
            let (tag, items) = items.split_first()?;
            read_list(tag.as_str()?, items)
        }
        Value::Object(entries) => {
            let mut entries = read_entries(entries).ok()?;
            // The game that wrote the save got its keys back in this order.
            entries.sort_by(|(a, _), (b, _)| a.cmp(b));
            Some(DataValue::Table(entries.into()))
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => None,
    }
}

fn read_list(tag: &str, items: &[Value]) -> Option<DataValue> {
    if tag == PAIRS {
        let entry = |pair: &[Value]| decode(pair[0].as_str()?).zip(read(pair.get(1)?));
        return items
            .chunks(2)
            .map(entry)
            .collect::<Option<_>>()
            .map(DataValue::Table);
    }
    let list_type = tagged_as(&LIST_TAGS, tag).or(tagged_as(&TAGS, tag).map(ListType::Of))?;
    Some(DataValue::List(
        list_type,
        items.iter().map(read).collect::<Option<_>>()?,
    ))
}

fn read_tagged(tagged: &str) -> Option<DataValue> {
    let (tag, text) = tagged.split_once(':')?;
    Some(match tagged_as(&TAGS, tag)? {
        DataKind::Bool => DataValue::Bool(text.parse().ok()?),
        DataKind::Int => DataValue::Int(text.parse().ok()?),
        DataKind::Float => DataValue::Float(Float::new(text.parse().ok()?)?),
        DataKind::Text => DataValue::Text(decode(text)?),
        DataKind::Name => DataValue::Name(decode(text)?),
        DataKind::Cell => {
            let (x, y) = text.split_once(',')?;
            DataValue::Cell(Cell::new(x.parse().ok()?, y.parse().ok()?))
        }
        DataKind::Point => {
            let axes: Option<Vec<_>> = text.splitn(3, ',').map(|axis| axis.parse().ok()).collect();
            DataValue::Point(axes?.try_into().ok()?)
        }
        DataKind::List | DataKind::Table => return None,
    })
}

fn encode(text: &str) -> String {
    utf8_percent_encode(text, ENCODED).to_string()
}

fn decode(text: &str) -> Option<Arc<str>> {
    percent_decode_str(text).decode_utf8().ok().map(Arc::from)
}
