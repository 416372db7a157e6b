//! A value from a tile's data or from a mapping, with readers for each expected type.

use std::collections::BTreeMap;
use std::fmt;

use tactical_move_core::{Cell, EntryCost, Height, Refusal, Result, TerrainName};

/// A plain copy of a Godot Variant. `Display` prints the value as GDScript.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the variants are Godot's types")]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    Cell(Cell),
    /// A position and a size.
    Rect(Cell, Cell),
    List(Vec<Value>),
    Table(Vec<(Value, Value)>),
    /// Any other type, as a description for messages.
    Other(String),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// A mapping's entries, as the Dictionary that a game would write.
impl From<&BTreeMap<&str, Value>> for Value {
    fn from(entries: &BTreeMap<&str, Value>) -> Self {
        let entry = |(&key, value): (&&str, &Self)| (key.into(), value.clone());
        Self::Table(entries.iter().map(entry).collect())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let joined = |items: Vec<String>| items.join(", ");
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{}", format!("{value:?}").trim_end_matches(".0")),
            Self::Text(text) => write!(f, "\"{text:.80}\""),
            Self::Cell(cell) => write!(f, "Vector2i{cell}"),
            Self::Rect(at, size) => write!(f, "Rect2i({}, {}, {}, {})", at.x, at.y, size.x, size.y),
            Self::List(items) => write!(
                f,
                "[{}]",
                joined(items.iter().map(Self::to_string).collect())
            ),
            Self::Table(entries) => {
                let entries = entries.iter().map(|(key, value)| format!("{key}: {value}"));
                write!(f, "{{{}}}", joined(entries.collect()))
            }
            Self::Other(description) => write!(f, "{description}"),
        }
    }
}

// Each reader takes the `name` by which a refusal calls the value.
impl Value {
    pub(crate) fn expected(&self, name: &str, what: &str) -> Refusal {
        Refusal::invalid(format!(
            "{name} must be {what}, not {:.60}",
            self.to_string()
        ))
    }

    /// Whether the value differs from Godot's default for a tile with no painted data.
    pub(crate) fn is_set(&self) -> bool {
        match self {
            Self::Text(text) => !text.trim().is_empty(),
            Self::List(items) => !items.is_empty(),
            _ => self.flag("") == Ok(true),
        }
    }

    /// Whether the value is true or 1, like a set flag.
    pub(crate) fn is_on(&self) -> bool {
        self.flag("") == Ok(true) && self.number("").unwrap_or(1.0) == 1.0
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Reads a number, which may be written as text. Tiled writes a property with no type as text.
    pub(crate) fn number(&self, name: &str) -> Result<f64> {
        let number = match self {
            Self::Int(int) => Some(*int as f64),
            Self::Float(float) => Some(*float),
            _ => self.as_text().and_then(|text| text.trim().parse().ok()),
        };
        let number = number.filter(|number| !number.is_nan());
        number.ok_or_else(|| self.expected(name, "a number"))
    }

    pub(crate) fn whole(&self) -> Option<i64> {
        let number = self.number("").ok().filter(|number| number.fract() == 0.0);
        number.map(|number| number as i64)
    }

    /// A bool, a number, or either as text.
    pub(crate) fn flag(&self, name: &str) -> Result<bool> {
        let text = self.as_text().map(|text| text.trim().to_lowercase());
        match (self, text.as_deref()) {
            (Self::Bool(true), _) | (_, Some("true")) => Ok(true),
            (Self::Bool(false), _) | (_, Some("false" | "")) => Ok(false),
            _ => (self.number(name).map(|number| number != 0.0))
                .map_err(|_| self.expected(name, "true or false")),
        }
    }

    pub(crate) fn cost(&self, name: &str) -> Result<EntryCost> {
        EntryCost::new(self.number(name)?, name)
    }

    pub(crate) fn height(&self, name: &str) -> Result<Height> {
        Height::new(self.number(name)?, name)
    }

    /// A name, or an enum's int written in decimal.
    pub(crate) fn terrain(&self, name: &str) -> Result<TerrainName> {
        match (self.as_text(), self.whole()) {
            (Some(text), _) => TerrainName::new(text),
            (_, Some(int)) => TerrainName::new(&int.to_string()),
            _ => Err(self.expected(name, "a String, a StringName or an int")),
        }
    }
}
