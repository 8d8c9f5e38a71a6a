//! `found_by`, `proved_by` and `--pure`: a backend is named only for work that it did.

use serde_json::{Value, json};

use crate::inputs::all_lit;
use crate::sandbox::{Sandbox, solvers};

fn credits(answer: &Value) -> Value {
    json!([answer["status"], answer["backend"], answer["found_by"], answer["proved_by"]])
}

/// The answer to a call that left the backend nothing to do.
fn assert_not_needed(sandbox: &Sandbox, arguments: &str, backend: &str) -> Value {
    let answer = sandbox.solve(arguments);
    assert_eq!(credits(&answer), json!(["optimal", backend, "direct", "direct"]));
    assert_eq!(answer["evidence"], "argument");
    let words = sandbox.run(&format!("trefoil solve {arguments}")).ok().out;
    for phrase in
        ["(backend direct", "found by the puzzle's own methods", &format!("{backend}, was not needed")]
    {
        assert!(words.contains(phrase), "{words}");
    }
    assert!(!words.contains("SAT") && !words.contains("agrees"), "{words}");
    answer
}

#[test]
fn an_outside_solver_that_never_ran_gets_no_credit() {
    let arguments = "cover.toml --backend external --solver-command false";
    let answer = assert_not_needed(&Sandbox::new(), arguments, "external");
    assert_eq!(answer["value"], 4);
    assert_eq!(answer["checks"], json!(["petgraph counts the same paths, with no branch or cycle"]));
}

#[test]
fn a_model_with_no_variables_is_no_sat_search() {
    let sandbox = Sandbox::new();
    sandbox.write("lit.toml", all_lit(20));
    let answer = assert_not_needed(&sandbox, "lit.toml --backend cadical", "cadical");
    assert_eq!(json!([answer["value"], answer["method"], answer["checks"]]), json!([224, "elimination", []]));
}

#[test]
fn a_warm_start_and_a_solver_share_the_credit() {
    let sandbox = Sandbox::new();
    let answer = sandbox.solve("lotus-max-independent.toml --backend cadical --threads 1");
    assert_eq!(credits(&answer), json!(["optimal", "cadical", "direct", "cadical"]));
    assert_eq!(credits(&sandbox.solve("wheel.toml")), json!(["optimal", "direct", "direct", "direct"]));
}

#[test]
fn a_pure_backend_does_all_the_work_and_gets_all_the_credit() {
    let sandbox = Sandbox::new();
    for backend in solvers() {
        for (file, value) in
            [("cover.toml", 4), ("chain.toml", 2), ("lights.toml", 15), ("lotus-max-independent.toml", 17)]
        {
            let answer = sandbox.solve(&format!("{file} --backend {backend} --pure"));
            assert_eq!(credits(&answer), json!(["optimal", backend, backend, backend]), "{file}");
            assert_eq!(answer["value"], value, "{file} on {backend}");
        }
        let words = sandbox.run(&format!("trefoil solve cover.toml --backend {backend} --pure")).ok().out;
        assert!(
            words.contains(&format!("(backend {backend}")) && words.contains(&format!("found by {backend}"))
        );
        assert!(words.contains("the direct method agrees"), "{words}");
    }
}

/// Twelve hubs join 40 vertices into 28 paths. A triangle beside them is one more, which no matching sees.
#[test]
fn a_bound_that_presolve_finds_is_not_the_solvers() {
    let sandbox = Sandbox::new();
    let hubs =
        String::from_iter((0..12).flat_map(|hub| (0..40).map(move |other| format!("h{hub} v{other}\n"))));
    for (more, value, prover) in [("", 28, "direct"), ("a b\nb c\nc a\n", 29, "cadical")] {
        sandbox.write("hubs.txt", format!("{hubs}{more}"));
        let answer = sandbox.solve("hubs.txt --task cover --backend cadical --pure --threads 1");
        assert_eq!(credits(&answer), json!(["optimal", "cadical", "cadical", prover]));
        assert!(answer["value"] == value && answer["method"].to_string().contains("a matching"), "{answer}");
    }
}

#[test]
fn a_pure_backend_gets_no_help() {
    let sandbox = Sandbox::new();
    let failed = sandbox.run("trefoil solve cover.toml --backend external --solver-command false --pure");
    assert!(failed.fails(2, "outside solver").out.is_empty());
    let stopped = sandbox.solve("cover.toml --backend cadical --pure --time-limit 0");
    assert!(stopped["status"] == "unknown" && stopped["found_by"].is_null(), "{stopped}");
}

#[test]
fn pure_needs_a_named_backend() {
    for backend in ["auto", "direct"] {
        Sandbox::new()
            .run(&format!("trefoil solve wheel.toml --pure --backend {backend}"))
            .fails(2, "named backend");
    }
}
