//! `--proof-format veripb`.

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox, names_in};

fn certify(sandbox: &Sandbox, arguments: &str) -> Value {
    let answer = sandbox.solve(&format!("{arguments} --certificate proof --proof-format veripb"));
    assert_eq!(answer["evidence"], "certificate", "{arguments}");
    sandbox.write("answer.json", answer.to_string());
    answer
}

fn check(sandbox: &Sandbox) -> Ran {
    sandbox.run("trefoil check proof/instance.toml answer.json --strict")
}

#[test]
fn the_folder_has_four_files_whatever_it_had_before() {
    let sandbox = Sandbox::new();
    sandbox.solve("wheel.toml --certificate proof");
    certify(&sandbox, "lotus.toml");
    assert_eq!(
        names_in(&sandbox.path("proof")),
        ["certificate.json", "instance.toml", "model.opb", "proof.pbp"]
    );
    assert!(
        check(&sandbox)
            .ok()
            .out
            .contains("pseudo-Boolean proof (proof.pbp) shows that nothing is better than 25")
    );
    sandbox.solve("wheel-impossible.toml --certificate proof --proof-format lrat");
    assert_eq!(names_in(&sandbox.path("proof")), ["certificate.json", "instance.toml", "legend.txt"]);
}

#[test]
fn the_model_is_the_rules_and_nothing_else() {
    let sandbox = Sandbox::new();
    certify(&sandbox, "--set puzzle=wheel --set span=2 --set start=110");
    let model = sandbox.read("proof/model.opb");
    assert_eq!(
        Vec::from_iter(model.lines().filter(|line| !line.starts_with('*'))),
        [
            "min: +1 turn_1 +1 turn_2 +1 turn_3 ;",
            "+1 turn_1 +1 turn_3 -2 pairs_1_1 = 1 ;",
            "+1 turn_1 +1 turn_2 -2 pairs_2_1 = 1 ;",
            "+1 turn_2 +1 turn_3 -2 pairs_3_1 = 0 ;",
        ]
    );
    assert!(model.contains("* turn_N: the 2 slices from slice N on are turned over"));
}

#[test]
fn a_name_stays_within_its_comment() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "odd.toml",
        "puzzle = 'chain'\ntask = 'cover'\nlinks = [['a', 'b'], ['a', 'c'], ['a', \"d\\n>= 1 ;\"]]",
    );
    certify(&sandbox, "odd.toml");
    assert!(sandbox.read("proof/model.opb").contains("* number 4: vertex d\\n>= 1 ;\n"));
}

#[test]
fn tampering_is_rejected() {
    let sandbox = Sandbox::new();
    let answer = certify(&sandbox, "lotus-max-independent.toml");
    let rejects = |file: &str, change: &dyn Fn(&str) -> String, cause: &str| {
        let (path, whole) = (format!("proof/{file}"), sandbox.read(&format!("proof/{file}")));
        sandbox.write(&path, change(&whole));
        check(&sandbox).fails(1, cause);
        sandbox.write(&path, whole);
    };
    rejects(
        "model.opb",
        &|model| model.replacen("<= 1 ;", "<= 0 ;", 1),
        "the instance gives something else here",
    );
    rejects("model.opb", &|model| model.to_owned() + ">= 1 ;\n", "model.opb:");
    rejects("proof.pbp", &|proof| proof[..proof.len() / 2].into(), "truncated");
    rejects("proof.pbp", &|proof| proof.replace("BOUNDS -17", "BOUNDS -18"), "expected `BOUNDS -17 :`");
    rejects(
        "instance.toml",
        &|_| "puzzle = 'lotus'\ntask = 'max-independent'\nrequire = { independent = [1, 20] }".into(),
        "model.opb:",
    );
    let with_cut = |manifest: &str| {
        let mut manifest: Value = serde_json::from_str(manifest).unwrap();
        manifest["veripb"]["cuts"] = json!([[3]]);
        manifest.to_string()
    };
    rejects("certificate.json", &with_cut, "does not follow from the rules");
    assert_eq!(answer["value"], 17);
    check(&sandbox).ok();
}

#[test]
fn grids_whose_sub_lattices_become_tables() {
    let sandbox = Sandbox::new();
    for side in [9, 16, 19, 23, 29] {
        certify(&sandbox, &format!("--set puzzle=lights --set size={side} --set start=all"));
    }
    certify(&sandbox, "--set puzzle=lights --set size=10 --set wrap=true --set start=all");
}

