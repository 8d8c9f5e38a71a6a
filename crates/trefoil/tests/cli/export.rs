//! Exported models. The tests that need other solvers are ignored by default; `.ci/run` installs the solvers
//! and runs them, and they fail if one is missing.

use crate::sandbox::Sandbox;

/// Arguments, the optimum, and whether it is a maximum.
const CASES: [(&str, i64, bool); 12] = [
    ("wheel.toml", 5, false),
    ("wheel-worst.toml", 7, true),
    ("lights.toml", 15, false),
    ("disc.toml --task min-independent", 1, false),
    ("disc.toml --task max-independent", 10, true),
    ("disc.toml --task min-dependents", 2, false),
    ("disc.toml --task max-dependents", 12, true),
    ("disc.toml", 13, false),
    ("chain.toml", 2, false),
    ("chain.toml --rule free", 1, false),
    ("cover.toml", 4, false),
    ("petals.toml", 2, false),
];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("disc.toml", "puzzle = 'lotus'\nradius = 2\ngoal = 'reverse'\n");
    // Three triangles on a hub: as cycles they would need fewer paths than they do.
    let petals =
        "[[0,1],[0,2],[1,2],[1,3],[2,3], [0,4],[0,5],[4,5],[4,6],[5,6], [0,7],[0,8],[7,8],[7,9],[8,9]]";
    sandbox.write("petals.toml", format!("puzzle = 'chain'\ntask = 'cover'\nlinks = {petals}\n"));
    sandbox
}

/// The task's value, by the conversion in the exported file's header.
fn convert(file: &str, optimum: i64) -> i64 {
    let rule = file.lines().find_map(|line| line.split_once(" value = ")).unwrap().1;
    rule.strip_suffix(" - optimum").map_or(optimum, |constant| constant.parse::<i64>().unwrap() - optimum)
}

/// The last number after `key` in a solver's output.
fn number_after(output: &str, key: &str) -> i64 {
    let rest = output.rsplit_once(key).unwrap_or_else(|| panic!("no `{key}` in {output}")).1;
    rest.split_whitespace().next().unwrap().parse::<f64>().unwrap().round() as i64
}

/// Has `solver` optimise each exported case, leaving its solution in `values`.
fn optimum_agrees(format: &str, solver: impl Fn(&Sandbox) -> i64) {
    let sandbox = sandbox();
    for (arguments, value, maximum) in CASES {
        let file = sandbox.run(&format!("trefoil export {arguments} --to {format}")).ok().out;
        sandbox.write(&format!("model.{format}"), &file);
        let optimum = solver(&sandbox);
        assert_eq!(if maximum { convert(&file, optimum) } else { optimum }, value, "{arguments}");
        let (file, flags) = arguments.split_once(' ').unwrap_or((arguments, ""));
        assert_eq!(
            sandbox.run(&format!("trefoil import {file} values {flags} --json")).ok().json()["value"],
            value,
            "{arguments}"
        );
    }
}

#[test]
fn headers_map_variables_back_and_exports_repeat() {
    let sandbox = sandbox();
    for format in ["cnf --bound 2", "wcnf", "opb", "lp", "mps"] {
        let export = || {
            sandbox.run(&format!("trefoil export disc.toml --task min-independent --to {format}")).ok().out
        };
        assert!(export().lines().any(|line| line.contains(" var ") && line.contains("row 1")), "{format}");
        assert_eq!(export(), export());
    }
    sandbox.run("trefoil export lotus-count.toml --to lp").fails(2, "no constraint encoding");
}

#[test]
fn import_rejects_values_that_are_no_solution() {
    let sandbox = sandbox();
    for (output, code, cause) in [
        ("s SATISFIABLE\nv 0\n", 1, "break a constraint"),
        ("v one two\n", 2, "values:1: "),
        ("hello\n", 2, "no values"),
    ] {
        sandbox.write("values", output);
        sandbox.run("trefoil import wheel.toml values").fails(code, cause);
    }
}

