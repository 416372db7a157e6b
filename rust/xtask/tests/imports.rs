//! In each crate, no file and no folder imports another in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pathfinding::prelude::strongly_connected_components;
use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree};
use walkdir::{DirEntry, WalkDir};

/// The names that lead from a crate's root to a module, or to something in it.
type Names = Vec<String>;
type Imports = BTreeMap<Names, BTreeSet<Names>>;

/// Every path that a file spells out, outside its unit tests.
#[derive(Default)]
struct Paths(Vec<Names>);

impl Paths {
    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Name(name) => self.0.push(with(&name.ident)),
            UseTree::Rename(rename) => self.0.push(with(&rename.ident)),
            UseTree::Glob(_) => self.0.push(prefix.to_vec()),
            UseTree::Group(group) => group
                .items
                .iter()
                .for_each(|tree| self.add_tree(prefix, tree)),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.0.push(
                path.segments
                    .iter()
                    .map(|segment| segment.ident.to_string())
                    .collect(),
            );
        }
        visit::visit_path(self, path);
    }

    /// `pub(in path)` imports nothing.
    fn visit_vis_restricted(&mut self, _: &syn::VisRestricted) {}

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }
}

/// The file that a path leads to, given the file that it is written in.
fn resolve(from: &Names, path: &Names, is_file: impl Fn(&Names) -> bool) -> Names {
    let mut file = from.clone();
    for name in path {
        match name.as_str() {
            "crate" => file.clear(),
            "super" => drop(file.pop()),
            "self" => {}
            _ if is_file(&[&file[..], std::slice::from_ref(name)].concat()) => {
                file.push(name.clone())
            }
            _ => break,
        }
    }
    file
}

fn is_source(entry: &DirEntry) -> bool {
    entry.file_type().is_file() && !entry.file_name().to_string_lossy().ends_with("tests.rs")
}

fn paths_in(file: &Path) -> Vec<Names> {
    let mut paths = Paths::default();
    paths.visit_file(&syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap());
    paths.0
}

fn imports_of(source: &Path) -> Imports {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(source)
        .into_iter()
        .map(Result::unwrap)
        .filter(is_source)
    {
        let relative = entry
            .path()
            .strip_prefix(source)
            .unwrap()
            .with_extension("");
        let mut names: Names = relative
            .iter()
            .map(|name| name.to_string_lossy().into())
            .collect();
        names.retain(|name| !["mod", "lib", "main"].contains(&name.as_str()));
        files.insert(names, paths_in(entry.path()));
    }
    let targets = |from, paths: &[Names]| {
        paths
            .iter()
            .map(|path| resolve(from, path, |names| files.contains_key(names)))
            .collect()
    };
    files
        .iter()
        .map(|(file, paths)| (file.clone(), targets(file, paths)))
        .collect()
}

/// The circles among modules, with everything below `depth` counted as part of its folder.
fn circles(imports: &Imports, depth: usize) -> Vec<Vec<Names>> {
    let folder = |names: &Names| names.iter().take(depth).cloned().collect::<Names>();
    let mut merged = Imports::new();
    for (file, targets) in imports {
        merged
            .entry(folder(file))
            .or_default()
            .extend(targets.iter().map(folder));
    }
    let modules: Vec<_> = merged.keys().cloned().collect();
    let mut groups = strongly_connected_components(&modules, |module| merged[module].clone());
    groups.retain(|group| group.len() > 1);
    groups
}

#[test]
fn imports_point_one_way() {
    let mut faults = Vec::new();
    for name in ["core", "godot", "import", "xtask"] {
        let imports = imports_of(
            &Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("..")
                .join(name)
                .join("src"),
        );
        let found: BTreeSet<_> = (1..=3).flat_map(|depth| circles(&imports, depth)).collect();
        for circle in found {
            let modules = Vec::from_iter(circle.iter().map(|names| names.join("::")));
            faults.push(format!("{name}: {}", modules.join(", ")));
        }
    }
    assert!(faults.is_empty(), "circles:\n{}", faults.join("\n"));
}

#[test]
fn a_circle_through_two_folders_is_found() {
    let source = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("a/mod.rs", ""),
        ("a/x.rs", "use crate::{b::y::Y};"),
        ("a/z.rs", ""),
        ("b/mod.rs", ""),
        ("b/y.rs", "fn y() { crate::a::z::z() }"),
    ] {
        let path = source.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let imports = imports_of(source.path());
    assert_eq!([1, 2].map(|depth| circles(&imports, depth).len()), [1, 0]);
}

/// A query must ask through a `View`, which leaves out hidden units. Only `State` has them all.
#[test]
fn no_query_can_name_the_whole_state() {
    let core = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/src");
    for folder in ["rules", "search", "sight", "aiming", "queries"] {
        let entries = WalkDir::new(core.join(folder)).into_iter();
        for entry in entries.map(Result::unwrap).filter(is_source) {
            let mut names = paths_in(entry.path()).into_iter().flatten();
            assert!(!names.any(|name| name == "State"), "{entry:?}");
        }
    }
}
