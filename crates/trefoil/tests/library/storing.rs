//! Instances and answers through serde.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use trefoil::chain::{Chain, Graph};
use trefoil::{Answer, Instance, Options, Task};

use crate::{every_task, parsed, solved};

/// The value after its way through a format that describes itself, and through one that does not.
fn copies<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
    let (text, bytes) = (serde_json::to_string(value).unwrap(), postcard::to_allocvec(value).unwrap());
    [serde_json::from_str(&text).unwrap(), postcard::from_bytes(&bytes).unwrap()]
}

#[test]
fn instances_come_back_equal() {
    let names = ["", " ", "1", "01", "a \"b\"\n", "é", "e\u{301}", "puzzle = 1", "```"];
    let odd = Chain::new(Graph::new(names, [(0, 1), (2, 3)], true).unwrap()).instance(Task::Cover).unwrap();
    let examples = trefoil::examples::all()
        .flat_map(|(name, text)| trefoil::Reader::new().parse(text.as_bytes(), name).unwrap());
    for instance in every_task().into_iter().chain(examples).chain([odd]) {
        let as_file = parsed(&serde_json::to_string(&instance).unwrap());
        for copy in copies(&instance).into_iter().chain([as_file, parsed(&instance.to_toml())]) {
            assert_eq!((&copy, copy.title()), (&instance, instance.title()));
        }
    }
}

#[test]
fn answers_come_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    for instance in every_task() {
        let full = Options::new().stats(true).certificate(folder.path());
        let mut answers = Vec::from(
            [full.clone().all(1), full.count_only()].map(|own| trefoil::solve(&instance, &own).unwrap()),
        );
        answers.push(trefoil::check(&instance, &answers[0].to_json(), &Options::new()).unwrap());
        for answer in answers {
            for copy in copies(&answer) {
                assert_eq!(
                    (copy.to_json(), copy.solution(), copy.instance()),
                    (answer.to_json(), answer.solution(), &instance)
                );
            }
            trefoil::check(&instance, &serde_json::to_string(&answer).unwrap(), &Options::new()).unwrap();
        }
    }
}

#[test]
fn what_breaks_the_rules_does_not_come_back() {
    let error =
        serde_json::from_value::<Instance>(json!({"puzzle": "wheel", "span": 9, "start": "10"})).unwrap_err();
    assert!(error.to_string().starts_with("the span must be"), "{error}");

    let stored =
        serde_json::to_value(solved(&parsed("puzzle = 'wheel'\nspan = 3\nstart = '1000000'"))).unwrap();
    for (key, value, words) in
        [("solution", json!({"moves": [1]}), "differs from the goal"), ("value", json!(4), "value is 4")]
    {
        let mut forged = stored.clone();
        forged[key] = value;
        let error = serde_json::from_value::<Answer>(forged).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
