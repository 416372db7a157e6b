//! `cargo xtask lint`: formatting, lints and types, for Rust and GDScript.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::build;
use crate::godot::{Engine, Project, Run, time_limit};
use crate::workspace::{self, PACKAGE, Workspace};
use crate::{files, process};

/// Makes an untyped declaration an error, in addons too. Godot 4.6 replaced `exclude_addons`
/// with `directory_rules`.
const STRICT_SETTINGS: &str = "
[debug]
gdscript/warnings/enable=true
gdscript/warnings/untyped_declaration=2
gdscript/warnings/exclude_addons=false
gdscript/warnings/directory_rules={}
";

/// The warnings that Godot gives by default, which a user sees if the addon is outside `addons/`.
const DEFAULT_WARNINGS: &str = "unassigned_variable unassigned_variable_op_assign unused_variable \
    unused_local_constant unused_private_class_variable unused_parameter unused_signal \
    shadowed_variable shadowed_variable_base_class shadowed_global_identifier unreachable_code \
    unreachable_pattern standalone_expression standalone_ternary incompatible_ternary \
    unsafe_void_return static_called_on_instance missing_tool redundant_static_unload \
    redundant_await assert_always_true assert_always_false integer_division narrowing_conversion \
    int_as_enum_without_cast int_as_enum_without_match enum_variable_without_default empty_file \
    deprecated_keyword confusable_identifier confusable_local_declaration confusable_local_usage \
    confusable_capture_reassignment";

/// Runs every check, even after one fails.
pub fn run(workspace: &Workspace) -> Result<()> {
    let mut failed = Vec::new();
    let mut check = |name: &'static str, job: &dyn Fn() -> Result<()>| {
        println!("Checking: {name}");
        if let Err(error) = job() {
            eprintln!("error: {error:#}");
            failed.push(name);
        }
    };
    let cargo = |args: &[&str]| process::run(workspace::cargo().args(args));
    check("rustfmt", &|| cargo(&["fmt", "--all", "--check"]));
    check("clippy", &|| {
        cargo(&[
            "clippy",
            "--workspace",
            "--all-targets",
            "--",
            "--deny=warnings",
        ])
    });
    check("clippy, single-threaded", &|| {
        let features = ["--no-default-features", "--features=single-threaded"];
        cargo(
            &[
                &["clippy", "--package", PACKAGE][..],
                &features,
                &["--", "--deny=warnings"],
            ]
            .concat(),
        )
    });
    check("gdlint", &|| gdtoolkit(workspace, "gdlint", &[]));
    check("gdformat", &|| {
        gdtoolkit(workspace, "gdformat", &["--check"])
    });
    check("GDScript types", &|| check_types(workspace));
    ensure!(
        failed.is_empty(),
        "these checks failed: {}",
        failed.join(", ")
    );
    println!("All checks passed");
    Ok(())
}

/// Runs one of gdtoolkit's programs on all GDScript, except the demo's copy of the addon.
fn gdtoolkit(workspace: &Workspace, program: &str, args: &[&str]) -> Result<()> {
    process::output(Command::new(program).arg("--version"))
        .context("install gdtoolkit with `pip install \"gdtoolkit==4.*\"`")?;
    let mut scripts = Vec::new();
    for dir in ["addons", "godot-project", "tests", "rust/xtask/assets"] {
        let names = files::list(&workspace.root.join(dir))?;
        scripts.extend(names.iter().map(|name| format!("{dir}/{name}")));
    }
    scripts.retain(|path| path.ends_with(".gd") && !path.starts_with("godot-project/addons/"));
    process::run(
        Command::new(program)
            .current_dir(&workspace.root)
            .args(args)
            .args(scripts),
    )
}

/// Has Godot compile every script of the addon and the demo with every warning as an error.
fn check_types(workspace: &Workspace) -> Result<()> {
    let engine = Engine::find()?;
    build::library(workspace)?;
    let project = Project::staged(&engine, workspace)?;
    let as_error = |warning| format!("gdscript/warnings/{warning}=2\n");
    let errors: String = DEFAULT_WARNINGS.split_whitespace().map(as_error).collect();
    project.add_settings(&format!("{STRICT_SETTINGS}{errors}"))?;
    project.import()?;

    let mut scripts = files::list(&project.dir)?;
    scripts.retain(|path| path.ends_with(".gd"));
    files::write(
        &project.dir.join("check_types.gd"),
        include_str!("../../assets/check_types.gd"),
    )?;
    let mut command = project.headless(&["--script", "res://check_types.gd", "--"]);
    command.args(scripts);
    Run::script(command, "Type check complete", time_limit()?).require_clean("the type check")
}
