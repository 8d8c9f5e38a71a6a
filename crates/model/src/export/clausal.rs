//! DIMACS CNF and WCNF.

use std::io::{self, Write};

use crate::Lit;
use crate::cnf::Cnf;
use crate::constraint::Xor;

/// Writes the clauses, and then `units` as clauses of their own, in DIMACS form with no comment.
pub fn write_dimacs(out: &mut dyn Write, cnf: &Cnf, units: &[Lit]) -> io::Result<()> {
    writeln!(out, "p cnf {} {}", cnf.variables, cnf.clauses.len() + units.len())?;
    cnf.clauses.iter().chain(units.chunks(1)).try_for_each(|clause| write_clause(out, clause))
}

/// Writes the clauses, and then a line for each XOR, of whose literals an odd number are true. No XOR is empty.
pub(super) fn write_with_xors(out: &mut dyn Write, cnf: &Cnf, xors: &[Xor]) -> io::Result<()> {
    writeln!(out, "p cnf {} {}", cnf.variables, cnf.clauses.len() + xors.len())?;
    cnf.clauses.iter().try_for_each(|clause| write_clause(out, clause))?;
    for xor in xors {
        write!(out, "x{} ", xor.vars[0].is(xor.odd).dimacs())?;
        write_clause(out, &xor.vars[1..])?;
    }
    Ok(())
}

/// Writes hard clauses, and a soft clause against each weighted literal.
pub(super) fn write_weighted(out: &mut dyn Write, cnf: &Cnf, costs: &[(i64, Lit)]) -> io::Result<()> {
    for clause in cnf.clauses.iter() {
        out.write_all(b"h ")?;
        write_clause(out, clause)?;
    }
    costs.iter().try_for_each(|&(weight, lit)| writeln!(out, "{weight} {} 0", (!lit).dimacs()))
}

fn write_clause(out: &mut dyn Write, clause: &[Lit]) -> io::Result<()> {
    clause.iter().try_for_each(|lit| write!(out, "{} ", lit.dimacs()))?;
    out.write_all(b"0\n")
}
