//! The prover against brute force on random statements, and the checker against wrong steps.

#![allow(clippy::unwrap_used, reason = "the helpers of tests fail by panicking too")]

use std::fs::File;
use std::io::BufReader;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_control::Control;
use trefoil_model::{Assignment, Lit};
use trefoil_proof::{
    Case, Choice, Cuts, Fact, Inequality, Model, Parity, Proof, ProveError, Prover, Search, Statement,
    Tactic, check, prove, uncovered, unit,
};

const VARIABLES: usize = 11;

/// Linear constraints, an XOR and an objective, which the solver is told as they are.
struct Random {
    statement: Statement,
    facts: Vec<Fact>,
    parity: Parity,
    objective: Vec<(i64, Lit)>,
    patience: u64,
}

impl Random {
    /// The statement's solution is the set `best`.
    fn new(seed: u64, best: u32) -> Self {
        let (rng, mut statement) =
            (&mut ChaCha8Rng::seed_from_u64(seed), Statement::new("Random.", 0).unwrap());
        let lits =
            Vec::from_iter((0..VARIABLES).map(|at| statement.var(format!("x_{at}"), best >> at & 1 == 1)));
        let terms = |rng: &mut ChaCha8Rng| {
            let (density, heaviest) = (rng.random_range(0.2..1.0), *[1, 1, 3, 9].choose(rng).unwrap());
            let term = |lit: &Lit| {
                rng.random_bool(density).then(|| (rng.random_range(1..=heaviest), lit.is(rng.random())))
            };
            Vec::from_iter(lits.iter().filter_map(term))
        };
        let constraint = |_| {
            let own = terms(rng);
            let total: i64 = own.iter().map(|term| term.0).sum();
            statement.at_least(own, rng.random_range(0..=total * 7 / 8))
        };
        let facts = (0..5).map(constraint).collect();
        let odd = Vec::from_iter(terms(rng).into_iter().map(|term| term.1));
        let pairs = odd.iter().filter(|&&lit| statement.value(lit)).count() as u64 / 2;
        let pairs = statement
            .number("pairs", VARIABLES as u64 / 2, pairs)
            .into_iter()
            .map(|(worth, lit)| (-2 * worth, lit));
        let (parity, objective) = (Parity(statement.exactly(unit(odd).chain(pairs), 1)), terms(rng));
        statement.minimize(objective.clone(), 0);
        Self { statement, facts, parity, objective, patience: *[0, 1_000].choose(rng).unwrap() }
    }

    /// The least cost and a set that has it, by brute force.
    fn optimum(&self) -> Option<(i64, u32)> {
        let cost = |set: u32| {
            let values = Assignment::from(Vec::from_iter((0..VARIABLES).map(|at| set >> at & 1 == 1)));
            let is_odd = self.parity.variables().iter().filter(|&&lit| values[lit]).count() % 2 == 1;
            let cost = self.objective.iter().filter(|term| values[term.1]).map(|term| term.0).sum();
            (self.facts.iter().all(|fact| fact.holds(&values)) && is_odd == self.parity.is_odd())
                .then_some((cost, set))
        };
        (0..1 << VARIABLES).filter_map(cost).min()
    }

    /// The model and the proof of a bound, from a case for each cube.
    fn files(&self, bound: Option<i64>, cubes: &[Vec<Choice>]) -> Result<[String; 2], ProveError> {
        let (folder, control) = (tempfile::tempdir()?, Control::new());
        let (steps, mut cases) = (|number: usize| folder.path().join(number.to_string()), Vec::new());
        for (number, cube) in cubes.iter().enumerate() {
            let cuts = prove(self, (cube, bound), File::create(steps(number))?, None, &control)?;
            cases.push(Case { cube: cube.clone(), bound, cuts });
        }
        let (model, mut stored, mut proof) = (Model::new(self, &[], &[])?, Vec::new(), Vec::new());
        model.write(&mut stored, "")?;
        let open = |number| Ok(Box::new(BufReader::new(File::open(steps(number))?)) as _);
        Proof { tactic: self, cube: &[], bound, cases: &cases }.write(&model, &open, &mut proof, &control)?;
        Ok([stored, proof].map(|bytes| String::from_utf8(bytes).unwrap()))
    }

    fn check(&self, bound: Option<i64>, [model, proof]: [&str; 2]) -> Result<(), String> {
        let files: [&mut dyn std::io::BufRead; 2] = [&mut model.as_bytes(), &mut proof.as_bytes()];
        check(&Model::new(self, &[], &[]).unwrap(), bound, files, &Control::new())
            .map_err(|error| error.to_string())
    }
}

impl Cuts for Random {}

impl Tactic for Random {
    fn statement(&self) -> &Statement {
        &self.statement
    }

    fn choice(&self, number: u32) -> Option<Inequality> {
        Some(Inequality::at_least(
            unit((0..=number as usize).map(|at| Lit::new(at, true))),
            (number / 2 + 1).into(),
        ))
    }

    fn refute(&self, prover: &mut Prover<'_>, better: Option<Fact>) -> Result<(), ProveError> {
        prover.tell_all(&self.facts)?;
        prover.tell_parity(&self.parity)?;
        prover.tell_choices()?;
        match better {
            Some(better) => Search::default().exceed(prover, better, self.patience),
            None => Search::default().refute(prover),
        }
    }
}

fn cubes(signed: &[&[i32]]) -> Vec<Vec<Choice>> {
    signed
        .iter()
        .map(|cube| cube.iter().map(|&signed| Choice::from_signed(signed).unwrap()).collect())
        .collect()
}

