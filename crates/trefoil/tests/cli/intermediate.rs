//! `--intermediate`.

use serde_json::json;

use crate::inputs::sparse_graph;
use crate::sandbox::Sandbox;

#[test]
fn each_line_improves_and_the_last_is_final() {
    let sandbox = Sandbox::new();
    sandbox.write("graph.col", sparse_graph(2_000));
    for (instance, flags, sign) in [
        ("graph.col --task cover", "--threads 1", 1),
        ("graph.col --task cover", "--threads 3", 1),
        ("lotus-max-independent.toml", "--backend cadical", -1),
    ] {
        let ran = sandbox.run(&format!("trefoil solve {instance} {flags} --json --intermediate")).ok();
        let mut lines = ran.lines();
        let last = lines.pop().unwrap();
        assert_eq!(
            json!([last["status"], last["value"]]),
            json!(["optimal", sandbox.solve(instance)["value"]])
        );
        let costs: Vec<_> = lines.iter().map(|line| sign * line["value"].as_i64().unwrap()).collect();
        assert!(costs.len() >= 2 && costs.is_sorted_by(|a, b| a > b), "{instance}: {costs:?}");
        assert!(costs[costs.len() - 1] >= sign * last["value"].as_i64().unwrap());
        for line in lines {
            assert_eq!(line["status"], "feasible");
            sandbox.write("line.json", line.to_string());
            sandbox.run(&format!("trefoil check {instance} line.json")).ok();
        }
    }
}

#[test]
fn an_instance_with_no_solution_has_only_its_final_line() {
    let ran = Sandbox::new().run("trefoil solve wheel-impossible.toml --json --intermediate").ok();
    assert_eq!(ran.json()["status"], "infeasible");
}

#[test]
fn it_needs_json() {
    Sandbox::new().run("trefoil solve wheel.toml --intermediate").fails(2, "--json");
}
