//! One suite that every backend of this build must pass.

mod common;
#[path = "common/own_solver.rs"]
mod own_solver;

use std::borrow::Cow;
use std::ops::ControlFlow;

use common::{Case, pigeonhole};
use rand::{RngExt, SeedableRng};
use trefoil_backends::{Backend, BackendError, Observer, Outcome, Search, Strategy};
use trefoil_control::Control;
use trefoil_model::{Lit, Model};

fn searches() -> Vec<Search> {
    searches_on(Backend::built_in())
}

/// The same, and those of a user's solver, which need not keep to a budget.
fn all_searches() -> Vec<Search> {
    searches_on(Backend::built_in().into_iter().chain(own_solver::own_solvers()))
}

fn searches_on(backends: impl IntoIterator<Item = Backend>) -> Vec<Search> {
    let mut searches = Vec::new();
    for backend in backends {
        let search = Search::new(backend.clone());
        searches.extend([search.clone(), search.clone().eager(true)]);
        if !backend.is_ilp() {
            searches.extend(
                [Strategy::CoreGuided, Strategy::Improving].map(|strategy| search.clone().strategy(strategy)),
            );
        }
    }
    searches
}

#[test]
fn optima_match_brute_force() {
    let mut infeasible = 0;
    for seed in 0..400 {
        let case = Case::random(seed);
        let expected = case.optimum();
        infeasible += usize::from(expected.is_none());
        for search in all_searches() {
            match search.solve(&case.model).unwrap_or_else(|error| panic!("seed {seed}, {search:?}: {error}"))
            {
                Outcome::Optimal { assignment, value, .. } => {
                    assert!(case.holds(&assignment), "seed {seed}, {search:?}");
                    assert_eq!(Some(value), expected, "seed {seed}, {search:?}");
                }
                outcome => {
                    assert_eq!((outcome, expected), (Outcome::Infeasible, None), "seed {seed}, {search:?}")
                }
            }
        }
    }
    assert!(
        (20..200).contains(&infeasible),
        "the cases should be of both kinds, but {infeasible} are infeasible"
    );
}

/// The optimum of a search that has come to its end, or `None` if there is no solution.
fn proven(outcome: &Outcome) -> Option<i64> {
    assert!(matches!(outcome, Outcome::Optimal { .. } | Outcome::Infeasible), "{outcome:?}");
    outcome.value()
}

#[test]
fn optima_are_the_same_without_presolve() {
    for seed in 0..150 {
        let case = Case::random(seed);
        let expected = case.optimum();
        for search in all_searches() {
            let outcome = search.clone().presolve(false).solve(&case.model).unwrap();
            assert_eq!(proven(&outcome), expected, "seed {seed}, {search:?}");
            assert!(outcome.assignment().is_none_or(|best| case.holds(best)), "seed {seed}, {search:?}");
        }
    }
}

#[test]
fn tiny_steps_reach_the_optimum_and_never_pass_it() {
    let small = (0..150).map(Case::random).map(|case| (case.optimum(), case.model));
    let large = (0..5).map(common::weighted_cover);
    let large = large.map(|model| (Search::new(Backend::Cadical).solve(&model).unwrap().value(), model));
    let mut pauses = vec![0; searches().len()];
    for (number, (expected, model)) in small.chain(large).enumerate() {
        let cost = |value| model.objective().cost_of(value);
        for (search, pauses) in searches().iter().zip(&mut pauses) {
            let mut session = search.session(Cow::Borrowed(&model)).unwrap();
            // The effort creeps up, for the solvers that start afresh at each step.
            let finished = (0..10_000).any(|step| {
                let finished = session.step(Some(1 + step / 16), &()).unwrap();
                let outcome = session.outcome().unwrap();
                if let Some(optimum) = expected.map(cost) {
                    assert!(cost(outcome.bound().unwrap()) <= optimum, "model {number}, {search:?}");
                    assert!(outcome.value().is_none_or(|value| cost(value) >= optimum));
                }
                *pauses += usize::from(!finished);
                finished
            });
            assert!(finished, "model {number}, {search:?}");
            assert_eq!(proven(&session.outcome().unwrap()), expected, "model {number}, {search:?}");
        }
    }
    assert!(pauses.iter().all(|&count| count > 50), "the steps should be too small to finish: {pauses:?}");
}

