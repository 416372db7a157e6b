//! The game's data in a save.
//!
//! A save may pass through Godot's JSON, which turns every number into a float and cannot write
//! every character. So a number is saved as text after a tag for its type, such as `"int:5"`, and
//! text is percent-encoded. An Array starts with the tag that its items must have, or with `"any"`.

use std::collections::BTreeMap;
use std::sync::Arc;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use serde_json::{Map, Value};

use crate::base::{Cell, Refusal, Result};
use crate::data::{DataKey, DataKind, DataValue, Float};

/// The data of one owner.
pub type Entries = Map<String, Value>;

/// Everything outside ASCII is encoded too.
const ENCODED: &AsciiSet = &CONTROLS.add(b'%').add(b'"').add(b'\\');
const UNTYPED: &str = "any";
const TAGS: [(DataKind, &str); 8] = [
    (DataKind::Bool, "bool"),
    (DataKind::Int, "int"),
    (DataKind::Float, "float"),
    (DataKind::Text, "text"),
    (DataKind::Name, "name"),
    (DataKind::Cell, "cell"),
    (DataKind::List, "array"),
    (DataKind::Table, "dictionary"),
];

fn tag(kind: Option<DataKind>) -> &'static str {
    let found = TAGS.iter().find(|&&(tagged, _)| Some(tagged) == kind);
    found.map_or(UNTYPED, |&(_, tag)| tag)
}

fn kind(tag: &str) -> Option<DataKind> {
    TAGS.iter()
        .find(|&&(_, known)| known == tag)
        .map(|&(kind, _)| kind)
}

pub(super) fn write_entries<'d>(
    entries: impl Iterator<Item = (&'d DataKey, &'d DataValue)>,
) -> Entries {
    entries
        .map(|(key, value)| (encode(key), write(value)))
        .collect()
}

fn write(value: &DataValue) -> Value {
    let text = match value {
        DataValue::Bool(flag) => flag.to_string(),
        DataValue::Int(number) => number.to_string(),
        // This is the shortest text that reads back as the same float.
        DataValue::Float(number) => format!("{:?}", number.get()),
        DataValue::Text(text) | DataValue::Name(text) => encode(text),
        DataValue::Cell(cell) => format!("{},{}", cell.x, cell.y),
        DataValue::List(kind, items) => {
            return [tag(*kind).into()]
                .into_iter()
                .chain(items.iter().map(write))
                .collect::<Value>();
        }
        DataValue::Table(entries) => return write_entries(entries.iter()).into(),
    };
    format!("{}:{text}", tag(Some(value.kind()))).into()
}

pub(super) fn read_entries(entries: &Entries) -> Result<BTreeMap<DataKey, DataValue>> {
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
            let kind = match tag.as_str()? {
                UNTYPED => None,
                tag => Some(kind(tag)?),
            };
            Some(DataValue::List(
                kind,
                items.iter().map(read).collect::<Option<_>>()?,
            ))
        }
        Value::Object(entries) => Some(DataValue::Table(Arc::new(read_entries(entries).ok()?))),
        Value::Null | Value::Bool(_) | Value::Number(_) => None,
    }
}

fn read_tagged(tagged: &str) -> Option<DataValue> {
    let (tag, text) = tagged.split_once(':')?;
    Some(match kind(tag)? {
        DataKind::Bool => DataValue::Bool(text.parse().ok()?),
        DataKind::Int => DataValue::Int(text.parse().ok()?),
        DataKind::Float => DataValue::Float(Float::new(text.parse().ok()?)?),
        DataKind::Text => DataValue::Text(decode(text)?),
        DataKind::Name => DataValue::Name(decode(text)?),
        DataKind::Cell => {
            let (x, y) = text.split_once(',')?;
            DataValue::Cell(Cell::new(x.parse().ok()?, y.parse().ok()?))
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
