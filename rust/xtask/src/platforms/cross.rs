//! One release library for each platform.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::tools::Tools;
use crate::workspace::{PACKAGE, Workspace};
use crate::{files, process};

/// The oldest glibc that Rust supports. Godot's own is 2.28.
const GLIBC: &str = "2.17";
const TOOL_FOLDERS: [&str; 4] = [
    "rust/env/bin",
    "zig/bin",
    "mingw/usr/bin",
    "emscripten/env/bin",
];
const WEB_FLAGS: [&str; 4] = [
    "-Cpanic=abort",
    "-Zdefault-visibility=hidden",
    "-Zlink-native-libraries=no",
    "-Clink-arg=-sSIDE_MODULE=2",
];

/// Builds every platform's library into a new folder, and returns that.
pub fn build_all(workspace: &Workspace) -> Result<PathBuf> {
    let tools = Tools::install(
        workspace,
        &["rust", "zig", "mingw", "macos_sdk", "emscripten"],
    )?;
    let cross = Cross { tools, workspace };
    let out = workspace.target.join("cross/libraries");
    files::remove_tree(&out)?;
    let libraries = [
        ("libtactical_move.so", cross.linux("x86_64")?),
        ("libtactical_move.arm64.so", cross.linux("aarch64")?),
        ("tactical_move.dll", cross.windows()?),
        ("libtactical_move.dylib", cross.macos()?),
        ("tactical_move.wasm", cross.web_without_threads()?),
        ("tactical_move.threads.wasm", cross.web_with_threads()?),
    ];
    for (name, built) in libraries {
        files::copy(&built, &out.join(name))?;
    }
    Ok(out)
}

struct Cross<'a> {
    tools: Tools,
    workspace: &'a Workspace,
}

/// What sets one build apart from a plain `cargo build --release`.
#[derive(Default)]
struct Build<'a> {
    target: &'a str,
    /// The name of the file that cargo writes.
    file: &'a str,
    /// Links with Zig, against this version of glibc.
    glibc: Option<&'a str>,
    /// A folder of its own, where two builds have one target.
    folder: &'a str,
    cargo_flags: &'a [&'a str],
    rust_flags: &'a [&'a str],
}

impl Cross<'_> {
    fn linux(&self, processor: &str) -> Result<PathBuf> {
        let target = &format!("{processor}-unknown-linux-gnu");
        self.build(Build {
            target,
            file: "libtactical_move.so",
            glibc: Some(GLIBC),
            ..Build::default()
        })
    }

    fn windows(&self) -> Result<PathBuf> {
        self.build(Build {
            target: "x86_64-pc-windows-gnu",
            file: "tactical_move.dll",
            cargo_flags: &["-Zbuild-std"],
            ..Build::default()
        })
    }

    /// Links with lld, because Zig would leave x86_64 unsigned and ask for macOS 13.
    fn macos(&self) -> Result<PathBuf> {
        let slice = |target| {
            self.build(Build {
                target,
                file: "libtactical_move.dylib",
                rust_flags: &[
                    "-Clinker=rust-lld",
                    "-Clink-args=-adhoc_codesign -install_name @rpath/libtactical_move.dylib",
                ],
                ..Build::default()
            })
        };
        let slices = [
            slice("x86_64-apple-darwin")?,
            slice("aarch64-apple-darwin")?,
        ];
        let universal = self.workspace.target.join("cross/libtactical_move.dylib");
        let mut lipo = Command::new(self.tools.path("emscripten/env/bin/llvm-lipo"));
        process::run(
            lipo.arg("-create")
                .args(slices)
                .arg("-output")
                .arg(&universal),
        )?;
        Ok(universal)
    }

    fn web_without_threads(&self) -> Result<PathBuf> {
        self.web(
            "",
            &["--no-default-features", "--features=web-without-threads"],
            &[],
        )
    }

    fn web_with_threads(&self) -> Result<PathBuf> {
        self.web(
            "web-threads",
            &[],
            &["-Ctarget-feature=+atomics", "-Clink-arg=-pthread"],
        )
    }

    fn web(&self, folder: &str, cargo_flags: &[&str], rust_flags: &[&str]) -> Result<PathBuf> {
        self.build(Build {
            target: "wasm32-unknown-emscripten",
            file: "tactical_move.wasm",
            glibc: None,
            folder,
            cargo_flags: &[cargo_flags, &["-Zbuild-std=std,panic_abort"]].concat(),
            rust_flags: &[rust_flags, &WEB_FLAGS].concat(),
        })
    }

    /// Returns the path of the library.
    fn build(&self, build: Build) -> Result<PathBuf> {
        println!("Building for {} {}", build.target, build.folder);
        let folder = self.workspace.target.join("cross").join(build.folder);
        let mut cargo = self.cargo(build.rust_flags)?;
        match build.glibc {
            Some(glibc) => cargo
                .arg("zigbuild")
                .arg(format!("--target={}.{glibc}", build.target)),
            None => cargo.args(["build", "--target", build.target]),
        };
        cargo
            .args(["--release", "--locked", "--package", PACKAGE])
            .args(build.cargo_flags);
        process::run(cargo.arg("--target-dir").arg(&folder))?;
        Ok(folder.join(build.target).join("release").join(build.file))
    }

    /// The cached toolchain's cargo, set up to find every linker.
    fn cargo(&self, rust_flags: &[&str]) -> Result<Command> {
        let tools = &self.tools;
        let system_path = env::var_os("PATH").unwrap_or_default();
        let path = TOOL_FOLDERS
            .map(|folder| tools.path(folder))
            .into_iter()
            .chain(env::split_paths(&system_path));
        // The builder's folders stay out of the library's messages.
        let hide = |folder: &Path| format!("--remap-path-prefix={}=", folder.display());
        let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let mut flags: Vec<_> = cargo_home
            .iter()
            .chain([&tools.path("rust")])
            .map(|folder| hide(folder))
            .collect();
        flags.extend(rust_flags.iter().map(|&flag| flag.into()));

        let mut cargo = Command::new(tools.path("rust/env/bin/cargo"));
        cargo
            .current_dir(&self.workspace.root)
            .env("PATH", env::join_paths(path)?)
            .env("CARGO", tools.path("rust/env/bin/cargo"))
            .env("RUSTC", tools.path("rust/env/bin/rustc"))
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            // Windows and the web build the standard library from source, which is unstable.
            .env("RUSTC_BOOTSTRAP", "1")
            .env("CARGO_ZIGBUILD_PYTHON_PATH", tools.path("zig/bin/python"))
            .env("SDKROOT", tools.path("macos_sdk"))
            .env("BINARYEN", tools.path("emscripten/binaryen"))
            // `cargo run` points this at its own toolchain.
            .env_remove("LD_LIBRARY_PATH");
        Ok(cargo)
    }
}
