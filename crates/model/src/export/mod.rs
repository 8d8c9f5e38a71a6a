//! Complete models in the standard file formats.

mod clausal;
mod linear;

use std::borrow::Borrow;
use std::io::{self, Write};

use trefoil_control::Control;

pub use clausal::write_dimacs;

use crate::cnf::Cnf;
use crate::constraint::Xor;
use crate::ilp::Program;
use crate::{Linear, Lit, LowerError, Lowering, Model, Sum, eager};

const LEGEND: &str = "What each variable says when it is true; those not listed are auxiliary:";

/// A file format for models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileFormat {
    /// DIMACS CNF, which has no objective.
    Cnf,
    /// The same with XOR clauses, as CryptoMiniSat reads them.
    Xcnf,
    /// Weighted CNF, as the MaxSAT Evaluations have used it since 2022.
    Wcnf,
    /// The pseudo-Boolean competitions' linear format.
    Opb,
    /// The same with the header from before 2024, which is the only one that clasp 3.3 reads.
    OpbClassic,
    /// CPLEX LP.
    Lp,
    /// Free MPS.
    Mps,
}

impl FileFormat {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Cnf, Self::Xcnf, Self::Wcnf, Self::Opb, Self::OpbClassic, Self::Lp, Self::Mps];

    /// The name in flags.
    pub fn name(self) -> &'static str {
        if self == Self::OpbClassic { "opb-classic" } else { self.extension() }
    }

    /// The extension of its files.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Cnf => "cnf",
            Self::Xcnf => "xcnf",
            Self::Wcnf => "wcnf",
            Self::Opb | Self::OpbClassic => "opb",
            Self::Lp => "lp",
            Self::Mps => "mps",
        }
    }
}

enum Body {
    Cnf(Cnf, Vec<Xor>),
    Wcnf(Cnf, Vec<(i64, Lit)>),
    Opb { program: Program, is_classic: bool },
    Lp(Program),
    Mps(Program),
}

/// A model lowered in full for one format. Variable `i` of the model is number `i + 1` in the file.
pub struct Export<M> {
    model: M,
    body: Body,
    /// The model's cost is the file's optimum plus this.
    offset: i64,
}

impl<M: Borrow<Model>> Export<M> {
    /// Lowers a model. If it minimises, its value must never be negative, and is the file's optimum.
    pub fn new(
        model: M,
        format: FileFormat,
        lowering: Lowering,
        control: &Control,
    ) -> Result<Self, LowerError> {
        let drops_constant = model.borrow().objective.maximize;
        Self::lower(model, format, lowering, drops_constant, control)
    }

    /// Like [`new`](Self::new), for a model whose value may be negative. A WCNF file's comments give the conversion.
    pub fn of_any_sign(
        model: M,
        format: FileFormat,
        lowering: Lowering,
        control: &Control,
    ) -> Result<Self, LowerError> {
        let objective = &model.borrow().objective;
        let drops_constant = objective.maximize || objective.cost.constant < 0;
        Self::lower(model, format, lowering, drops_constant, control)
    }

    fn lower(
        model: M,
        format: FileFormat,
        lowering: Lowering,
        drops_constant: bool,
        control: &Control,
    ) -> Result<Self, LowerError> {
        let mut complete = eager::without_graphs(model.borrow(), lowering.acyclicity, control)?;
        let clauses = |model: &Model| Cnf::with(model, lowering.cardinality, control);
        let offset = if format == FileFormat::Wcnf && drops_constant {
            model.borrow().objective.cost.constant
        } else {
            0
        };
        let body = match format {
            FileFormat::Cnf => Body::Cnf(clauses(&complete)?, Vec::new()),
            FileFormat::Xcnf => {
                let xors = complete.xors.extract_if(.., |xor| !xor.vars.is_empty()).collect();
                Body::Cnf(clauses(&complete)?, xors)
            }
            FileFormat::Wcnf => {
                let soft = soft_clauses(&mut complete, offset);
                Body::Wcnf(clauses(&complete)?, soft)
            }
            FileFormat::Opb | FileFormat::OpbClassic => {
                Body::Opb { program: program(complete), is_classic: format == FileFormat::OpbClassic }
            }
            FileFormat::Lp => Body::Lp(program(complete)),
            FileFormat::Mps => Body::Mps(program(complete)),
        };
        Ok(Self { model, body, offset })
    }