#[test]
fn an_optimum_that_is_only_the_required_limit() {
    let sandbox = Sandbox::new();
    for (task, require) in [("max-independent", "independent=[8,12]"), ("max-dependents", "dependents=[5,7]")]
    {
        certify(&sandbox, &format!("--set puzzle=lotus --task {task} --set require.{require}"));
        assert!(sandbox.read("proof/proof.pbp").lines().count() < 20_000);
    }
}

#[test]
fn files_that_went_through_windows_still_check() {
    let sandbox = Sandbox::new();
    certify(&sandbox, "cover.toml");
    for file in ["proof/model.opb", "proof/proof.pbp"] {
        sandbox.write(file, format!("\u{feff}{}", sandbox.read(file).replace('\n', "\r\n")));
    }
    check(&sandbox).ok();
}

#[test]
fn what_is_past_a_limit_is_refused_and_leaves_the_answer() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("--set puzzle=lights --set size=70 --set start=all", "up to 4096 moves"),
        ("--set puzzle=lotus --set radius=20 --task max-dependents", "the limit is 10000000"),
        ("lotus-board.toml", "no plain model"),
    ] {
        let ran = sandbox
            .run(&format!("trefoil solve {arguments} --json --certificate proof --proof-format veripb"));
        assert_eq!(ran.fails(0, cause).json()["status"], "optimal");
        assert!(!sandbox.path("proof").exists());
    }
    sandbox.run("trefoil solve wheel.toml --proof-format veripb").fails(2, "--certificate");
}

/// Writes and checks each, and has VeriPB verify the same cost.
fn verify_in_veripb(sandbox: &Sandbox, cases: &[(String, &str)]) {
    for (arguments, verdict) in cases {
        certify(sandbox, arguments);
        let said = sandbox.run("veripb proof/model.opb proof/proof.pbp").ok().out;
        assert!(said.contains(&format!("s VERIFIED {verdict}")), "{arguments}: {said}");
    }
}

#[test]
#[ignore = "needs veripb, and takes a minute or two"]
fn veripb_verifies_the_headline_results() {
    let (sandbox, hard) = (Sandbox::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/hard"));
    let petersen = (0..5).flat_map(|at| [[at, (at + 1) % 5], [at, at + 5], [at + 5, (at + 2) % 5 + 5]]);
    sandbox.write("petersen.toml", format!("puzzle = 'chain'\nlinks = {:?}", Vec::from_iter(petersen)));
    let lotus = |rest| format!("--set puzzle=lotus {rest}");
    let lights = |rest| format!("--set puzzle=lights {rest}");
    let cases = [
        ("wheel.toml".into(), "BOUNDS 5 <= obj <= 5"),
        ("wheel-worst.toml".into(), "BOUNDS -7 <= obj <= -7"),
        ("wheel-impossible.toml".into(), "BOUNDS INF"),
        ("chain.toml".into(), "BOUNDS 2 <= obj <= 2"),
        ("chain-free.toml".into(), "BOUNDS 1 <= obj <= 1"),
        ("petersen.toml --task cycle".into(), "UNSATISFIABLE"),
        (lotus("--set radius=7 --task min-independent"), "BOUNDS 2 <= obj <= 2"),
        (lotus("--set radius=7 --task max-independent"), "BOUNDS -75 <= obj <= -75"),
        (lotus("--set radius=7 --task min-dependents"), "BOUNDS 8 <= obj <= 8"),
        (lotus("--set radius=7 --task max-dependents"), "BOUNDS -123 <= obj <= -123"),
        (lotus("--set goal=reverse"), "BOUNDS 25 <= obj <= 25"),
        (lotus("--set goal=mirror"), "BOUNDS 32 <= obj <= 32"),
        (lights("--set size=19 --set start=all"), "BOUNDS 141 <= obj <= 141"),
        (lights("--set size=39 --set start=all"), "BOUNDS 561 <= obj <= 561"),
        (lights("--set size=9 --task worst"), "BOUNDS -37 <= obj <= -37"),
        (format!("'{hard}/farthest-pair.toml'"), "BOUNDS 65 <= obj <= 65"),
    ];
    verify_in_veripb(&sandbox, &cases);
}
