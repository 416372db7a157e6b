//! Building a result, key by key.

use godot::prelude::*;
use tactical_move_core::Reason;

use super::value::Value;
use crate::key::Key;
use crate::raw::FreshDictionary;

/// A result being built.
pub struct Payload {
    dictionary: FreshDictionary,
    pub(super) reason: Option<Reason>,
}

impl Payload {
    /// A Dictionary to nest inside a result, with no `ok` or `reason`.
    pub fn plain() -> Self {
        Self {
            dictionary: FreshDictionary::default(),
            reason: None,
        }
    }

    pub fn ok() -> Self {
        Self::of(Reason::Ok)
    }

    pub fn of(reason: Reason) -> Self {
        let payload = Self {
            reason: Some(reason),
            ..Self::plain()
        };
        payload
            .with(Key::ok, matches!(reason, Reason::Ok | Reason::OkEmpty))
            .with(Key::reason, reason)
    }

    pub fn with(mut self, key: Key, value: impl Value) -> Self {
        self.dictionary.set(key.variant(), value.variant());
        self
    }

    /// Adds the key only if there is a value.
    pub fn with_some(self, key: Key, value: Option<impl Value>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    pub fn into_dictionary(self) -> VarDictionary {
        self.dictionary.finish()
    }
}

impl From<()> for Payload {
    fn from((): ()) -> Self {
        Self::ok()
    }
}

impl Value for Payload {
    fn variant(self) -> Variant {
        self.into_dictionary().to_variant()
    }
}

impl Value for Vec<Payload> {
    fn variant(self) -> Variant {
        let dictionaries: Vec<_> = self.into_iter().map(Payload::into_dictionary).collect();
        Array::from(dictionaries.as_slice()).to_variant()
    }
}
