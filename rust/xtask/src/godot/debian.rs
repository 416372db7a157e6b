//! A private Godot for Debian, whose stable release may have only Godot 3.
//!
//! Debian testing's packages are unpacked into a cache folder with the libraries they need.
//! This takes no root rights and leaves the system's packages as they are.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{files, host, process};

const DEFAULT_SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
/// The editor is last, since its launcher marks the copy as complete.
const PROGRAMS: [&str; 3] = ["godot-template-debug", "godot-template-release", "godot"];
/// The tool that relinks the programs, and Mesa's software renderer for running under Xvfb.
const EXTRAS: [&str; 5] = [
    "patchelf",
    "libgl1",
    "libglx-mesa0",
    "libegl1",
    "libgl1-mesa-dri",
];

/// The private editor and release template, unpacked first if need be.
pub fn private_copy() -> Result<(PathBuf, PathBuf)> {
    let prefix = host::cache_folder()?.join("godot4-debian");
    let binary = prefix.join("bin/godot");
    if !binary.exists() {
        fs::create_dir_all(prefix.join("bin"))?;
        let lock = File::create(prefix.join("lock"))?;
        lock.lock()?;
        // Another run may have finished the job while this one waited for the lock.
        if !binary.exists() {
            install(&prefix)?;
        }
    }
    Ok((binary, prefix.join("root/usr/bin/godot-template-release")))
}

fn install(prefix: &Path) -> Result<()> {
    println!("Unpacking Debian's Godot 4 into {}", prefix.display());
    let root = prefix.join("root");
    let libs = root.join(format!("usr/lib/{}-linux-gnu", env::consts::ARCH));
    unpack(&prefix.join("apt"), &root)?;
    relink(&root, &libs)?;
    for program in PROGRAMS {
        let launcher = prefix.join("bin").join(program);
        write_launcher(&launcher, &root.join("usr/bin").join(program), &root, &libs)?;
    }
    Ok(())
}

/// Downloads the packages with an apt state of their own in `apt`, and extracts them into `root`.
fn unpack(apt: &Path, root: &Path) -> Result<()> {
    let suite = env::var("GODOT_DEBIAN_SUITE").unwrap_or_else(|_| DEFAULT_SUITE.into());
    let sources = [
        "/etc/apt/sources.list",
        "/etc/apt/sources.list.d/debian.sources",
    ]
    .map(|path| fs::read_to_string(path).unwrap_or_default())
    .join("\n");
    let mirror = mirror(&sources).context("apt's sources name no Debian mirror")?;
    files::write(
        &apt.join("sources.list"),
        format!("deb [signed-by={KEYRING}] {mirror} {suite} main\n"),
    )?;
    files::write(&apt.join("status"), "")?;
    fs::create_dir_all(apt.join("lists/partial"))?;
    fs::create_dir_all(apt.join("cache/archives/partial"))?;

    let user = process::output(Command::new("id").arg("-un"))?;
    let dir = apt.display();
    let options = [
        format!("Dir::Etc::sourcelist={dir}/sources.list"),
        "Dir::Etc::sourceparts=-".into(),
        format!("Dir::State::lists={dir}/lists"),
        format!("Dir::State::status={dir}/status"),
        format!("Dir::Cache={dir}/cache"),
        format!("APT::Sandbox::User={}", user.trim()),
        "Debug::NoLocking=1".into(),
    ];
    let apt_get = || {
        let mut command = Command::new("apt-get");
        command
            .arg("-qq")
            .args(options.iter().flat_map(|option| ["-o", option]));
        command
    };
    process::run(apt_get().arg("update"))?;
    let download = [
        "install",
        "--yes",
        "--download-only",
        "--no-install-recommends",
    ];
    process::run(apt_get().args(download).args(PROGRAMS).args(EXTRAS))?;

    files::remove_tree(root)?;
    for package in files_named(&apt.join("cache/archives"), |name| name.ends_with(".deb"))? {
        process::run(
            Command::new("dpkg-deb")
                .arg("--extract")
                .arg(package)
                .arg(root),
        )?;
    }
    files::remove_tree(apt)
}

/// The Debian mirror that this system already uses.
fn mirror(sources: &str) -> Option<&str> {
    let lines = sources
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'));
    let mut words = lines.flat_map(str::split_whitespace);
    words.find(|word| word.starts_with("http") && word.trim_end_matches('/').ends_with("/debian"))
}

/// Points the programs at the unpacked loader and libraries instead of the system's older ones.
fn relink(root: &Path, libs: &Path) -> Result<()> {
    let loaders = files_named(libs, |name| name.starts_with("ld-linux"))?;
    let loader = loaders.first().context("the packages hold no loader")?;
    let patchelf = || {
        let mut command = Command::new(loader);
        command
            .arg("--library-path")
            .arg(libs)
            .arg(root.join("usr/bin/patchelf"));
        command
    };
    // These carry search paths of their own, which would hide the engine's.
    for library in files_named(libs, |name| {
        name.starts_with("libpulse") || name.starts_with("libLLVM")
    })? {
        process::run(patchelf().arg("--remove-rpath").arg(library))?;
    }
    let search_path = format!("{0}:{0}/pulseaudio", libs.display());
    for program in PROGRAMS {
        let mut command = patchelf();
        command.arg("--set-interpreter").arg(loader);
        command.args(["--force-rpath", "--set-rpath", &search_path]);
        process::run(command.arg(root.join("usr/bin").join(program)))?;
    }
    Ok(())
}

/// Writes a script that starts `program` with the unpacked graphics drivers, once it is seen to
/// work.
fn write_launcher(launcher: &Path, program: &Path, root: &Path, libs: &Path) -> Result<()> {
    let quoted = |path: &Path| format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"));
    let script = format!(
        "#!/bin/sh\nexport LIBGL_DRIVERS_PATH={} __EGL_VENDOR_LIBRARY_DIRS={}\nexport \
         GODOT_SILENCE_ROOT_WARNING=1\nexec {} \"$@\"\n",
        quoted(&libs.join("dri")),
        quoted(&root.join("usr/share/glvnd/egl_vendor.d")),
        quoted(program),
    );
    let partial = launcher.with_extension("partial");
    files::write(&partial, script)?;
    fs::set_permissions(&partial, fs::metadata(program)?.permissions())?;
    process::output(Command::new(&partial).args(["--headless", "--version"]))?;
    Ok(fs::rename(partial, launcher)?)
}

/// The regular files directly in `dir` whose names match.
fn files_named(dir: &Path, matches: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        if entry.file_type()?.is_file() && matches(&entry.file_name().to_string_lossy()) {
            paths.push(entry.path());
        }
    }
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mirror_is_not_a_comment_or_the_security_archive() {
        let sources = "# deb http://old.example/debian stable main\n\
                       URIs: http://mirror.example/debian-security\n\
                       deb http://mirror.example/debian/ stable main";
        assert_eq!(mirror(sources), Some("http://mirror.example/debian/"));
    }
}
