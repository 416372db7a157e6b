//! `cargo xtask verify-package --platform`: runs the packaged library in that platform's engine.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::package;
use crate::godot::{Engine, Project, Run, time_limit};
use crate::platforms::Tools;
use crate::workspace::Workspace;
use crate::{files, host};

/// The time allowed for one test. These engines are emulated or not optimised.
const TIME_LIMIT: Duration = Duration::from_secs(20 * 60);
const RUN_TESTS: [&str; 3] = ["--headless", "--script", "res://tests/run.gd"];
/// How `tests/platforms/test_seeded_game.gd` starts the lines that every platform must agree on.
const SEEDED: &str = "seeded: ";
/// The engines are built without physics, and warn unless the project asks for none.
const NO_PHYSICS: &str = "[physics]\n2d/physics_engine=\"Dummy\"\n3d/physics_engine=\"Dummy\"\n";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Platform {
    /// The API tests and the seeded game, under Wine
    Windows,
    /// The API tests and the seeded game, in a web export in headless Chromium
    Web,
    /// The seeded game, in Linux arm64 under qemu
    Arm64,
}

/// Runs the platform's tests, and compares its seeded game with the same zip's on Linux.
pub fn run(workspace: &Workspace, platform: Platform) -> Result<()> {
    let engine = Engine::find()?;
    let zip = package::run(
        workspace,
        &package::Options {
            all_platforms: true,
            libraries: None,
        },
    )?;
    let project = Project::unzipped(&engine, &zip)?;
    let from = workspace.root.join("tests");
    let to = project.dir.join("tests");
    files::copy(&from.join("run.gd"), &to.join("run.gd"))?;
    for folder in ["support", "platforms"]
        .into_iter()
        .chain((platform != Platform::Arm64).then_some("api"))
    {
        files::copy_tree(&from.join(folder), &to.join(folder))?;
    }
    project.add_settings(NO_PHYSICS)?;
    project.import()?;

    let mut on_linux = project.windowed();
    on_linux
        .args(RUN_TESTS)
        .args(["--", "--filter", "seeded_game"]);
    let expected = seeded_game(on_linux)?;
    let found = seeded_game(match platform {
        Platform::Windows => under_wine(workspace, &project)?,
        Platform::Web => in_chromium(workspace, &project)?,
        Platform::Arm64 => under_qemu(workspace, &project)?,
    })?;
    ensure!(
        !found.is_empty() && found == expected,
        "the seeded game differs from Linux's"
    );
    println!(
        "Package verified: the seeded game's {} lines are the same as on Linux",
        found.len()
    );
    Ok(())
}

/// Runs tests, requires that they pass, and returns what the seeded game among them printed.
fn seeded_game(tests: Command) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let tally = Run::script(tests, "Tests complete", TIME_LIMIT)
        .tally_and_watch(|line| lines.extend(line.strip_prefix(SEEDED).map(String::from)))?;
    println!("{tally}");
    ensure!(tally.failed == 0, "the tests failed");
    Ok(lines)
}

fn under_wine(workspace: &Workspace, project: &Project) -> Result<Command> {
    let tools = Tools::install(workspace, &["wine", "windows_engine"])?;
    let mut wine = project.command(&tools.path("wine/usr/lib/wine/wine64"));
    wine.env("WINEPREFIX", tools.path("wine/prefix"))
        .env("WINEDEBUG", "-all");
    wine.arg(tools.path("windows_engine/godot.windows.template_debug.x86_64.exe"));
    wine.current_dir(&project.dir)
        .args(["--path", "."])
        .args(RUN_TESTS);
    Ok(wine)
}

fn under_qemu(workspace: &Workspace, project: &Project) -> Result<Command> {
    let tools = Tools::install(workspace, &["qemu", "arm64_engine"])?;
    let mut qemu = project.command(&tools.path("qemu/usr/bin/qemu-aarch64-static"));
    qemu.arg("-L").arg(tools.path("arm64_engine"));
    qemu.arg(tools.path("arm64_engine/usr/bin/godot"));
    qemu.arg("--path").arg(&project.dir).args(RUN_TESTS);
    Ok(qemu)
}

fn in_chromium(workspace: &Workspace, project: &Project) -> Result<Command> {
    let chromium = host::find_program("chromium").context("install Debian's chromium package")?;
    let tools = Tools::install(workspace, &["web_engine"])?;
    let template = tools.path("web_engine/godot.web.template_debug.wasm32.nothreads.dlink.zip");
    let site = project.dir.with_file_name("site");
    export_for_the_web(project, &template, &site)?;
    let mut browse = Command::new("python3");
    browse
        .arg(workspace.root.join("rust/xtask/scripts/browse.py"))
        .arg(chromium)
        .arg(site);
    Ok(browse)
}

fn export_for_the_web(project: &Project, template: &Path, site: &Path) -> Result<()> {
    let preset = include_str!("../../assets/web_preset.cfg")
        .replace("{template}", &files::with_forward_slashes(template));
    files::write(&project.dir.join("export_presets.cfg"), preset)?;
    files::write(
        &project.dir.join("shell.html"),
        include_str!("../../assets/web_shell.html"),
    )?;
    fs_err::create_dir(site)?;
    let mut export = project.headless(&["--export-debug", "Web"]);
    export.arg(site.join("index.html"));
    Run::editor_job(export, time_limit()?).require_clean("the export")
}
