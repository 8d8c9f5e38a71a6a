//! Clauses, sums and XORs as CNF. The sizes and weights of each test lead to the encoding that it names.

use std::ops::{Bound, RangeInclusive};

use rand::RngExt;
use trefoil_control::{Control, Stopped};
use trefoil_model::cnf::{Cnf, Totalizer};
use trefoil_model::{Acyclicity, Cardinality, Lit, LowerError, Lowering, Model};

use crate::problem::{Constraint, Problem, assignments, literals, weigh};
use crate::random::Random;
use crate::sat::{Sat, assert_truth_table, assert_truth_table_with};

/// The most auxiliary variables that any of the sums takes. Each is bounded from above, below and both sides,
/// at and just under the weight of a random half of its terms.
fn check_sums(variables: usize, weights: RangeInclusive<i32>) -> usize {
    let mut most = 0;
    for seed in 0..8 {
        let mut random = Random::new(seed, variables);
        let terms = random.distinct_terms(weights.clone());
        let bound = weigh(&terms, &random.lits(30..=30).into_iter().collect());
        for range in [i64::MIN..=bound, i64::MIN..=bound - 1, bound..=i64::MAX, bound..=bound] {
            let problem = Problem::new(variables, vec![Constraint::Linear(terms.clone(), range)]);
            most = most.max(assert_truth_table(&problem).variables - variables);
        }
    }
    most
}

#[test]
fn mixed_constraints_keep_their_meaning() {
    (0..400).for_each(|seed| _ = assert_truth_table(&Random::new(seed, 6).problem(3)));
}

#[test]
fn every_choice_of_encoding_keeps_their_meaning_and_changes_their_clauses() {
    let cardinalities = [Cardinality::Totalizer, Cardinality::Sequential, Cardinality::Adder];
    let sums = cardinalities.map(|cardinality| Lowering { cardinality, ..Lowering::default() });
    let levels = Lowering { acyclicity: Acyclicity::Levels, ..Lowering::default() };
    let mut sizes = Vec::new();
    for lowering in sums.into_iter().chain([levels, Lowering::default()]) {
        let lower = |seed| {
            assert_truth_table_with(&Random::new(seed, 6).problem_with_graph(3), lowering).clauses.len()
        };
        let size: usize = (0..200).map(lower).sum();
        assert!(!sizes.contains(&size), "{lowering:?}");
        sizes.push(size);
    }
}

#[test]
fn short_sums_list_their_violations() {
    assert_eq!(check_sums(6, 1..=20), 0);
}

#[test]
fn weighted_sums_take_a_generalised_totalizer() {
    assert!(check_sums(9, 1..=9) > 0);
}

#[test]
fn heavy_sums_take_a_binary_adder() {
    assert!(check_sums(9, 10_000..=100_000) > 0);
    assert!(check_sums(9, -100_000..=100_000) > 0);
}

#[test]
fn the_heaviest_sums_take_an_adder_whose_size_is_that_of_their_digits() {
    assert!((1..2000).contains(&check_sums(9, 1 << 28..=1 << 30)));
    let terms = Vec::from_iter((0..9).map(|index| ((1 << 50) + index as i64, Lit::new(index, true))));
    let mut cnf = Cnf { variables: 9, ..Cnf::default() };
    assert!(cnf.at_most(&terms, 1 << 52).is_ok() && cnf.clauses.len() < 1000);
    assert!(Cnf { cardinality: Cardinality::Sequential, ..cnf }.at_most(&terms, 1 << 52).is_err());
}

#[test]
fn a_common_factor_is_divided_out() {
    assert_eq!(check_sums(9, 1_000_000..=1_000_000), check_sums(9, 1..=1));
}

/// Long counts take a ladder for at most one, a single clause for at least one, and else a totalizer.
#[test]
fn every_count_of_up_to_nine_literals() {
    for variables in 0..=9 {
        let lits: Vec<Lit> = (0..variables).map(|index| Lit::new(index, index % 3 > 0)).collect();
        for bound in -1..=variables as i64 + 1 {
            for range in [i64::MIN..=bound, bound..=i64::MAX, bound..=bound] {
                let count = Constraint::Count(lits.clone(), range.clone());
                let cnf = assert_truth_table(&Problem::new(variables, vec![count]));
                assert!(range != (1..=i64::MAX) || cnf.clauses.len() == 1);
                assert!(range != (i64::MIN..=1) || (cnf.variables > variables) == (variables >= 8));
            }
        }
    }
}

