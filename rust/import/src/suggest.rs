//! Completing a mapping from the findings of an import with that mapping.
//!
//! Each round takes the first finding whose remedy fits, and imports again. So a later round sees
//! the cells that earlier rounds have closed, and adds no entry that would close nothing more.

use std::collections::BTreeMap;

use tactical_move_core::Result;

use crate::checks::import;
use crate::finding::Finding;
use crate::mapping::Entries;
use crate::scene::Scene;
use crate::value::Value;

/// Bounds the work on a map with hundreds of kinds of wall. Any remaining doubts become warnings.
const MOST_ROUNDS: usize = 100;

/// A mapping with which the scene imports without doubts.
pub struct Suggestion {
    /// The game's own entries, together with the added entries.
    pub mapping: Entries,
    /// The added entries alone.
    pub added: Entries,
    /// A sentence or two for each key that the suggestion changed, and then the remaining warnings.
    pub notes: Vec<String>,
}

/// Suggests a mapping that extends the game's `own` entries, and never replaces any of them.
pub fn suggest(scene: &Scene, own: &Entries) -> Result<Suggestion> {
    let mut mapping = own.clone();
    let mut added = Entries::new();
    let mut causes = BTreeMap::<&str, Vec<String>>::new();
    let mut findings = import(scene, &mapping)?.findings;
    for _ in 0..MOST_ROUNDS {
        let attempt = |finding: &Finding| {
            let next = merged(&mapping, &finding.remedy).filter(|next| *next != mapping)?;
            let findings = import(scene, &next).ok()?.findings;
            added = merged(&added, &finding.remedy).unwrap_or_default();
            for key in finding.remedy.keys().filter(|&&key| key != "unconfirmed") {
                causes.entry(key).or_default().push(finding.cause.clone());
            }
            Some((next, findings))
        };
        match findings.iter().find_map(attempt) {
            Some(next) => (mapping, findings) = next,
            None => break,
        }
    }
    for doubt in findings.iter().filter(|finding| finding.is_doubt) {
        let demotion = Finding::default().list("unconfirmed", doubt.name.as_str());
        mapping = merged(&mapping, &demotion.remedy).unwrap_or(mapping);
    }
    let choices = causes
        .iter()
        .map(|(key, causes)| format!("Set {key}, since without it: {}.", causes.join(". ")));
    let notes = choices
        .chain(findings.iter().map(Finding::message))
        .collect();
    Ok(Suggestion {
        mapping,
        added,
        notes,
    })
}

/// Merges two sets of entries. Lists and tables grow. None if the sets disagree about any other
/// value.
pub fn merged(own: &Entries, more: &Entries) -> Option<Entries> {
    let mut all = own.clone();
    for (key, new) in more {
        let is_growing_list = !key.starts_with("layer_");
        match (all.entry(key).or_insert_with(|| new.clone()), new) {
            (old, new) if old == new => {}
            (Value::Table(old), Value::Table(new)) => {
                let is_new = |(key, _): &&(Value, Value)| old.iter().all(|(known, _)| known != key);
                old.extend(new.iter().filter(is_new).cloned().collect::<Vec<_>>());
            }
            (Value::List(old), Value::List(new)) if is_growing_list => {
                old.extend(
                    new.iter()
                        .filter(|item| !old.contains(item))
                        .cloned()
                        .collect::<Vec<_>>(),
                );
            }
            // A list with a single item may be written as the item alone.
            (old, Value::List(new)) if is_growing_list => {
                *old = Value::List([std::slice::from_ref(old), new].concat())
            }
            _ => return None,
        }
    }
    Some(all)
}
