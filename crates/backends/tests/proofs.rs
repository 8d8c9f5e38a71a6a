//! Refutations check, and tampered ones do not.
#![cfg(test)]

mod common;

use std::fs;
use std::path::Path;

use common::{Case, pigeonhole};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use trefoil_backends::proof::{Attempt, FORMULA_FILE, ProofFormat, refute, verify, verify_streams};
use trefoil_control::Control;
use trefoil_model::cnf::Cnf;
use trefoil_model::export::write_dimacs;
use trefoil_model::{Cardinality, Lit, Model};

fn rejection(model: &Model, format: ProofFormat, folder: &Path) -> String {
    verify(model, format, folder, &Control::new()).err().map(|error| error.to_string()).unwrap_or_default()
}

/// Asserts what other checkers ask: the last step has a new number, no literals, and hints.
#[track_caller]
fn assert_ends_with_the_empty_clause(folder: &Path) {
    let [formula, proof] =
        [FORMULA_FILE, "proof.lrat"].map(|name| fs::read_to_string(folder.join(name)).unwrap());
    let last =
        Vec::from_iter(proof.lines().last().unwrap().split(' ').map(|word| word.parse::<usize>().unwrap()));
    let clauses = Vec::from_iter(formula.lines().skip(1));
    assert!(matches!(last[..], [id, 0, _, .., 0] if id > clauses.len()), "{last:?}");
    if clauses.contains(&"0") {
        assert_eq!(clauses[last[2] - 1], "0");
    }
}

#[test]
fn exactly_the_unsatisfiable_models_are_refuted() {
    for (seed, format) in (0..200).flat_map(|seed| ProofFormat::ALL.map(|format| (seed, format))) {
        let (case, folder) = (Case::random(seed), tempfile::tempdir().unwrap());
        let mut model = case.model.clone();
        if let Some(optimum) = case.optimum() {
            model.require_value(optimum);
            assert_eq!(
                refute(&model, format, folder.path(), None, &Control::new()).unwrap(),
                Attempt::Satisfiable
            );
            model.require_better_than(optimum);
        }
        assert_eq!(refute(&model, format, folder.path(), None, &Control::new()).unwrap(), Attempt::Refuted);
        assert_eq!(rejection(&model, format, folder.path()), "", "seed {seed}, {format:?}");
        if format == ProofFormat::Lrat {
            assert_ends_with_the_empty_clause(folder.path());
        }
    }
}

#[test]
fn a_contradiction_that_is_met_while_parsing_is_derived() {
    let formulas: [&[&[i32]]; 6] = [
        &[&[]],
        &[&[1], &[-1, 2], &[], &[1, 2]],
        &[&[1], &[-1], &[]],
        &[&[1], &[-1], &[1, 2]],
        &[&[1], &[2], &[-1, -2], &[2]],
        &[&[-1, 2], &[-1, -2], &[1], &[1, 2]],
    ];
    for clauses in formulas {
        let (mut model, folder) = (Model::new(), tempfile::tempdir().unwrap());
        (0..2).for_each(|_| _ = model.var());
        clauses.iter().for_each(|clause| model.clause(clause.iter().copied().map(Lit::from_dimacs)));
        refute(&model, ProofFormat::Lrat, folder.path(), None, &Control::new()).unwrap();
        assert_ends_with_the_empty_clause(folder.path());
        assert_eq!(rejection(&model, ProofFormat::Lrat, folder.path()), "");
    }
}

#[test]
fn tampering_is_found() {
    for format in ProofFormat::ALL {
        let (mut model, mut other) = (pigeonhole(6, 5), pigeonhole(6, 5));
        model.require_value(6);
        other.require_value(5);
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        refute(&model, format, folder, None, &Control::new()).unwrap();
        assert_eq!(rejection(&model, format, folder), "");
        assert!(rejection(&other, format, folder).contains("another instance"));

        let path = folder.join(format.file_name());
        let proof = fs::read(&path).unwrap();
        for kept in [0, proof.len() / 3, proof.len() / 2] {
            fs::write(&path, &proof[..kept]).unwrap();
            assert!(rejection(&model, format, folder).starts_with("proof."));
        }
        fs::write(&path, proof).unwrap();

        let formula = fs::read_to_string(folder.join(FORMULA_FILE)).unwrap();
        fs::write(folder.join(FORMULA_FILE), formula + "1 0\n").unwrap();
        assert!(rejection(&model, format, folder).contains("cut does not follow"));
    }
}

