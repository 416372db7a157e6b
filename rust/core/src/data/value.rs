//! The values that a game can store.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use xxhash_rust::xxh3::Xxh3Default;

use crate::base::{Cell, Refusal, Result, limits};

/// The name under which a value is stored.
pub type DataKey = Arc<str>;

/// A finite float. Floats are compared by their bits, so equal values have equal saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float(u64);

impl Float {
    /// None for an infinity or a NaN.
    pub fn new(value: f64) -> Option<Self> {
        value.is_finite().then_some(Self(value.to_bits()))
    }

    /// The number.
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// A value of the game's own. Cloning a value copies no text and no items.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DataValue {
    /// A bool.
    Bool(bool),
    /// An int.
    Int(i64),
    /// A float.
    Float(Float),
    /// A String.
    Text(Arc<str>),
    /// A StringName.
    Name(Arc<str>),
    /// A Vector2i.
    Cell(Cell),
    /// A Vector3i.
    Point([i32; 3]),
    /// An Array or a packed array.
    List(ListType, Arc<[DataValue]>),
    /// A Dictionary with text for its keys, in the Dictionary's own order.
    Table(Arc<[(DataKey, DataValue)]>),
}

/// The type of array that a list came from, and goes back as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ListType {
    /// An untyped Array.
    Any,
    /// A typed Array.
    Of(DataKind),
    /// A PackedByteArray.
    Bytes,
    /// A PackedInt32Array.
    Ints32,
    /// A PackedInt64Array.
    Ints64,
    /// A PackedStringArray.
    Texts,
}

impl ListType {
    fn can_hold(self, item: &DataValue) -> bool {
        match (self, item) {
            (Self::Of(kind), _) => item.kind() == kind,
            (Self::Bytes, &DataValue::Int(number)) => u8::try_from(number).is_ok(),
            (Self::Ints32, &DataValue::Int(number)) => i32::try_from(number).is_ok(),
            (Self::Any, _)
            | (Self::Ints64, DataValue::Int(_))
            | (Self::Texts, DataValue::Text(_)) => true,
            _ => false,
        }
    }

    /// The byte that stands for this type in a hash.
    fn number(self) -> u8 {
        match self {
            Self::Any => 0,
            Self::Of(kind) => kind as u8,
            Self::Bytes => 101,
            Self::Ints32 => 102,
            Self::Ints64 => 103,
            Self::Texts => 104,
        }
    }
}

/// The variants of [`DataValue`]. Their numbers are hashed, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is described at its variant")]
pub enum DataKind {
    Bool = 1,
    Int = 2,
    Float = 3,
    Text = 4,
    Name = 5,
    Cell = 6,
    List = 7,
    Table = 8,
    Point = 9,
}

impl DataValue {
    /// What each value, and each key, counts toward the limits before its text or its items.
    pub const BYTES: u64 = 32;

    /// The value's variant.
    pub fn kind(&self) -> DataKind {
        match self {
            Self::Bool(_) => DataKind::Bool,
            Self::Int(_) => DataKind::Int,
            Self::Float(_) => DataKind::Float,
            Self::Text(_) => DataKind::Text,
            Self::Name(_) => DataKind::Name,
            Self::Cell(_) => DataKind::Cell,
            Self::Point(_) => DataKind::Point,
            Self::List(..) => DataKind::List,
            Self::Table(_) => DataKind::Table,
        }
    }

    /// The bytes that a text or a key counts toward the limits. A save may need three bytes to
    /// write a single byte of text.
    pub fn text_bytes(text: &str) -> u64 {
        Self::BYTES + 3 * text.len() as u64
    }

    /// An upper bound on the value's size in a save.
    pub(crate) fn saved_bytes(&self) -> u64 {
        match self {
            Self::Bool(_) | Self::Int(_) | Self::Float(_) | Self::Cell(_) => Self::BYTES,
            Self::Point(_) => 2 * Self::BYTES,
            Self::Text(text) | Self::Name(text) => Self::text_bytes(text),
            Self::List(_, items) => Self::BYTES + items.iter().map(Self::saved_bytes).sum::<u64>(),
            Self::Table(entries) => {
                let bytes =
                    |(key, value): &(DataKey, Self)| Self::text_bytes(key) + value.saved_bytes();
                Self::BYTES + entries.iter().map(bytes).sum::<u64>()
            }
        }
    }

    /// An upper bound on the value's size in memory.
    pub(crate) fn memory(&self) -> u64 {
        2 * self.saved_bytes()
    }

    /// Refuses a value that is past the limits, or that the engine could not hold.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_at(1)?;
        limits::DATA_VALUE.check(self.saved_bytes())
    }

    fn check_at(&self, depth: u64) -> Result<()> {
        match self {
            Self::Bool(_) | Self::Int(_) | Self::Float(_) | Self::Cell(_) | Self::Point(_) => {
                Ok(())
            }
            Self::Text(text) | Self::Name(text) => Self::check_text(text),
            Self::List(list_type, items) => {
                limits::DATA_DEPTH.check(depth)?;
                if !items.iter().all(|item| list_type.can_hold(item)) {
                    return Err(Refusal::invalid(
                        "a typed Array has an item of another type",
                    ));
                }
                items.iter().try_for_each(|item| item.check_at(depth + 1))
            }
            Self::Table(entries) => {
                limits::DATA_DEPTH.check(depth)?;
                let mut keys = FxHashSet::default();
                entries.iter().try_for_each(|(key, value)| {
                    if !keys.insert(key) {
                        return Err(Refusal::invalid(format!("\"{key:.40}\" is listed twice")));
                    }
                    Self::check_text(key)?;
                    value.check_at(depth + 1)
                })
            }
        }
    }

    /// Refuses text containing a NUL. Godot ends a String at a NUL, so such text would not come
    /// back whole.
    pub(crate) fn check_text(text: &str) -> Result<()> {
        if text.contains('\0') {
            return Err(Refusal::invalid("text must not hold a NUL character"));
        }
        Ok(())
    }

    /// Feeds the value to a hasher, as the same bytes on every platform.
    pub(super) fn hash_into(&self, hasher: &mut Xxh3Default) {
        hasher.update(&[self.kind() as u8]);
        match self {
            Self::Bool(value) => hasher.update(&[u8::from(*value)]),
            Self::Int(value) => hasher.update(&value.to_le_bytes()),
            Self::Float(value) => hasher.update(&value.0.to_le_bytes()),
            Self::Text(text) | Self::Name(text) => hash_text(text, hasher),
            Self::Cell(cell) => {
                hasher.update([cell.x, cell.y].map(i32::to_le_bytes).as_flattened())
            }
            Self::Point(axes) => hasher.update(axes.map(i32::to_le_bytes).as_flattened()),
            Self::List(list_type, items) => {
                hasher.update(&[list_type.number()]);
                hasher.update(&(items.len() as u64).to_le_bytes());
                items.iter().for_each(|item| item.hash_into(hasher));
            }
            Self::Table(entries) => {
                hasher.update(&(entries.len() as u64).to_le_bytes());
                for (key, value) in entries.iter() {
                    hash_text(key, hasher);
                    value.hash_into(hasher);
                }
            }
        }
    }
}

/// The length comes first, so that two texts in a row cannot be split in another way.
pub(super) fn hash_text(text: &str, hasher: &mut Xxh3Default) {
    hasher.update(&(text.len() as u64).to_le_bytes());
    hasher.update(text.as_bytes());
}
