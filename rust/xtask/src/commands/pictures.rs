//! `cargo xtask pictures`: makes the manual's pictures again.

use anyhow::Result;

use super::RunOptions;
use crate::godot::{Engine, Run, time_limit};
use crate::workspace::Workspace;

/// Runs the script that poses each subject in a window, and saves it under `docs/images`.
pub fn run(workspace: &Workspace, options: &RunOptions) -> Result<()> {
    let engine = Engine::find()?;
    let project = options.stage(&engine, workspace)?;
    project.import()?;
    let command = options.script(workspace, &project, "res://tests/pictures/run.gd");
    Run::script(command, "Pictures complete", time_limit()?).require_clean("the pictures")
}
