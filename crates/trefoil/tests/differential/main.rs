//! A seeded differential fuzzer: every backend against brute force on small instances, and `auto` against
//! pure backends on larger ones.
//!
//! `TREFOIL_CASES` and `TREFOIL_SEED` set the number of cases and the first seed; see `docs/fuzzing.md`.

#![allow(clippy::unwrap_used, clippy::panic, reason = "the helpers of tests fail by panicking too")]

mod brute_force;
#[cfg(feature = "cadical")]
mod larger;
#[cfg(feature = "cadical")]
mod past_brute_force;
#[cfg(feature = "cadical")]
mod proofs;
mod random;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil::internal::Shared;
use trefoil::{Backend, Control, ErrorKind, Options, Route, Status};
use trefoil_lotus::rules::{Goal, Lotus};

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

fn toml(instance: &Shared) -> String {
    let mut text = Vec::new();
    instance.write_toml(&mut text, "").unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn every_route_agrees_with_brute_force() {
    let (first, cases) = (setting("TREFOIL_SEED", 0), setting("TREFOIL_CASES", 300));
    let routes: Vec<Route> = [Route::Auto, Route::Direct]
        .into_iter()
        .chain(Backend::built_in().into_iter().map(Route::Backend))
        .collect();
    let folder = tempfile::tempdir().unwrap();
    let mut certified = 0;
    for seed in first..first + cases {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let instance = random::instance(rng);
        let text = toml(&instance);
        let lopsided = instance
            .downcast::<Lotus>()
            .is_some_and(|lotus| lotus.goal() == Some(&Goal::Mirror) && lotus.board().mirror().is_none());
        let (expected, instance) = (brute_force::optimum(&instance), text.parse().unwrap());
        let certifier = rng.random_range(0..routes.len());
        for (at, route) in routes.iter().enumerate() {
            let context = format!("seed {seed} on {}:\n{text}", route.name());
            let control = Control::new().with_seed(seed).with_threads(rng.random_range(1..=2));
            let mut options = Options::new().route(route.clone()).control(control);
            if at == certifier {
                options = options.certificate(folder.path());
            }
            let result = trefoil::solve(&instance, &options);
            // Such a goal leaves nothing to encode, and a named backend does not hand over.
            if lopsided && matches!(route, Route::Backend(_)) {
                assert_eq!(result.unwrap_err().kind(), ErrorKind::Refused, "{context}");
                continue;
            }
            let answer = result.unwrap_or_else(|error| panic!("{error}\n{context}"));
            let status = if expected.is_some() { Status::Optimal } else { Status::Infeasible };
            assert_eq!((answer.status(), answer.value()), (status, expected), "{context}");
            let checking = if answer.certificate().is_some() { options } else { Options::new() };
            certified += u64::from(answer.certificate().is_some());
            trefoil::check(&instance, &answer.to_json(), &checking)
                .unwrap_or_else(|error| panic!("{error}\n{context}"));
        }
    }
    println!(
        "{cases} cases from seed {first}, on {} routes each, agree with brute force; {certified} certificates checked",
        routes.len()
    );
    assert!(certified >= cases / 2);
}