#[test]
fn backends_agree_on_models_with_many_cores() {
    for seed in 0..25 {
        let model = common::weighted_cover(seed);
        let values: Vec<_> = searches().iter().map(|search| search.solve(&model).unwrap().value()).collect();
        assert!(values.iter().all(|&value| value == values[0]), "seed {seed}: {values:?}");
    }
}

#[test]
fn listing_gives_every_solution_once() {
    for (seed, case) in
        (0..120).map(Case::random).enumerate().filter(|(_, case)| case.solutions().len() <= 24)
    {
        let bits =
            |values: &trefoil_model::Assignment| case.vars.iter().map(|&var| values[var]).collect::<Vec<_>>();
        let mut expected: Vec<_> = case.solutions().iter().map(bits).collect();
        expected.sort();
        for backend in Backend::built_in() {
            let mut found = Vec::new();
            let mut keep = |values: &_| {
                found.push(bits(values));
                ControlFlow::Continue(())
            };
            assert!(Search::new(backend.clone()).enumerate(&case.model, &case.vars, &mut keep).unwrap());
            found.sort();
            assert_eq!(found, expected, "seed {seed}, {backend:?}");
        }
    }
}

#[test]
fn a_cutoff_becomes_the_bound_when_nothing_beats_it() {
    struct Elsewhere(i64);
    impl Observer for Elsewhere {
        fn cutoff(&self) -> Option<i64> {
            Some(self.0)
        }
    }
    for (seed, case) in (0..100).map(Case::random).enumerate() {
        let Some(optimum) = case.optimum() else { continue };
        for search in searches() {
            let outcome = search.solve_observed(&case.model, &Elsewhere(optimum)).unwrap();
            assert_eq!(outcome.bound(), Some(optimum), "seed {seed}, {search:?}");
        }
    }
}

#[test]
fn long_cycles_are_cut_lazily() {
    // Three rings of 40 through one node: each must lose an arc, and none is short.
    let mut model = Model::new();
    let node = |ring: u32, at: u32| if at.is_multiple_of(40) { 0 } else { ring * 40 + at };
    let arcs: Vec<_> =
        (0..120).map(|arc| (node(arc / 40, arc % 40), node(arc / 40, arc % 40 + 1), model.var())).collect();
    model.maximize(arcs.iter().map(|arc| (1, arc.2)), 0);
    model.acyclic(arcs);
    for search in searches() {
        assert!(matches!(search.solve(&model).unwrap(), Outcome::Optimal { value: 117, .. }), "{search:?}");
    }
}

#[test]
fn a_dense_order_is_acyclic_in_the_eager_form_too() {
    // Too dense to eliminate: all arcs forward are forced, so none backward can be had.
    let mut model = Model::new();
    let arcs: Vec<(u32, u32, Lit)> = (0..24 * 24)
        .filter(|arc| arc / 24 != arc % 24)
        .map(|arc| (arc / 24, arc % 24, model.var()))
        .collect();
    arcs.iter().filter(|arc| arc.0 < arc.1).for_each(|arc| model.clause([arc.2]));
    model.acyclic(arcs.iter().copied());
    let search = Search::new(Backend::Cadical).eager(true);
    assert!(search.solve(&model).unwrap().assignment().is_some());
    model.clause(arcs.iter().filter(|arc| arc.0 == arc.1 + 2).map(|arc| arc.2));
    assert_eq!(search.solve(&model).unwrap(), Outcome::Infeasible);
}

#[test]
fn a_stop_in_mid_search_keeps_the_solution_and_a_true_bound() {
    struct StopAtFirst(Control);
    impl Observer for StopAtFirst {
        fn solution(&self, _: &trefoil_model::Assignment, _: i64) {
            self.0.stop();
        }
    }
    let model = pigeonhole(14, 13);
    for backend in Backend::built_in() {
        let control = Control::new();
        let outcome = Search::new(backend.clone())
            .control(control.clone())
            .solve_observed(&model, &StopAtFirst(control))
            .unwrap();
        assert!(outcome.value().unwrap() <= 13 && outcome.bound().unwrap() >= 13, "{backend:?}: {outcome:?}");
    }
}

#[test]
fn sat_solvers_give_up_when_the_effort_is_spent() {
    let mut model = pigeonhole(21, 20);
    model.require_value(21);
    for backend in [Backend::Varisat, Backend::Cadical] {
        assert!(matches!(Search::new(backend).effort(500).solve(&model).unwrap(), Outcome::Unknown { .. }));
    }
}

