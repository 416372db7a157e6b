//! The difference between two values, so that the history need not keep both whole.

use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput, Interner};

use super::value::{DataKey, DataValue};

/// What turns one value into another.
#[derive(Debug, PartialEq)]
pub(crate) enum Patch {
    /// The new value, which has nothing in common with the old.
    Whole(DataValue),
    /// The bytes of a text that are replaced, and what replaces them.
    Text(Range<usize>, Box<str>),
    List(Box<[Splice<Patch>]>),
    Table(Box<[Splice<(DataKey, Patch)>]>),
}

/// A run of old items, and the items that replace the run. Each new item is a patch of the old item
/// at the same place in the run, so a change deep inside a value stays small.
#[derive(Debug, PartialEq)]
pub(crate) struct Splice<T> {
    old: Range<usize>,
    new: Box<[T]>,
}

impl Patch {
    pub fn between(old: &DataValue, new: &DataValue) -> Self {
        match (old, new) {
            (DataValue::Text(old), DataValue::Text(new)) => Self::between_texts(old, new),
            (DataValue::List(old_type, old), DataValue::List(new_type, new))
                if old_type == new_type =>
            {
                Self::List(splices(old, new, Self::from_any))
            }
            (DataValue::Table(old), DataValue::Table(new)) => {
                Self::Table(splices(old, new, |old, (key, new)| {
                    (key.clone(), Self::from_any(old.map(|(_, old)| old), new))
                }))
            }
            _ => Self::Whole(new.clone()),
        }
    }

    fn from_any(old: Option<&DataValue>, new: &DataValue) -> Self {
        old.map_or_else(|| Self::Whole(new.clone()), |old| Self::between(old, new))
    }

    fn between_texts(old: &str, new: &str) -> Self {
        let start = shared_bytes(old.chars(), new.chars());
        let end = shared_bytes(old[start..].chars().rev(), new[start..].chars().rev());
        Self::Text(start..old.len() - end, new[start..new.len() - end].into())
    }

    /// Returns the new value. `old` must be the value from which the patch was made.
    pub fn apply(&self, old: &DataValue) -> DataValue {
        match (self, old) {
            (Self::Text(replaced, new), DataValue::Text(old)) => {
                let parts = [&old[..replaced.start], new, &old[replaced.end..]];
                DataValue::Text(parts.concat().into())
            }
            (Self::List(splices), DataValue::List(list_type, items)) => {
                let items = spliced(items, splices, |patch, item| {
                    patch.apply(item.unwrap_or(old))
                });
                DataValue::List(*list_type, items.into())
            }
            (Self::Table(splices), DataValue::Table(entries)) => {
                let entries = spliced(entries, splices, |(key, patch), entry| {
                    (
                        key.clone(),
                        patch.apply(entry.map_or(old, |(_, value)| value)),
                    )
                });
                DataValue::Table(entries.into())
            }
            (Self::Whole(new), _) => new.clone(),
            _ => unreachable!("the history applies a patch only to the value that it came from"),
        }
    }

    /// An upper bound on the bytes kept alive by the patch.
    pub fn memory(&self) -> u64 {
        fn of_splices<T>(splices: &[Splice<T>], of_item: impl Fn(&T) -> u64) -> u64 {
            let items = splices.iter().flat_map(|splice| &splice.new);
            2 * DataValue::BYTES * splices.len() as u64 + items.map(of_item).sum::<u64>()
        }
        let held = match self {
            Self::Whole(value) => value.memory(),
            Self::Text(_, text) => DataValue::text_bytes(text),
            Self::List(splices) => of_splices(splices, Self::memory),
            Self::Table(splices) => of_splices(splices, |(key, patch)| {
                DataValue::text_bytes(key) + patch.memory()
            }),
        };
        size_of::<Self>() as u64 + held
    }
}

/// The length in bytes of the common prefix of two texts.
fn shared_bytes(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    let shared = a.zip(b).take_while(|(a, b)| a == b);
    shared.map(|(character, _)| character.len_utf8()).sum()
}

/// The runs in which two lists differ. `patch` is given each new item, with the old item at the
/// same place in the run.
fn splices<T: Hash + Eq, P>(
    old: &[T],
    new: &[T],
    patch: impl Fn(Option<&T>, &T) -> P,
) -> Box<[Splice<P>]> {
    // Most writes change one place, and comparing the ends is much quicker than hashing them.
    let is_same = |(a, b): &(&T, &T)| a == b;
    let start = old.iter().zip(new).take_while(is_same).count();
    let (old, new) = (&old[start..], &new[start..]);
    let end = old
        .iter()
        .rev()
        .zip(new.iter().rev())
        .take_while(is_same)
        .count();
    let mut input = InternedInput {
        before: Vec::new(),
        after: Vec::new(),
        interner: Interner::new(0),
    };
    input.update_before(old[..old.len() - end].iter());
    input.update_after(new[..new.len() - end].iter());
    let diff = Diff::compute(Algorithm::Myers, &input);
    let splices = diff.hunks().map(|hunk| {
        let [removed, added] =
            [hunk.before, hunk.after].map(|run| run.start as usize..run.end as usize);
        let mut replaced = old[removed.clone()].iter();
        Splice {
            old: start + removed.start..start + removed.end,
            new: new[added]
                .iter()
                .map(|item| patch(replaced.next(), item))
                .collect(),
        }
    });
    splices.collect()
}

/// The reverse of [`splices`].
fn spliced<T: Clone, P>(
    old: &[T],
    splices: &[Splice<P>],
    apply: impl Fn(&P, Option<&T>) -> T,
) -> Vec<T> {
    let mut items = Vec::with_capacity(old.len());
    let mut kept_from = 0;
    for splice in splices {
        items.extend_from_slice(&old[kept_from..splice.old.start]);
        let mut replaced = old[splice.old.clone()].iter();
        items.extend(splice.new.iter().map(|patch| apply(patch, replaced.next())));
        kept_from = splice.old.end;
    }
    items.extend_from_slice(&old[kept_from..]);
    items
}
