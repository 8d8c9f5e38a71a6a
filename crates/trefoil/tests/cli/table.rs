//! `--set`, `table`, and counting the optimal solutions.

use serde_json::json;

use crate::sandbox::Sandbox;

const ALL_LIT: &str = "trefoil table --set puzzle=lights --set start=all";

#[test]
fn settings_are_an_instance_or_replace_its_keys() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.solve("--set puzzle=wheel --set span=3 --set start=1000000")["value"], 5);
    assert_eq!(sandbox.solve("wheel.toml --set start=0111000")["value"], 1);
    assert_eq!(sandbox.solve("wheel.toml --set task=worst")["value"], 7);
    let lotus = "--set puzzle=lotus --set task=min-dependents --set radius=2";
    assert_eq!(sandbox.solve(&format!("{lotus} --set require.dependents=5"))["value"], 5);
    sandbox.write("path.txt", "a b\nb c\nc d\n");
    assert_eq!(sandbox.solve("path.txt --set task=cover")["value"], 1);
    assert_eq!(
        sandbox.solve("path.txt --set puzzle=lights --set start=1100")["solution"]["moves"],
        json!(["a"])
    );

    let lights = "--set puzzle=lights --set size=5 --set start=all";
    sandbox.write("answer.json", sandbox.solve(lights).to_string());
    for command in
        ["check answer.json --strict", "show", "play -o -", "export --to cnf", "compare --backend direct"]
    {
        sandbox.run(&format!("trefoil {command} {lights}")).ok();
    }
    sandbox
        .run("trefoil solve wheel.toml --set spam=3")
        .fails(2, "`spam=3`: unknown key `spam`; did you mean `span`?");
    sandbox.run("trefoil solve path.txt --set size=3").fails(2, "`size=3`: unknown");
    sandbox.write("empty.toml", "");
    sandbox.run(&format!("trefoil solve empty.toml {lights}")).fails(2, "empty");
    sandbox.run("trefoil solve --set size").fails(2, "KEY=VALUE");
    sandbox.run("trefoil solve --set size=3").fails(2, "`puzzle` is missing");
    sandbox.run("trefoil solve").fails(2, "<FILE>");
}

#[test]
fn every_form_has_the_rows_in_order() {
    let sandbox = Sandbox::new();
    let table = |flags: &str| sandbox.run(&format!("{ALL_LIT} --threads 3 {flags}")).ok();
    // OEIS A075464.
    assert_eq!(table("--vary size=1..6,39 --bfile").out, "1 1\n2 4\n3 5\n4 4\n5 15\n6 28\n39 561\n");
    assert_eq!(table("--vary size=4..5").out, "size  value\n   4  4\n   5  15\n");
    assert_eq!(
        table("--vary rows=1..2 --vary cols=2..3").out,
        "rows \\ cols     2     3\n          1     1     1\n          2     4     2\n"
    );
    let csv = table("--vary size=5 --vary neighbours=plus,king --count-only --csv").out;
    let rows = Vec::from_iter(csv.lines().map(|line| line.rsplit_once(',').unwrap().0));
    assert_eq!(
        rows,
        ["size,neighbours,status,value,bound,optima", "5,plus,optimal,15,15,4", "5,king,optimal,4,4,12"]
    );
    let answers = table("--vary size=2..3 --json").lines();
    assert_eq!((&answers[1]["keys"], &answers[1]["value"]), (&json!({"size": 3}), &json!(5)));
}

#[test]
fn a_row_with_no_proven_value_is_shown_as_such() {
    let sandbox = Sandbox::new();
    let worst = "trefoil table --set puzzle=lights --task worst --vary size=18..20 --time-limit 1";
    let range = sandbox.run(worst).ok().out;
    assert!(range.contains(" to ") && range.ends_with("20  400\n"), "{range}");
    let listed = sandbox.run(&format!("{worst} --bfile")).fails(0, "size=19 is not proven").out;
    assert!(listed.starts_with("18 324\n# The list ends here") && listed.lines().count() == 2, "{listed}");
    let wheels = "trefoil table --set puzzle=wheel --task worst --vary slices=2..3 --vary span=2..3";
    assert!(sandbox.run(wheels).fails(0, "slices=2, span=3 is left out").out.contains("1     -\n"));
}

