//! What outside SAT, MaxSAT and ILP solvers print.

#![no_main]

use trefoil_formats::Source;
use trefoil_formats::solver_output::SolverOutput;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(source) = Source::decode(data, "fuzz") else { return };
    match SolverOutput::parse(source.text(), 8) {
        Ok(output) => assert!(output.values.is_none_or(|values| values.len() == 8)),
        Err(fault) => trefoil_fuzz::assert_printable_error(&source.last_error(fault)),
    }
});
