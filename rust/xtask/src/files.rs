//! File operations whose errors name the path.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

/// Parses a command-line argument into the absolute path of a folder that exists.
pub fn existing_dir(text: &str) -> Result<PathBuf> {
    ensure!(Path::new(text).is_dir(), "no such folder");
    Ok(path::absolute(text)?)
}

/// Reads a text file.
pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a file, creating its folder.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    create_parent(path)?;
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// Copies a file, creating the destination's folder.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    create_parent(to)?;
    fs::copy(from, to)
        .with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))?;
    Ok(())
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
        fs::remove_dir_all(dir).with_context(|| format!("cannot remove {}", dir.display()))?;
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

fn create_parent(path: &Path) -> Result<()> {
    let parent = path.parent().unwrap_or(path);
    fs::create_dir_all(parent).with_context(|| format!("cannot create {}", parent.display()))
}
