//! A Dictionary with known keys.

use godot::prelude::*;
use tactical_move_core::{Refusal, Result};

use super::arg::{Arg, Name, show};
use crate::key::Key;
use crate::{log, raw};

/// What becomes of keys that are not known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OtherKeys {
    Refused,
    /// They are the game's own, unless they look like a known key misspelled.
    Dropped,
    /// The same, but a misspelling of one of these known keys is only warned of. Games may have
    /// been using such words since before the keys had a meaning.
    DroppedOrWarned(&'static [Key]),
    /// They are not looked at.
    Ignored,
}

pub struct Record<'a> {
    name: Name<'a>,
    values: Vec<(Key, Variant)>,
}

/// A known key in another case or, if it is long enough for that to be no accident, one edit away.
fn is_near_miss(key: &str, known: Key) -> bool {
    let key = key.to_lowercase();
    let known = known.name();
    key == known
        || (known.len() >= 8
            && key.len() < 2 * known.len()
            && strsim::osa_distance(&key, known) == 1)
}

impl<'a> Arg<'a> {
    pub fn record(self, known: &[Key], other_keys: OtherKeys) -> Result<Record<'a>> {
        let dictionary = self.dictionary()?;
        let size = dictionary.len();
        let present = known
            .iter()
            .filter_map(|&key| Some((key, raw::value_at(self.value, key.variant())?)));
        let values: Vec<_> = present.take(size).collect();
        if values.len() < size && other_keys != OtherKeys::Ignored {
            dictionary
                .keys_array()
                .iter_shared()
                .try_for_each(|key| self.check_key(&key, known, other_keys))?;
        }
        Ok(Record {
            name: self.name,
            values,
        })
    }

    fn check_key(&self, key: &Variant, known: &[Key], other_keys: OtherKeys) -> Result<()> {
        let text = Arg::new(key, "key").text().unwrap_or_default();
        let names = || known.iter().map(|key| key.name());
        if names().any(|name| name == text) {
            return Ok(());
        }
        let unknown =
            |advice: String| format!("{} has the unknown key {}; {advice}", self.name, show(key));
        let Some(meant) = known.iter().find(|&&known| is_near_miss(&text, known)) else {
            return match other_keys {
                OtherKeys::Refused => Err(Refusal::invalid(unknown(format!(
                    "its keys are {}",
                    names().collect::<Vec<_>>().join(", ")
                )))),
                _ => Ok(()),
            };
        };
        let message = unknown(format!("did you mean \"{}\"?", meant.name()));
        if matches!(other_keys, OtherKeys::DroppedOrWarned(lenient) if lenient.contains(meant)) {
            log::warning(&message);
            return Ok(());
        }
        Err(Refusal::invalid(message))
    }
}

impl Record<'_> {
    pub fn get(&self, key: Key) -> Option<Arg<'_>> {
        let (_, value) = self.values.iter().find(|(known, _)| *known == key)?;
        Some(Arg {
            value,
            name: Name::Key(&self.name, key),
        })
    }

    pub fn require(&self, key: Key) -> Result<Arg<'_>> {
        self.get(key).ok_or_else(|| {
            Refusal::invalid(format!("{} needs the key \"{}\"", self.name, key.name()))
        })
    }

    pub fn or<'r, T>(
        &'r self,
        key: Key,
        default: T,
        read: impl FnOnce(Arg<'r>) -> Result<T>,
    ) -> Result<T> {
        self.get(key).map_or(Ok(default), read)
    }

    /// The default, also in place of a bad value, which is warned of.
    pub fn or_warn<'r, T: Default>(
        &'r self,
        key: Key,
        read: impl FnOnce(Arg<'r>) -> Result<T>,
    ) -> T {
        self.or(key, T::default(), read).unwrap_or_else(|refusal| {
            log::warning(&format!("{refusal}, so it is not used"));
            T::default()
        })
    }
}
