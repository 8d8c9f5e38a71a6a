//! Certificates check, and tampered ones do not.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, names_in};

fn certify(sandbox: &Sandbox, file: &str, backend: &str, folder: &str) -> Value {
    let answer = sandbox.solve(&format!("{file} --backend {backend} --certificate {folder}"));
    assert_eq!(answer["evidence"], "certificate", "{file} on {backend}");
    answer
}

fn check(sandbox: &Sandbox, file: &str, answer: &Value, folder: &str) -> crate::sandbox::Ran {
    sandbox.write("answer.json", answer.to_string());
    sandbox.run(&format!("trefoil check {file} answer.json --certificate {folder}"))
}

#[test]
fn the_classic_answers_come_with_certificates() {
    let sandbox = Sandbox::new();
    let files = [
        "lotus",
        "lotus-min-independent",
        "lotus-max-independent",
        "lotus-min-dependents",
        "lotus-max-dependents",
        "wheel",
        "wheel-impossible",
        "chain",
        "chain-free",
        "cover",
    ];
    for (backend, proof) in [
        ("cadical", Some("proof.lrat")),
        ("varisat", Some("proof.varisat")),
        ("microlp", None),
        ("auto", None),
    ] {
        for file in files.map(|name| format!("{name}.toml")) {
            let answer = certify(&sandbox, &file, backend, "proof");
            assert!(check(&sandbox, &file, &answer, "proof").ok().out.contains("the certificate's"));
            if let Some(proof) = proof {
                assert_eq!(
                    names_in(&sandbox.path("proof")),
                    ["certificate.json", "formula.cnf", "instance.toml", "legend.txt", proof],
                    "{file}"
                );
            }
        }
    }
}

#[test]
fn tampering_is_rejected() {
    let sandbox = Sandbox::new();
    for (backend, proof) in [("cadical", "proof/proof.lrat"), ("varisat", "proof/proof.varisat")] {
        let answer = certify(&sandbox, "lotus.toml", backend, "proof");
        let rejects = |answer: &Value, cause| check(&sandbox, "lotus.toml", answer, "proof").fails(1, cause);

        let mut changed = answer.clone();
        (changed["value"], changed["bound"]) = (json!(24), json!(24));
        rejects(&changed, "value is 24");

        let mut illegal = answer.clone();
        illegal["solution"]["moves"].as_array_mut().unwrap().reverse();
        rejects(&illegal, "move ");

        // A longer plan is valid, but its claim to be optimal is not what was proven, whatever the manifest says.
        let mut longer = answer.clone();
        let moves = longer["solution"]["moves"].as_array_mut().unwrap();
        let last = moves[24].clone();
        moves.push(last.clone());
        moves.insert(
            25,
            json!({"row": last["row"], "col": last["col"], "to": (last["to"].as_u64().unwrap() + 120) % 360}),
        );
        (longer["value"], longer["bound"]) = (json!(27), json!(27));
        rejects(&longer, "the certificate says");
        let manifest = sandbox.read("proof/certificate.json");
        sandbox.write("proof/certificate.json", manifest.replace("\"bound\": 25", "\"bound\": 27"));
        rejects(&longer, "another value");
        sandbox.write("proof/certificate.json", manifest);

        let whole = fs::read(sandbox.path(proof)).unwrap();
        sandbox.write(proof, &whole[..whole.len() / 2]);
        rejects(&answer, "proof.");
        fs::remove_file(sandbox.path(proof)).unwrap();
        rejects(&answer, "cannot be read");
    }
}

#[test]
fn another_instances_certificate_is_rejected() {
    let sandbox = Sandbox::new();
    sandbox.write("turned.toml", "puzzle = 'wheel'\nspan = 3\nstart = '0010000'\n");
    sandbox.write("star.toml", "puzzle = 'chain'\nlinks = [[1, 2], [1, 3], [1, 4], [1, 5], [5, 6]]\n");
    // Each pair has the same task and the same value.
    for (file, other, backend) in
        [("wheel.toml", "turned.toml", "cadical"), ("chain.toml", "star.toml", "auto")]
    {
        let answer = certify(&sandbox, file, backend, "own");
        assert_eq!(certify(&sandbox, other, backend, "other")["value"], answer["value"]);
        check(&sandbox, file, &answer, "own").ok();
        check(&sandbox, file, &answer, "other").fails(1, "other");
    }
}

