//! Reading the lines of formulas and proofs.

use std::io::BufRead;

use trefoil_control::Control;
use trefoil_model::LowerError;

use super::format::{ProofError, invalid};

/// Calls `each` with the words of every line that is not blank or a comment, until it returns true.
/// Returns whether it did.
pub(super) fn for_each_line(
    file: &str,
    input: &mut dyn BufRead,
    control: &Control,
    mut each: impl FnMut(&mut std::str::SplitAsciiWhitespace<'_>) -> Result<bool, String>,
) -> Result<bool, ProofError> {
    let mut text = String::new();
    for line in 1.. {
        control.check().map_err(LowerError::from)?;
        text.clear();
        let fault = |cause: String| invalid(file, Some(line), cause);
        if input.read_line(&mut text).map_err(|error| fault(error.to_string()))? == 0 {
            break;
        }
        if !text.trim().is_empty()
            && !text.starts_with('c')
            && each(&mut text.split_ascii_whitespace()).map_err(fault)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Reads numbers up to the next 0 into `numbers`.
pub(super) fn read_list(
    words: &mut std::str::SplitAsciiWhitespace<'_>,
    numbers: &mut Vec<i64>,
) -> Result<(), String> {
    numbers.clear();
    loop {
        match words.next().ok_or("the line ends before its closing 0")?.parse() {
            Ok(0) => return Ok(()),
            Ok(number) => numbers.push(number),
            Err(_) => return Err("expected a number".into()),
        }
    }
}

/// The literals with these DIMACS numbers, none of which may be beyond the formula's variables.
pub(super) fn literals(numbers: &[i64], variables: usize) -> Result<Vec<trefoil_model::Lit>, String> {
    match numbers.iter().find(|number| number.unsigned_abs() > variables as u64) {
        Some(number) => Err(format!("the formula has no variable {}", number.unsigned_abs())),
        None => Ok(numbers.iter().map(|&number| trefoil_model::Lit::from_dimacs(number as i32)).collect()),
    }
}
