//! A private Godot for Debian, whose stable release may have only Godot 3.
//!
//! Debian testing's packages are unpacked into a cache folder with the libraries they need.
//! This takes no root rights and leaves the system's packages as they are.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use fs_err::{self as fs, File};

use crate::{files, host, process};

const APT_FUNCTIONS: &str = include_str!("../../scripts/apt.sh");
/// The editor is last, since its launcher marks the copy as complete.
const PROGRAMS: [&str; 3] = ["godot-template-debug", "godot-template-release", "godot"];
/// The tool that relinks the programs, and Mesa's software renderers for running under Xvfb.
const EXTRAS: [&str; 8] = [
    "libvulkan1",
    "mesa-vulkan-drivers",
    "libdisplay-info3",
    "patchelf",
    "libgl1",
    "libglx-mesa0",
    "libegl1",
    "libgl1-mesa-dri",
];

/// The private editor and release template, unpacked first if need be.
pub fn private_copy() -> Result<(PathBuf, PathBuf)> {
    let prefix = host::cache_folder()?.join("godot4-debian-vulkan");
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
    unpack(&root)?;
    relink(&root, &libs)?;
    for program in PROGRAMS {
        let launcher = prefix.join("bin").join(program);
        write_launcher(&launcher, &root.join("usr/bin").join(program), &root, &libs)?;
    }
    Ok(())
}

/// Downloads the packages, and extracts them into `root`.
fn unpack(root: &Path) -> Result<()> {
    files::remove_tree(root)?;
    fs::create_dir_all(root)?;
    let script = format!("{APT_FUNCTIONS}\nunpack_debian \"$godot_suite\" \"$@\"");
    let mut bash = Command::new("bash");
    bash.args(["-euo", "pipefail", "-c", &script, "apt.sh"]);
    process::run(bash.args(PROGRAMS).args(EXTRAS).current_dir(root))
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
        ["libpulse", "libLLVM", "libvulkan_lvp"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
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
    let drivers = root.join("usr/share/vulkan/icd.d");
    let vulkan = files_named(&drivers, |name| name.starts_with("lvp_icd"))?;
    let script = format!(
        "#!/bin/sh\nexport LIBGL_DRIVERS_PATH={} __EGL_VENDOR_LIBRARY_DIRS={}\nexport \
         VK_DRIVER_FILES={} GODOT_SILENCE_ROOT_WARNING=1\nexec {} \"$@\"\n",
        quoted(&libs.join("dri")),
        quoted(&root.join("usr/share/glvnd/egl_vendor.d")),
        quoted(
            vulkan
                .first()
                .context("the packages hold no software Vulkan")?
        ),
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
