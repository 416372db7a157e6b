//! `cargo xtask test`: the cargo tests, then the Godot tests and the manual's examples.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};

use super::RunOptions;
use crate::examples;
use crate::godot::{Engine, Project, Run, time_limit};
use crate::process::{self, Clock};
use crate::tally::Tally;
use crate::workspace::{self, Workspace};

/// Covers a cold build and every cargo test.
const CARGO_TIME_LIMIT: Duration = Duration::from_secs(60 * 60);

/// Runs the tests and always ends with the total. A stage that cannot run counts as one failure.
pub fn run(workspace: &Workspace, options: &RunOptions, godot_only: bool) -> ExitCode {
    let mut total = Tally::default();
    if !godot_only && !options.no_build {
        total += or_one_failure(cargo_tests(workspace, options));
    }
    total += or_one_failure(godot_tests(workspace, options));
    if total == Tally::default() {
        eprintln!("error: no test matched");
        total.failed = 1;
    }
    println!("\n{total}");
    if total.failed == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// A run of the tests in an imported project.
pub fn runner(workspace: &Workspace, options: &RunOptions, project: &Project) -> Result<Run> {
    let command = options.script(workspace, project, "res://tests/run.gd");
    Ok(Run::script(command, "Tests complete", time_limit()?))
}

fn or_one_failure(stage: Result<Tally>) -> Tally {
    stage.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        Tally {
            failed: 1,
            ..Tally::default()
        }
    })
}

fn cargo_tests(workspace: &Workspace, options: &RunOptions) -> Result<Tally> {
    let mut command = workspace::cargo();
    command.args([
        "test",
        "--workspace",
        "--no-fail-fast",
        "--color=never",
        "--",
    ]);
    command.args(&options.filter);
    options.set_environment(workspace, &mut command);

    let mut tally = Tally::default();
    let status = process::stream(command, CARGO_TIME_LIMIT, |line| {
        println!("{line}");
        tally += Tally::from_cargo_line(line).unwrap_or_default();
        Clock::Keep
    })?;
    let Some(status) = status else {
        bail!("the cargo tests hung")
    };
    if !status.success() {
        // A compile error or an aborted test program reports no failed test.
        tally.failed = tally.failed.max(1);
    }
    Ok(tally)
}

fn godot_tests(workspace: &Workspace, options: &RunOptions) -> Result<Tally> {
    let engine = Engine::find()?;
    let project = options.stage(&engine, workspace)?;
    for example in examples::all(&workspace.root)? {
        example.install(&project.dir)?;
    }
    project.import()?;
    runner(workspace, options, &project)?.tally()
}
