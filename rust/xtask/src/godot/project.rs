//! A Godot project on disk, usually a scratch one that is removed afterwards.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use fs_err::{self as fs, File};
use tempfile::TempDir;
use zip::ZipArchive;

use super::engine::Engine;
use super::log::{Run, time_limit};
use crate::workspace::Workspace;
use crate::{addon, files};

const EMPTY_PROJECT: &str = "config_version=5\n\n[application]\nconfig/name=\"Empty\"\n";

/// A project folder and the engine that opens it.
pub struct Project<'a> {
    /// The folder that `res://` names.
    pub dir: PathBuf,
    /// The addon's folder within it.
    addon: &'a str,
    engine: &'a Engine,
    /// Holds a scratch project and its `user://`, so that runs at the same time share nothing.
    scratch: Option<TempDir>,
}

impl<'a> Project<'a> {
    /// An existing project, used where it is.
    pub fn open(engine: &'a Engine, dir: PathBuf) -> Self {
        Self {
            dir,
            addon: addon::FOLDER,
            engine,
            scratch: None,
        }
    }

    /// An empty scratch folder under `parent`.
    fn scratch(engine: &'a Engine, parent: &Path) -> Result<Self> {
        fs::create_dir_all(parent)?;
        let scratch = TempDir::with_prefix_in("tactical_move-", parent)?;
        Ok(Self {
            dir: scratch.path().join("project"),
            addon: addon::FOLDER,
            engine,
            scratch: Some(scratch),
        })
    }

    /// A scratch project outside the checkout that holds only the package.
    pub fn unzipped(engine: &'a Engine, zip: &Path) -> Result<Self> {
        let project = Self::scratch(engine, &env::temp_dir())?;
        ZipArchive::new(File::open(zip)?)?.extract(&project.dir)?;
        files::write(&project.dir.join("project.godot"), EMPTY_PROJECT)?;
        Ok(project)
    }

    /// Moves the addon to a folder at the top of the project.
    pub fn move_addon(&mut self, folder: &'a str) -> Result<()> {
        fs::rename(self.dir.join(self.addon), self.dir.join(folder))?;
        self.addon = folder;
        Ok(())
    }

    /// A scratch copy of the demo under `target/`, with the addon as it is now.
    pub fn staged(engine: &'a Engine, workspace: &Workspace) -> Result<Self> {
        let project = Self::scratch(engine, &workspace.target.join("staging"))?;
        project.copy_demo(workspace)?;
        replace_addon(workspace, &project.dir)?;
        Ok(project)
    }

    /// Copies in the demo's own files, without its copy of the addon.
    pub fn copy_demo(&self, workspace: &Workspace) -> Result<()> {
        let demo = workspace.demo();
        let names = files::list(&demo)?;
        let mut own = names.iter().filter(|name| !name.starts_with("addons/"));
        own.try_for_each(|name| files::copy(&demo.join(name), &self.dir.join(name)))
    }

    /// Adds sections to `project.godot`.
    pub fn add_settings(&self, sections: &str) -> Result<()> {
        let path = self.dir.join("project.godot");
        files::write(&path, fs::read_to_string(&path)? + sections)
    }

    /// Imports the project's resources and registers its classes.
    pub fn import(&self) -> Result<()> {
        // The import that first discovers an extension aborts at exit (godotengine/godot#111048).
        let extensions = format!("res://{}/{}\n", self.addon, addon::MANIFEST);
        files::write(&self.dir.join(".godot/extension_list.cfg"), extensions)?;
        Run::editor_job(self.headless(&["--import"]), time_limit()?).require_clean("the import")
    }

    /// A command that opens the project in a window.
    pub fn windowed(&self) -> Command {
        let mut command = self.command(&self.engine.binary);
        command.arg("--path").arg(&self.dir);
        command
    }

    /// A command that opens the project with no window or sound.
    pub fn headless(&self, args: &[&str]) -> Command {
        let mut command = self.windowed();
        command.arg("--headless").args(args);
        command
    }

    /// A command for the engine or an export, kept away from the user's own Godot settings and
    /// saves.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env("GODOT_SILENCE_ROOT_WARNING", "1");
        if let Some(scratch) = &self.scratch {
            let home = scratch.path().join("home");
            command.envs(["XDG_DATA_HOME", "XDG_CONFIG_HOME", "APPDATA"].map(|name| (name, &home)));
            // On macOS, Godot ignores those and reads only HOME.
            command.envs(cfg!(target_os = "macos").then_some(("HOME", &home)));
        }
        command
    }
}

/// Replaces a project's copy of the addon with the checkout's.
pub fn replace_addon(workspace: &Workspace, project: &Path) -> Result<()> {
    let copy = project.join(addon::FOLDER);
    files::remove_tree(&copy)?;
    files::copy_tree(&workspace.addon(), &copy)
}
