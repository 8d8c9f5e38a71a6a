//! The model as a file.

use std::io::{self, Write};

use trefoil_formats::printable;
use trefoil_model::Lit;

use crate::statement::Relation;
use crate::{Constraint, Cut, Inequality, Statement};

/// The model's name in a certificate's folder.
pub const MODEL_FILE: &str = "model.opb";
/// The proof's.
pub const PROOF_FILE: &str = "proof.pbp";

/// All that a proof starts from.
pub struct Model<'a> {
    /// The rules.
    pub statement: &'a Statement,
    /// The cuts that the proof needs.
    pub cuts: Vec<Cut>,
    /// What sets a part of a job apart, if the proof is of one part.
    pub premises: Vec<Inequality>,
}

impl Model<'_> {
    /// The number of the first cut, and that of the first premise.
    pub(crate) fn firsts(&self) -> [u32; 2] {
        let first_cut = self.statement.facts.len() + 1;
        [first_cut, first_cut + self.cuts.len()].map(|number| number as u32)
    }

    /// The constraints in normal form, in the order of their numbers.
    pub(crate) fn inequalities(&self) -> impl Iterator<Item = Inequality> {
        let stated = self.statement.facts.iter().map(|fact| Inequality::clone(fact));
        stated
            .chain(self.cuts.iter().map(|cut| cut.constraint.inequality()))
            .chain(self.premises.iter().cloned())
    }

    /// Writes it in the OPB format, with its legend below the lines of `about`.
    pub fn write(&self, out: &mut dyn Write, about: &str) -> io::Result<()> {
        let Self { statement, cuts, premises } = self;
        let count = statement.constraints.len() + cuts.len() + premises.len();
        writeln!(out, "* #variable= {} #constraint= {count}", statement.names.len())?;
        about
            .lines()
            .chain(statement.legend.iter().map(String::as_str))
            .try_for_each(|line| comment(out, line))?;
        comment(out, "A true variable counts 1, and ~x is 1 - x.")?;
        if let Some(objective) = &statement.objective {
            heading(out, if objective.is_negated { "The value, negated." } else { "The value." })?;
            write!(out, "min: ")?;
            self.write_terms(out, &objective.terms)?;
            match objective.constant {
                0 => writeln!(out, ";")?,
                constant => writeln!(out, "{constant:+} ;")?,
            }
        }
        let mut rules = statement.rules.iter().peekable();
        for (place, constraint) in statement.constraints.iter().enumerate() {
            // Of several rules at one place, all but the last have no constraint.
            if let Some((_, words)) = std::iter::from_fn(|| rules.next_if(|rule| rule.0 == place)).last() {
                heading(out, words)?;
            }
            self.write_constraint(out, constraint)?;
        }
        if !cuts.is_empty() {
            heading(out, &statement.lazy_rule)?;
        }
        for cut in cuts {
            comment(out, &cut.words)?;
            self.write_constraint(out, &cut.constraint)?;
        }
        if !premises.is_empty() {
            heading(
                out,
                "No rule: these choices set one part of a job apart, and the proof speaks of that part alone.",
            )?;
        }
        premises.iter().try_for_each(|premise| {
            self.write_constraint(out, &Constraint::at_least(premise.terms.iter().copied(), premise.degree))
        })
    }

    fn write_constraint(&self, out: &mut dyn Write, constraint: &Constraint) -> io::Result<()> {
        self.write_terms(out, &constraint.terms)?;
        let relation = match constraint.relation {
            Relation::AtLeast => ">=",
            Relation::AtMost => "<=",
            Relation::Exactly => "=",
        };
        writeln!(out, "{relation} {} ;", constraint.limit)
    }

    fn write_terms(&self, out: &mut dyn Write, terms: &[(i64, Lit)]) -> io::Result<()> {
        terms.iter().try_for_each(|&(weight, lit)| {
            let sign = if lit.is_positive() { "" } else { "~" };
            write!(out, "{weight:+} {sign}{} ", self.statement.names[lit.index()])
        })
    }
}

fn heading(out: &mut dyn Write, words: &str) -> io::Result<()> {
    writeln!(out, "*")?;
    comment(out, words)
}

/// No name in it can end the comment.
fn comment(out: &mut dyn Write, words: &str) -> io::Result<()> {
    writeln!(out, "{}", format!("* {}", printable(words)).trim_end())
}
