//! Every answer with a plain model gets a pseudo-Boolean proof, no false claim does, and the parts of a job give the
//! whole's answer and one proof of it.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil::job::{Merge, Split};
use trefoil::model::Search;
use trefoil::{Answer, Backend, Control, ErrorKind, Instance, Options, ProofFormat, Route, Status};
use trefoil_chain::rules::Chain;
use trefoil_engine::{Portfolio, Request};
use trefoil_flips::rules::Flip;
use trefoil_lotus::rules::Lotus;
use trefoil_proof::{ProveError, prove};
use trefoil_puzzle::Puzzle;

use crate::{random, setting, toml};

/// The reasons for which a proven answer has no such certificate.
const NO_PROOF: [&str; 3] = ["its own proof", "no plain model", "all that the start can reach"];

fn for_each_case(cases: u64, test: impl Fn(&Instance, &mut ChaCha8Rng, &Path) -> bool) {
    let (first, cases, mut tested) = (setting("TREFOIL_SEED", 0), setting("TREFOIL_CASES", cases), 0);
    for seed in first..first + cases {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let instance = if seed % 3 == 0 {
            random::other_instance(rng)
        } else {
            toml(&random::instance(rng)).parse().unwrap()
        };
        println!("seed {seed}:\n{}", instance.to_toml());
        tested += u64::from(test(&instance, rng, tempfile::tempdir().unwrap().path()));
    }
    assert!(tested >= cases / 3, "only {tested} of {cases} cases were tested");
}

/// Whether it has a certificate, which `check` and `verify` must then accept.
fn is_certified(answer: &Answer, verify: fn(&Path, &Answer)) -> bool {
    assert!(answer.shortfall().is_none(), "{:?}", answer.shortfall());
    let Some(folder) = answer.certificate() else {
        let reason = answer.no_certificate().unwrap();
        assert!(NO_PROOF.iter().any(|known| reason.contains(known)), "{reason}");
        return false;
    };
    trefoil::check(answer.instance(), &answer.to_json(), &Options::new().certificate(folder)).unwrap();
    verify(folder, answer);
    true
}

fn in_veripb(folder: &Path, answer: &Answer) {
    let output =
        Command::new("veripb").args(["model.opb", "proof.pbp"]).current_dir(folder).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    let cost = answer.value().map(|value| {
        if answer.instance().sense() == Some(trefoil::Sense::Maximize) { -value } else { value }
    });
    let verdicts = cost.map_or(["UNSATISFIABLE".into(), "BOUNDS INF".into()], |cost| {
        [(); 2].map(|()| format!("BOUNDS {cost} <="))
    });
    assert!(verdicts.iter().any(|verdict| said.contains(&format!("s VERIFIED {verdict}"))), "{output:?}");
}

fn prove_wholes(verify: fn(&Path, &Answer)) {
    for_each_case(300, |instance, _, folder| {
        let options = Options::new().certificate(folder).proof_format(ProofFormat::Veripb);
        is_certified(&trefoil::solve(instance, &options).unwrap(), verify)
    });
}

/// A part as its file gives it, and if it is to know nothing, without the solution that it was told.
fn stored(part: &Instance, is_told: bool) -> Instance {
    let is_kept = |line: &&str| {
        is_told || !["best =", "found-by =", "solution ="].iter().any(|key| line.starts_with(key))
    };
    Vec::from_iter(part.to_toml().lines().filter(is_kept)).join("\n").parse().unwrap()
}