    /// The file's variables and constraints.
    pub fn size(&self) -> (usize, usize) {
        match &self.body {
            Body::Cnf(cnf, xors) => (cnf.variables, cnf.clauses.len() + xors.len()),
            Body::Wcnf(cnf, _) => (cnf.variables, cnf.clauses.len()),
            Body::Opb { program, .. } | Body::Lp(program) | Body::Mps(program) => {
                (program.variables, program.rows.len())
            }
        }
    }

    /// Writes the file. Its comments hold the lines of `title`, the conversion of the optimum, and what the variables mean.
    pub fn write(&self, out: &mut dyn Write, title: &str) -> io::Result<()> {
        let (comment, prefix) = match &self.body {
            Body::Cnf(..) | Body::Wcnf(..) => ("c", ""),
            Body::Opb { program, is_classic } => {
                linear::write_opb_header(out, program, *is_classic)?;
                ("*", "x")
            }
            Body::Lp(_) => ("\\", "x"),
            Body::Mps(_) => ("*", "x"),
        };
        title.lines().try_for_each(|line| writeln!(out, "{comment} {line}"))?;
        match (&self.body, self.model.borrow().objective.maximize) {
            (Body::Cnf(..), _) => {}
            (_, false) if self.offset == 0 => writeln!(out, "{comment} value = optimum")?,
            (_, false) => writeln!(out, "{comment} value = optimum - {}", self.offset.unsigned_abs())?,
            (_, true) => writeln!(out, "{comment} value = {} - optimum", -self.offset)?,
        }
        // An LP file has its legend among its declarations.
        if !matches!(self.body, Body::Lp(_)) {
            writeln!(out, "{comment} {LEGEND}")?;
            for (lit, meaning) in self.model.borrow().meanings() {
                writeln!(out, "{comment} var {prefix}{} {meaning}", lit.dimacs())?;
            }
        }
        match &self.body {
            Body::Cnf(cnf, xors) => clausal::write_with_xors(out, cnf, xors),
            Body::Wcnf(cnf, soft) => clausal::write_weighted(out, cnf, soft),
            Body::Opb { program, .. } => linear::write_opb(out, program),
            Body::Lp(program) => linear::write_lp(out, program, LEGEND, self.model.borrow().meanings()),
            Body::Mps(program) => linear::write_mps(out, program),
        }
    }
}

/// Literals whose weights add up to the cost less `offset`, since WCNF has no constant.
fn soft_clauses(model: &mut Model, offset: i64) -> Vec<(i64, Lit)> {
    let Sum { mut terms, constant } = model.objective.cost.clone();
    let constant = constant - offset;
    if constant >= 0 {
        terms.extend((constant > 0).then(|| (constant, model.truth())));
        return terms;
    }
    // No weight can be negative, so the cost moves onto the bits of a number that is at least the value.
    let most = (model.objective.cost.total_weight() + constant).max(1);
    let bits: Vec<_> = (0..=most.ilog2()).map(|bit| (1 << bit, model.var())).collect();
    let excess =
        Sum::new(terms.into_iter().chain(bits.iter().map(|&(weight, lit)| (-weight, lit))), constant);
    model.linears.push(Linear::new(excess, i64::MIN, 0));
    bits
}

/// The program with its cost's constant on a fixed variable, since readers disagree about constants.
fn program(mut model: Model) -> Program {
    let one = model.var();
    model.clause([one]);
    let mut program = Program::new(&model);
    program.cost.push((std::mem::take(&mut program.constant), one.index()));
    program
}
