//! Result Dictionaries.

mod refusal;
pub mod results;
mod value;

use godot::prelude::*;
use tactical_move_core::{Reason, Result};

use crate::key::{self, Key};
pub use value::{Value, cell_array, vector};

/// A result being built.
pub struct Payload {
    dictionary: VarDictionary,
    reason: Option<Reason>,
}

impl Payload {
    /// A Dictionary that is part of a result rather than one itself.
    pub fn plain() -> Self {
        Self { dictionary: VarDictionary::new(), reason: None }
    }

    pub fn ok() -> Self {
        Self::of(Reason::Ok)
    }

    pub fn of(reason: Reason) -> Self {
        let payload = Self { reason: Some(reason), ..Self::plain() };
        payload.with(Key::ok, matches!(reason, Reason::Ok | Reason::OkEmpty)).with_reason(Key::reason, reason)
    }

    pub fn with(self, key: Key, value: impl Value) -> Self {
        self.with_variant(key, &value.variant())
    }

    /// Adds the key only if there is a value.
    pub fn with_some(self, key: Key, value: Option<impl Value>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    fn with_reason(self, key: Key, reason: Reason) -> Self {
        key::with_reason(reason, |name| self.with_variant(key, name))
    }

    fn with_variant(mut self, key: Key, value: &Variant) -> Self {
        key.with(|key| self.dictionary.set(key, value));
        self
    }

    pub fn into_dictionary(self) -> VarDictionary {
        self.dictionary
    }
}

/// Which class's keys a result has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Transaction,
    /// Repeats the reason as `code`, and gives every refusal `at_cell` and `reserved_by`.
    Table,
}

impl Dialect {
    pub fn finish(self, outcome: Result<Payload>) -> VarDictionary {
        self.payload(outcome).dictionary
    }

    pub fn payload(self, outcome: Result<Payload>) -> Payload {
        let payload = outcome.unwrap_or_else(|refusal| refusal::describe(&refusal, self));
        match payload.reason {
            Some(reason) if self == Self::Table => payload.with_reason(Key::code, reason),
            _ => payload,
        }
    }
}
