//! The names of terrains, and how a name written by a game is matched to a terrain.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::{Refusal, Result, limits};

/// A terrain's name, in any script. The default is the empty name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TerrainName(Arc<str>);

impl TerrainName {
    /// Refuses the control characters that Godot's JSON writer would corrupt in a save.
    pub fn new(name: &str) -> Result<Self> {
        limits::NAME_BYTES.check(name.len() as u64)?;
        if name
            .chars()
            .any(|c| c < ' ' && !matches!(c, '\t' | '\n' | '\r'))
        {
            return Err(Refusal::invalid(format!(
                "terrain {name:?} has a control character"
            )));
        }
        Ok(Self(name.into()))
    }

    /// A name written in this crate, which needs no check.
    pub(crate) fn trusted(name: &'static str) -> Self {
        Self(name.into())
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The bytes that the name takes in a save, including quotes and escapes.
    pub(crate) fn saved_bytes(&self) -> u64 {
        let escaped = self.0.matches(['"', '\\', '\t', '\n', '\r']).count();
        (self.0.len() + escaped + 3) as u64
    }

    /// Whether two names differ in case alone, if at all.
    pub fn equals_in_any_case(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|name| name.0.chars().flat_map(char::to_lowercase));
        ours.eq(theirs)
    }

    /// Whether the name `written`, given by a game, means this terrain.
    ///
    /// Case does not matter, unless the map also has a terrain with exactly that spelling.
    pub(crate) fn is_meant_by(&self, written: &Self, is_on_map: impl Fn(&Self) -> bool) -> bool {
        self == written || (self.equals_in_any_case(written) && !is_on_map(written))
    }

    /// This terrain's value in a dictionary written by a game. An exact spelling is tried first.
    pub fn find_in<'t, T>(
        &self,
        table: &'t BTreeMap<Self, T>,
        is_on_map: impl Fn(&Self) -> bool,
    ) -> Option<&'t T> {
        table.get(self).or_else(|| {
            let mut entries = table.iter();
            let entry = entries.find(|(written, _)| self.is_meant_by(written, &is_on_map));
            entry.map(|(_, value)| value)
        })
    }

    /// Whether `part` is this whole name or a run of the name's words. For example, `water` is a
    /// part of `DeepWater_2`.
    pub(crate) fn has_words(&self, part: &Self) -> bool {
        let wanted = words(&part.0);
        let is_among = || {
            words(&self.0)
                .windows(wanted.len())
                .any(|run| run == wanted)
        };
        self.equals_in_any_case(part) || (!wanted.is_empty() && is_among())
    }
}

/// The words and numbers of a name such as `StoneWall_2` or `stone wall2`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let is_one_word = |before: &char, letter: &char| {
        let begins_word = before.is_lowercase() && letter.is_uppercase();
        (before.is_alphabetic() && letter.is_alphabetic() && !begins_word)
            || (before.is_numeric() && letter.is_numeric())
    };
    letters
        .chunk_by(is_one_word)
        .filter(|word| word[0].is_alphanumeric())
        .map(|word| String::from_iter(word).to_lowercase())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_match() {
        let has = |name, part| TerrainName::trusted(name).has_words(&TerrainName::trusted(part));
        for name in ["water", "deep_water", "DeepWater", "WATER 2", "water2"] {
            assert!(has(name, "Water"), "{name}");
        }
        assert!(has("very_deep_water", "deep water") && has("3", "3") && has("", ""));
        assert!(!has("hospital", "pit") && !has("seat", "sea") && !has("13", "3"));
        assert!(!has("water", ""));
    }
}
