//! How the results of the two classes differ.

use godot::prelude::*;
use tactical_move_core::{Cell, Refusal, Result};

use super::builder::Payload;
use super::refusal::with_numbers;
use crate::key::Key;

/// The table's `at_cell` for a refusal that concerns no cell.
const NOWHERE: Cell = Cell::new(-1, -1);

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
        let payload = outcome.unwrap_or_else(|refusal| describe(&refusal, self));
        match payload.reason {
            Some(reason) if self == Self::Table => payload.with(Key::code, reason),
            _ => payload,
        }
    }
}

fn describe(refusal: &Refusal, style: ResultStyle) -> Payload {
    let payload = Payload::of(refusal.reason())
        .with(Key::message, refusal.to_string().as_str())
        .with_some(Key::occupied_by, refusal.blocker());
    let payload = match style {
        ResultStyle::Transaction => payload.with_some(Key::at_cell, refusal.at_cell()),
        ResultStyle::Table => payload
            .with(Key::at_cell, refusal.at_cell().unwrap_or(NOWHERE))
            .with(Key::reserved_by, refusal.blocker()),
    };
    with_numbers(payload, refusal)
}
