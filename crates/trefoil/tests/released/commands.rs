//! The release's commands, run again on this build.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::promise;
use crate::record::{Scratch, records};

#[test]
fn every_example_has_the_same_answer_on_every_route() {
    replay("solve");
}

#[test]
fn exports_keep_their_bytes_and_imports_their_answers() {
    replay("exchange");
}

#[test]
fn the_other_commands_and_every_flag_still_work() {
    replay("commands");
}

#[test]
fn bad_input_and_false_answers_keep_their_exit_codes() {
    replay("refusals");
}

#[test]
fn every_stored_answer_still_passes_its_check() {
    let (scratch, mut seen, mut faults) = (Scratch::new(), BTreeSet::new(), String::new());
    for record in records("solve").into_iter().chain(records("exchange")) {
        let mut words = record.run.split(' ').filter(|word| *word != "--json").skip(1);
        let (first_file, answers) = (words.next().unwrap(), record.json.unwrap_or_default());
        let mut reading = String::new();
        while let Some(flag) = words.next() {
            match flag {
                "--header" | "--no-header" => reading += &format!(" {flag}"),
                "--task" | "--rule" | "--index" | "--columns" | "--format" => {
                    reading += &format!(" {flag} {}", words.next().unwrap())
                }
                _ => {}
            }
        }
        for answers in answers.chunk_by(|a, b| a["file"] == b["file"]) {
            let line = format!("check {} -{reading}", answers[0]["file"].as_str().unwrap_or(first_file));
            // Routes often agree to the last move, and one check does for them all.
            if !seen.insert((line.clone(), answers.iter().map(claim).collect::<String>())) {
                continue;
            }
            let input: String = answers.iter().map(|answer| format!("{answer}\n")).collect();
            let checked = scratch.run(&line, input.as_bytes());
            if !checked.status.success() {
                faults += &format!("\n{}: {}", record.run, String::from_utf8_lossy(&checked.stderr));
            }
        }
    }
    assert!(faults.is_empty() && seen.len() > 50, "of {} checks:{faults}", seen.len());
}

/// All that `check` has to judge in an answer.
fn claim(answer: &Value) -> String {
    let keys = ["task", "rule", "status", "value", "bound", "solution", "solutions"];
    keys.map(|key| answer[key].to_string()).join(" ")
}

fn replay(group: &str) {
    let (scratch, records, mut report) = (Scratch::new(), records(group), String::new());
    for record in &records {
        let faults = promise::broken(record, &scratch.run(&record.run, b""), &scratch.out());
        report.extend(faults.iter().map(|fault| format!("\ntrefoil {}: {fault}", record.run)));
    }
    assert!(report.is_empty() && !records.is_empty(), "{report}");
}
