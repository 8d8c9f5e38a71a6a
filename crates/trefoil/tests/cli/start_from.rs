//! `--start-from`.

use serde_json::{Value, json};

use crate::inputs::sparse_graph;
use crate::sandbox::{Ran, Sandbox};

const COVER: &str = "graph.col --task cover --threads 1";

fn with_graph() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("graph.col", sparse_graph(2_000));
    sandbox
}

fn start(sandbox: &Sandbox, file: &str, answer: &Value) -> Ran {
    sandbox.write("start.json", answer.to_string());
    sandbox.run(&format!("trefoil solve {file} --json --start-from start.json"))
}

#[test]
fn a_good_start_is_held_from_the_first_moment() {
    let sandbox = with_graph();
    let (best, hurried) = (sandbox.solve(COVER), format!("{COVER} --time-limit 0"));
    assert!(sandbox.solve(&hurried)["value"].as_i64() > best["value"].as_i64());
    let resumed = start(&sandbox, &hurried, &best).ok().json();
    assert_eq!(json!([resumed["status"], resumed["solution"]]), json!(["feasible", best["solution"]]));
}

#[test]
fn a_poor_start_is_improved_whatever_it_claims() {
    let sandbox = Sandbox::new();
    let poor = json!({"puzzle": "wheel", "task": "solve", "status": "optimal", "value": 7, "bound": 7,
        "solution": {"moves": [1, 3, 4, 6, 7, 2, 2]}});
    for backend in ["auto", "cadical", "microlp", "cadical --pure"] {
        let answer = start(&sandbox, &format!("wheel.toml --backend {backend}"), &poor).ok().json();
        assert_eq!(json!([answer["status"], answer["value"]]), json!(["optimal", 5]), "{backend}");
    }
}

#[test]
fn an_invalid_start_gives_no_answer() {
    let sandbox = Sandbox::new();
    let mut wrong = sandbox.solve("wheel.toml");
    wrong["solution"]["moves"] = json!([1, 3, 4, 6, 2]);
    let empty = json!({"puzzle": "wheel", "task": "solve", "status": "unknown"});
    for (answer, code, cause) in [
        (wrong, 1, "differs from the goal"),
        (sandbox.solve("lights.toml"), 1, "start.json"),
        (empty, 2, "no solution"),
        (json!("nonsense"), 2, "start.json"),
    ] {
        assert!(start(&sandbox, "wheel.toml", &answer).fails(code, cause).out.is_empty());
    }
    sandbox.run("trefoil solve wheel.toml --start-from absent.json").fails(2, "absent.json");
    sandbox.run("trefoil solve wheel.toml chain.toml --start-from start.json").fails(2, "one FILE");
}

#[test]
fn a_worst_start_must_need_its_moves() {
    let sandbox = Sandbox::new();
    sandbox.write("worst.toml", "puzzle = 'wheel'\ntask = 'worst'\nslices = 60\nspan = 3\n");
    let mut answer = sandbox.solve("worst.toml");
    assert_eq!(start(&sandbox, "worst.toml", &answer).ok().json()["value"], answer["value"]);
    // Every move once flips every slice, and so does every third move.
    answer["solution"] = json!({"start": "1".repeat(60), "moves": Vec::from_iter(1..=60)});
    (answer["status"], answer["value"], answer["bound"]) = (json!("feasible"), json!(60), json!(null));
    assert!(start(&sandbox, "worst.toml", &answer).fails(1, "need 60 moves, but 20 solve it").out.is_empty());
}

#[test]
fn the_last_whole_line_of_intermediate_output_is_taken() {
    let sandbox = with_graph();
    let ran = sandbox.run(&format!("trefoil solve {COVER} --json --intermediate")).ok();
    let lines = ran.lines();
    assert!(lines.len() > 2);
    // A run that is killed may end in the middle of a line.
    for (output, taken) in
        [(&ran.out[..], lines.len() - 1), (&ran.out[..ran.out.len() - 20], lines.len() - 2)]
    {
        sandbox.write("log.jsonl", output);
        let resumed = sandbox.solve(&format!("{COVER} --time-limit 0 --start-from log.jsonl"));
        assert_eq!(resumed["solution"], lines[taken]["solution"]);
    }
}

#[test]
fn each_instance_takes_its_own_last_line() {
    let sandbox = Sandbox::new();
    let solve = "trefoil solve graph6.g6 --task cover --json";
    let log = sandbox.run(&format!("{solve} --intermediate")).ok();
    let finals = Vec::from_iter(log.lines().into_iter().filter(|line| line["status"] == "optimal"));
    assert!(finals.len() > 1 && log.lines().len() > finals.len());
    sandbox.write("log.jsonl", &log.out);
    let solutions =
        |answers: &[Value]| Vec::from_iter(answers.iter().map(|answer| answer["solution"].clone()));
    let resume = |flags| sandbox.run(&format!("{solve} --start-from log.jsonl {flags}")).ok().lines();
    assert_eq!(solutions(&resume("")), solutions(&finals));
    assert_eq!(solutions(&resume("--index 1")), solutions(&finals[..1]));
    let verdicts = sandbox.run("trefoil check graph6.g6 log.jsonl --json --strict").ok().lines();
    assert!(verdicts.len() == finals.len() && verdicts.iter().all(|verdict| verdict["status"] == "optimal"));
}

#[test]
fn a_start_keeps_only_a_credit_that_we_give() {
    let sandbox = Sandbox::new();
    let mut answer = sandbox.solve("cover.toml");
    for (claimed, credited) in
        [(json!("varisat"), "varisat"), (json!("a friend"), "start"), (json!(null), "start")]
    {
        answer["found_by"] = claimed;
        assert_eq!(start(&sandbox, "cover.toml", &answer).ok().json()["found_by"], credited);
    }
}

#[test]
fn an_unproven_histogram_is_swept_before_it_is_believed() {
    let sandbox = Sandbox::new();
    // This board is too large for petgraph.
    let mut answer = sandbox.solve("lotus-board.toml");
    (answer["status"], answer["bound"]) = (json!("feasible"), json!(null));
    assert_eq!(start(&sandbox, "lotus-board.toml", &answer).ok().json()["status"], "optimal");
    answer["solution"]["histogram"][2] = json!("7");
    assert!(start(&sandbox, "lotus-board.toml", &answer).fails(1, "at distance 2, not 7").out.is_empty());
    sandbox.run("trefoil check lotus-board.toml start.json").fails(1, "at distance 2, not 7");
}
