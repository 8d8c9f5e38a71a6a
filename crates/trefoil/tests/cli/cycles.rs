//! `cycle`, `path` and `--directed`, through every command.

use serde_json::json;

use crate::sandbox::{Sandbox, solvers};

const PETERSEN: &str = "IheA@GUAo\n";

#[test]
fn directions_are_kept_only_when_asked_for() {
    let sandbox = Sandbox::new();
    let graphml = |default: &str, second: &str| {
        let nodes = r#"<node id="a"/><node id="b"/><node id="c"/>"#;
        let edges = format!(r#"<edge source="a" target="c"/><edge source="b" target="c" {second}/>"#);
        format!(r#"<graphml><graph edgedefault="{default}">{nodes}{edges}</graph></graphml>"#)
    };
    let json = |directed: bool| {
        json!({"directed": directed, "nodes": [1, 2, 3], "links": [[1, 3], [2, 3]]}).to_string()
    };
    let mtx =
        |symmetry: &str| format!("%%MatrixMarket matrix coordinate pattern {symmetry}\n3 3 2\n3 1\n3 2\n");
    let gml = |directed| {
        format!(
            "graph [ directed {directed} node [id 1] node [id 2] node [id 3] edge [source 1 target 3] edge [source 2 target 3] ]"
        )
    };
    // Each file, the paths that cover it with the flag, and whether it says that it has directions.
    for (text, paths, is_stated) in [
        ("digraph { a -> c; b -> c }".into(), 2, true),
        ("digraph { a -> c; b -> c [color=red, dir=back] }".into(), 1, true),
        ("digraph { a -> c; { edge [dir=none]; b -> c } }".into(), 1, true),
        ("digraph { { edge [dir=both] } a -> c; b -> c [label=dir] }".into(), 2, true),
        ("graph { a -- c; b -- c }".into(), 1, false),
        ("a c\nb c\n".into(), 2, false),
        ("a -> c\nc <- b\n".into(), 2, true),
        ("a -> c\nb -- c\n".into(), 1, true),
        ("target,source\nc,a\nb,c\n".into(), 1, false),
        ("Source,Target,Type\na,c,Directed\nb,c,Undirected\n".into(), 1, false),
        ("p sp 3 2\na 1 3 1\na 2 3 1\n".into(), 2, true),
        ("(a,b)c;".into(), 2, false),
        ("&BH?\n".into(), 2, true),
        ("BW\n".into(), 1, false),
        (graphml("directed", ""), 2, true),
        (graphml("directed", r#"directed="false""#), 1, true),
        (graphml("undirected", ""), 1, false),
        (json(true), 2, true),
        (json(false), 1, false),
        (mtx("general"), 2, true),
        (mtx("symmetric"), 1, false),
        (gml(1), 2, true),
        (gml(0), 1, false),
    ] {
        sandbox.write("g", &text);
        assert_eq!(sandbox.solve("g --task cover --directed")["value"], paths, "{text}");
        let plain = sandbox.solve("g --task cover");
        assert_eq!(
            (&plain["value"], plain["notes"].to_string().contains("`--directed`")),
            (&json!(1), is_stated),
            "{text}"
        );
    }
}

#[test]
fn an_answer_carries_its_question_to_the_check() {
    let sandbox = Sandbox::new();
    sandbox.write("g.dot", "digraph { a -> b -> c }");
    let answer = sandbox.solve("g.dot --directed --from c");
    assert_eq!([&answer["task"], &answer["status"], &answer["from"]], ["path", "infeasible", "c"]);
    sandbox.write("answer.json", answer.to_string());
    assert!(
        sandbox
            .run("trefoil check g.dot answer.json --strict")
            .ok()
            .out
            .contains("`path` from c with directions")
    );
    sandbox.run("trefoil check g.dot answer.json --from a --directed").fails(1, "`from` is `c`");
    let verdict = sandbox.run("trefoil check g.dot answer.json --json").ok().json();
    assert_eq!([&verdict["directed"], &verdict["from"]], [&json!(true), &json!("c")]);
    // A question that is stated is not narrowed by its answer.
    sandbox.run("trefoil check g.dot answer.json --task path").fails(1, "`--directed`");
    sandbox.write("bare.json", r#"{"task": "path", "status": "infeasible"}"#);
    sandbox.run("trefoil check g.dot bare.json").fails(1, "finds a solution");
}

#[test]
fn a_cover_may_start_from_paths_of_its_graph() {
    let sandbox = Sandbox::new();
    let write = |start: &str| {
        let links = "links = [[1, 3], [2, 3], [3, 4], [4, 5], [4, 6]]";
        sandbox.write("h.toml", format!("puzzle = 'chain'\ntask = 'cover'\nstart = {start}\n{links}\n"));
    };
    write("[[1, '3', 4]]");
    assert_eq!(sandbox.solve("h.toml")["value"], 2);
    assert!(
        sandbox.solve("h.toml --task path")["notes"]
            .to_string()
            .contains("`start` applies only to a `cover`")
    );
    for (start, cause) in [
        ("[[1, 9]]", "no such vertex"),
        ("[[1, 2]]", "from 1 to 2, which are not neighbours"),
        ("[[1, 3], [3, 4]]", "3 is covered twice"),
    ] {
        write(start);
        assert!(sandbox.run("trefoil solve h.toml").fails(2, cause).err.contains("h.toml:3"));
    }
}

#[test]
fn a_triangle_with_three_teeth_wastes_an_end() {
    let sandbox = Sandbox::new();
    sandbox.write("g.col", include_str!("../cases/coxeter-gadgets.col"));
    let answer = sandbox.solve("g.col --task cover --backend direct");
    assert_eq!((&answer["status"], &answer["value"]), (&json!("optimal"), &json!(14)));
}

#[test]
fn ends_that_do_not_fit_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("trefoil solve cover.toml --task path --from nowhere").fails(2, "`from` is `nowhere`");
    sandbox.run("trefoil solve cover.toml --to mill").fails(2, "go with the task `path`");
    sandbox.run("trefoil solve path.toml --from mill --to mill").fails(2, "the task for that is `cycle`");
    sandbox.run("trefoil solve chain.toml --directed").fails(2, "needs the task");
    sandbox.write("typo.toml", sandbox.read("path.toml").replace("to = \"harbour\"", "to = \"harbor\""));
    sandbox.run("trefoil solve typo.toml").fails(2, "typo.toml:6: `to` is `harbor`");
    assert_eq!(sandbox.solve("path.toml --task cover")["value"], 1);
}

#[test]
fn a_named_backend_does_the_work_and_has_the_credit() {
    let sandbox = Sandbox::new();
    sandbox.write("petersen.g6", PETERSEN);
    for (solver, pure) in solvers().into_iter().flat_map(|solver| [(solver, ""), (solver, "--pure")]) {
        let found = sandbox.solve(&format!("cycle.toml --backend {solver} {pure}"));
        assert_eq!([&found["status"], &found["found_by"], &found["proved_by"]], ["optimal", solver, solver]);
        assert_eq!(
            (found["solution"]["cycle"].as_array().map(Vec::len), &found["value"]),
            (Some(8), &json!(null))
        );
        let none = sandbox.solve(&format!("petersen.g6 --task cycle --backend {solver} {pure}"));
        assert_eq!([&none["status"], &none["proved_by"]], ["infeasible", solver]);
    }
}

#[test]
fn a_certificate_shows_that_there_is_none() {
    let sandbox = Sandbox::new();
    sandbox.write("petersen.g6", PETERSEN);
    sandbox.write("bowtie.dot", "graph { a -- b -- c -- a -- d -- e -- a }");
    sandbox.write("fork.dot", "digraph { a -> c; b -> c }");
    for (file, flags, kind) in [
        ("petersen.g6", "--task cycle", json!(null)),
        ("bowtie.dot", "--task cycle", json!("separator")),
        ("fork.dot", "--task path --directed", json!("unreachable")),
        ("fork.dot", "--task cover --directed", json!("hall")),
    ] {
        sandbox
            .write("answer.json", sandbox.solve(&format!("{file} {flags} --certificate proof")).to_string());
        let manifest: serde_json::Value =
            serde_json::from_str(&sandbox.read("proof/certificate.json")).unwrap();
        assert_eq!(manifest["argument"]["kind"], kind);
        assert_eq!(
            sandbox.run(&format!("trefoil check {file} answer.json --json")).ok().json()["certified"],
            true
        );
    }
    let found = sandbox.solve("cycle.toml --certificate other");
    assert!(found["no_certificate"].as_str().unwrap().contains("its own proof"));
}

#[test]
fn an_export_takes_a_paths_end_by_its_other_name() {
    let sandbox = Sandbox::new();
    let model = sandbox.run("trefoil export cycle.toml --task path --from 1 --end 2 --to lp").ok().out;
    assert!(model.contains("edge 1 - 4 is taken"), "{model}");
    sandbox.run("trefoil export cycle.toml --to cnf --bound 3").fails(2, "takes no `--bound`");
}

#[test]
fn pictures_show_the_cycle_and_the_directions() {
    let sandbox = Sandbox::new();
    sandbox.run("trefoil show cycle.toml -o cycle.svg").ok();
    assert!(sandbox.read("cycle.svg").contains("the cycle"));
    assert!(
        sandbox
            .run("trefoil solve path.toml")
            .ok()
            .out
            .contains("gate → church → mill → market → school → harbour")
    );
    sandbox.run("trefoil play cycle.toml -o page.html").fails(2, "can be played");
}
