//! The rules of a proof.

use trefoil_formats::quoted;
use trefoil_model::{Assignment, Lit};

use super::constraint::Row;
use super::database::Database;
use super::fault::Checked;
use super::words::{Words, number};
use crate::Model;

/// A bound is negated and added to, which must not overflow.
const MAX_BOUND: u64 = 1 << 53;

/// How far a proof has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Deriving,
    Concluding,
    Concluded,
    Ended,
}

pub(super) struct Checker<'a> {
    model: &'a Model<'a>,
    /// What is to be concluded.
    bound: Option<i64>,
    database: Database,
    /// The places of the constraints of level 1.
    wipeable: Vec<usize>,
    is_level_one: bool,
    stage: Stage,
}

impl<'a> Checker<'a> {
    pub fn new(model: &'a Model<'a>, bound: Option<i64>, mut database: Database) -> Self {
        model.statement.names.iter().for_each(|name| _ = database.lit(name));
        for inequality in model.inequalities() {
            database.add(Row { terms: inequality.terms, degree: inequality.degree }, None);
        }
        Self { model, bound, database, wipeable: Vec::new(), is_level_one: false, stage: Stage::Deriving }
    }

    pub fn has_ended(&self) -> bool {
        self.stage == Stage::Ended
    }

    /// Verifies one line.
    pub fn follow(&mut self, line: &str) -> Checked<()> {
        let mut words = Words::of(line)?;
        let label = words.label();
        match (self.stage, words.next()?) {
            (Stage::Deriving, rule @ ("rup" | "pol" | "red")) => {
                let row = match rule {
                    "rup" => self.rup(&mut words)?,
                    "pol" => self.pol(&mut words)?,
                    _ => self.red(&mut words)?,
                };
                let place = self.database.add(row, label);
                self.wipeable.extend(self.is_level_one.then_some(place));
            }
            (Stage::Deriving, "del") => {
                words.expect("id")?;
                while let Some(word) = words.optional() {
                    self.database.delete(self.database.place(word)?);
                }
            }
            (Stage::Deriving, "setlvl") => self.is_level_one = words.bit()?,
            (Stage::Deriving, "wiplvl") => {
                words.expect("1")?;
                self.wipeable.drain(..).for_each(|place| self.database.delete(place));
            }
            (Stage::Deriving, "output") => self.stage = words.expect("NONE").map(|()| Stage::Concluding)?,
            (Stage::Concluding, "conclusion") => {
                self.stage = self.conclude(&mut words).map(|()| Stage::Concluded)?
            }
            (Stage::Concluded, "end") => {
                self.stage = words.expect("pseudo-Boolean proof").map(|()| Stage::Ended)?
            }
            (_, rule) => return Err(format!("trefoil takes no rule {} here", quoted(rule)).into()),
        }
        words.end()
    }

    /// Reverse unit propagation, on the constraints that the step names.
    fn rup(&mut self, words: &mut Words<'_>) -> Checked<Row> {
        let row = self.database.read(words)?;
        words.expect(":")?;
        let hints = std::iter::from_fn(|| words.optional()).map(|word| self.database.place(word));
        let hints: Vec<usize> = hints.collect::<Checked<_>>()?;
        match self.database.conflicts(&row.negated()?, &hints)? {
            true => Ok(row),
            false => Err("the step's constraint does not follow from its hints".into()),
        }
    }

