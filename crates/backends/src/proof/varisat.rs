//! Checking varisat's proofs with varisat-checker.
//!
//! That checker accepts any valid run of an incremental solver, one that adds clauses or proves nothing
//! included, and it allocates whatever a length in the file asks for. So the proof is screened first, and
//! the checker is watched for the empty clause.

use std::io::BufRead;
use std::panic::{AssertUnwindSafe, catch_unwind};

use trefoil_control::Control;
use trefoil_model::LowerError;
use trefoil_model::cnf::Cnf;
use varisat_checker::{CheckedProofStep, Checker, CheckerData, ProofProcessor};

use super::format::{ProofError, ProofFormat, invalid};
use crate::solvers::varisat::convert;

pub(super) fn check(cnf: &Cnf, input: &mut dyn BufRead, control: &Control) -> Result<(), ProofError> {
    let fault = |cause: String| invalid(&ProofFormat::Varisat.file_name(), None, cause);
    if cnf.clauses.iter().any(<[_]>::is_empty) {
        return Ok(());
    }
    let mut proof = Vec::new();
    input.read_to_end(&mut proof).map_err(|error| fault(error.to_string()))?;
    screen(&proof, cnf.variables as u64).ok_or_else(|| {
        fault("the proof is truncated, or is not a plain refutation in varisat's format".into())
    })?;
    let mut watcher = Watcher { refuted: false, steps: 0, control };
    let run = catch_unwind(AssertUnwindSafe(|| {
        let mut checker = Checker::new();
        checker.add_processor(&mut watcher);
        cnf.clauses.iter().try_for_each(|clause| checker.add_clause(&convert(clause)))?;
        checker.check_proof(&proof[..])
    }));
    control.check().map_err(LowerError::from)?;
    run.map_err(|_| fault("the proof is malformed".into()))?.map_err(|error| fault(error.to_string()))?;
    if watcher.refuted {
        Ok(())
    } else {
        Err(fault("the proof ends without deriving the empty clause".into()))
    }
}

struct Watcher<'a> {
    refuted: bool,
    steps: usize,
    control: &'a Control,
}

impl ProofProcessor for Watcher<'_> {
    fn process_step(&mut self, step: &CheckedProofStep<'_>, _: CheckerData<'_, '_>) -> anyhow::Result<()> {
        self.refuted |= matches!(step, CheckedProofStep::AtClause { clause: [], .. });
        self.steps += 1;
        Ok(self.control.check_every(self.steps)?)
    }
}

/// Walks the steps, accepting only those of one plain refutation, over the formula's variables.
fn screen(mut proof: &[u8], variables: u64) -> Option<()> {
    const END: u64 = 0x9ac3_391f_4294_c211;
    // A number's length in bytes is one more than the trailing zeros of its first bytes.
    let mut below = |limit: u128| {
        let head = u16::from_le_bytes([*proof.first()?, proof.get(1).copied().unwrap_or(0)]);
        let bytes = proof.split_off(..(head | 1 << 9).trailing_zeros() as usize + 1)?;
        let number =
            bytes.iter().rev().fold(0u128, |number, &byte| number << 8 | u128::from(byte)) >> bytes.len();
        (number < limit).then_some(number as u64)
    };
    let (var, lit, any) = (u128::from(variables), 2 * u128::from(variables), 1 << 64);
    loop {
        // Each step is some single numbers, and then some lists; the limits are for one entry of each list.
        let (singles, lists): (&[u128], &[&[u128]]) = match below(any)? {
            END => return Some(()),
            0 | 2 => (&[var, var], &[]),
            1 => (&[var], &[]),
            7 | 8 => (&[], &[&[lit], &[any]]),
            9 => (&[], &[&[lit, any]]),
            10..=12 => (&[], &[&[lit]]),
            13 => (&[65], &[]),
            _ => return None,
        };
        singles.iter().try_for_each(|&limit| below(limit).map(drop))?;
        for entry in lists {
            for _ in 0..below(any)? {
                entry.iter().try_for_each(|&limit| below(limit).map(drop))?;
            }
        }
    }
}
