//! `cargo xtask bench`: runs the benchmarks in headless Godot.

use std::time::Duration;

use anyhow::Result;

use super::RunOptions;
use crate::godot::{Engine, Run};
use crate::workspace::Workspace;

const TIME_LIMIT: Duration = Duration::from_secs(2 * 60 * 60);

/// Runs `tests/bench/run.gd`, showing its output as it comes.
pub fn run(workspace: &Workspace, options: &RunOptions) -> Result<()> {
    let engine = Engine::find()?;
    let project = options.stage(&engine, workspace)?;
    project.import()?;
    let command = options.script(workspace, &project, "res://tests/bench/run.gd");
    Run::script(command, "Benchmarks complete", TIME_LIMIT).require_clean("the benchmarks")
}
