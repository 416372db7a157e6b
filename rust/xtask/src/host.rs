//! What this machine is and has.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};

/// The Linux distribution's ID, or nothing on other systems.
pub fn distribution() -> String {
    let release = fs::read_to_string("/etc/os-release").unwrap_or_default();
    let id = release.lines().find_map(|line| line.strip_prefix("ID="));
    id.unwrap_or_default().trim_matches('"').to_owned()
}

/// The user's folder for caches.
pub fn cache_folder() -> Result<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .filter(|dir| dir.is_absolute());
    chosen
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .context("there is no home folder")
}

/// The programs of that name on `PATH`, in order.
pub fn programs_named(name: &str) -> Vec<PathBuf> {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .map(|dir| dir.join(&file))
        .filter(|path| path.is_file())
        .collect()
}

/// The first program of that name on `PATH`.
pub fn find_program(name: &str) -> Option<PathBuf> {
    programs_named(name).into_iter().next()
}
