//! A scratch folder that holds a copy of the examples, and runs of the command in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// How a line of the log of progress starts.
pub const PROGRESS: &str = "progress: ";

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    /// Standard error without the log of progress, which depends on the clock.
    pub err: String,
}

/// The names of the solvers in this build.
pub fn solvers() -> Vec<&'static str> {
    trefoil::Backend::built_in().iter().map(trefoil::Backend::name).collect()
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Waits for something that another process is to do.
#[cfg(unix)]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let wait = || std::thread::sleep(std::time::Duration::from_millis(20));
    assert!(std::iter::repeat_with(wait).take(3000).any(|()| holds()), "{what}");
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("instances");
        for name in names_in(&examples) {
            fs::copy(examples.join(&name), sandbox.path(&name)).unwrap();
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command for a line of words, split as a shell would. The word `trefoil` is the program under test.
    pub fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let mut words =
            words.iter().map(|word| if word == "trefoil" { env!("CARGO_BIN_EXE_trefoil") } else { word });
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap_or_else(|error| panic!("cannot run `{line}`: {error}")).into()
    }

    /// The one answer of `trefoil solve --json` with these arguments.
    pub fn solve(&self, arguments: &str) -> Value {
        self.run(&format!("trefoil solve --json {arguments}")).ok().json()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let (out, logged) = (text(&output.stdout), text(&output.stderr));
        let err = logged.split_inclusive('\n').filter(|line| !line.starts_with(PROGRESS)).collect();
        Self { code: output.status.code(), out, err }
    }
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> Self {
        self.fails(0, "")
    }

    /// Asserts the exit status, and words on standard error.
    #[track_caller]
    pub fn fails(self, code: i32, words: &str) -> Self {
        assert!(
            self.code == Some(code) && self.err.contains(words),
            "expected exit {code} and `{words}`, got {self:#?}"
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
