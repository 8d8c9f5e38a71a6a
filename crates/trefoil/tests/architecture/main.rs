//! The shape of the workspace, read from its sources. `TREFOIL_WORKSPACE` names another tree to read.

#![allow(clippy::unwrap_used, clippy::panic, reason = "the helpers of tests fail by panicking too")]

/// Compiled here, outside its crate, the command line can reach nothing that is private.
#[cfg(feature = "cli")]
#[allow(dead_code, reason = "it only has to compile")]
#[path = "../../src/cli/mod.rs"]
mod cli;
mod faults;
mod made_up;
mod modules;
mod resolve;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use modules::{Crate, Sources};

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_none(crates(), faults::circles);
}

#[test]
fn rules_import_no_encoding_and_no_method() {
    assert_none(puzzles(), faults::leaks_into_rules);
}

#[test]
fn puzzles_see_no_route_and_name_no_solver() {
    assert_none(puzzles(), faults::solvers_named);
}

#[test]
fn the_command_line_and_python_use_only_the_stable_interface() {
    let crates = crates();
    let (front, python) = (Crate::parse(&crates["trefoil"]), Crate::parse(&crates["python"]));
    let modules =
        Vec::from_iter(front.0.iter().filter(|module| module.file.starts_with("cli/")).chain(&python.0));
    let faults = Vec::from_iter(modules.iter().flat_map(|module| faults::insides_named(module)));
    assert!(faults.is_empty() && modules.len() > 30, "{faults:#?}");
}

#[track_caller]
fn assert_none(crates: BTreeMap<String, Sources>, find: fn(&Crate) -> Vec<String>) {
    assert!(!crates.is_empty(), "there is no crate to check");
    let mut report = String::new();
    for (name, sources) in &crates {
        report
            .extend(find(&Crate::parse(sources)).iter().map(|fault| format!("\ncrates/{name}/src: {fault}")));
    }
    assert!(report.is_empty(), "{report}");
}

fn crates() -> BTreeMap<String, Sources> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let workspace = std::env::var_os("TREFOIL_WORKSPACE").map_or(here, PathBuf::from);
    let folders = entries(&workspace.join("crates")).filter(|(_, path)| path.join("src").is_dir());
    folders.map(|(name, path)| (name, sources(&path.join("src"), ""))).collect()
}

/// A puzzle is a crate with a folder of rules.
fn puzzles() -> BTreeMap<String, Sources> {
    let mut crates = crates();
    crates.retain(|_, sources| sources.keys().any(|file| file.starts_with("rules/")));
    crates
}

fn sources(folder: &Path, prefix: &str) -> Sources {
    let mut found = Sources::new();
    for (name, path) in entries(folder) {
        if path.is_dir() {
            found.extend(sources(&path, &format!("{prefix}{name}/")));
        } else if name.ends_with(".rs") {
            found.insert(format!("{prefix}{name}"), fs::read_to_string(path).unwrap());
        }
    }
    found
}

fn entries(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), entry.path()))
}
