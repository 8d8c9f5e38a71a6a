//! Checking that a stored formula says no more than the model.

use std::io::BufRead;

use trefoil_control::Control;
use trefoil_model::cnf::Cnf;
use trefoil_model::{Model, cuts};

use super::binding::Binding;
use super::format::{FORMULA_FILE, ProofError, invalid};
use super::lines::{for_each_line, literals, read_list};

const OTHER: &str = "so this is the formula of another instance or another value";

/// The stored formula, once its first clauses are found to be the model's and the rest valid cuts.
pub(super) fn rebuild(model: &Model, input: &mut dyn BufRead, control: &Control) -> Result<Cnf, ProofError> {
    let cnf = Cnf::new(model, control)?;
    let (mut expected, mut binding) = (cnf.clauses.iter(), Binding::new(&cnf.inputs));
    let mut stored = Cnf { variables: cnf.variables, ..Cnf::default() };
    let (mut numbers, mut declared) = (Vec::new(), None);
    for_each_line(FORMULA_FILE, input, control, |words| {
        if declared.is_none() {
            let ["p", "cnf", variables, clauses] = words.collect::<Vec<_>>()[..] else {
                return Err("expected the `p cnf` line".into());
            };
            if variables.parse() != Ok(cnf.variables) {
                return Err(format!("the instance gives {} variables, {OTHER}", cnf.variables));
            }
            declared = Some(clauses.parse::<usize>().map_err(|_| "expected the number of clauses")?);
            return Ok(false);
        }
        read_list(words, &mut numbers)?;
        let clause = literals(&numbers, cnf.variables)?;
        match expected.next() {
            _ if words.next().is_some() => return Err("the line goes on after its closing 0".into()),
            Some(own) if !binding.unify(stored.clauses.len(), own, &clause) => {
                return Err(format!("the instance gives a different clause here, {OTHER}"));
            }
            Some(_) => {}
            None if cuts::is_valid_clause(model, &clause) => {}
            None => return Err("this cut does not follow from the rules".into()),
        }
        stored.clauses.push(clause);
        Ok(false)
    })?;
    if expected.count() > 0 || declared != Some(stored.clauses.len()) {
        return Err(invalid(FORMULA_FILE, None, "it has the wrong number of clauses; it may be truncated"));
    }
    Ok(stored)
}