#[test]
fn just_the_true_bounds_are_proven() {
    let mut feasible = 0;
    for seed in 0..400 {
        let optimum = Random::new(seed, 0).optimum();
        let (random, bound) = (Random::new(seed, optimum.map_or(0, |own| own.1)), optimum.map(|own| own.0));
        for cubes in [cubes(&[&[]]), cubes(&[&[-9], &[9, -4], &[9, 4, 1], &[9, 4, -1]])] {
            let [model, proof] = random.files(bound, &cubes).unwrap();
            assert_eq!(random.check(bound, [&model, &proof]), Ok(()), "seed {seed}");
            assert!(random.check(Some(bound.unwrap_or(0) + 1), [&model, &proof]).is_err(), "seed {seed}");
        }
        let [model, proof] = random.files(bound, &cubes(&[&[]])).unwrap();
        assert!(random.check(Some(i64::MIN), [&model, &proof]).unwrap_err().contains("past the limit"));
        for wrong in bound.iter().flat_map(|bound| [Some(bound + 1), None]) {
            assert!(
                matches!(random.files(wrong, &cubes(&[&[]])), Err(ProveError::Satisfiable)),
                "seed {seed}"
            );
        }
        feasible += u32::from(bound.is_some());
    }
    assert!((100..380).contains(&feasible), "{feasible}");
}

#[test]
fn cases_that_leave_something_out_make_no_proof() {
    let (seed, (cost, best)) = (0..).find_map(|seed| Some((seed, Random::new(seed, 0).optimum()?))).unwrap();
    let (random, cubes) = (Random::new(seed, best), cubes(&[&[-9], &[9, -4]]));
    let [model, proof] = random.files(Some(cost), &cubes).unwrap();
    assert!(random.check(Some(cost), [&model, &proof]).unwrap_err().contains("does not follow"));
    assert_eq!(uncovered(&[&cubes[0], &cubes[1]]), self::cubes(&[&[9, 4]]));
}

/// `x_0 + x_1 >= 1` can be met, so each of these refutations has a wrong step.
#[test]
fn wrong_steps_are_rejected_with_their_line_and_cause() {
    let mut statement = Statement::new("Can it be met?", 0).unwrap();
    let lits = ["x_0", "x_1"].map(|name| statement.var(name, true));
    statement.clause(lits);
    let model = Model { statement: &statement, cuts: Vec::new(), premises: Vec::new() };
    let verdict = |stored: &str, steps: &str| {
        let proof = format!(
            "pseudo-Boolean proof version 3.0\n{steps}\noutput NONE ;\nconclusion UNSAT : -1 ;\nend pseudo-Boolean proof ;"
        );
        check(&model, None, [&mut stored.as_bytes(), &mut proof.as_bytes()], &Control::new())
            .unwrap_err()
            .to_string()
    };
    let stored = "+1 x_0 +1 x_1 >= 1 ;";
    for (steps, cause) in [
        ("pol 1 ;", "proof.pbp:4: the conclusion names no contradiction"),
        ("rup >= 1 : 1 ;", "proof.pbp:2: the step's constraint does not follow"),
        ("rup 1 x_0 >= 1 : 1 ;", "does not follow"),
        ("rup >= 1 : 2 ;", "constraint `2`, which does not exist"),
        ("del id 1 ;\npol 1 ;", "proof.pbp:3: the step relies on constraint `1`"),
        ("a >= 1 ;", "no rule `a`"),
        ("pol 1 -1 * ;", "positive"),
        ("pol 1 0 d ;", "positive"),
        ("pol 1 + ;", "lacks a constraint"),
        ("pol 1 1 ;", "one constraint"),
        ("pol 1 9223372036854775807 * 2 * ;", "too large"),
        ("rup -9223372036854775808 x_0 >= 0 : ;", "too large"),
        ("red 1 ~x_0 >= 1 : x_0 -> 0 ;", "new variable"),
        ("red 1 y0 >= 2 : y0 -> 1 ;", "new variable"),
        ("red 1 y0 >= 1 : y0 -> 0 ;", "new variable"),
        ("red 1 y0 >= 1 : y0 -> 1 ;\nred 1 ~y0 >= 1 : y0 -> 0 ;", "proof.pbp:3: the step does not define"),
        (
            "red 1 ~y0 1 ~x_0 >= 1 : y0 -> 0 ;\nred 1 y0 1 ~x_0 >= 1 : y0 -> 1 ;",
            "proof.pbp:3: the step does not define",
        ),
        (
            "red 1 y0 >= 1 : y0 -> 1 ;\nred 1 ~y1 1 y0 >= 1 : y1 -> 0 ;\nred 1 ~y0 >= 1 : y0 -> 0 ;",
            "proof.pbp:4:",
        ),
        ("pol 1", "does not end with `;`"),
        ("% fine\ra >= 1 ;", "carriage return"),
    ] {
        assert!(verdict(stored, steps).contains(cause), "{steps}: {}", verdict(stored, steps));
    }
    for (stored, cause) in [
        ("+1 x_0 +1 x_1 >= 3 ;", "model.opb:1: the instance gives something else"),
        ("+1 x_0 +1 x_1 >= 1 ;\n>= 1 ;", "model.opb:2:"),
        ("* nothing", "too few constraints"),
    ] {
        assert!(verdict(stored, "pol 1 ;").contains(cause), "{stored}");
    }
}
