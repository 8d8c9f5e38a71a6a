//! A user's problem: a knapsack, whose model and method can each be made wrong.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil::ErrorKind::{Input, Mismatch, Refused, Solver};
use trefoil::model::{Lit, Model};
use trefoil::problem::{self, Encoding, Incumbent, Method, Problem, Solving, Step};
use trefoil::{Backend, Claim, Control, Error, Evidence, ModelFormat, Options, Route, Status};

use crate::{assert_fails, on};

#[derive(Clone, Copy, Default, PartialEq)]
enum Flaw {
    #[default]
    None,
    NoCapacity,
    InflatedObjective,
    ForeignLiteral,
    BadOffer,
    FalseBound,
    FalseRefutation,
    Panic,
}

/// A solution has a bit for each item. Its value is the items' worth, or minus that if it is to be minimised.
#[derive(Clone, Default)]
struct Knapsack {
    /// The weight and the worth of each.
    items: Vec<(i32, i32)>,
    capacity: i64,
    minimises: bool,
    flaw: Flaw,
}

impl Knapsack {
    fn random(seed: u64) -> Self {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let items = (0..8).map(|_| (rng.random_range(1..9), rng.random_range(-2..6))).collect();
        Self { items, capacity: rng.random_range(-2..25), minimises: seed % 2 == 1, flaw: Flaw::None }
    }

    fn small(flaw: Flaw) -> Self {
        Self { items: vec![(3, 4), (4, 5), (2, 3), (5, 6)], capacity: 7, minimises: false, flaw }
    }

    /// The best value, and the solutions that have it.
    fn brute_force(&self) -> (Option<i64>, Vec<u32>) {
        let values = || (0..1 << self.items.len()).filter_map(|set| Some((self.replay(&set).ok()?, set)));
        let best = if self.minimises { values().min() } else { values().max() }.map(|best| best.0);
        (best, values().filter(|own| Some(own.0) == best).map(|own| own.1).collect())
    }
}

impl Problem for Knapsack {
    type Solution = u32;

    fn name(&self) -> &str {
        "knapsack"
    }

    fn replay(&self, set: &u32) -> Result<i64, String> {
        let packed = self.items.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
        let (weight, worth) = packed.fold((0, 0), |sum, (_, item)| (sum.0 + item.0, sum.1 + item.1));
        let value = i64::from(if self.minimises { -worth } else { worth });
        (i64::from(weight) <= self.capacity).then_some(value).ok_or("too heavy".into())
    }

    fn encode(&self) -> Encoding<'_, u32> {
        let mut model = Model::new();
        let packed: Vec<Lit> = self.items.iter().map(|_| model.var()).collect();
        let terms =
            |of: fn(&(i32, i32)) -> i32| Vec::from_iter(self.items.iter().map(of).zip(packed.clone()));
        if self.flaw != Flaw::NoCapacity {
            model.linear(terms(|item| item.0), ..=self.capacity);
        }
        if self.flaw == Flaw::ForeignLiteral {
            model.clause([model.clone().var()]);
        }
        match self.minimises {
            true => model.minimize(terms(|item| -item.1), 0),
            false => model.maximize(terms(|item| item.1), (self.flaw == Flaw::InflatedObjective).into()),
        }
        Encoding::new(model, packed.clone(), move |values| {
            (0..).zip(&packed).map(|(at, &lit)| u32::from(values[lit]) << at).sum()
        })
    }

    fn methods(&self) -> Vec<Box<dyn Method<u32> + '_>> {
        let mut next = 0;
        vec![Box::new(move |_, incumbent: &Incumbent<u32>| {
            match self.flaw {
                Flaw::BadOffer => incumbent.offer(u32::MAX),
                Flaw::FalseBound => incumbent.prove_bound(0, "wishful thinking"),
                Flaw::FalseRefutation => {
                    incumbent.prove_infeasible("it is too heavy", "wishful thinking");
                    return Step::Finished;
                }
                Flaw::Panic => panic!("a user's bug"),
                _ => {}
            }
            self.replay(&next).iter().for_each(|_| incumbent.offer(next));
            next += 1;
            Step::Paused
        })]
    }
}

#[test]
fn every_route_agrees_with_brute_force_and_is_certified() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..40 {
        let knapsack = Knapsack::random(seed);
        let (optimum, optima) = knapsack.brute_force();
        for route in Backend::built_in().into_iter().map(Route::Backend).chain([Route::Auto]) {
            let control = Control::new().with_threads(1 + seed as usize % 3);
            let options = Options::new().route(route).control(control).all(999).certificate(folder.path());
            let mut answer = problem::solve(&knapsack, &options)?;
            answer.solutions.sort_unstable();
            assert_eq!(
                (answer.status.is_proven(), answer.value, &answer.solutions),
                (true, optimum, &optima),
                "{seed}"
            );
            assert_eq!(answer.evidence, Some(Evidence::Certificate));
            assert_eq!(problem::check(&knapsack, answer.solution, &options)?.claim, Some(Claim::Confirmed));
        }
    }
    Ok(())
}