#[test]
fn a_satisfiable_formula_has_no_proof() {
    let mut model = Model::new();
    let (a, b) = (model.var(), model.var());
    model.clause([a, b]);
    model.clause([!a, b]);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FORMULA_FILE), "p cnf 2 2\n1 2 0\n-1 2 0\n").unwrap();
    for forged in
        ["3 0 0\n", "3 0 1 2 0\n", "3 2 0 1 2 0\n4 0 3 0\n", "3 -2 0 -1 0\n", "3 0 9 0\n", "3 7 0 0\n"]
    {
        fs::write(folder.path().join("proof.lrat"), forged).unwrap();
        assert!(rejection(&model, ProofFormat::Lrat, folder.path()).starts_with("proof.lrat"), "{forged}");
    }
    // A proof that only ends, and one that first adds the empty clause as if it were given.
    let end = (0x9ac3_391f_4294_c211_u128 << 10 | 1 << 9).to_le_bytes();
    for (forged, cause) in
        [(end[..10].to_vec(), "without deriving"), ([&[15 << 1 | 1, 1], &end[..10]].concat(), "not a plain")]
    {
        fs::write(folder.path().join("proof.varisat"), forged).unwrap();
        assert!(rejection(&model, ProofFormat::Varisat, folder.path()).contains(cause));
    }
}

/// Weights that take a totalizer, and weights that take an adder. Each has a bound that one less would change.
const SUMS: [([i32; 9], i64); 2] =
    [([1, 1, 1, 2, 2, 2, 5, 5, 5], 12), ([1001, 1001, 1001, 2002, 2002, 2002, 5000, 5000, 5000], 12_004)];

/// A model of one bound on weighted variables, with one variable to spare.
fn at_most(weights: &[i32], bound: i64) -> Model {
    let mut model = Model::new();
    let terms = Vec::from_iter(weights.iter().map(|&weight| (weight, model.var())));
    model.var();
    model.linear(terms, ..=bound);
    model
}

/// Whether the checker takes these clauses for the model's, once `rename` has had each literal in turn.
fn is_formula_of(model: &Model, cnf: &Cnf, mut rename: impl FnMut(Lit) -> Lit) -> bool {
    let (mut renamed, mut text) = (Cnf { variables: cnf.variables, ..Cnf::default() }, Vec::new());
    cnf.clauses.iter().for_each(|clause| renamed.clauses.push(clause.iter().map(|&lit| rename(lit))));
    write_dimacs(&mut text, &renamed, &[]).unwrap();
    let verdict = verify_streams(model, ProofFormat::Lrat, &mut &text[..], &mut &b""[..], &Control::new());
    !verdict.unwrap_err().to_string().starts_with(FORMULA_FILE)
}

/// Renames the first variables to those with these DIMACS numbers.
fn renaming(numbers: &[i32]) -> impl Fn(Lit) -> Lit {
    |lit| numbers.get(lit.index()).map_or(lit, |&number| Lit::from_dimacs(number).is(lit.is_positive()))
}

#[test]
fn inputs_of_one_weight_may_come_in_any_order() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for (weights, bound) in SUMS {
        let (model, mut order) = (at_most(&weights, bound), Vec::from_iter(1..=9));
        let cnf = Cnf::new(&model, &Control::new()).unwrap();
        for _ in 0..20 {
            order.chunks_mut(3).for_each(|class| class.shuffle(&mut random));
            assert!(is_formula_of(&model, &cnf, renaming(&order)), "{order:?}");
        }
    }
}

#[test]
fn sums_in_the_order_of_a_hash_map_are_accepted() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for heaviest in [4, 30, 3000].repeat(30) {
        let mut model = Model::new();
        let lits = Vec::from_iter((0..random.random_range(9..30)).map(|_| model.var()));
        for _ in 0..2 {
            let terms = lits.iter().map(|lit| (random.random_range(1..=heaviest), lit.is(random.random())));
            let (terms, middle) = (Vec::from_iter(terms), lits.len() as i64 * i64::from(heaviest) / 4);
            model.linear(terms, middle..=middle + 1);
        }
        // The clauses for solving keep rustsat's own order.
        let cnf = Cnf::with(&model, Cardinality::Auto, &Control::new()).unwrap();
        assert!(is_formula_of(&model, &cnf, |lit| lit));
    }
}

#[test]
fn another_sum_is_rejected() {
    for (weights, bound) in SUMS {
        let model = at_most(&weights, bound);
        let cnf = Cnf::new(&model, &Control::new()).unwrap();
        // Weights swapped, a literal repeated, one negated, and one that is no term.
        for numbers in [&[4, 2, 3, 1][..], &[7, 2, 3, 4, 5, 6, 1], &[2], &[1, 1], &[-1], &[10]] {
            assert!(!is_formula_of(&model, &cnf, renaming(numbers)), "{numbers:?}");
        }
        let tighter = Cnf::new(&at_most(&weights, bound - 1), &Control::new()).unwrap();
        assert!(!is_formula_of(&model, &tighter, |lit| lit));
        // Any one literal changed: negated, or replaced by the next variable.
        let changes: [fn(Lit) -> Lit; 2] = [|lit| !lit, |lit| Lit::new(lit.index() + 1, lit.is_positive())];
        for (changed, change) in
            (0..cnf.clauses.iter().flatten().count()).flat_map(|at| changes.map(|it| (at, it)))
        {
            let mut places = 0..;
            let rename = |lit| if places.next() == Some(changed) { change(lit) } else { lit };
            assert!(!is_formula_of(&model, &cnf, rename), "literal {changed}");
        }
    }
}
