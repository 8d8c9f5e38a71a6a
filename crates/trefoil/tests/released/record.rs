//! The stored runs, and a scratch folder to run them again in.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

/// One run of the release, with as much of its output as is promised.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The arguments. ` | ` pipes one run into the next.
    pub run: String,
    pub exit: i32,
    /// The lines of standard output, where they are JSON.
    pub json: Option<Vec<Value>>,
    /// The hash of standard output, where every byte is promised.
    pub fnv1a: Option<String>,
    pub first_line: Option<String>,
    /// Words that standard output holds, such as the flags in a help page.
    pub words: Option<String>,
    /// Whether it printed something for people, in words that may change.
    #[serde(default)]
    pub prints: bool,
    /// What it wrote under `out/`.
    #[serde(default)]
    pub files: Vec<String>,
}

pub fn records(group: &str) -> Vec<Record> {
    stored(&format!("{group}.jsonl")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn stored(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/b104940").join(name)).unwrap()
}

/// A folder with the files that the release was given, its examples among them.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let files: BTreeMap<String, String> = serde_json::from_str(&stored("files.json")).unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    pub fn out(&self) -> PathBuf {
        self.0.path().join("out")
    }

    /// Runs a pipeline with `out/` empty, as far as its first failure.
    pub fn run(&self, line: &str, input: &[u8]) -> Output {
        let _ = fs::remove_dir_all(self.out());
        fs::create_dir(self.out()).unwrap();
        let mut steps = line.split(" | ");
        let first = self.step(steps.next().unwrap(), input);
        steps.fold(
            first,
            |last, step| if last.status.success() { self.step(step, &last.stdout) } else { last },
        )
    }

    fn step(&self, arguments: &str, input: &[u8]) -> Output {
        let piped = self.0.path().join("piped");
        fs::write(&piped, input).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_trefoil"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.stdin(File::open(piped).unwrap()).output().unwrap()
    }
}
