//! `trefoil compare`.

use crate::sandbox::{Sandbox, solvers};

/// The words of the table's rows that begin with a name.
fn rows<'a>(table: &'a str, name: &str) -> Vec<Vec<&'a str>> {
    let rows = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    rows.filter(|row| row.first() == Some(&name)).collect()
}

#[test]
fn the_table_has_every_backend_with_scores_and_a_plot() {
    let sandbox = Sandbox::new();
    let table = sandbox
        .run("trefoil compare cover.toml lotus-count.toml --pure --repeats 2 --plot cactus.svg")
        .ok()
        .out;
    assert!(rows(&table, "auto").is_empty() && !table.contains('*'), "{table}");
    for backend in solvers() {
        let rows = rows(&table, backend);
        assert_eq!(
            (&rows[0][1..4], rows[1][1], &rows[2][1..4]),
            (&["optimal", "4", "4"][..], "refused", &["1", "of", "2"][..])
        );
        // One instance unproven at twice the limit of 60 s, over two instances.
        assert!(rows[2][4].parse::<f64>().unwrap() >= 60.0);
        assert!(sandbox.read("cactus.svg").contains(&format!("{backend} (1)")));
    }
}

#[cfg(unix)]
#[test]
fn a_solver_that_only_sleeps_has_proven_nothing() {
    let (sandbox, flags) =
        (Sandbox::new(), "--backend auto --solver \"idle=sh -c 'sleep 8'\" --time-limit 1");
    let table = sandbox.run(&format!("trefoil compare cover.toml {flags} --plot cactus.svg")).ok().out;
    let (auto, idle) = (rows(&table, "auto"), rows(&table, "idle"));
    assert_eq!((auto[0][1], &auto[1][1..4]), ("optimal", &["1", "of", "1"][..]));
    assert_eq!((idle[0][1], &idle[1][1..]), ("optimal*", &["0", "of", "1", "2.000", "1"][..]));
    assert!(table.contains("counts as none") && sandbox.read("cactus.svg").contains("idle (0)"));
    let table = sandbox.run(&format!("trefoil compare cover.toml {flags} --pure")).ok().out;
    assert_eq!(rows(&table, "idle")[0][1], "unknown");
}

#[test]
fn choices_combine_on_the_backends_that_they_affect() {
    let flags = "--pure --backend cadical,microlp --strategy improving --lowering lazy,eager --acyclicity levels \
                 --cardinality adder --solver-option elim=0,1 --json";
    let runs =
        Sandbox::new().run(&format!("trefoil compare lotus-max-independent.toml {flags}")).ok().lines();
    assert_eq!(
        Vec::from_iter(runs.iter().map(|run| run["encoding"].as_str().unwrap())),
        [
            "improving+adder+elim=0",
            "improving+adder+elim=1",
            "improving+eager+levels+adder+elim=0",
            "improving+eager+levels+adder+elim=1",
            "default",
            "eager+levels"
        ]
    );
    assert!(runs.iter().all(|run| run["value"] == 17 && run["proved_by"] == run["backend"]));
    assert!(runs[2]["stats"]["variables"].as_u64() > runs[0]["stats"]["variables"].as_u64());
}

#[test]
fn a_choice_that_affects_nobody_is_noted() {
    let flags = "--backend microlp --strategy improving --lowering eager";
    let notes = Sandbox::new().run(&format!("trefoil compare cover.toml {flags}")).ok().err;
    assert!(notes.contains("`--strategy` affects none") && !notes.contains("--lowering"), "{notes}");
}

#[test]
fn a_solver_that_meets_the_bound_of_a_scaled_model_has_the_proof() {
    let answer = Sandbox::new().solve("lotus-max-independent.toml --set radius=9 --pure --backend cadical");
    assert!(answer["value"] == 117 && answer["proved_by"] == "cadical", "{answer}");
}

#[test]
fn the_csv_and_the_plots_tell_how_each_search_went() {
    let sandbox = Sandbox::new();
    sandbox.write("a<b.toml", sandbox.read("lotus-max-independent.toml"));
    let flags = "--pure --backend cadical,varisat,microlp --scatter two.svg --axes microlp,cadical --trace-plot trace.svg";
    let csv = sandbox.run(&format!("trefoil compare 'a<b.toml' {flags} --csv")).ok().out;
    let lines: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let cell =
        |row: usize, name| lines[row][lines[0].iter().position(|&key| key == name).unwrap()].parse::<f64>();
    assert!(cell(1, "conflicts").is_ok() && cell(1, "nodes").is_err() && cell(3, "nodes").is_ok(), "{csv}");
    let [first, best, all] = ["first_seconds", "best_seconds", "seconds"].map(|name| cell(1, name).unwrap());
    assert!(first <= best && best < all && cell(1, "lowered_constraints").unwrap() > 0.0, "{csv}");
    let [scatter, trace] = ["two.svg", "trace.svg"].map(|name| sandbox.read(name));
    assert!(
        scatter.contains("microlp is quicker") && !scatter.contains("varisat") && trace.contains("varisat")
    );
    assert!(scatter.contains("a&lt;b.toml") && trace.contains("a&lt;b.toml"));
}

#[test]
fn a_lineup_that_cannot_run_is_refused_at_once() {
    for (flags, cause) in [
        ("--scatter two.svg", "name two of these"),
        ("--plot one.svg --trace-plot one.svg", "two outputs"),
        ("--solver a=x --solver a:lp=y", "two outside solvers"),
        ("--solver cadical=cadical", "a backend's name"),
        ("--solver a:smt=z3", "the format is one of"),
        ("--solver-option elim=0,2", "nearest value in its range is 1"),
        ("--backend auto --solver-option elim=0", "named backend"),
    ] {
        assert!(
            Sandbox::new().run(&format!("trefoil compare wheel.toml {flags}")).fails(2, cause).out.is_empty()
        );
    }
}

#[test]
fn json_has_one_answer_for_each_run() {
    let flags = "--backend cadical,microlp --encoding core-guided,improving,eager --json";
    let runs =
        Sandbox::new().run(&format!("trefoil compare lotus-max-independent.toml {flags}")).ok().lines();
    let names: Vec<_> =
        runs.iter().map(|run| format!("{} {}", run["backend"], run["encoding"]).replace('"', "")).collect();
    assert_eq!(
        names,
        ["cadical core-guided", "cadical improving", "cadical eager", "microlp default", "microlp eager"]
    );
    assert!(runs.iter().all(|run| run["value"] == 17 && run["model"]["variables"].as_u64() > Some(0)));
}

#[test]
fn names_in_the_csv_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("=1+1,x.toml", sandbox.read("wheel.toml"));
    let csv = sandbox.run("trefoil compare =1+1,x.toml --backend direct --csv").ok().out;
    assert!(
        csv.lines().nth(1).unwrap().starts_with("\"'=1+1,x.toml\",direct,default,1,optimal,5,5,"),
        "{csv}"
    );
}

#[test]
fn no_output_replaces_an_instance() {
    let sandbox = Sandbox::new();
    let before = sandbox.read("wheel.toml");
    for line in [
        "compare --csv wheel.toml chain.toml",
        "compare --plot wheel.toml chain.toml",
        "export wheel.toml --to lp -o wheel.toml",
        "play wheel.toml -o ./wheel.toml",
    ] {
        sandbox.run(&format!("trefoil {line}")).fails(2, "wheel.toml");
        assert_eq!(sandbox.read("wheel.toml"), before);
    }
    for _ in 0..2 {
        sandbox.run("trefoil compare wheel.toml --backend direct --csv runs.csv").ok();
    }
}
