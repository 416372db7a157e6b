//! Profiles and rules, each read from a Dictionary or its Resource, and given back as a Dictionary.

pub mod profile;
pub mod rules;
mod source;

pub use source::settings;
