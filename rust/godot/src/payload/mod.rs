//! Result Dictionaries.

mod refusal;
pub mod results;
mod value;

use godot::prelude::*;
use tactical_move_core::{Reason, Result};

use crate::key::Key;
use crate::raw::FreshDictionary;
pub use crate::raw::cell_array;
pub use value::{Value, vector};

/// A result being built.
pub struct Payload {
    dictionary: FreshDictionary,
    reason: Option<Reason>,
}

impl Payload {
    /// A Dictionary that is part of a result rather than one itself.
    pub fn plain() -> Self {
        Self { dictionary: FreshDictionary::default(), reason: None }
    }

    pub fn ok() -> Self {
        Self::of(Reason::Ok)
    }

    pub fn of(reason: Reason) -> Self {
        let payload = Self { reason: Some(reason), ..Self::plain() };
        payload.with(Key::ok, matches!(reason, Reason::Ok | Reason::OkEmpty)).with(Key::reason, reason)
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

/// Which class's keys a result has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ResultStyle {
    Transaction,
    /// Repeats the reason as `code`, and gives every refusal `at_cell` and `reserved_by`.
    Table,
}

impl ResultStyle {
    pub fn finish(self, outcome: Result<Payload>) -> VarDictionary {
        self.payload(outcome).into_dictionary()
    }

    pub fn payload(self, outcome: Result<Payload>) -> Payload {
        let payload = outcome.unwrap_or_else(|refusal| refusal::describe(&refusal, self));
        match payload.reason {
            Some(reason) if self == Self::Table => payload.with(Key::code, reason),
            _ => payload,
        }
    }
}
