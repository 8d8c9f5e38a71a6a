//! A certificate's short argument: no witness may prove more than the known optimum.

#![no_main]

use std::sync::LazyLock;

use trefoil_answer::Argument;
use trefoil_chain::rules::Chain;
use trefoil_flips::rules::Flip;
use trefoil_fuzz::typed;
use trefoil_lotus::rules::Lotus;
use trefoil_puzzle::Puzzle;
use trefoil_puzzle::json::witness_from_json;

// Solvable instances and their optima.
static FLIPS: LazyLock<Vec<(Flip, i64)>> = LazyLock::new(|| {
    vec![
        (typed("puzzle = 'wheel'\nspan = 3\nstart = '111000000'"), 1),
        (typed("puzzle = 'lights'\nstart = '1111 1111 1111 1111'"), 4),
    ]
});
static BOARDS: LazyLock<Vec<(Lotus, i64)>> = LazyLock::new(|| {
    vec![
        (typed("puzzle = 'lotus'\ntask = 'min-dependents'"), 3),
        (typed("puzzle = 'lotus'\ntask = 'max-dependents'"), 24),
        (typed("puzzle = 'lotus'\ngoal = 'mirror'"), 32),
    ]
});
static CHAINS: LazyLock<Vec<(Chain, i64)>> = LazyLock::new(|| {
    let h = "puzzle = 'chain'\nlinks = [[1, 3], [3, 2], [3, 4], [4, 5], [4, 6]]";
    vec![
        (typed(h), 2),
        (typed(&format!("{h}\nrule = 'free'")), 1),
        (typed(&format!("{h}\ntask = 'cover'\nvertices = [7, 8]")), 4),
    ]
});

fn try_on<P: Puzzle>(data: &[u8], known: &[(P, i64)]) {
    let listed = serde_json::from_slice(data).ok();
    for (instance, optimum) in known {
        // What is not JSON is taken as the witness itself, which reaches the verifier far more often.
        let witness = match &listed {
            Some(listed) => witness_from_json(instance, listed).unwrap_or_default(),
            None => data.iter().map(|&byte| u32::from(byte % 32)).collect(),
        };
        for &kind in P::ARGUMENTS {
            if let Ok(conclusion) = instance.verify(&Argument { kind, witness: witness.clone() }) {
                let bound = conclusion.bound.expect("the instance has a solution");
                assert!(!instance.sense().unwrap().better(*optimum, bound), "{}", conclusion.text);
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    try_on(data, &FLIPS);
    try_on(data, &BOARDS);
    try_on(data, &CHAINS);
});
