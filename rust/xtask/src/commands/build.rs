//! `cargo xtask build`: leaves a release library in the addon.

use std::env::consts::DLL_SUFFIX;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::addon::Manifest;
use crate::workspace::{self, PACKAGE, Workspace};
use crate::{files, godot, process};

/// Builds the library and refreshes the demo's copy of the addon.
pub fn run(workspace: &Workspace) -> Result<()> {
    let library = library(workspace)?;
    godot::replace_addon(workspace, &workspace.demo())?;
    println!("Built {}", library.display());
    Ok(())
}

/// Builds the library into the addon and returns its path there.
pub fn library(workspace: &Workspace) -> Result<PathBuf> {
    let args = [
        "build",
        "--release",
        "--package",
        PACKAGE,
        "--message-format=json-render-diagnostics",
    ];
    let messages = process::output(workspace::cargo().args(args))?;
    let built = messages
        .lines()
        .find_map(built_library)
        .context("cargo built no library")?;
    let installed = installed_library(workspace)?;
    files::copy_atomically(&built, &installed)?;
    Ok(installed)
}

/// Where the addon keeps this system's library.
pub fn installed_library(workspace: &Workspace) -> Result<PathBuf> {
    let addon = workspace.addon();
    Ok(addon
        .join("bin")
        .join(Manifest::read(&addon)?.host_library()?))
}

/// The library's path, if this is the message in which cargo reports it.
fn built_library(message: &str) -> Option<PathBuf> {
    let message: Value = serde_json::from_str(message).ok()?;
    let mut paths = message["filenames"]
        .as_array()?
        .iter()
        .filter_map(Value::as_str);
    let path = paths.find(|path| path.ends_with(DLL_SUFFIX))?;
    (message["target"]["name"] == PACKAGE).then(|| path.into())
}
