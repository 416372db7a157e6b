//! `cargo xtask demo`: builds and runs the demo.

use std::env;
use std::process::Command;

use anyhow::Result;

use super::build;
use crate::godot::{Engine, Project, Run, time_limit};
use crate::process;
use crate::workspace::Workspace;

/// Opens the demo in a window, or plays its tour where there is no display.
pub fn run(workspace: &Workspace) -> Result<()> {
    let engine = Engine::find()?;
    build::run(workspace)?;
    let project = Project::open(&engine, workspace.demo());
    project.import()?;
    if has_display() {
        return process::run(&mut project.windowed());
    }
    println!("No display: playing the demo's tour.");
    tour(project.windowed())
}

/// Plays the scripted tour, given the command that starts the demo.
pub fn tour(mut demo: Command) -> Result<()> {
    demo.args(["--headless", "--", "--tour"]);
    Run::script(demo, "Tour complete", time_limit()?).require_clean("the tour")
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
