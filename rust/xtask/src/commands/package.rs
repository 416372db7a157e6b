//! `cargo xtask package`: one zip that installs by hand and through the Asset Library.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fs_err as fs;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::build;
use crate::addon::{self, Manifest};
use crate::workspace::Workspace;
use crate::{files, notices, platforms};

/// The contents of files, by name.
type Files = BTreeMap<String, Vec<u8>>;

// A doc comment here would replace the command's help.
#[derive(clap::Args, Default)]
pub struct Options {
    /// Build for Windows, macOS, Linux and the web, instead of for this system
    #[arg(long)]
    pub all_platforms: bool,
    /// Pack the libraries in this folder instead of building one, or besides all platforms
    #[arg(long, value_name = "DIR", value_parser = files::existing_dir)]
    pub libraries: Option<PathBuf>,
}

/// Packs the addon, and returns the zip's path.
pub fn run(workspace: &Workspace, options: &Options) -> Result<PathBuf> {
    let source = workspace.addon();
    let manifest = Manifest::read(&source)?;
    let libraries = libraries(workspace, options, &manifest)?;
    let names: Vec<_> = libraries.keys().map(String::as_str).collect();
    let manifest = manifest.restricted_to(&names);

    let mut contents = Files::new();
    for name in files::list(&source)?
        .into_iter()
        .filter(|name| !name.starts_with("bin/"))
    {
        contents.insert(name.clone(), fs::read(source.join(name))?);
    }
    contents.extend(
        libraries
            .iter()
            .map(|(name, bytes)| (format!("bin/{name}"), bytes.clone())),
    );
    contents.insert(addon::MANIFEST.into(), manifest.text().into());
    contents.insert(
        "LICENSE".into(),
        fs::read_to_string(workspace.root.join("LICENSE"))?.into(),
    );
    contents.insert(
        "THIRD_PARTY_NOTICES.txt".into(),
        notices::generate()?.into(),
    );
    for file in manifest.files() {
        ensure!(
            contents.contains_key(file),
            "{} names {file}, which is missing",
            addon::MANIFEST
        );
    }

    let path = workspace.root.join(concat!(
        "dist/tactical_move-",
        env!("CARGO_PKG_VERSION"),
        ".zip"
    ));
    files::write(&path, zip(&contents)?)?;
    println!("Wrote {} with {}", path.display(), names.join(", "));
    Ok(path)
}

/// Builds or gathers the libraries, and checks them.
fn libraries(workspace: &Workspace, options: &Options, manifest: &Manifest) -> Result<Files> {
    let mut libraries = Files::new();
    if options.all_platforms {
        libraries.extend(libraries_in(&platforms::build_all(workspace)?, manifest)?);
    }
    if let Some(dir) = &options.libraries {
        libraries.extend(libraries_in(dir, manifest)?);
    }
    let is_for_this_system = libraries.is_empty();
    if is_for_this_system {
        libraries.insert(
            manifest.host_library()?.into(),
            fs::read(build::library(workspace)?)?,
        );
    }

    let mut problems = Vec::new();
    for (name, bytes) in &libraries {
        problems.extend(
            platforms::problems(name, bytes)
                .iter()
                .map(|problem| format!("\n    {name} {problem}")),
        );
    }
    let problems = problems.concat();
    ensure!(
        problems.is_empty() || is_for_this_system,
        "the libraries would not load:{problems}"
    );
    if !problems.is_empty() {
        println!(
            "This zip may load only on systems like this one (see --all-platforms):{problems}"
        );
    }
    Ok(libraries)
}

/// The libraries in `dir`. Any other file is an error, since a misnamed one would drop a platform.
fn libraries_in(dir: &Path, manifest: &Manifest) -> Result<Files> {
    let found = files::list(dir)?;
    let known: Vec<_> = manifest.libraries().collect();
    ensure!(
        !found.is_empty() && found.iter().all(|name| known.contains(&name.as_str())),
        "{} must hold one or more of {known:?} and nothing else, but holds {found:?}",
        dir.display(),
    );
    found
        .into_iter()
        .map(|name| Ok((name.clone(), fs::read(dir.join(name))?)))
        .collect()
}

fn zip(addon: &Files) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in addon {
        let mode = if name.starts_with("bin/") {
            0o755
        } else {
            0o644
        };
        let options = SimpleFileOptions::default().unix_permissions(mode);
        zip.start_file(format!("{}/{name}", addon::FOLDER), options)?;
        zip.write_all(contents)?;
    }
    // The Asset Library strips a zip's top folder unless something lies beside it.
    zip.start_file("tactical_move.txt", SimpleFileOptions::default())?;
    zip.write_all(include_bytes!("../../assets/top_level_note.txt"))?;
    Ok(zip.finish()?.into_inner())
}
