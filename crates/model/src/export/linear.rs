//! OPB, LP and MPS. Variables are named `x1`, `x2`, and so on, and are declared in that order.

use std::io::{self, Write};

use crate::Lit;
use crate::ilp::{Program, Relation};

/// Readers of LP files limit the length of a line.
const TERMS_PER_LINE: usize = 12;

fn symbol(relation: Relation) -> &'static str {
    match relation {
        Relation::AtLeast => ">=",
        Relation::Equal => "=",
    }
}

fn write_terms(out: &mut dyn Write, terms: &[(i64, usize)], per_line: usize) -> io::Result<()> {
    for (at, (weight, var)) in terms.iter().enumerate() {
        write!(out, "{}{weight:+} x{} ", if at > 0 && at % per_line == 0 { "\n  " } else { "" }, var + 1)?;
    }
    Ok(())
}

/// The cost of every variable, zeros included.
fn dense_cost(program: &Program) -> Vec<(i64, usize)> {
    let mut cost: Vec<_> = (0..program.variables).map(|var| (0, var)).collect();
    program.cost.iter().for_each(|&(weight, var)| cost[var].0 += weight);
    cost
}

/// The first line, as the pseudo-Boolean competition has asked for it since 2024, or before. `intsize` is the bits of the largest sum
/// of the absolute values of all the numbers in one constraint, or in the objective.
pub(super) fn write_opb_header(out: &mut dyn Write, program: &Program, is_classic: bool) -> io::Result<()> {
    let magnitude = |terms: &[(i64, usize)], right: i64| -> u128 {
        terms.iter().map(|term| term.0).chain([right]).map(|number| u128::from(number.unsigned_abs())).sum()
    };
    let Program { variables, rows, cost, .. } = program;
    let largest = rows.iter().map(|row| magnitude(&row.terms, row.right)).fold(magnitude(cost, 0), u128::max);
    let equal = rows.iter().filter(|row| row.relation == Relation::Equal).count();
    let bits = largest.max(1).ilog2() + 1;
    write!(out, "* #variable= {variables} #constraint= {}", rows.len())?;
    if is_classic { writeln!(out) } else { writeln!(out, " #equal= {equal} intsize= {bits}") }
}

pub(super) fn write_opb(out: &mut dyn Write, program: &Program) -> io::Result<()> {
    out.write_all(b"min: ")?;
    write_terms(out, &program.cost, usize::MAX)?;
    out.write_all(b";\n")?;
    for row in &program.rows {
        write_terms(out, &row.terms, usize::MAX)?;
        writeln!(out, "{} {} ;", symbol(row.relation), row.right)?;
    }
    Ok(())
}

/// Each meaning stands before its variable, since CBC's reader recurses once for every comment in a run of them.
pub(super) fn write_lp<'a>(
    out: &mut dyn Write,
    program: &Program,
    legend: &str,
    meanings: impl Iterator<Item = (Lit, &'a str)>,
) -> io::Result<()> {
    out.write_all(b"Minimize\n cost: ")?;
    write_terms(out, &dense_cost(program), TERMS_PER_LINE)?;
    out.write_all(b"\nSubject To\n")?;
    for (number, row) in (1u64..).zip(&program.rows) {
        write!(out, " r{number}: ")?;
        write_terms(out, &row.terms, TERMS_PER_LINE)?;
        writeln!(out, "{} {}", symbol(row.relation), row.right)?;
    }
    writeln!(out, "Binaries\n\\ {legend}")?;
    let mut meanings = meanings.peekable();
    for number in 1..=program.variables {
        if let Some((_, meaning)) = meanings.next_if(|(lit, _)| lit.index() + 1 == number) {
            writeln!(out, "\\ var x{number} {meaning}")?;
        }
        writeln!(out, " x{number}")?;
    }
    out.write_all(b"End\n")
}

/// Fields stand in the columns of fixed MPS where they fit, so readers of either kind take the file.
pub(super) fn write_mps(out: &mut dyn Write, program: &Program) -> io::Result<()> {
    out.write_all(b"NAME          trefoil\nROWS\n N  cost\n")?;
    let mut columns = vec![Vec::new(); program.variables];
    for (number, row) in (1u64..).zip(&program.rows) {
        writeln!(out, " {}  r{number}", if row.relation == Relation::Equal { 'E' } else { 'G' })?;
        row.terms.iter().for_each(|&(weight, var)| columns[var].push((number, weight)));
    }
    out.write_all(b"COLUMNS\n    MARKER    'MARKER'                 'INTORG'\n")?;
    for ((cost, var), column) in dense_cost(program).into_iter().zip(columns) {
        writeln!(out, "    x{:<7}  cost      {cost:>12}", var + 1)?;
        column
            .into_iter()
            .try_for_each(|(row, weight)| writeln!(out, "    x{:<7}  r{row:<7}  {weight:>12}", var + 1))?;
    }
    out.write_all(b"    MARKER    'MARKER'                 'INTEND'\nRHS\n")?;
    for (number, row) in (1u64..).zip(&program.rows).filter(|(_, row)| row.right != 0) {
        writeln!(out, "    RHS       r{number:<7}  {:>12}", row.right)?;
    }
    out.write_all(b"BOUNDS\n")?;
    (1..=program.variables).try_for_each(|number| writeln!(out, " UP BOUND     x{number:<7}  {:>12}", 1))?;
    out.write_all(b"ENDATA\n")
}
