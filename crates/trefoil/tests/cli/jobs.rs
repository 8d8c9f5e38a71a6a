//! `split` and `merge`.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, names_in};

const BOARD: &str = "--set puzzle=lotus --set radius=4 --task max-independent";

/// Solves each part in a folder that has no answer yet. `{}` in the flags is the part's path without its extension.
fn solve_parts(sandbox: &Sandbox, folder: &str, flags: &str) {
    for name in names_in(&sandbox.path(folder)) {
        let Some(stem) = name.strip_suffix(".toml").map(|stem| format!("{folder}/{stem}")) else { continue };
        if !sandbox.path(&format!("{stem}.json")).exists() {
            sandbox.write(
                &format!("{stem}.json"),
                sandbox.solve(&format!("{stem}.toml {}", flags.replace("{}", &stem))).to_string(),
            );
        }
    }
}

fn job(sandbox: &Sandbox, instance: &str, folder: &str, flags: &str) {
    sandbox.run(&format!("trefoil split {instance} --parts 4 -o {folder}")).fails(0, "wrote 4 parts");
    solve_parts(sandbox, folder, flags);
}

fn merge(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("trefoil merge {arguments} --json")).ok().json()
}

fn outline(answer: &Value) -> Value {
    json!([answer["status"], answer["value"], answer["bound"]])
}

fn edit(sandbox: &Sandbox, file: &str, changes: Value) {
    let mut answer: Value = serde_json::from_str(&sandbox.read(file)).unwrap();
    answer.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    sandbox.write(file, answer.to_string());
}

#[test]
fn every_task_with_an_encoding_merges_to_its_own_answer() {
    let sandbox = Sandbox::new();
    for name in [
        "wheel",
        "wheel-impossible",
        "wheel-worst",
        "lights-torus",
        "switches",
        "lotus",
        "lotus-require",
        "lotus-min-dependents",
        "ginkgo",
        "chain",
        "chain-free",
        "cover",
        "cycle",
        "path",
    ] {
        sandbox.run(&format!("trefoil split {name}.toml --parts 3 -o {name}")).ok();
        solve_parts(&sandbox, name, "");
        let merged = merge(&sandbox, name);
        assert_eq!(outline(&merged), outline(&sandbox.solve(&format!("{name}.toml"))), "{name}");
        sandbox.write("merged.json", merged.to_string());
        sandbox.run(&format!("trefoil check {name}.toml merged.json --strict")).ok();
    }
    sandbox.run("trefoil split lotus-count.toml --parts 3 -o count").fails(2, "no constraint encoding");
    assert!(!sandbox.path("count").exists());
}

#[test]
fn what_is_missing_or_unproven_is_named_and_nothing_is_optimal() {
    let sandbox = Sandbox::new();
    job(&sandbox, BOARD, "job", "");
    edit(&sandbox, "job/part-1.json", json!({"status": "feasible", "bound": 27}));
    edit(&sandbox, "job/part-2.json", json!({"status": "feasible", "bound": 26}));
    let merged = merge(&sandbox, "job");
    assert_eq!(
        (outline(&merged), &merged["reason"]),
        (json!(["feasible", 25, 27]), &json!("there is no proof for part-1.toml, part-2.toml"))
    );

    sandbox.write("job/part-1.json", "");
    sandbox.write("job/part-2.json", &sandbox.read("job/part-2.json")[..40]);
    fs::remove_file(sandbox.path("job/part-3.json")).unwrap();
    fs::remove_file(sandbox.path("job/part-4.toml")).unwrap();
    let merged = merge(&sandbox, "job");
    assert_eq!(outline(&merged), json!(["feasible", 25, null]));
    let reason = merged["reason"].as_str().unwrap();
    assert!(
        reason.starts_with(
            "there is no answer to part-1.toml, part-2.toml, part-3.toml; there is no part with the cube ["
        ),
        "{reason}"
    );
}

#[test]
fn a_part_can_be_split_again_beside_the_others_or_apart() {
    let sandbox = Sandbox::new();
    job(&sandbox, BOARD, "job", "--certificate {}.proof");
    ["job/part-2.json", "job/part-3.json"].iter().for_each(|name| sandbox.write(name, ""));
    sandbox.run("trefoil split job/part-2.toml --parts 2 -o job").ok();
    assert_eq!(
        merge(&sandbox, "job")["reason"],
        "there is no answer to part-2-1.toml, part-2-2.toml, part-3.toml"
    );
    assert_eq!(
        sandbox.run("trefoil merge job --open").ok().out,
        "job/part-2-1.toml\njob/part-2-2.toml\njob/part-3.toml\n"
    );
    solve_parts(&sandbox, "job", "--certificate {}.proof");

    job(&sandbox, "job/part-3.toml", "apart", "--certificate {}.proof");
    sandbox.write("job/part-3.json", merge(&sandbox, "apart --certificate job/part-3.proof").to_string());
    sandbox.run("trefoil check job/part-3.toml job/part-3.json --strict").ok();

    let merged = merge(&sandbox, "job --certificate proof");
    assert_eq!((outline(&merged), &merged["evidence"]), (json!(["optimal", 25, 25]), &json!("certificate")));
    sandbox.write("merged.json", merged.to_string());
    sandbox.run("trefoil check proof/instance.toml merged.json --strict").ok();
}

