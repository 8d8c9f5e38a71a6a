//! `--stats`, and `--no-presolve`, whose effect shows there.

use serde_json::{Value, json};

use crate::inputs::sparse_graph;
use crate::sandbox::{Sandbox, solvers};

#[test]
fn each_solver_reports_the_figures_that_apply_to_it() {
    let sandbox = Sandbox::new();
    let stats =
        |backend| sandbox.solve(&format!("cover.toml --pure --stats --backend {backend}"))["stats"].clone();
    let (sat, ilp) = (stats("cadical --encoding core-guided"), stats("microlp"));
    for key in ["variables", "constraints", "conflicts", "cuts", "cores"] {
        assert!(sat[key].as_u64() > Some(0), "{key} in {sat}");
    }
    assert!(ilp["variables"].as_u64() > Some(0) && ilp["nodes"].is_u64() && ilp["cuts"].is_u64(), "{ilp}");
    assert!(sat["nodes"].is_null() && ilp["conflicts"].is_null() && ilp["cores"].is_null());
    let direct = &sandbox.solve("wheel.toml --stats")["stats"];
    assert_eq!(json!([direct["variables"], direct["conflicts"], direct["nodes"]]), json!([0, null, null]));
}

#[test]
fn the_trace_closes_in_on_the_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("graph.col", sparse_graph(2_000));
    let answer = sandbox.solve("graph.col --task cover --stats --threads 1");
    let trace: Vec<(f64, Option<i64>, Option<i64>)> =
        serde_json::from_value(answer["stats"]["trace"].clone()).unwrap();
    assert!(trace.len() > 2, "{trace:?}");
    assert!(trace.is_sorted_by(|a, b| a.0 <= b.0 && a.1 >= b.1 && a.2 <= b.2), "{trace:?}");
    let (_, value, bound) = trace[trace.len() - 1];
    assert_eq!(json!([value, bound]), json!([answer["value"], answer["bound"]]));
}

#[test]
fn statistics_are_given_only_on_request() {
    let sandbox = Sandbox::new();
    let words =
        |flag| sandbox.run(&format!("trefoil solve cover.toml --backend cadical --pure {flag}")).ok().out;
    assert!(words("--stats").contains("after lowering") && !words("").contains("after lowering"));
    assert!(sandbox.solve("cover.toml").get("stats").is_none());
}

#[test]
fn without_presolve_a_backend_gets_every_variable_and_the_same_optimum() {
    let sandbox = Sandbox::new();
    for backend in solvers() {
        let [with, without] = ["", "--no-presolve"]
            .map(|flag| sandbox.solve(&format!("wheel.toml --backend {backend} --pure --stats {flag}")));
        let variables = |answer: &Value, key: &str| answer[key]["variables"].as_u64().unwrap();
        assert!(variables(&with, "stats") < variables(&without, "stats"), "{with}\n{without}");
        assert!(variables(&without, "model") <= variables(&without, "stats"), "{without}");
        assert_eq!(json!([with["value"], without["value"], without["proved_by"]]), json!([5, 5, backend]));
    }
}
