//! Finds a Godot that is new enough.

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::debian;
use crate::{host, process};

const MINIMUM_VERSION: (u32, u32) = (4, 3);

/// A Godot editor binary.
pub struct Engine {
    /// The program to run.
    pub binary: PathBuf,
    /// A Linux release export template of the same version, if one is at hand.
    pub release_template: Option<PathBuf>,
}

impl Engine {
    /// Tries `GODOT4_BIN`, then `PATH`, then on Debian a private copy, unpacked on first use.
    pub fn find() -> Result<Self> {
        let mut release_template = path_from_env("GODOT4_RELEASE_TEMPLATE")?;
        let binary = if let Some(binary) = path_from_env("GODOT4_BIN")? {
            require_version(&binary).context("GODOT4_BIN is not usable")?;
            binary
        } else if let Some(binary) = on_path() {
            binary
        } else if host::distribution() == "debian" {
            let (editor, template) =
                debian::private_copy().context("cannot unpack Godot; set GODOT4_BIN instead")?;
            release_template = release_template.or(Some(template));
            editor
        } else {
            bail!(
                "Godot 4.3 or later was not found. Set GODOT4_BIN, or install it:\n    {}",
                install_line()
            );
        };
        Ok(Self {
            binary,
            release_template,
        })
    }
}

/// A variable's value, made absolute unless it is a bare program name to look up on `PATH`.
fn path_from_env(name: &str) -> Result<Option<PathBuf>> {
    Ok(
        match env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
        {
            Some(path) if path.is_file() => Some(path::absolute(path)?),
            other => other,
        },
    )
}

fn on_path() -> Option<PathBuf> {
    ["godot4", "godot", "Godot"]
        .into_iter()
        .flat_map(host::programs_named)
        .find(|binary| require_version(binary).is_ok())
}

fn require_version(binary: &Path) -> Result<()> {
    let text = process::output(Command::new(binary).args(["--headless", "--version"]))?;
    ensure!(
        is_supported(&text),
        "Godot 4.3 or later is needed, but {} says {:?}",
        binary.display(),
        text.trim()
    );
    Ok(())
}

fn is_supported(version_output: &str) -> bool {
    let version = version_output.lines().find_map(|line| {
        let mut parts = line.trim().split('.');
        Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
    });
    version.is_some_and(|version| version >= MINIMUM_VERSION)
}

fn install_line() -> &'static str {
    match (env::consts::OS, host::distribution().as_str()) {
        ("windows", _) => "winget install GodotEngine.GodotEngine",
        ("macos", _) => "brew install --cask godot",
        (_, "arch" | "manjaro") => "sudo pacman -S godot",
        (_, "fedora") => "sudo dnf install godot",
        _ => {
            "flatpak install flathub org.godotengine.Godot && export \
             GODOT4_BIN=/var/lib/flatpak/exports/bin/org.godotengine.Godot"
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_as_numbers() {
        for text in ["4.3.stable.official.77dcf97d8", "notice\n4.10.1.stable\n"] {
            assert!(is_supported(text), "{text}");
        }
        for text in ["4.2.2.stable", "3.5.stable", "", "not godot"] {
            assert!(!is_supported(text), "{text}");
        }
    }
}
