//! A search with no limit that ends without a proof says whether a limit would help.

use crate::sandbox::Sandbox;

#[test]
fn an_open_worst_case_ends_and_says_that_a_limit_would_let_it_go_on() {
    let sandbox = Sandbox::new();
    sandbox.write("torus.toml", "puzzle = 'lights'\ntask = 'worst'\nrows = 7\ncols = 9\nwrap = true\n");
    let answer = sandbox.solve("torus.toml --threads 1");
    assert_eq!(answer["status"], "feasible");
    assert!(answer["value"].as_i64() >= Some(20) && answer["bound"].as_i64().unwrap() <= 23, "{answer}");
    assert!(answer["reason"].as_str().unwrap().contains("with a time limit, the search goes on"), "{answer}");
}
