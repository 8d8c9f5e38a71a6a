//! What users have stored keeps opening. Never regenerate the files under `stored/`: if this fails, a reader or
//! an encoding has changed, and the old one has to stay for its version.

use std::path::Path;

use crate::sandbox::{Sandbox, names_in};

#[test]
fn stored_instances_answers_and_certificates_still_check() {
    let (sandbox, stored) = (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored"));
    let folders = ["v1", "v1-cycles", "v1-boards", "v1-pieces", "v2", "v1-sums", "v1-starts"]
        .map(|folder| stored.join(folder));
    let cases = Vec::from_iter(
        folders.iter().flat_map(|folder| names_in(folder).into_iter().map(|case| folder.join(case))),
    );
    assert!(cases.len() >= 30);
    for case in cases {
        let mut command = sandbox.command("trefoil check --json");
        command
            .args(["instance.toml", "answer.json"].map(|name| case.join(name)))
            .arg("--certificate")
            .arg(&case);
        assert_eq!(crate::sandbox::Ran::from(command.output().unwrap()).ok().json()["certified"], true);
    }
}

#[test]
fn stored_streams_in_toml_and_json_still_check() {
    let (sandbox, stored) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1-streams"));
    for name in ["instances.toml", "instances.json"] {
        let mut command = sandbox.command("trefoil check --json --strict");
        command.args([name, "answers.json"].map(|name| stored.join(name)));
        let verdicts = crate::sandbox::Ran::from(command.output().unwrap()).ok().lines();
        assert_eq!(
            Vec::from_iter(verdicts.iter().map(|verdict| verdict["value"].as_i64())),
            [5, 1, 3, 1].map(Some)
        );
    }
}

/// The last part of each has no answer yet.
#[test]
fn stored_jobs_go_on_and_merge() {
    let (sandbox, stored) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1-jobs"));
    for (job, value) in [("cover", 4), ("extreme", 10), ("lights", 4), ("plan", 5)] {
        let status = sandbox.command("cp -R").arg(stored.join(job)).arg(job).status();
        assert!(status.unwrap().success());
        assert_eq!(
            sandbox.run(&format!("trefoil merge {job} --open")).ok().out,
            format!("{job}/part-3.toml\n")
        );
        for part in 1..=2 {
            let (part, own) = (format!("{job}/part-{part}"), format!("{job}/part-{part}.json"));
            sandbox.run(&format!("trefoil check {part}.toml {own} --strict")).ok();
            let then: serde_json::Value = serde_json::from_str(&sandbox.read(&own)).unwrap();
            let now = sandbox.solve(&format!("{part}.toml"));
            assert_eq!([&now["part"], &now["value"]], [&then["part"], &then["value"]]);
        }
        sandbox
            .write(&format!("{job}/part-3.json"), sandbox.solve(&format!("{job}/part-3.toml")).to_string());
        let merged = sandbox.run(&format!("trefoil merge {job} --json --certificate proof")).ok().json();
        assert_eq!((&merged["value"], &merged["evidence"]), (&value.into(), &"certificate".into()), "{job}");
    }
}