#[test]
fn its_own_method_takes_part_and_gets_no_more_credit_than_is_due() -> Result<(), Error> {
    let (knapsack, mut heard) = (Knapsack::small(Flaw::None), Vec::new());
    let alone = problem::solve(&knapsack, &Options::new().route(Route::Direct))?;
    assert_eq!(
        (alone.status, alone.found_by.as_deref(), alone.bound),
        (Status::Feasible, Some("direct"), None)
    );

    let answer = Solving::new(&knapsack, &on(Backend::Varisat))
        .start_from(1)
        .on_solution(|better| heard.push(better))
        .run()?;
    assert_eq!((answer.value, answer.proved_by.as_deref()), (Some(9), Some("varisat")));
    assert_eq!((heard[0].solution, heard.last().unwrap().value), (Some(1), Some(9)));
    Ok(())
}

#[test]
fn a_flaw_is_an_error_and_no_answer() {
    let solve = |flaw| problem::solve(&Knapsack::small(flaw), &Options::new());
    assert_fails(solve(Flaw::NoCapacity), Mismatch, "breaks the rules: too heavy");
    assert_fails(solve(Flaw::InflatedObjective), Mismatch, "the model gives a solution the value");
    assert_fails(solve(Flaw::ForeignLiteral), Input, "another model");
    assert_fails(solve(Flaw::BadOffer), Mismatch, "too heavy");
    assert_fails(solve(Flaw::FalseBound), Mismatch, "nothing is better than 0");
    assert_fails(solve(Flaw::FalseRefutation), Mismatch, "finds a solution");
    assert_fails(solve(Flaw::Panic), Solver, "crashed: a user's bug");
}

#[test]
fn a_false_claim_and_another_problems_certificate_are_refuted() -> Result<(), Error> {
    let (knapsack, folder) = (Knapsack::small(Flaw::None), tempfile::tempdir().unwrap());
    let certified = Options::new().certificate(folder.path());
    let best = problem::solve(&knapsack, &certified)?.solution;
    assert_fails(problem::check(&knapsack, Some(1), &Options::new()), Mismatch, "nothing is better than 4");
    assert_fails(problem::check(&knapsack, None, &Options::new()), Mismatch, "finds a solution");
    assert_fails(
        problem::check(&Knapsack { capacity: 9, ..knapsack }, best, &certified),
        Mismatch,
        "formula.cnf",
    );
    Ok(())
}

#[test]
fn an_export_says_how_to_read_a_negative_optimum_and_its_solution_comes_back() -> Result<(), Error> {
    let knapsack = Knapsack { minimises: true, ..Knapsack::small(Flaw::None) };
    let file = problem::export(&knapsack, ModelFormat::Wcnf, None, &Options::new())?.to_string();
    assert!(file.contains("knapsack, task minimize") && file.contains("c value = optimum - 18\n"), "{file}");
    let soft = Vec::from_iter(file.lines().filter(|line| !line.starts_with(['c', 'h'])));
    assert_eq!(soft, ["4 1 0", "5 2 0", "3 3 0", "6 4 0"]);

    let answer = problem::import(&knapsack, b"v 1 2 -3 -4 0", "out", &Options::new())?;
    assert_eq!((answer.status, answer.solution, answer.value), (Status::Feasible, Some(3), Some(-9)));
    assert_fails(
        problem::import(&knapsack, b"v 1 2 3 4 0", "out", &Options::new()),
        Mismatch,
        "break a constraint",
    );
    Ok(())
}

#[test]
fn heavy_weights_are_exact_and_are_kept_from_floating_point() -> Result<(), Error> {
    const HEAVY: i32 = 200_000_000;
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..10 {
        let mut knapsack = Knapsack::random(seed);
        knapsack.items.iter_mut().for_each(|item| *item = (item.0 + HEAVY, item.1 + HEAVY));
        knapsack.capacity += 4 * i64::from(HEAVY);
        let answer = problem::solve(&knapsack, &Options::new().certificate(folder.path()))?;
        assert_eq!((answer.evidence, answer.value), (Some(Evidence::Certificate), knapsack.brute_force().0));
        assert_fails(problem::solve(&knapsack, &on(Backend::Microlp)), Refused, "floating point");
    }
    Ok(())
}