#[test]
fn open_ends_of_a_range_are_left_out() {
    let mut model = Model::new();
    let lits = [model.var(), model.var(), model.var()];
    model.count(lits, (Bound::Excluded(1), Bound::Excluded(3)));
    for assignment in assignments(3) {
        let count = lits.iter().filter(|&&lit| assignment[lit]).count();
        assert_eq!(model.is_satisfied_by(&assignment), count == 2);
    }
}

#[test]
fn xors_of_every_length() {
    for (variables, odd) in (0..=10).flat_map(|variables| [(variables, false), (variables, true)]) {
        let lits = (0..variables).map(|index| Lit::new(index, index % 3 > 0)).collect();
        let cnf = assert_truth_table(&Problem::new(variables, vec![Constraint::Xor(lits, odd)]));
        assert!(cnf.clauses.iter().all(|clause| clause.len() <= 4));
    }
}

#[test]
fn a_totalizer_answers_for_any_counts_in_any_order() {
    for seed in 0..40 {
        let mut random = Random::new(seed, 7);
        let lits = random.lits(1..=9);
        let (mut totalizer, mut cnf) = (Totalizer::new(lits.clone()), Cnf { variables: 7, ..Cnf::default() });
        let counts: Vec<usize> = (0..4).map(|_| random.rng.random_range(0..=lits.len())).collect();
        let outputs: Vec<_> =
            counts.iter().map(|&count| (count, totalizer.more_than(count, &mut cnf))).collect();
        let mut sat = Sat::new(&cnf);
        for assignment in assignments(7) {
            let (fixed, ones) =
                (literals(&assignment, 7), lits.iter().filter(|&&lit| assignment[lit]).count());
            assert!(sat.admits(&fixed), "seed {seed}: the totalizer alone forbids {assignment:?}");
            for &(count, output) in &outputs {
                assert_eq!(output.is_none(), count == lits.len(), "seed {seed}");
                let within: Vec<Lit> = fixed.iter().copied().chain(output.map(|lit| !lit)).collect();
                assert_eq!(sat.admits(&within), ones <= count, "seed {seed}: {count} at {assignment:?}");
            }
        }
    }
}

#[test]
fn a_required_value_keeps_the_solutions_that_reach_it() {
    for seed in 0..100 {
        let mut random = Random::new(seed, 5);
        let (problem, value) = (random.problem(0), random.rng.random_range(-8..=8));
        let (mut as_good, mut better) = (problem.model(), problem.model());
        as_good.require_value(value);
        better.require_better_than(value);
        for assignment in assignments(5) {
            let gain = (problem.value(&assignment) - value) * if problem.maximize { 1 } else { -1 };
            assert_eq!(as_good.value(&assignment), problem.value(&assignment), "seed {seed}");
            let kept = [&as_good, &better].map(|model| model.is_satisfied_by(&assignment));
            assert_eq!(kept, [gain >= 0, gain > 0], "seed {seed}");
        }
    }
}

#[test]
fn a_stop_gives_no_clauses() {
    let (problem, control) = (Problem::new(1, vec![Constraint::Count(Vec::new(), 0..=0)]), Control::new());
    control.stop();
    assert_eq!(Cnf::new(&problem.model(), &control), Err(LowerError::Stopped(Stopped)));
}

#[test]
fn weighted_sums_keep_their_meaning_in_certificates() {
    for (seed, weights) in (0..8).flat_map(|seed| [(seed, 1..=4), (seed, 10_000..=100_000)]) {
        let terms = Random::new(seed, 9).distinct_terms(weights);
        let half = terms.iter().map(|term| i64::from(term.0)).sum::<i64>() / 2;
        let problem = Problem::new(9, vec![Constraint::Linear(terms, half - half / 4..=half)]);
        let mut sat = Sat::new(&Cnf::new(&problem.model(), &Control::new()).unwrap());
        for assignment in assignments(9) {
            assert_eq!(sat.admits(&literals(&assignment, 9)), problem.holds(&assignment), "{problem:?}");
        }
    }
}

#[test]
fn weighted_sums_have_the_same_clauses_in_certificates_on_every_processor() {
    // A totalizer and an adder, each with more terms than a hash map probes at once.
    let fingerprints = [1, 1000].map(|scale| {
        let mut model = Model::new();
        let terms = Vec::from_iter((0..60).map(|at| (at % 3 * scale + 1, model.var().is(at % 2 == 0))));
        model.linear(terms, ..=i64::from(40 * scale));
        let cnf = Cnf::new(&model, &Control::new()).unwrap();
        let numbers = cnf.clauses.iter().flat_map(|clause| clause.iter().map(|lit| lit.dimacs()).chain([0]));
        numbers.fold(0_i32, |print, number| print.wrapping_mul(1_000_003).wrapping_add(number))
    });
    assert_eq!(fingerprints, [80_018_316, -358_432_156]);
}
