//! What `check` says of an answer's claim, on the command line and in the library.

use serde_json::{Value, json};
use trefoil::{Claim, Error, ErrorKind, Options};

use crate::sandbox::{Ran, Sandbox};

fn check(sandbox: &Sandbox, file: &str, answer: &Value, flags: &str) -> Ran {
    sandbox.write("answer.json", answer.to_string());
    sandbox.run(&format!("trefoil check {file} answer.json {flags}"))
}

fn in_library(sandbox: &Sandbox, file: &str, answer: &Value) -> Result<trefoil::Answer, Error> {
    trefoil::check(&sandbox.read(file).parse().unwrap(), &answer.to_string(), &Options::new())
}

/// `most-work` on a board that is too large to sweep, and its first answer: a layout paired with itself.
fn beyond_the_sweep() -> (Sandbox, Value) {
    let sandbox = Sandbox::new();
    sandbox.write("disc.toml", "puzzle = 'lotus'\ntask = 'most-work'\nradius = 4\n");
    let answer = sandbox.solve("disc.toml --time-limit 0");
    assert_eq!(answer["value"], 0);
    (sandbox, answer)
}

#[test]
fn an_established_claim_is_confirmed() {
    let sandbox = Sandbox::new();
    for file in [
        "wheel.toml",
        "wheel-impossible.toml",
        "lights.toml",
        "cover.toml",
        "lotus-mirror.toml",
        "lotus-count.toml",
    ] {
        let answer = sandbox.solve(file);
        assert!(answer.get("claim").is_none());
        assert_eq!(
            check(&sandbox, file, &answer, "--json --strict").ok().json()["claim"],
            "confirmed",
            "{file}"
        );
        assert!(check(&sandbox, file, &answer, "").ok().out.contains("claim is confirmed"));
        assert_eq!(in_library(&sandbox, file, &answer).unwrap().claim(), Some(Claim::Confirmed));
    }
}

#[test]
fn an_untested_claim_is_unconfirmed_and_fails_only_a_strict_check() {
    let (sandbox, mut answer) = beyond_the_sweep();
    // This bound is far above any known pair, and below what can be proven. An answer cannot vouch for itself.
    (answer["bound"], answer["claim"]) = (json!(answer["bound"].as_i64().unwrap() - 1), json!("confirmed"));
    let verdict = check(&sandbox, "disc.toml", &answer, "--json").ok().json();
    assert_eq!(json!([verdict["valid"], verdict["claim"]]), json!([true, "unconfirmed"]));
    let strict = check(&sandbox, "disc.toml", &answer, "--strict").fails(1, "unconfirmed");
    assert!(strict.out.contains("claim is unconfirmed"), "{strict:?}");
    let checked = in_library(&sandbox, "disc.toml", &answer).unwrap();
    assert!(checked.claim() == Some(Claim::Unconfirmed) && checked.to_string().contains("Unconfirmed"));
}

#[test]
fn a_moments_search_refutes_a_false_optimum() {
    let (sandbox, mut answer) = beyond_the_sweep();
    (answer["status"], answer["bound"]) = (json!("optimal"), json!(0));
    let refuted = check(&sandbox, "disc.toml", &answer, "--json").fails(1, "nothing is better than 0");
    assert_eq!(refuted.json()["valid"], false);
    assert_eq!(in_library(&sandbox, "disc.toml", &answer).unwrap_err().kind(), ErrorKind::Mismatch);
}

#[test]
fn an_unproven_pair_is_at_least_so_far_apart() {
    let (sandbox, _) = beyond_the_sweep();
    let words = sandbox.run("trefoil solve disc.toml --time-limit 0").ok().out;
    assert!(words.contains("two layouts at least 0 moves apart"), "{words}");
}
