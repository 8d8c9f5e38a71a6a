//! `certificate.json`, beside the formula and the proof of a true certificate.

#![no_main]

use std::sync::LazyLock;

use tempfile::TempDir;
use trefoil::{Backend, Instance, Options, Route};

const INSTANCES: [&str; 4] = [
    "puzzle = 'wheel'\nspan = 3\nstart = '1000000'",
    "puzzle = 'wheel'\nspan = 2\nstart = '100'",
    "puzzle = 'lotus'\nstart = ['300 0 300', '0 300 0']\ngoal = 'reverse'",
    "puzzle = 'chain'\ntask = 'cover'\nlinks = [[1, 2], [1, 3], [1, 4], [2, 3], [1, 5]]",
];

/// Each instance with its answer and its certificate's folder.
static SOLVED: LazyLock<Vec<(Instance, String, TempDir)>> = LazyLock::new(|| {
    let solve = |text: &str| {
        let (instance, folder) = (text.parse().unwrap(), tempfile::tempdir().unwrap());
        let options = Options::new().route(Route::Backend(Backend::Cadical)).certificate(folder.path());
        let answer = trefoil::solve(&instance, &options).unwrap();
        assert!(answer.certificate().is_some());
        (instance, answer.to_json(), folder)
    };
    INSTANCES.into_iter().map(solve).collect()
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for (instance, answer, folder) in &*SOLVED {
        std::fs::write(folder.path().join("certificate.json"), data).unwrap();
        match trefoil::check(instance, answer, &Options::new().certificate(folder.path())) {
            Ok(checked) => {
                let source = trefoil_formats::Source::decode(data, "fuzz").unwrap();
                let bound = trefoil_formats::json::parse::<trefoil_formats::json::Pairs>(source.text())
                    .ok()
                    .map(|pairs| {
                        pairs
                            .0
                            .iter()
                            .find(|(key, _)| key.get() == "\"bound\"")
                            .and_then(|(_, bound)| bound.get().parse().ok())
                    });
                assert!(bound.flatten().is_none_or(|bound: i64| Some(bound) == checked.value()));
                checked.checks().for_each(trefoil_fuzz::assert_printable);
            }
            Err(error) => trefoil_fuzz::assert_printable(&error.to_string()),
        }
    }
});
