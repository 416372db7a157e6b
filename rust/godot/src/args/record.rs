//! A Dictionary with known keys.

use godot::prelude::*;
use tactical_move_core::{Refusal, Result};

use super::arg::{Arg, Name, show};
use crate::key::Key;
use crate::raw;

/// What becomes of keys that are not known.
#[derive(Clone, Copy)]
pub enum OtherKeys {
    Refused,
    /// Unknown keys are the game's own, unless they look like a known key misspelled.
    Dropped,
    /// Like `Dropped`, but a key is also refused if the function has advice for it.
    DroppedUnless(fn(&str) -> Option<&'static str>),
    /// Unknown keys are not checked at all.
    Ignored,
}

pub struct Record<'a> {
    name: Name<'a>,
    values: Vec<(Key, Variant)>,
}

/// Whether a key that is not known is probably `known` misspelled.
///
/// Case and separators never matter. A long key may also be one edit away. A single edit turns a
/// short key into too many real words, such as `height` into `weight`. So for a short key, only a
/// swap of two letters counts, or a letter dropped from the middle.
fn is_near_miss(key: &str, known: &str) -> bool {
    let letters = |name: &str| name.to_lowercase().replace(['_', '-', ' '], "");
    let is_long = known.len() >= 8;
    let (key, known) = (letters(key), letters(known));
    if key == known || key.len() > 2 * known.len() || strsim::osa_distance(&key, &known) > 1 {
        return key == known;
    }
    let ends = |name: &str| (name.chars().next(), name.chars().last());
    let is_swap = strsim::levenshtein(&key, &known) == 2;
    is_long || is_swap || (key.len() < known.len() && ends(&key) == ends(&known))
}

impl<'a> Arg<'a> {
    pub fn record(self, known: &[Key], other_keys: OtherKeys) -> Result<Record<'a>> {
        let dictionary = self.dictionary()?;
        let size = dictionary.len();
        let present = known
            .iter()
            .filter_map(|&key| Some((key, raw::value_at(self.value, key.variant())?)));
        let values: Vec<_> = present.take(size).collect();
        if values.len() < size && !matches!(other_keys, OtherKeys::Ignored) {
            let names: Vec<_> = known.iter().map(|key| key.name()).collect();
            for key in dictionary.keys_array().iter_shared() {
                self.check_other_key(&key, &names, other_keys)?;
            }
        }
        Ok(Record {
            name: self.name,
            values,
        })
    }

    /// Accepts a `known` key of this Dictionary, and handles any other key as `other_keys` says.
    pub fn check_other_key(
        &self,
        key: &Variant,
        known: &[&str],
        other_keys: OtherKeys,
    ) -> Result<()> {
        let text = Arg::new(key, "key").text().unwrap_or_default();
        if known.contains(&text.as_str()) {
            return Ok(());
        }
        let meant = known.iter().find(|known| is_near_miss(&text, known));
        let advice = match (meant, other_keys) {
            (Some(meant), _) => format!("did you mean \"{meant}\"?"),
            (None, OtherKeys::Refused) if known.len() > 20 => "the help (F1) lists its keys".into(),
            (None, OtherKeys::Refused) => format!("its keys are {}", known.join(", ")),
            (None, OtherKeys::DroppedUnless(advice_for)) => {
                match advice_for(&text.to_lowercase()) {
                    Some(advice) => advice.into(),
                    None => return Ok(()),
                }
            }
            (None, OtherKeys::Dropped | OtherKeys::Ignored) => return Ok(()),
        };
        Err(Refusal::invalid(format!(
            "{} has the unknown key {}; {advice}",
            self.name,
            show(key)
        )))
    }
}

impl Record<'_> {
    pub fn get(&self, key: Key) -> Option<Arg<'_>> {
        let (_, value) = self.values.iter().find(|(known, _)| *known == key)?;
        Some(Arg {
            value,
            name: Name::Key(&self.name, key.name()),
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
}