#[test]
fn the_certificate_is_made_of_the_parts_own_steps() {
    let sandbox = Sandbox::new();
    job(&sandbox, BOARD, "job", "--certificate {}.proof");
    let (path, begin) = ("job/part-2.proof/proof.pbp", "% The steps of the case begin.\n");
    let whole = sandbox.read(path);
    sandbox.write(path, whole.replace(begin, &format!("{begin}% Copied.\n")));
    merge(&sandbox, "job --certificate proof");
    assert!(sandbox.read("proof/proof.pbp").contains("% Copied."));
    sandbox.write(path, whole.replace(begin, &format!("{begin}rup >= 1 : 1 ;\n")));
    sandbox.run("trefoil merge job --certificate wrong").fails(1, "the parts' proofs do not make one");
    assert!(!sandbox.path("wrong").exists());
}

#[test]
fn what_belongs_elsewhere_is_refused() {
    let sandbox = Sandbox::new();
    job(&sandbox, BOARD, "job", "");
    job(&sandbox, "lotus-max-independent.toml", "other", "");
    sandbox.run(&format!("trefoil split {BOARD} --parts 5 -o again")).ok();
    let refuses = |from: &str, to: &str, code, cause| {
        let own = sandbox.read(to);
        sandbox.write(to, sandbox.read(from));
        sandbox.run("trefoil merge job").fails(code, cause);
        sandbox.write(to, own);
    };
    refuses("job/part-1.json", "job/part-2.json", 2, "part-2.toml: the answer is to another part");
    refuses(
        "again/part-2.toml",
        "job/part-2.toml",
        2,
        "part-2.toml is a part of another job than part-1.toml",
    );
    refuses("other/part-2.toml", "job/part-2.toml", 2, "another job");
    sandbox.write("whole.json", sandbox.solve(BOARD).to_string());
    refuses("whole.json", "job/part-2.json", 2, "not to a part");

    sandbox.run(&format!("trefoil check {BOARD} job/part-1.json")).fails(2, "one part of a job");
    sandbox.run(&format!("trefoil split {BOARD} --parts 2 -o job")).fails(2, "already");
    sandbox.run("trefoil solve job/part-1.toml --set radius=5").fails(2, "cannot change one part");
    sandbox.run("trefoil solve job/part-1.toml --backend direct").fails(2, "on a backend");
    sandbox.run(&format!("trefoil split {BOARD} --parts 10001 -o many")).fails(2, "1 to 10000");
    assert!(sandbox.run("trefoil solve job/part-1.toml").ok().out.starts_with("One part of a job."));
    let long = format!("cube = {:?}", Vec::from_iter(1..=300));
    for (key, line, cause) in [
        ("version", "version = 2", "later trefoil"),
        ("cube", "cube = [3, -3]", "twice"),
        ("cube", "cube = [0]", "from 1"),
        ("cube", &long, "at most 256"),
        ("cube", "cube = [121]", "only 120"),
        ("best", "best = 26", "its solution has 25"),
    ] {
        let part = sandbox.read("job/part-1.toml");
        let lines = part.lines().map(|own| if own.starts_with(key) { line } else { own });
        sandbox.write("changed.toml", Vec::from_iter(lines).join("\n"));
        sandbox.run("trefoil solve changed.toml").fails(2, cause);
    }
    sandbox.run("trefoil merge nowhere").fails(2, "nowhere");
    edit(&sandbox, "job/part-1.json", json!({"value": 26, "bound": 26}));
    sandbox.run("trefoil merge job").fails(1, "the answer to part-1.toml");
}

#[test]
fn a_part_finds_what_is_better_than_it_was_told_and_the_weakest_evidence_counts() {
    let sandbox = Sandbox::new();
    job(&sandbox, &format!("{BOARD} --time-limit 0"), "job", "");
    assert!(!sandbox.read("job/part-1.toml").contains("best = 25"));
    assert_eq!(merge(&sandbox, "job")["evidence"], "exhaustive-search");
    edit(&sandbox, "job/part-3.json", json!({"evidence": "floating-point", "proved_by": "microlp"}));
    let merged = merge(&sandbox, "job");
    assert_eq!(outline(&merged), json!(["optimal", 25, 25]));
    assert_eq!([&merged["evidence"], &merged["proved_by"]], ["floating-point", "microlp"]);
}

#[test]
#[ignore = "needs GNU parallel and veripb"]
fn the_manuals_job_under_gnu_parallel_gives_the_answer_of_one_process() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("trefoil split {BOARD} --parts 16 -o job")).ok();
    let script =
        "parallel \"'$0' solve {} --threads 1 --certificate {.}.proof --json > {.}.json\" ::: job/*.toml";
    sandbox.run(&format!("sh -c {} trefoil", shlex::try_quote(script).unwrap())).ok();
    assert_eq!(outline(&merge(&sandbox, "job --certificate proof")), outline(&sandbox.solve(BOARD)));
    assert!(
        sandbox
            .run("veripb proof/model.opb proof/proof.pbp")
            .ok()
            .out
            .contains("VERIFIED BOUNDS -25 <= obj <= -25")
    );
}
