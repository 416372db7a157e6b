//! Parses a save of any version, or explains why the text is not a valid save.
//!
//! The text is parsed twice. The first pass reads only the format's name and version, so a save
//! from a later release is reported as too new, and not as damaged. The second pass reads the text
//! in the version found.
//!
//! Before either, the usual slips are looked for, since a JSON parser's message would not name
//! them.

use serde::de::DeserializeOwned;

use super::{migrate, rebuild, take_format, v1, v2, v3, v4};
use crate::base::{Refusal, Result, limits};
use crate::state::State;

/// A message is cut to this many characters, since the message may quote the save.
const LONGEST_MESSAGE: usize = 300;

/// A kind of text that this module reads: a save or a take.
pub(super) struct Format {
    pub name: &'static str,
    /// The method that returns such text.
    pub writer: &'static str,
    /// The latest version.
    pub version: u64,
}

/// Returns the text without any byte order mark, and the text's version. Refuses a version that
/// this release cannot read.
pub(super) fn header<'t>(text: &'t str, format: &Format) -> Result<(&'t str, u64)> {
    let Format {
        name,
        writer,
        version: supported,
    } = *format;
    limits::SAVE_BYTES.check(text.len() as u64)?;
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Refusal::InvalidSave(
            "the text is empty, as it is when a file could not be read".into(),
        ));
    }
    if text.starts_with("res://") || text.starts_with("user://") {
        return Err(Refusal::InvalidSave(
            "this is a file's path, and its contents are needed".into(),
        ));
    }
    if text.trim_start().starts_with('"') {
        return Err(Refusal::InvalidSave(format!(
            "the text is a JSON string, as it is after JSON.stringify; {writer} returns JSON \
             already, so store that as it is, or parse this once"
        )));
    }
    limits::SAVE_DEPTH.check(nesting_depth(text))?;
    let header: v1::Header = parse(text).map_err(|refusal| match refusal {
        Refusal::InvalidSave(cause) if cause.starts_with("missing field `format`") => {
            Refusal::InvalidSave(format!(
                "{cause}; load only the text that {writer} returned, with nothing around it"
            ))
        }
        other => other,
    })?;
    if header.format != name {
        let advice = match header.format.as_str() {
            v1::NAME => "; it is a save, so give it to load_state",
            take_format::NAME => "; it is a take, so give it to apply_changes",
            _ => "",
        };
        return Err(Refusal::InvalidSave(format!(
            "its format is not \"{name}\"{advice}"
        )));
    }
    match u64::try_from(header.version.0) {
        Ok(found) if found > supported => Err(Refusal::UnsupportedVersion { found, supported }),
        Ok(found @ 1..) => Ok((text, found)),
        _ => Err(Refusal::InvalidSave(format!(
            "there is no version {}",
            header.version.0
        ))),
    }
}

pub(crate) fn read_state(text: &str) -> Result<State> {
    let format = Format {
        name: v1::NAME,
        writer: "save_state",
        version: v4::VERSION,
    };
    let (text, version) = header(text, &format)?;
    let state = match version {
        v1::VERSION => migrate::state_of(parse(text)?, v2::Additions::default()),
        v2::VERSION => {
            let (save, additions) = parse::<v2::Save>(text)?.split();
            migrate::state_of(save, additions)
        }
        v3::VERSION => match parse::<v3::Settings>(text)?.first_missing_key() {
            Some(key) => Err(Refusal::invalid(format!("missing field `{key}`"))),
            None => rebuild::state_of(parse(text)?),
        },
        _ => rebuild::state_of(parse(text)?),
    };
    state.map_err(as_damage)
}

/// Turns a command's refusal of something in a text into a refusal of the whole text.
pub(super) fn as_damage(refusal: Refusal) -> Refusal {
    match refusal {
        Refusal::LimitExceeded { .. } => refusal,
        _ => damaged(&refusal.to_string()),
    }
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| damaged(&error.to_string()))
}

pub(super) fn damaged(cause: &str) -> Refusal {
    let is_long = cause.chars().nth(LONGEST_MESSAGE).is_some();
    let end = if is_long { "..." } else { "" };
    Refusal::InvalidSave(format!("{cause:.LONGEST_MESSAGE$}{end}"))
}

/// The greatest depth of nested brackets outside strings. A parser recurses to the same depth.
fn nesting_depth(text: &str) -> u64 {
    let mut depth = 0_u64;
    let mut deepest = 0;
    let mut in_string = false;
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => drop(bytes.next()),
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}
