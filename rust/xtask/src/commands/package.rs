//! `cargo xtask package`: one zip in the Asset Library's layout.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::build;
use crate::addon::{self, Manifest};
use crate::workspace::Workspace;
use crate::{files, notices};

/// Packs the addon with the libraries in `libraries`, or with a fresh one for this system.
/// Returns the zip's path.
pub fn run(workspace: &Workspace, libraries: Option<&Path>) -> Result<PathBuf> {
    let source = workspace.addon();
    let manifest = Manifest::read(&source)?;
    let (library_dir, libraries) = match libraries {
        Some(dir) => (dir.to_owned(), libraries_in(dir, &manifest)?),
        None => {
            build::library(workspace)?;
            (source.join("bin"), vec![manifest.host_library()?])
        }
    };

    let mut entries = BTreeMap::new();
    for name in files::list(&source)? {
        if !name.starts_with("bin/") {
            entries.insert(name.clone(), fs::read(source.join(name))?);
        }
    }
    for name in &libraries {
        entries.insert(format!("bin/{name}"), fs::read(library_dir.join(name))?);
    }
    entries.insert(addon::MANIFEST.into(), manifest.restricted_to(&libraries).into());
    entries.insert("LICENSE".into(), files::read(&workspace.root.join("LICENSE"))?.into());
    entries.insert("THIRD_PARTY_NOTICES.txt".into(), notices::generate()?.into());

    let path = workspace.root.join(concat!("dist/tactical_move-", env!("CARGO_PKG_VERSION"), ".zip"));
    files::write(&path, zip(&entries)?)?;
    println!("Wrote {} with {}", path.display(), libraries.join(", "));
    Ok(path)
}

/// The libraries in `dir`. Any other file is an error, since a misnamed one would drop a platform.
fn libraries_in<'a>(dir: &Path, manifest: &'a Manifest) -> Result<Vec<&'a str>> {
    let found = files::list(dir)?;
    let mut known: Vec<_> = manifest.libraries().collect();
    ensure!(
        !found.is_empty() && found.iter().all(|name| known.contains(&name.as_str())),
        "{} must hold one or more of {known:?} and nothing else, but holds {found:?}",
        dir.display(),
    );
    known.retain(|library| found.iter().any(|name| name == library));
    Ok(known)
}

fn zip(entries: &BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in entries {
        let mode = if name.starts_with("bin/") { 0o755 } else { 0o644 };
        let options = SimpleFileOptions::default().unix_permissions(mode);
        zip.start_file(format!("{}/{name}", addon::FOLDER), options)?;
        zip.write_all(contents)?;
    }
    Ok(zip.finish()?.into_inner())
}
