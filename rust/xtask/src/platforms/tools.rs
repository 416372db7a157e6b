//! Toolchains and test engines, which `scripts/setup.sh` installs into a cache folder.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::workspace::Workspace;
use crate::{host, process};

const WHAT_TO_INSTALL: &str = "\
other platforms are built on x86_64 Debian, with Python 3 (python3-venv) and micromamba installed;
a `rust:1-bookworm` container will do. To build by hand elsewhere, install Rust with rust-src and
    Linux    cargo-zigbuild and Zig
    Windows  mingw-w64, or MSVC with a static C runtime
    macOS    both Apple targets, lipo and codesign
    the web  Emscripten 4.0
and then pack the libraries with `cargo xtask package --libraries DIR`";

/// The cache folder, with some parts known to be installed in it.
pub struct Tools(PathBuf);

impl Tools {
    /// Installs those of `parts` that are missing.
    pub fn install(workspace: &Workspace, parts: &[&str]) -> Result<Self> {
        let is_debian = host::distribution() == "debian" && env::consts::ARCH == "x86_64";
        let has_installers = ["python3", "micromamba"]
            .iter()
            .all(|name| host::find_program(name).is_some());
        ensure!(is_debian && has_installers, WHAT_TO_INSTALL);
        let cache = host::cache_folder()?.join("tactical_move");
        let script = workspace.root.join("rust/xtask/scripts/setup.sh");
        process::run(Command::new("bash").arg(script).arg(&cache).args(parts))?;
        Ok(Self(cache))
    }

    /// A path that starts with the name of a part.
    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.join(relative)
    }
}
