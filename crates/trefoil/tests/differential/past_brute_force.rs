//! `auto` against pure backends, which share no reduction, warm start or bound with it.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil::internal::{Shared, Typed, erase};
use trefoil::{Answer, Backend, Control, Options, Route, Status};
use trefoil_answer::{Rules, Sense};

use crate::{larger, setting, toml};

const AUTO_LIMIT: Duration = Duration::from_secs(5);
/// CaDiCaL gets every case, and is to prove most of them.
const CADICAL_LIMIT: Duration = Duration::from_secs(1);
/// One other backend gets each case too, and often ends with an interval.
const OTHER_LIMIT: Duration = Duration::from_millis(200);

/// Whether nothing that `prover` has proven rules out the solution that `finder` has.
fn allows(prover: &Answer, finder: &Answer, sense: Sense) -> bool {
    finder.value().is_none_or(|value| {
        prover.status() != Status::Infeasible
            && prover.bound().is_none_or(|bound| !sense.better(value, bound))
    })
}

/// Returns whether both `auto` and some backend have a proof.
fn compare(instance: &Shared, sense: Sense, seed: u64, rng: &mut ChaCha8Rng) -> bool {
    let text = toml(instance);
    let (instance, context) = (text.parse().unwrap(), format!("seed {seed}:\n{text}"));
    let solve = |options: Options, threads, limit| {
        let options = options.control(Control::new().with_seed(seed).with_threads(threads)).time_limit(limit);
        trefoil::solve(&instance, &options).unwrap_or_else(|error| panic!("{error}\n{options:?}\n{context}"))
    };
    let auto = solve(Options::new(), rng.random_range(1..=2), AUTO_LIMIT);
    let others = Vec::from_iter(Backend::built_in().into_iter().filter(|other| *other != Backend::Cadical));
    let mut is_proven = false;
    for (backend, limit) in
        [(Backend::Cadical, CADICAL_LIMIT), (others.choose(rng).unwrap().clone(), OTHER_LIMIT)]
    {
        let pure = solve(Options::new().route(Route::Backend(backend)).pure(true), 1, limit);
        assert!(
            allows(&auto, &pure, sense) && allows(&pure, &auto, sense),
            "{}\n{}\n{context}",
            auto.to_json(),
            pure.to_json()
        );
        is_proven |= pure.status().is_proven();
    }
    is_proven && auto.status().is_proven()
}

fn agree_on<P: Typed>(family: &str, draw: fn(&mut ChaCha8Rng) -> P) {
    let (first, cases) = (setting("TREFOIL_SEED", 0), setting("TREFOIL_CASES", 30));
    let proven = (first..first + cases).filter(|&seed| {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let instance = draw(rng);
        let sense = Rules::sense(&instance).unwrap();
        compare(&erase(instance), sense, seed, rng)
    });
    let proven = proven.count() as u64;
    println!("{cases} {family} from seed {first} agree; {proven} were proven on both sides");
    assert!(2 * proven > cases);
}

#[test]
fn graphs() {
    agree_on("graphs", larger::graph);
}

#[test]
fn boards() {
    agree_on("boards", larger::board);
}

#[test]
fn kernels() {
    agree_on("flip puzzles", larger::flip);
}