fn prove_jobs(verify: fn(&Path, &Answer)) {
    for_each_case(300, |instance, rng, folder| {
        let whole = trefoil::solve(instance, &Options::new()).unwrap();
        // With no time, the first search gives a poor solution.
        let (is_told, is_hurried) = (rng.random_bool(0.7), rng.random());
        let first_search =
            if is_hurried { Options::new().time_limit(Duration::ZERO) } else { Options::new() };
        let mut parts = match Split::new(instance, &first_search).run(rng.random_range(1..=5)) {
            Err(error) if error.kind() == ErrorKind::Refused && whole.status() == Status::Infeasible => {
                return false;
            }
            parts => parts.unwrap(),
        };
        let again = parts.swap_remove(rng.random_range(0..parts.len()));
        let mut merge = Merge::new();
        merge.add("the part that is split again", &stored(&again, is_told), None).unwrap();
        parts.extend(Split::new(&again, &first_search).run(3).unwrap());
        for (number, part) in parts.iter().enumerate() {
            let part = stored(part, is_told);
            let routes = [Route::Auto, Route::Backend(Backend::Varisat), Route::Backend(Backend::Microlp)];
            let options = Options::new()
                .route(routes[rng.random_range(0..3)].clone())
                .control(Control::new().with_seed(rng.random()));
            let options = if rng.random_bool(0.8) {
                options.certificate(folder.join(number.to_string()))
            } else {
                options
            };
            let answer = trefoil::solve(&part, &options).unwrap();
            assert!(answer.status().is_proven() && answer.shortfall().is_none(), "{}", answer.to_json());
            answer.certificate().inspect(|folder| verify(folder, &answer));
            merge.add(number.to_string(), &part, Some((&answer).into())).unwrap();
        }
        let merged = merge.run(&Options::new().certificate(folder.join("whole"))).unwrap();
        assert_eq!(
            (merged.status(), merged.value(), merged.instance()),
            (whole.status(), whole.value(), instance)
        );
        is_certified(&merged, verify)
    });
}

#[test]
fn answers_get_pseudo_boolean_proofs() {
    prove_wholes(|_, _| {});
}

#[test]
fn parts_give_the_answer_and_the_proof_of_the_whole() {
    prove_jobs(|_, _| {});
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_them_all() {
    prove_wholes(in_veripb);
    prove_jobs(in_veripb);
}

/// Gives the plain model some solutions, of any value. Returns how many were not the best.
fn admit_solutions<P: Puzzle>(puzzle: &P, rng: &mut ChaCha8Rng) -> usize {
    let (control, problem) = (Control::new(), puzzle.problem());
    let portfolio = Portfolio::auto(&control);
    let (Ok(mut encoding), Some(sense)) = (problem.encode(&Request::export(&portfolio)), puzzle.sense())
    else {
        return 0;
    };
    let (best, mut worse) = (portfolio.solve(&*problem).unwrap().value, 0);
    for _ in 0..3 {
        let random = encoding.decisions.iter().take(12).map(|lit| (1, lit.is(rng.random())));
        encoding.model.minimize(Vec::from_iter(random), 0);
        let outcome = Search::new(Backend::Varisat).solve(&encoding.model).unwrap();
        let Some(solution) = outcome.assignment().and_then(|assignment| encoding.decode(assignment)) else {
            break;
        };
        let value = puzzle.replay(&solution).unwrap();
        let answer = trefoil_answer::Answer { value, solution: Some(solution), ..Default::default() };
        let tactic = problem.tactic(&answer, &control).unwrap();
        assert!(!sense.better(value.unwrap(), tactic.statement().value_of_solution().unwrap()));
        if value != best {
            let proven = prove(&*tactic, (&[], value), std::io::sink(), None, &control);
            assert!(matches!(proven, Err(ProveError::Satisfiable)), "{proven:?} for {value:?}");
            worse += 1;
        }
    }
    worse
}

/// A plain model that lacked some solution of its puzzle could prove too much.
#[test]
fn plain_models_admit_every_solution_and_prove_none_but_the_best() {
    let (first, mut worse) = (setting("TREFOIL_SEED", 0), [0; 3]);
    for seed in first..first + setting("TREFOIL_CASES", 400) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let instance = random::instance(rng);
        println!("seed {seed}:\n{}", toml(&instance));
        worse[0] += instance.downcast::<Flip>().map_or(0, |flip| admit_solutions(flip, rng));
        worse[1] += instance.downcast::<Lotus>().map_or(0, |lotus| admit_solutions(lotus, rng));
        worse[2] += instance.downcast::<Chain>().map_or(0, |chain| admit_solutions(chain, rng));
    }
    assert!(worse.iter().all(|&count| count >= 20), "{worse:?}");
}
