//! Progress when standard error is a file.

use std::fs::File;
use std::process::Stdio;

use crate::sandbox::{PROGRESS, Ran, Sandbox, eventually};

#[test]
fn a_long_search_logs_plain_lines() {
    let sandbox = Sandbox::new();
    let line = "trefoil solve lotus-max-independent.toml --json --backend external --solver-command 'sh -c \"sleep 600\"'";
    let log = File::create(sandbox.path("log")).unwrap();
    let child = sandbox.command(line).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    let is_logged = |line: &str| line.starts_with(PROGRESS) && line.contains("best 17");
    eventually("the best value should be logged", || sandbox.read("log").lines().any(is_logged));
    sandbox.run(&format!("sh -c 'kill -INT {}'", child.id())).ok();
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).ok().json()["value"], 17);
    assert!(!sandbox.read("log").contains(['\r', '\u{1b}']));
}
