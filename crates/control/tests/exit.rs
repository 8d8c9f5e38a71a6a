//! A program that exits without dropping its `Process` leaves nothing behind.

#![cfg(target_os = "linux")]

use std::io::{self, BufRead, BufReader};
use std::process::Command;

use trefoil_control::process::Process;

/// Set in the copy of this test that exits.
const EXITS: &str = "TREFOIL_TEST_EXITS";

#[test]
fn a_rank_ends_when_the_program_exits() {
    if std::env::var_os(EXITS).is_some() {
        let ((started, writer), mut launcher) = (io::pipe().unwrap(), Command::new("sh"));
        launcher.args(["-c", "setsid sh -c 'echo >&2; sleep 60; echo survived' & wait"]).stderr(writer);
        let _process = Process::spawn(launcher).unwrap();
        BufReader::new(started).read_line(&mut String::new()).unwrap();
        println!("exiting");
        std::process::exit(0);
    }
    // The rank shares this output, which therefore ends only when the rank does.
    let mut copy = Command::new(std::env::current_exe().unwrap());
    let output = String::from_utf8(copy.arg("--nocapture").env(EXITS, "").output().unwrap().stdout).unwrap();
    assert!(output.ends_with("exiting\n"), "{output}");
}