#[test]
fn a_table_goes_on_from_its_own_rows_only() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{ALL_LIT} --vary size=1..3 --bfile -o b.txt")).ok();
    // A planted value shows that the row is not solved again.
    sandbox.write(
        "b.txt.rows",
        sandbox.read("b.txt.rows").replace(r#""value":"4""#, r#""value":"99""#) + "{\"cut",
    );
    sandbox.run(&format!("{ALL_LIT} --vary size=1..4 --bfile -o b.txt")).ok();
    assert_eq!(sandbox.read("b.txt"), "1 1\n2 99\n3 5\n4 4\n");
    sandbox.run(&format!("{ALL_LIT} --set neighbours=king --vary size=1..2 --bfile -o b.txt")).ok();
    assert_eq!(sandbox.read("b.txt"), "1 1\n2 1\n");

    let before = sandbox.read("wheel.toml");
    sandbox.run(&format!("{ALL_LIT} --vary size=1..3 -o wheel.toml")).fails(2, "`--force`");
    assert_eq!(sandbox.read("wheel.toml"), before);
}

#[test]
fn bad_tables_are_refused_at_once() {
    for (flags, words) in [
        ("--vary sise=1..3", "did you mean `size`"),
        ("--set size=3 --vary neighbours=plus,kng", "did you mean `king`"),
        ("--set size=3 --task worst --vary task=solve,census", "would override"),
        ("--vary size=1..99999999999", "at most"),
        ("--vary size=3..1", "before it begins"),
        ("--vary size=1..x", "two whole numbers"),
        ("--vary size=1..2 --vary size=3", "varied twice"),
        ("--vary rows=1..2000 --vary cols=1..2000", "at most 1000000 rows"),
        ("--vary rows=1..2 --vary cols=1..2 --bfile", "one `--vary`"),
    ] {
        assert_eq!(Sandbox::new().run(&format!("{ALL_LIT} {flags}")).fails(2, words).out, "");
    }
}

#[test]
fn counts_agree_with_listings() {
    let sandbox = Sandbox::new();
    for (instance, classes) in [
        ("--set puzzle=lights --set size=5 --set start=all", 1),
        ("--set puzzle=lights --set size=3 --set start=all --set wrap=true", 1),
        ("--set puzzle=wheel --set slices=12 --set span=6 --set start=all", 1),
        ("--set puzzle=wheel --set slices=6 --set span=2 --task worst", 3),
    ] {
        let listed = sandbox.solve(&format!("{instance} --all"))["solutions"].as_array().unwrap().len();
        let counted = sandbox.solve(&format!("{instance} --count-only"));
        assert!(
            counted["optima"] == json!(listed.to_string()) && counted.get("solutions").is_none(),
            "{counted}"
        );
        assert_eq!(
            sandbox.solve(&format!("{instance} --count-only --distinct"))["optima"],
            classes.to_string(),
            "{instance}"
        );
    }
    let many =
        sandbox.solve("--set puzzle=wheel --set slices=200 --set span=100 --set start=all --count-only");
    assert_eq!(many["optima"], "100");
    sandbox.write("count.json", sandbox.solve("wheel.toml --count-only").to_string());
    assert!(sandbox.run("trefoil check wheel.toml count.json").ok().out.contains("is not checked"));
    let lotus = "--set puzzle=lotus --task max-independent";
    let generated =
        sandbox.run("trefoil generate lotus --extremal max-independent --all --distinct -o -").ok().out;
    let distinct = sandbox.solve(&format!("{lotus} --all --distinct"));
    assert_eq!(distinct["solutions"].as_array().unwrap().len(), generated.matches("puzzle =").count());
    sandbox.run("trefoil solve chain.toml --all --distinct").fails(2, "not of this puzzle");
}

#[test]
fn a_listing_names_the_cap_that_ends_it() {
    let sandbox = Sandbox::new();
    let capped = "--set puzzle=lights --set size=5 --set start=all --all --max-solutions 3";
    assert_eq!(sandbox.solve(capped)["ended_by"], "`--max-solutions 3`");
    assert!(sandbox.run(&format!("trefoil solve {capped}")).ok().out.contains("`--max-solutions 3`"));
    let plans = sandbox.solve("lotus.toml --count-only");
    assert_eq!((&plans["ended_by"], plans.get("optima")), (&json!("the cap of 10000 plans"), None));
    assert_eq!(plans["optima_at_least"], "10000");
}
