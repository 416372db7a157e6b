//! File operations that create the folders they need.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use walkdir::WalkDir;

/// Parses a command-line argument into the absolute path of a folder that exists.
pub fn existing_dir(text: &str) -> Result<PathBuf> {
    ensure!(Path::new(text).is_dir(), "no such folder");
    Ok(path::absolute(text)?)
}

/// Writes a file, creating its folder.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    Ok(fs::write(path, contents)?)
}

/// Copies a file, creating the destination's folder.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    Ok(fs::copy(from, to).map(drop)?)
}

/// Copies a file so that no reader sees half of it, and a running engine keeps the old one.
pub fn copy_atomically(from: &Path, to: &Path) -> Result<()> {
    let partial = to.with_file_name(format!(".partial-{}", std::process::id()));
    copy(from, &partial)?;
    fs::rename(&partial, to).with_context(|| {
        let _ = fs::remove_file(&partial);
        format!("cannot replace {}; is Godot using it?", to.display())
    })
}

/// Copies the files that [`list`] finds.
pub fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    list(from)?
        .iter()
        .try_for_each(|name| copy(&from.join(name), &to.join(name)))
}

/// Removes a folder, if it exists.
pub fn remove_tree(dir: &Path) -> Result<()> {
    if dir.exists() {
        fs::remove_dir_all(dir)?;
    }
    Ok(())
}

/// The files under `dir`, as sorted relative paths with forward slashes.
///
/// Hidden entries such as `.godot` are left out, except `.gdignore`, which Godot obeys.
pub fn list(dir: &Path) -> Result<Vec<String>> {
    let walk = WalkDir::new(dir)
        .min_depth(1)
        .follow_links(true)
        .sort_by_file_name();
    let mut names = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') || name == ".gdignore"
    }) {
        let entry = entry?;
        if entry.file_type().is_file() {
            names.push(with_forward_slashes(entry.path().strip_prefix(dir)?));
        }
    }
    Ok(names)
}

/// A path as Godot and zip files spell it on every system.
pub fn with_forward_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}
