//! One module for each command, and the options that `test`, `bench` and `pictures` share.

pub mod bench;
pub mod build;
pub mod demo;
pub mod lint;
pub mod package;
pub mod pictures;
pub mod test;
pub mod verify_package;
pub mod verify_platform;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::files;
use crate::godot::{Engine, Project};
use crate::workspace::Workspace;

// A doc comment here would replace the help of the commands that take these options.
#[derive(clap::Args, Default)]
pub struct RunOptions {
    /// A folder of public maps, for the tests and benchmarks that need them
    #[arg(long, value_name = "DIR", value_parser = files::existing_dir)]
    data: Option<PathBuf>,
    /// Run only what has this text in its path or name
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Use the library already in addons/tactical_move/bin, and run no cargo tests
    #[arg(long)]
    no_build: bool,
}

impl RunOptions {
    /// Stages the demo, the addon, the tests and the data's tile maps as one project.
    fn stage<'a>(&self, engine: &'a Engine, workspace: &Workspace) -> Result<Project<'a>> {
        if self.no_build {
            let library = build::installed_library(workspace)?;
            ensure!(
                library.exists(),
                "{} is missing; run `cargo xtask build`",
                library.display()
            );
        } else {
            build::library(workspace)?;
        }
        let project = Project::staged(engine, workspace)?;
        files::copy_tree(&workspace.root.join("tests"), &project.dir.join("tests"))?;
        if let Some(data) = &self.data {
            files::copy_tree(&data.join("tilemaps"), &project.dir.join("tilemaps"))?;
        }
        Ok(project)
    }

    /// A command that runs a `SceneTree` script with these options.
    fn script(&self, workspace: &Workspace, project: &Project, path: &str) -> Command {
        let mut command = project.headless(&["--script", path]);
        if let Some(filter) = &self.filter {
            command.args(["--", "--filter", filter]);
        }
        self.set_environment(workspace, &mut command);
        command
    }

    /// Tells tests where the checkout and the data are.
    fn set_environment(&self, workspace: &Workspace, command: &mut Command) {
        command.env("TACTICAL_MOVE_ROOT", &workspace.root);
        match &self.data {
            Some(data) => command.env("TACTICAL_MOVE_DATA", data),
            None => command.env_remove("TACTICAL_MOVE_DATA"),
        };
    }
}