#[test]
fn odd_models_get_an_answer_or_an_error() {
    let mut foreign = Model::new();
    foreign.clause([pigeonhole(2, 2).var()]);
    for backend in Backend::built_in() {
        let search = Search::new(backend);
        assert!(matches!(search.solve(&Model::new()).unwrap(), Outcome::Optimal { value: 0, .. }));
        assert!(matches!(search.solve(&foreign), Err(BackendError::Refused(_))));
    }
}

/// Models that are large enough for the linear relaxation of their XORs, against the same models without it.
#[test]
fn the_relaxation_of_parities_keeps_the_optimum() {
    for seed in 0..12 {
        let (mut rng, mut model) = (rand_chacha::ChaCha8Rng::seed_from_u64(seed), Model::new());
        let vars = Vec::from_iter((0..72).map(|_| model.var()));
        for last in 27..vars.len() {
            let earlier = [1..4, 4..12, 12..27].map(|back| vars[last - rng.random_range(back)]);
            model.xor(earlier.into_iter().chain([vars[last]]), rng.random());
        }
        model.clause([vars[3], !vars[40]]);
        let weights = [[1, 1], [-2, 5], [2, 4]][seed as usize % 3];
        model.minimize(vars.iter().map(|&var| (weights[usize::from(rng.random_bool(0.7))], var)), 3);
        let plain = Search::new(Backend::Cadical).presolve(false).solve(&model).unwrap().value();
        for backend in Backend::built_in().into_iter().filter(|backend| !backend.is_ilp() || seed < 3) {
            let outcome = Search::new(backend.clone()).solve(&model).unwrap();
            let is_proven = matches!(outcome, Outcome::Optimal { .. } | Outcome::Infeasible);
            assert_eq!((outcome.value(), is_proven), (plain, true), "{seed} {backend:?}");
        }
    }
}

#[test]
fn a_cost_that_presolve_tabulates_keeps_its_optimum() {
    const FREE: usize = 8;
    for seed in 0..10 {
        let (mut rng, mut model) = (rand_chacha::ChaCha8Rng::seed_from_u64(seed), Model::new());
        let free = Vec::from_iter((0..FREE).map(|_| model.var()));
        // Each class has sums of six of the free variables, and the two share four.
        let sums = (0..24).map(|term| {
            (rng.random_range(1..64u32) << (2 * (term % 2)), rng.random(), rng.random_range(-5..=5))
        });
        let sums: Vec<(u32, bool, i32)> = sums.collect();
        let mut terms = Vec::new();
        for (term, &(mask, odd, weight)) in (0..).zip(&sums) {
            let lit = model.var();
            model.xor((0..FREE).filter(|bit| mask >> bit & 1 == 1).map(|bit| free[bit]).chain([lit]), odd);
            model.classify(lit, term % 2);
            terms.push((weight, lit));
        }
        model.maximize(terms, 3);
        let value = |point: u32| -> i64 {
            let paid = sums.iter().filter(|&&(mask, odd, _)| ((mask & point).count_ones() % 2 == 1) != odd);
            3 + paid.map(|&(.., weight)| i64::from(weight)).sum::<i64>()
        };
        for backend in Backend::built_in() {
            let outcome = Search::new(backend).solve(&model).unwrap();
            assert_eq!(
                [outcome.value(), outcome.bound()],
                [(0..1 << FREE).map(value).max(); 2],
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_circuit_has_the_cycles_through_every_node() {
    let mut model = Model::new();
    let pairs = (0..5).flat_map(|from| (0..5).map(move |to| (from, to))).filter(|(from, to)| from != to);
    let arcs = Vec::from_iter(pairs.map(|(from, to)| (from, to, model.var())));
    for node in 0..5 {
        model.count(arcs.iter().filter(|arc| arc.0 == node).map(|arc| arc.2), 1..=1);
        model.count(arcs.iter().filter(|arc| arc.1 == node).map(|arc| arc.2), 1..=1);
    }
    model.circuit(arcs.iter().copied());
    for search in searches() {
        let mut cycles = 0;
        let count = |_: &_| {
            cycles += 1;
            ControlFlow::Continue(())
        };
        assert!(search.enumerate(&model, &Vec::from_iter(arcs.iter().map(|arc| arc.2)), count).unwrap());
        assert_eq!(cycles, 4 * 3 * 2, "{search:?}");
    }
}
