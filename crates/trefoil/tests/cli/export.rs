//! Exported models. The tests that need other solvers are ignored by default; `.ci/run` installs the solvers
//! and runs them, and they fail if one is missing.

use std::io::Read;

use crate::sandbox::{Sandbox, names_in};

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
fn the_name_tells_the_format_and_whether_to_compress() {
    let sandbox = sandbox();
    sandbox.run("trefoil export wheel.toml -o model.OPB.gz").ok();
    let mut unpacked = String::new();
    let file = std::fs::File::open(sandbox.path("model.OPB.gz")).unwrap();
    flate2::read::GzDecoder::new(file).read_to_string(&mut unpacked).unwrap();
    assert_eq!(unpacked, sandbox.run("trefoil export wheel.toml --to opb").ok().out);
    sandbox.run("trefoil export wheel.toml -o model.txt").fails(2, "name the format");
}

#[test]
fn many_instances_go_to_a_folder_and_none_over_another() {
    let sandbox = sandbox();
    sandbox.write("two.g6", "Ch\nCs\n");
    sandbox.write("wheel.txt", "1 2\n");
    sandbox.run("trefoil export wheel.toml chain.toml -o both.lp").fails(2, "need a folder");
    let all = "trefoil export wheel.toml lotus-count.toml two.g6 wheel.txt --to lp -o models";
    assert!(sandbox.run(all).fails(2, "no constraint encoding").err.contains("for another instance"));
    assert_eq!(names_in(&sandbox.path("models")), ["two-1.lp", "two-2.lp", "wheel.lp"]);
    assert_eq!(sandbox.read("models/wheel.lp"), sandbox.run("trefoil export wheel.toml --to lp").ok().out);
}

#[test]
fn the_opb_header_counts_equalities_and_bits() {
    let file = sandbox().run("trefoil export disc.toml --task max-independent --to opb").ok().out;
    let rows = || file.lines().filter(|line| !line.starts_with('*'));
    let magnitude = |row: &str| row.split(' ').flat_map(str::parse::<i64>).map(i64::abs).sum::<i64>();
    let (equal, largest) =
        (rows().filter(|row| row.contains(" = ")).count(), rows().map(magnitude).max().unwrap());
    let ending =
        format!("#constraint= {} #equal= {equal} intsize= {}", rows().count() - 1, largest.ilog2() + 1);
    assert!(equal > 0 && file.lines().next().unwrap().ends_with(&ending), "{ending}\n{file}");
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
#[ignore = "needs clasp, RC2, cbc and highspy"]
fn outside_solvers_of_every_kind_prove_the_optima() {
    let sandbox = sandbox();
    let script = "import sys, highspy\nh = highspy.Highs()\nh.readModel(sys.argv[1])\nh.run()\nh.writeSolution(sys.argv[2], 0)\n";
    sandbox.write("run_highs.py", script);
    for (format, command) in [
        ("cnf", "clasp"),
        ("opb", "clasp"),
        ("wcnf", "rc2.py -vv --vnew"),
        ("lp", "cbc {} solve solution {solution}"),
        ("mps", "python3 run_highs.py {} {solution}"),
    ] {
        let flags =
            format!("--pure --backend external --solver-format {format} --solver-command '{command}'");
        for (arguments, value, _) in CASES {
            let answer = sandbox.solve(&format!("{arguments} {flags} --no-presolve"));
            assert!(answer["status"] == "optimal" && answer["value"] == value, "{command}: {answer}");
            assert_eq!(answer["proved_by"], "external", "{command}: {answer}");
        }
        assert_eq!(
            sandbox.solve(&format!("petals.toml --task cycle {flags}"))["status"],
            "infeasible",
            "{command}"
        );
        let listed = sandbox.solve(&format!("lights.toml --count-only {flags}"));
        assert_eq!(listed["optima"], "4", "{command}");
    }
}

#[test]
#[ignore = "needs cryptominisat5"]
fn cryptominisat_agrees_on_xor_clauses() {
    let sandbox = sandbox();
    for (file, value) in [("wheel.toml", 5), ("lights.toml", 15)] {
        for (bound, code) in [(value - 1, 20), (value, 10)] {
            sandbox.run(&format!("trefoil export {file} --bound {bound} -o model.xcnf")).ok();
            sandbox.write("values", sandbox.run("cryptominisat5 --verb 0 model.xcnf").fails(code, "").out);
        }
        assert!(sandbox.read("model.xcnf").contains("\nx"));
        assert_eq!(sandbox.run(&format!("trefoil import {file} values --json")).ok().json()["value"], value);
    }
}

#[test]
#[ignore = "needs cbc"]
fn cbc_reads_a_file_with_a_long_legend() {
    let sandbox = sandbox();
    sandbox.write("path.txt", String::from_iter((0..150_000).map(|link| format!("{link} {}\n", link + 1))));
    for format in ["lp", "mps"] {
        sandbox.run(&format!("trefoil export path.txt -o model.{format}")).ok();
        sandbox.run(&format!("cbc model.{format} solve solution {format}.values")).ok();
        assert!(sandbox.read(&format!("{format}.values")).starts_with("Optimal"), "{format}");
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
