//! The choices of how a backend gets the model, and its own options.

use serde_json::Value;

use crate::sandbox::{Ran, Sandbox, solvers};

const INSTANCE: &str = "lotus-max-independent.toml --set radius=6 --pure --stats --threads 1";

/// What the solver was given and did, without the times.
fn work(answer: &Value) -> [u64; 3] {
    assert_eq!(answer["value"], 52);
    ["variables", "constraints", "conflicts"].map(|key| answer["stats"][key].as_u64().unwrap())
}

#[test]
fn each_choice_and_option_changes_the_search() {
    let (sandbox, mut seen) = (Sandbox::new(), Vec::new());
    for flags in [
        "cadical",
        "cadical --strategy improving",
        "cadical --lowering eager",
        "cadical --acyclicity levels",
        "cadical --cardinality sequential",
        "cadical --solver-option phase=false",
        "varisat",
        "varisat --solver-option vsids_decay=0.6 --solver-option luby_restart_interval_scale=1",
    ] {
        let work = work(&sandbox.solve(&format!("{INSTANCE} --backend {flags}")));
        assert!(!seen.contains(&work), "{flags}");
        seen.push(work);
    }
}

#[test]
fn an_option_that_cannot_be_passed_is_refused() {
    let mut cases = vec![
        ("cadical", "nonsense=1", "none of that name"),
        ("cadical", "elim=maybe", "whole numbers"),
        ("cadical", "factor=1", "add variables"),
        ("cadical", "elim", "NAME=VALUE"),
        ("varisat", "vsids_decay=7", "vsids_decay=7"),
        ("microlp", "elim=0", "microlp does not take"),
        ("auto", "elim=0", "named backend"),
    ];
    if solvers().contains(&"highs") {
        cases.extend([
            ("highs", "mip_rel_gap=0.5", "the proof"),
            ("highs", "mip_feasibility_tolerance=0.4", "the proof"),
            ("highs", "presolve=maybe", "that value"),
        ]);
        assert_eq!(
            Sandbox::new().solve("cover.toml --pure --backend highs --solver-option presolve=off")["value"],
            4
        );
    }
    for (backend, option, cause) in cases {
        Sandbox::new()
            .run(&format!("trefoil solve wheel.toml --backend {backend} --solver-option {option}"))
            .fails(2, cause);
    }
}

#[test]
fn the_environment_changes_nothing_in_cadical() {
    let (sandbox, flags) = (Sandbox::new(), format!("{INSTANCE} --backend cadical"));
    let mut command = sandbox.command(&format!("trefoil solve --json {flags}"));
    command.envs([("CADICAL_FACTOR", "1"), ("CADICAL_PHASE", "0"), ("CADICAL_LIDRUP_TRACE", "trace")]);
    assert_eq!(work(&Ran::from(command.output().unwrap()).ok().json()), work(&sandbox.solve(&flags)));
    assert!(!sandbox.path("trace").exists());
}
