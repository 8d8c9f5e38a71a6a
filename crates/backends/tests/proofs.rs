//! Refutations check, and tampered ones do not.
#![cfg(test)]

mod common;

use std::fs;
use std::path::Path;

use common::{Case, pigeonhole};
use trefoil_backends::proof::{Attempt, FORMULA_FILE, ProofFormat, refute, verify};
use trefoil_control::Control;
use trefoil_model::{Lit, Model};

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
