//! How units are named.

use std::fmt;

/// A unit's id. Only positive ids are ever placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub i64);

impl UnitId {
    /// What is wrong with an id that is not positive, as the end of a sentence.
    pub(crate) fn why_invalid(self) -> String {
        let advice = if self.0 < i32::MIN.into() {
            ". The instance id of a RefCounted or a Resource is negative, because Godot sets its \
             top bit; number your units from 1, or use a Node's instance id"
        } else {
            ""
        };
        format!("must be positive, not {self}{advice}")
    }
}

impl fmt::Display for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