    /// Cutting planes, in reverse Polish notation.
    fn pol(&mut self, words: &mut Words<'_>) -> Checked<Row> {
        let (database, mut stack) = (&mut self.database, Vec::<Row>::new());
        let pop = |stack: &mut Vec<Row>| stack.pop().ok_or("an operation of the step lacks a constraint");
        let positive = |word| -> Checked<i64> {
            Some(number(word)?).filter(|&own| own > 0).ok_or("expected a positive number".into())
        };
        while let Some(word) = words.optional() {
            let row = if word == "+" {
                let (other, mut row) = (pop(&mut stack)?, pop(&mut stack)?);
                row.add(other).map(|()| row)?
            } else if words.take("*") {
                let mut row = pop(&mut stack)?;
                row.multiply(positive(word)?).map(|()| row)?
            } else if word == "s" || words.take("d") {
                let mut row = pop(&mut stack)?;
                database.normalise(&mut row)?;
                if word == "s" {
                    row.saturate()
                } else {
                    row.divide(positive(word)?)
                }
                row
            } else if word.starts_with(|first: char| first == '~' || first.is_ascii_alphabetic()) {
                Row { terms: vec![(1, database.lit(word)?)], degree: 0 }
            } else {
                database.copy(word)?
            };
            // An addition costs no more than making its smaller side did.
            if word != "+" {
                database.count(&row)?;
            }
            stack.push(row);
        }
        let mut row =
            stack.pop().filter(|_| stack.is_empty()).ok_or("the step does not leave one constraint")?;
        database.normalise(&mut row).map(|()| row)
    }

    /// Redundance, only to define a variable that nothing else has: first what it implies, and then the converse.
    fn red(&mut self, words: &mut Words<'_>) -> Checked<Row> {
        let row = self.database.read(words)?;
        words.expect(":")?;
        let variable = self.database.lit(words.next()?)?;
        words.expect("->")?;
        let witness = variable.is(words.bit()?);
        let without = |row: &Row, lit: Lit| {
            let at = row.terms.iter().position(|&(weight, own)| own == lit && weight >= row.degree)?;
            Some(Row { terms: [&row.terms[..at], &row.terms[at + 1..]].concat(), degree: row.degree })
        };
        let is_defined = match (without(&row, witness), self.database.uses(variable)) {
            _ if variable.index() < self.model.statement.names.len() => false,
            (Some(_), 0) => true,
            (Some(converse), 1) => match self.database.last().and_then(|first| without(first, !witness)) {
                Some(implied) => implied.negated()?.equals(converse),
                None => false,
            },
            _ => false,
        };
        if is_defined { Ok(row) } else { Err("the step does not define a new variable".into()) }
    }

    fn conclude(&mut self, words: &mut Words<'_>) -> Checked<()> {
        let objective = self.model.statement.objective.as_ref();
        let (Some(objective), Some(bound)) = (objective, self.bound) else {
            words.expect(if objective.is_some() { "BOUNDS INF :" } else { "UNSAT :" })?;
            if self.database.copy(words.next()?)?.slack(|_| false) >= 0 {
                return Err("the conclusion names no contradiction".into());
            }
            return objective.map_or(Ok(()), |_| words.expect("INF"));
        };
        if bound.unsigned_abs() > MAX_BOUND {
            return Err(format!("the bound {bound} is past the limit of 2^53").into());
        }
        let cost = objective.cost_of(bound);
        words.expect(&format!("BOUNDS {cost} :"))?;
        let mut wanted = Row { terms: Vec::new(), degree: cost };
        wanted.raise(-objective.constant)?;
        objective.terms.iter().try_for_each(|&(weight, lit)| wanted.push(weight, lit))?;
        self.database.normalise(&mut wanted)?;
        if !self.database.copy(words.next()?)?.equals(wanted.clone()) {
            return Err(format!("the constraint that the conclusion names is not the bound {cost}").into());
        } else if words.take("INF") {
            return Ok(());
        }
        words.expect(&format!("{cost} :"))?;
        let lits = std::iter::from_fn(|| words.optional()).map(|word| self.database.lit(word));
        let solution: Assignment = lits.collect::<Checked<_>>()?;
        let is_solution = self.model.inequalities().all(|inequality| inequality.holds(&solution));
        match is_solution && wanted.slack(|lit| !solution[lit]) == 0 {
            true => Ok(()),
            false => {
                Err(format!("the conclusion's assignment is no solution of the model that costs {cost}")
                    .into())
            }
        }
    }
}
