//! A sign that a map may have been misread, with the mapping entries that would settle the matter.

use tactical_move_core::Cell;

use crate::mapping::Entries;
use crate::value::Value;

/// The most cells that a message names.
const EXAMPLES: usize = 3;

/// A doubt or a warning.
#[derive(Clone, Debug, Default)]
pub struct Finding {
    /// The finding's name in `dismissed`: a kind, and for some kinds a colon and a layer, terrain
    /// or field.
    pub name: String,
    /// Whether the finding stops the import.
    pub is_doubt: bool,
    /// The affected cells, by row and then by column.
    pub cells: Vec<Cell>,
    /// The cause, as a sentence with no final full stop.
    pub cause: String,
    /// The mapping entries that settle the finding. Empty if no remedy is known.
    pub remedy: Entries,
}

impl Finding {
    /// A warning. If there can be no remedy, `cause` also says what to do.
    pub(crate) fn new(name: impl Into<String>, cause: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            cause: cause.into(),
            ..Self::default()
        }
    }

    pub(crate) fn doubt_if(self, is_doubt: bool) -> Self {
        Self { is_doubt, ..self }
    }

    pub(crate) fn at(self, cells: Vec<Cell>) -> Self {
        Self { cells, ..self }
    }

    pub(crate) fn set(mut self, key: &'static str, value: impl Into<Value>) -> Self {
        self.remedy.insert(key, value.into());
        self
    }

    /// Marks the remedy as a guess, so that a mapping which takes the remedy keeps a warning.
    pub(crate) fn guessed(self) -> Self {
        match Vec::from_iter(self.remedy.keys().map(|&key| key.into())) {
            keys if keys.is_empty() => self,
            keys => self.set("unconfirmed", Value::List(keys)),
        }
    }

    pub(crate) fn switch_on(self, key: &'static str) -> Self {
        self.set(key, Value::Bool(true))
    }

    pub(crate) fn list(self, key: &'static str, item: impl Into<Value>) -> Self {
        self.set(key, Value::List(vec![item.into()]))
    }

    pub(crate) fn enter(self, key: &'static str, name: impl Into<Value>, number: f64) -> Self {
        self.set(key, Value::Table(vec![(name.into(), Value::Float(number))]))
    }

    /// Whether an item of `dismissed` matches this finding's whole name or kind.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.name == name || self.name.split(':').next() == Some(name)
    }

    /// The cause, and then the entries to add.
    pub fn message(&self) -> String {
        self.message_with(&self.remedy)
    }

    /// The message, with `remedy` in place of the finding's own remedy.
    pub fn message_with(&self, remedy: &Entries) -> String {
        let Self {
            name, cause, cells, ..
        } = self;
        let examples: Vec<_> = cells.iter().take(EXAMPLES).map(Cell::to_string).collect();
        let places = match cells.len() {
            0 => String::new(),
            1..=EXAMPLES => format!(", at {}", examples.join(", ")),
            count => format!(
                ", at {} and {} more cells",
                examples.join(", "),
                count - EXAMPLES
            ),
        };
        let mut remedy = remedy.clone();
        remedy.remove("unconfirmed");
        let advice = if remedy.is_empty() {
            format!(
                "If that is as you meant it, add to the mapping: {{\"dismissed\": [\"{name}\"]}}"
            )
        } else {
            let entries = Value::from(&remedy);
            format!(
                "List \"{name}\" in dismissed if you meant that, or else add to the mapping: \
                 {entries}"
            )
        };
        format!("{cause}{places}. {advice}")
    }
}