#[test]
fn check_finds_the_certificate_that_an_answer_names() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("trefoil solve --json --certificate proofs wheel.toml codeforces.txt").ok();
    assert_eq!(names_in(&sandbox.path("proofs")), ["codeforces-1", "codeforces-2", "wheel"]);
    sandbox.write("answers.json", ran.out.split_once('\n').unwrap().1);
    let verdicts = sandbox.run("trefoil check codeforces.txt answers.json --json").ok().lines();
    assert!(verdicts.len() == 2 && verdicts.iter().all(|verdict| verdict["certified"] == true));
}

#[test]
fn an_answer_says_when_it_has_no_certificate() {
    let sandbox = Sandbox::new();
    let answer = sandbox
        .run("trefoil solve lotus-board.toml --json --certificate proof")
        .fails(0, "no certificate")
        .json();
    assert_eq!((&answer["evidence"], &answer["certificate"]), (&json!("exhaustive-search"), &Value::Null));
    assert!(!sandbox.path("proof").exists());
    assert_eq!(sandbox.solve("lotus-max-independent.toml --backend microlp")["evidence"], "floating-point");
}

#[test]
fn a_failure_leaves_the_folders_as_they_were() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("mine")).unwrap();
    sandbox.run("trefoil solve lotus-count.toml --certificate mine/new/proof").fails(0, "no certificate");
    sandbox
        .run("trefoil solve lotus-count.toml --certificate mine --backend cadical")
        .fails(2, "no constraint encoding");
    assert!(sandbox.path("mine").exists() && names_in(&sandbox.path("mine")).is_empty());
}

#[test]
fn a_folder_has_its_instance_and_a_legend() {
    let sandbox = Sandbox::new();
    for (file, meaning) in [
        ("lotus-max-independent.toml", "\n1 the flower at row 1, column 3 stands at 60\n"),
        ("lights.toml", "\n1 do not press row 1, column 1"),
        ("cover.toml", "A short argument shows it"),
    ] {
        let answer = certify(&sandbox, file, "cadical", "proof");
        check(&sandbox, "proof/instance.toml", &answer, "proof").ok();
        assert!(sandbox.read("proof/legend.txt").contains(meaning), "{}", sandbox.read("proof/legend.txt"));
    }
}

#[test]
fn the_users_own_files_in_the_folder_are_kept() {
    let sandbox = Sandbox::new();
    let own = [
        ("instance.toml", "# Mine.\npuzzle = 'wheel'\nspan = 3\nstart = '1000000'"),
        ("legend.txt", "Mine."),
        ("model.opb", "* Mine."),
    ];
    own.iter().for_each(|(name, text)| sandbox.write(name, text));
    for _ in 0..2 {
        let answer = certify(&sandbox, "instance.toml", "cadical", ".");
        check(&sandbox, "certified-instance.toml", &answer, ".").ok();
    }
    sandbox
        .run("trefoil solve instance.toml --certificate . --proof-format veripb")
        .fails(2, "no part of a certificate");
    own.iter().for_each(|(name, text)| assert_eq!(sandbox.read(name), *text));
}

#[test]
fn what_a_killed_run_has_left_is_removed_and_an_earlier_certificate_is_named() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("proof/.trefoil-dead")).unwrap();
    sandbox.write("proof/.trefoil-dead/lock", "");
    certify(&sandbox, "wheel-impossible.toml", "auto", "proof");
    assert_eq!(names_in(&sandbox.path("proof")), ["certificate.json", "instance.toml", "legend.txt"]);
    sandbox
        .run("trefoil solve lotus-count.toml --certificate proof")
        .fails(0, "still holds an earlier certificate");
}
