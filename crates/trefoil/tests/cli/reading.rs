//! Streams of instances, notes, and files in other encodings.

use std::path::Path;

use crate::sandbox::{Sandbox, names_in};

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn what_generate_prints_is_solved_and_checked() {
    let sandbox = Sandbox::new();
    let wheels = sandbox.run("trefoil generate wheel --slices 7 --span 3 --moves 2 --count 3 -o -").ok().out;
    sandbox.write("all", sandbox.read("cover.toml") + &wheels + &sandbox.read("chain.toml"));
    let solved = sandbox.run("trefoil solve --json all").ok();
    let answers = solved.lines();
    assert_eq!(
        Vec::from_iter(answers.iter().map(|answer| answer["index"].as_u64())),
        [1, 2, 3, 4, 5].map(Some)
    );
    assert!(answers[1..4].iter().all(|answer| answer["value"] == 2));
    sandbox.write("all.json", &solved.out);
    assert_eq!(sandbox.run("trefoil check --json all all.json").ok().lines().len(), 5);
}

#[test]
fn each_answer_has_the_notes_on_its_instance() {
    let sandbox = Sandbox::new();
    sandbox.write("f", "Two graphs\ngraph { a -- a } graph { b }");
    let ran = sandbox.run("trefoil solve --json f").fails(0, "note: f, graph 1: dropped 1 self-loop");
    let title = "line 1: skipped `Two graphs` as a title";
    let notes = Vec::from_iter(ran.lines().iter().map(|answer| answer["notes"].clone()));
    assert_eq!(notes, [serde_json::json!([title, "dropped 1 self-loop"]), serde_json::json!([title])]);
}

#[test]
fn an_error_shows_the_line() {
    let sandbox = Sandbox::new();
    sandbox.write("f", "puzzle = 'wheel'\nspan = -3\n");
    sandbox.run("trefoil solve f").fails(2, "found -3\n  2 | span = -3\n    |        ^^\n");
}

#[test]
fn answers_certificates_and_solver_output_can_be_in_utf_16() {
    let sandbox = Sandbox::new();
    let answer = sandbox
        .run("trefoil solve wheel.toml --backend cadical --json --intermediate --certificate proof")
        .ok()
        .out;
    sandbox.write("answer", utf16(&answer));
    for name in ["proof/certificate.json", "proof/formula.cnf", "proof/proof.lrat"] {
        sandbox.write(name, utf16(&sandbox.read(name)));
    }
    assert_eq!(sandbox.run("trefoil check --json wheel.toml answer").ok().json()["certified"], true);
    sandbox.write("output", utf16("s SATISFIABLE\nv 1 -2 3 4 -5 6 7 0\n"));
    assert_eq!(sandbox.run("trefoil import --json wheel.toml output").ok().json()["value"], 5);
}

#[test]
fn solution_files_give_their_answer_and_time_outs_none() {
    let (sandbox, folder) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/solver-output"));
    let names = names_in(&folder);
    assert!(!names.is_empty());
    for name in names {
        sandbox.write("output", std::fs::read(folder.join(&name)).unwrap());
        let answer = sandbox.run("trefoil import --json wheel.toml output").ok().json();
        let wanted =
            if name.contains("time-limit") { (Some("unknown"), None) } else { (Some("feasible"), Some(5)) };
        assert_eq!((answer["status"].as_str(), answer["value"].as_i64()), wanted, "{name}");
    }
}
