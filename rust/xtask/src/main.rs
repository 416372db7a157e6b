//! `cargo xtask`: builds, tests and packages tactical_move.

mod addon;
mod commands;
mod examples;
mod files;
mod godot;
mod host;
mod notices;
mod platforms;
mod process;
mod tally;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use commands::{
    RunOptions, bench, build, demo, lint, package, pictures, test, verify_package, verify_platform,
};
use workspace::Workspace;

/// Builds, tests and packages tactical_move.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the release library into addons/tactical_move/bin
    Build,
    /// Build and run the demo; without a display, play its scripted tour
    Demo,
    /// Run the cargo tests, the headless Godot tests and the manual's examples
    Test {
        #[command(flatten)]
        options: RunOptions,
        /// Skip the cargo tests
        #[arg(long)]
        godot_only: bool,
    },
    /// Run the benchmarks in headless Godot
    Bench(RunOptions),
    /// Make the manual's pictures again
    Pictures(RunOptions),
    /// Check the formatting, lints and types of Rust and GDScript
    Lint,
    /// Write the addon's zip to dist/
    Package(package::Options),
    /// Try the zip in an empty project and in an export of the demo
    VerifyPackage {
        /// Instead, run the all-platform zip in an engine for this platform
        #[arg(long)]
        platform: Option<verify_platform::Platform>,
    },
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    let workspace = Workspace::locate()?;
    match task {
        Task::Build => build::run(&workspace)?,
        Task::Demo => demo::run(&workspace)?,
        Task::Test {
            options,
            godot_only,
        } => return Ok(test::run(&workspace, &options, godot_only)),
        Task::Bench(options) => bench::run(&workspace, &options)?,
        Task::Pictures(options) => pictures::run(&workspace, &options)?,
        Task::Lint => lint::run(&workspace)?,
        Task::Package(options) => drop(package::run(&workspace, &options)?),
        Task::VerifyPackage { platform: None } => verify_package::run(&workspace)?,
        Task::VerifyPackage {
            platform: Some(platform),
        } => verify_platform::run(&workspace, platform)?,
    }
    Ok(ExitCode::SUCCESS)
}
