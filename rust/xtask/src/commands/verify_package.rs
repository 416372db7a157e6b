//! `cargo xtask verify-package`: uses the zip as someone without the checkout would.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fs_err as fs;

use super::{RunOptions, demo, package, test};
use crate::godot::{Engine, Project, Run, time_limit};
use crate::tally::Tally;
use crate::workspace::Workspace;
use crate::{addon, examples, files};

const ALL_RESOURCES: &str = "export_filter=\"all_resources\"\ninclude_filter=\"\"";
const ONE_SCENE: &str =
    "export_filter=\"scenes\"\nexport_files=PackedStringArray(\"res://level.tscn\")";

/// Builds the package, then tries it in an empty project and in exported games.
pub fn run(workspace: &Workspace) -> Result<()> {
    let engine = Engine::find()?;
    let zip = package::run(workspace, &package::Options::default())?;
    run_first_example(workspace, &Project::unzipped(&engine, &zip)?)?;
    println!("Moving the addon to another folder");
    let mut moved = Project::unzipped(&engine, &zip)?;
    moved.move_addon("third party")?;
    run_first_example(workspace, &moved)?;
    match &engine.release_template {
        Some(template) => {
            tour_export(workspace, &Project::unzipped(&engine, &zip)?, template)?;
            scene_export(workspace, &Project::unzipped(&engine, &zip)?, template)?;
        }
        None => {
            println!("Export skipped: GODOT4_RELEASE_TEMPLATE names no Linux release template.")
        }
    }
    println!("Package verified");
    Ok(())
}

fn run_first_example(workspace: &Workspace, project: &Project) -> Result<()> {
    println!("Running the README's first example in an empty project");
    let from = workspace.root.join("tests");
    let to = project.dir.join("tests");
    files::copy(&from.join("run.gd"), &to.join("run.gd"))?;
    files::copy_tree(&from.join("support"), &to.join("support"))?;
    let examples = examples::in_page(&workspace.root, "README.md")?;
    examples
        .first()
        .context("README.md has no gdscript example")?
        .install(&project.dir)?;
    project.import()?;
    let tally = test::runner(workspace, &RunOptions::default(), project)?.tally()?;
    ensure!(
        tally
            == Tally {
                passed: 1,
                ..Tally::default()
            },
        "the README's example failed"
    );
    Ok(())
}

fn tour_export(workspace: &Workspace, project: &Project, template: &Path) -> Result<()> {
    println!("Exporting the demo and playing its tour");
    project.copy_demo(workspace)?;
    demo::tour(export(project, template, ALL_RESOURCES)?)
}

/// Exports one scene and what it depends on, with the include filter that the manual gives.
fn scene_export(workspace: &Workspace, project: &Project, template: &Path) -> Result<()> {
    println!("Exporting one scene and running it");
    let manual = fs::read_to_string(workspace.root.join("docs/shipping.md"))?;
    let filter = manual.lines().find(|line| line.starts_with(addon::FOLDER));
    let filter = filter.context("shipping.md gives no include filter")?;
    files::copy_tree(
        &workspace.root.join("rust/xtask/assets/one_scene"),
        &project.dir,
    )?;
    let resources = format!("{ONE_SCENE}\ninclude_filter=\"{filter}\"");
    let mut game = export(project, template, &resources)?;
    game.arg("--headless");
    Run::script(game, "Game complete", time_limit()?).require_clean("the exported scene")
}

/// Exports a project without the addon's editor scripts, and returns the command that starts it.
fn export(project: &Project, template: &Path, resources: &str) -> Result<Command> {
    let preset = include_str!("../../assets/export_presets.cfg")
        .replace("{resources}", resources)
        .replace("{template}", &files::with_forward_slashes(template))
        .replace("{architecture}", addon::host_architecture());
    files::write(&project.dir.join("export_presets.cfg"), preset)?;
    project.import()?;

    let out = project.dir.with_file_name("export");
    fs::create_dir(&out)?;
    let game = out.join("game");
    let mut export = project.headless(&["--export-release", "Linux"]);
    export.arg(&game);
    Run::editor_job(export, time_limit()?).require_clean("the export")?;

    // With the project gone, the game can load only what was exported.
    files::remove_tree(&project.dir)?;
    let mut command = project.command(&game);
    command.current_dir(&out);
    Ok(command)
}