#[test]
#[ignore = "needs cadical and cryptominisat5"]
fn sat_solvers_agree_on_cnf() {
    let sandbox = sandbox();
    for (solver, (arguments, value, maximum)) in ["cadical -q", "cryptominisat5 --verb 0"]
        .into_iter()
        .flat_map(|solver| CASES.map(|case| (solver, case)))
    {
        let run = |bound: i64| {
            sandbox.run(&format!("trefoil export {arguments} --to cnf --bound {bound} -o model.cnf")).ok();
            sandbox.run(&format!("{solver} model.cnf"))
        };
        assert_eq!(run(if maximum { value + 1 } else { value - 1 }).code, Some(20), "{arguments}");
        sandbox.write("values", run(value).out);
        let (file, flags) = arguments.split_once(' ').unwrap_or((arguments, ""));
        assert_eq!(
            sandbox.run(&format!("trefoil import {file} values {flags} --json")).ok().json()["value"],
            value,
            "{arguments}"
        );
        let answer = sandbox.solve(&format!("{arguments} --backend external --solver-command '{solver}'"));
        assert!(
            answer["status"] == "optimal" && answer["value"] == value && answer["backend"] == "external",
            "{answer}"
        );
    }
}

#[test]
#[ignore = "needs cbc"]
fn cbc_agrees_on_lp_and_mps() {
    for format in ["lp", "mps"] {
        optimum_agrees(format, |sandbox| {
            sandbox.run(&format!("cbc model.{format} solve solution values")).ok();
            number_after(&sandbox.read("values"), "Optimal - objective value")
        });
    }
}

#[test]
#[ignore = "needs glpsol"]
fn glpk_agrees_on_lp_and_mps() {
    for (format, reader, writer) in [("lp", "--lp", "-o"), ("mps", "--freemps", "-w"), ("mps", "--mps", "-o")]
    {
        optimum_agrees(format, |sandbox| {
            sandbox.run(&format!("glpsol {reader} model.{format} {writer} values")).ok();
            assert!(sandbox.read("values").contains("INTEGER OPTIMAL"));
            number_after(&sandbox.read("values"), "cost =")
        });
    }
}

fn sat4j(sandbox: &Sandbox, launcher: &str, file: &str) -> i64 {
    let jars = ["org.ow2.sat4j.core", "org.ow2.sat4j.pb", "org.ow2.sat4j.maxsat", "commons-cli"]
        .map(|jar| format!("/usr/share/java/{jar}.jar"));
    let ran = sandbox.run(&format!("java -cp {} org.sat4j.{launcher} {file}", jars.join(":")));
    assert!(ran.out.contains("s OPTIMUM FOUND"), "{ran:?}");
    sandbox.write("values", &ran.out);
    number_after(&ran.out, "\no ")
}

#[test]
#[ignore = "needs sat4j"]
fn sat4j_agrees_on_opb_and_wcnf() {
    optimum_agrees("opb", |sandbox| sat4j(sandbox, "pb.LanceurPseudo2007", "model.opb"));
    optimum_agrees("wcnf", |sandbox| {
        // Debian's Sat4j reads only the format from before 2022, which has a header and a weight for hard clauses.
        let file = sandbox.read("model.wcnf");
        let clauses: Vec<_> = file
            .lines()
            .filter(|line| !line.starts_with('c'))
            .map(|line| line.replacen('h', "1000000", 1))
            .collect();
        let literals = clauses.iter().flat_map(|clause| clause.split(' ').skip(1));
        let variables = literals.map(|literal| literal.parse::<i64>().unwrap().abs()).max().unwrap();
        sandbox.write(
            "old.wcnf",
            format!("p wcnf {variables} {} 1000000\n{}\n", clauses.len(), clauses.join("\n")),
        );
        sat4j(sandbox, "maxsat.GenericOptLauncher", "old.wcnf")
    });
}
