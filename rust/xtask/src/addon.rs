//! The addon's `.gdextension` file, which says what library each platform needs.

use std::env::consts::{ARCH, OS};
use std::path::Path;

use anyhow::{Context, Result};

/// The addon's folder, in the checkout and in any Godot project.
pub const FOLDER: &str = "addons/tactical_move";
/// The name of the `.gdextension` file in that folder.
pub const MANIFEST: &str = "tactical_move.gdextension";

/// The text of the `.gdextension` file.
pub struct Manifest(String);

impl Manifest {
    /// Reads the manifest in an addon folder.
    pub fn read(addon: &Path) -> Result<Self> {
        Ok(Self(fs_err::read_to_string(addon.join(MANIFEST))?))
    }

    /// The file name of every platform's library.
    pub fn libraries(&self) -> impl Iterator<Item = &str> {
        self.0
            .lines()
            .filter_map(library_entry)
            .map(|(_, file)| file)
    }

    /// The file name of the library for the system that this program runs on.
    pub fn host_library(&self) -> Result<&str> {
        let host = format!("{OS}.{}", host_architecture());
        let mut entries = self.0.lines().filter_map(library_entry);
        let entry = entries.find(|&(platform, _)| platform == host || platform == OS);
        Ok(entry
            .with_context(|| format!("{MANIFEST} lists no library for {host}"))?
            .1)
    }

    /// Every file that the manifest names, relative to the addon's folder.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let values = self.0.lines().filter_map(|line| line.split('"').nth(1));
        values.filter(|value| value.contains('/'))
    }

    /// The manifest without the platforms whose library is not among `present`.
    pub fn restricted_to(&self, present: &[&str]) -> Self {
        let keep =
            |line: &&str| library_entry(line).is_none_or(|(_, file)| present.contains(&file));
        Self(
            self.0
                .lines()
                .filter(keep)
                .flat_map(|line| [line, "\n"])
                .collect(),
        )
    }

    /// The file's contents.
    pub fn text(&self) -> &str {
        &self.0
    }
}

/// This system's processor, as Godot names it.
pub fn host_architecture() -> &'static str {
    if ARCH == "aarch64" { "arm64" } else { ARCH }
}

/// Splits a line of the `[libraries]` section into its platform and file name.
fn library_entry(line: &str) -> Option<(&str, &str)> {
    let (platform, path) = line.split_once('=')?;
    let (_, file) = path.split_once("\"bin/")?;
    Some((platform.trim(), file.trim_end().strip_suffix('"')?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn manifest() -> Manifest {
        Manifest(include_str!("../../../addons/tactical_move/tactical_move.gdextension").into())
    }

    #[test]
    fn lists_a_library_for_this_system() {
        assert!(
            manifest()
                .host_library()
                .unwrap()
                .ends_with(std::env::consts::DLL_SUFFIX)
        );
    }

    #[test]
    fn restricting_drops_absent_platforms_and_nothing_else() {
        let restricted = manifest().restricted_to(&["tactical_move.dll"]);
        assert!(restricted.text().contains("entry_symbol"));
        assert!(
            restricted
                .files()
                .any(|file| file == "icons/move_transaction.svg")
        );
        assert!(restricted.libraries().eq(["tactical_move.dll"]));
    }

    #[test]
    fn every_path_is_relative() {
        assert!(!manifest().text().contains("res://"));
    }
}
