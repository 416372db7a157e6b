//! The third-party notices for the crates that are linked into the library.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::workspace::{self, PACKAGE};
use crate::{files, process};

const INTRODUCTION: &str = include_str!("../assets/notices-introduction.txt");

/// The notices file: each crate with its licence and source, then each distinct licence text.
pub fn generate() -> Result<String> {
    let metadata = workspace::metadata(&[])?;
    let linked = linked_crates()?;
    let mut notices = String::from(INTRODUCTION);
    let mut texts: Vec<(String, Vec<String>)> = Vec::new();

    for package in metadata["packages"]
        .as_array()
        .context("cargo metadata has no packages")?
    {
        let field = |key: &str| package[key].as_str().unwrap_or("not stated");
        let title = format!("{} v{}", field("name"), field("version"));
        // Only this workspace's own crates have no source.
        if package["source"].is_null() || !linked.contains(&title) {
            continue;
        }
        writeln!(
            notices,
            "\n{title}\n  Licence: {}\n  Source: {}",
            field("license"),
            field("repository")
        )?;
        for text in
            licence_texts(package).with_context(|| format!("no licence text for {title}"))?
        {
            match texts.iter_mut().find(|(known, _)| *known == text) {
                Some((_, crates)) => crates.push(title.clone()),
                None => texts.push((text, vec![title.clone()])),
            }
        }
    }

    let rule = "=".repeat(79);
    for (text, crates) in texts {
        writeln!(
            notices,
            "\n{rule}\n{}\n{rule}\n\n{}",
            crates.join("\n"),
            text.trim_end()
        )?;
    }
    Ok(notices)
}

/// "name vVERSION" of each crate linked on any platform. Unlike `cargo metadata`, `cargo tree`
/// leaves out macros and the features that only tests and tools turn on.
fn linked_crates() -> Result<BTreeSet<String>> {
    let args = [
        "--edges=normal,no-proc-macro",
        "--target=all",
        "--prefix=none",
        "--color=never",
    ];
    let tree = process::output(
        workspace::cargo()
            .args(["tree", "--package", PACKAGE])
            .args(args),
    )?;
    Ok(tree
        .lines()
        .map(|line| line.split(" (").next().unwrap_or(line).to_owned())
        .collect())
}

fn licence_texts(package: &Value) -> Result<Vec<String>> {
    let manifest = package["manifest_path"]
        .as_str()
        .context("no manifest path")?;
    let dir = Path::new(manifest).with_file_name("");
    let is_licence = |name: &&String| {
        let prefixes = [
            "LICENSE",
            "LICENCE",
            "UNLICENSE",
            "COPYING",
            "COPYRIGHT",
            "NOTICE",
        ];
        prefixes
            .iter()
            .any(|prefix| name.to_uppercase().starts_with(prefix))
    };
    let names = files::list(&dir)?;
    let mut texts = names
        .iter()
        .filter(is_licence)
        .map(|name| fs_err::read_to_string(dir.join(name)))
        .collect::<Result<Vec<_>, _>>()?;
    // The godot crates are published without their licence file.
    if texts.is_empty() && package["license"] == "MPL-2.0" {
        texts.push(include_str!("../assets/MPL-2.0.txt").into());
    }
    ensure!(!texts.is_empty(), "the crate has no licence file");
    Ok(texts)
}
