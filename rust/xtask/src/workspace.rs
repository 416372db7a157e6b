//! Where the checkout and its build folder are, according to cargo.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{addon, process};

/// The cargo package that builds the extension's library.
pub const PACKAGE: &str = "tactical_move";

/// The checkout that `cargo xtask` was started in.
pub struct Workspace {
    /// The top of the checkout.
    pub root: PathBuf,
    /// Cargo's build folder, which `CARGO_TARGET_DIR` may move.
    pub target: PathBuf,
}

impl Workspace {
    /// Finds the workspace around the current folder.
    pub fn locate() -> Result<Self> {
        let metadata = metadata(&["--no-deps"])?;
        let path = |key: &str| {
            let text = metadata[key].as_str();
            text.map(PathBuf::from)
                .with_context(|| format!("cargo metadata has no {key}"))
        };
        Ok(Self {
            root: path("workspace_root")?,
            target: path("target_directory")?,
        })
    }

    /// The addon's folder.
    pub fn addon(&self) -> PathBuf {
        self.root.join(addon::FOLDER)
    }

    /// The demo project's folder.
    pub fn demo(&self) -> PathBuf {
        self.root.join("godot-project")
    }
}

/// A command for the cargo that started this program.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// The parsed output of `cargo metadata`.
pub fn metadata(args: &[&str]) -> Result<Value> {
    let json = process::output(cargo().args(["metadata", "--format-version=1"]).args(args))?;
    Ok(serde_json::from_str(&json)?)
}
