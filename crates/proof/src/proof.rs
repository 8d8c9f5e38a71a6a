//! Putting cases together as one proof.
//!
//! Each case's steps derive that the variable `case` is false, from labelled constraints that say what it assumes. They
//! refer to each other by distance, so they can be copied from one proof into another.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, BufRead, Write};

use trefoil_control::Control;
use trefoil_model::Lit;

use crate::cube::fold;
use crate::fact::Id;
use crate::log::{CASE, Log};
use crate::{Choice, Cube, Definition, Fact, Inequality, Model, Pol, ProveError, Tactic, unit};

pub(crate) const HEADER: &str = "pseudo-Boolean proof version 3.0";
const BEGIN: &str = "% The steps of the case begin.";
const END: &str = "% The steps of the case end.";

/// A refutation under some choices.
#[derive(Clone, Debug)]
pub struct Case {
    /// The choices.
    pub cube: Cube,
    /// Nothing there is better than this; `None` if there is no solution there.
    pub bound: Option<i64>,
    /// The names of its cuts, as [`prove`](crate::prove) has returned them.
    pub cuts: Vec<Vec<u32>>,
}

/// Cases that together show that nothing in a cube is better than a bound.
pub struct Proof<'a> {
    /// The puzzle.
    pub tactic: &'a dyn Tactic,
    /// The choices that the model states as premises: none, unless this is about one part of a job.
    pub cube: &'a [Choice],
    /// The value of the statement's solution, which no case's bound is better than. `None` if there is no solution.
    pub bound: Option<i64>,
    /// The leaves of a binary tree below that cube.
    pub cases: &'a [Case],
}

impl<'a> Model<'a> {
    /// The model with the named cuts, for the part of a job that a cube is.
    pub fn new(tactic: &'a dyn Tactic, cuts: &[Vec<u32>], cube: &[Choice]) -> Result<Self, ProveError> {
        let cuts = cuts.iter().map(|name| tactic.require_cut(name)).collect::<Result<_, _>>()?;
        Ok(Self { statement: tactic.statement(), cuts, premises: tactic.premises(cube)? })
    }
}

impl Proof<'_> {
    /// The names of the cuts of all the cases, in order.
    pub fn cuts(&self) -> Vec<Vec<u32>> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.cases.iter().flat_map(|case| &case.cuts).filter(|name| seen.insert(*name)).cloned().collect()
    }

    /// Writes the proof for the model with those cuts. `steps` opens those of the case with a number.
    pub fn write(
        &self,
        model: &Model<'_>,
        steps: &dyn Fn(usize) -> io::Result<Box<dyn BufRead>>,
        out: &mut dyn Write,
        control: &Control,
    ) -> Result<(), ProveError> {
        let (statement, [first_cut, first_premise]) = (model.statement, model.firsts());
        let mut log = Log::new(out, statement, false);
        log.line(HEADER);
        let better = statement.objective.as_ref().zip(self.bound).map(|(objective, bound)| {
            log.line("% `better` says that the value is better than the answer's. It will be derived that this is false.");
            log.define_named("better".into(), objective.better_than(bound))
        });
        let mut choices = BTreeMap::new();
        for &Choice { number, .. } in self.cases.iter().flat_map(|case| &case.cube) {
            if let Entry::Vacant(entry) = choices.entry(number) {
                let yes = self.tactic.premises(&[Choice { number, value: true }])?.remove(0);
                entry.insert(log.define_named(format!("choice{}", number + 1), yes));
            }
        }
        let cuts = self.cuts().into_iter().zip(model.cuts.iter().zip(first_cut..));
        let cuts = cuts
            .map(|(name, (cut, number))| (name, Fact::new(Id::Stated(number), cut.constraint.inequality())));
        let mut frame = Frame { log, better, choices, cuts: cuts.collect() };

        let mut leaves = Vec::new();
        for (number, case) in self.cases.iter().enumerate() {
            let looseness = case
                .bound
                .zip(self.bound)
                .map_or(0, |(own, whole)| own.abs_diff(whole).min(u32::MAX.into()) as i64);
            let denial =
                frame.write_case(case, looseness, &mut *steps(number)?, self.cases.len() > 1, control)?;
            leaves.push((case.cube.clone(), denial));
        }
        let roots = fold(leaves, |parent, halves| {
            let clause = frame.denial(parent);
            frame.log.rup(&clause, halves)
        });
        let mut hints = Vec::new();
        for ((choice, premise), number) in self.cube.iter().zip(&model.premises).zip(first_premise..) {
            let premise = Fact::new(Id::Stated(number), premise.clone());
            hints.push(
                frame
                    .log
                    .pol(Pol::of(frame.choices[&choice.number].half(!choice.value)).plus(1, &premise))
                    .id,
            );
        }
        let clause = frame.denial(&[]);
        let denial = frame.log.rup(&clause, hints.into_iter().chain(roots.into_iter().map(|root| root.1)));
        self.conclude(frame, Fact::new(denial, Inequality::clause(clause)), model)
    }

    fn conclude(&self, frame: Frame<'_>, denial: Fact, model: &Model<'_>) -> Result<(), ProveError> {
        let (Frame { mut log, better, .. }, statement) = (frame, model.statement);
        let bound =
            better.map(|own| log.pol(Pol::of(&own.backward).plus(own.backward.degree.max(1), &denial)));
        log.line("output NONE ;");
        match (&statement.objective, self.bound.zip(bound)) {
            (Some(objective), Some((value, bound))) => {
                log.word("conclusion BOUNDS");
                log.number(objective.cost_of(value));
                log.word(":");
                log.id(bound.id);
                // A part need not hold the answer's solution, and VeriPB takes no solution without a variable.
                if self.cube.is_empty() && !statement.names.is_empty() {
                    log.number(objective.cost_of(value));
                    log.word(":");
                    let variables = (0..statement.names.len()).map(|index| Lit::new(index, true));
                    variables.for_each(|lit| log.lit(lit.is(statement.values[lit])));
                } else {
                    log.word("INF");
                }
            }
            (objective, _) => {
                log.word(if objective.is_some() { "conclusion BOUNDS INF :" } else { "conclusion UNSAT :" });
                log.id(denial.id);
                objective.iter().for_each(|_| log.word("INF"));
            }
        }
        log.line(";");
        log.line("end pseudo-Boolean proof ;");
        Ok(log.flush()?)
    }
}

/// The proof around the cases.
struct Frame<'w> {
    log: Log<&'w mut dyn Write>,
    better: Option<Definition>,
    choices: BTreeMap<u32, Definition>,
    cuts: BTreeMap<Vec<u32>, Fact>,
}

impl Frame<'_> {
    /// What a case assumes: the label that its steps know each by, its literal, and the fact that the literal guards.
    fn assumptions(&self, cube: &[Choice]) -> Vec<(Id, Lit, Fact)> {
        let better = self.better.iter().map(|better| (0, better, true));
        let chosen =
            (1..).zip(cube).map(|(label, choice)| (label, &self.choices[&choice.number], choice.value));
        better
            .chain(chosen)
            .map(|(label, own, value)| (Id::Given(label), own.lit.is(value), own.half(value).clone()))
            .collect()
    }

    /// The clause that says that nothing in a cube is better.
    fn denial(&self, cube: &[Choice]) -> Vec<Lit> {
        self.assumptions(cube).into_iter().map(|assumption| !assumption.1).collect()
    }

    /// Derives a case's denial. Its own bound is worse than the whole's by `looseness`.
    fn write_case(
        &mut self,
        case: &Case,
        looseness: i64,
        steps: &mut dyn BufRead,
        is_one_of_many: bool,
        control: &Control,
    ) -> Result<Id, ProveError> {
        let (assumptions, clause) = (self.assumptions(&case.cube), self.denial(&case.cube));
        let log = &mut self.log;
        if is_one_of_many {
            log.line("setlvl 1 ;");
        }
        log.line("% `case` says that all the assumptions hold, and so guards each of them.");
        let all = Inequality::at_least(unit(clause.iter().map(|&lit| !lit)), clause.len() as i64);
        let own = log.define_named(CASE.into(), all);
        for (label, lit, guarded) in assumptions {
            let implied = [!own.lit, lit];
            let implied = Fact::new(log.rup(&implied, [own.forward.id]), Inequality::clause(implied));
            let slack = if label == Id::Given(0) { looseness } else { 0 };
            log.label(label);
            let pol = Pol::of(&guarded).plus(guarded.degree.max(1), &implied);
            // A literal and its negation add up to 1, which lowers the degree.
            log.pol(pol.plus_axioms([(slack, own.lit), (slack, !own.lit)]));
        }
        for (label, name) in (0..).zip(&case.cuts) {
            log.label(Id::Cut(label));
            log.pol(Pol::of(&self.cuts[name]));
        }
        log.line(BEGIN);
        let mut line = String::new();
        while steps.read_line(&mut line)? > 0 {
            control.check_every(log.derived as usize)?;
            log.derived += u64::from(["rup", "pol", "red"].iter().any(|rule| line.starts_with(rule)));
            log.line(line.trim_end());
            line.clear();
        }
        log.line(END);
        let refuted = Id::Derived(log.derived - 1);
        if is_one_of_many {
            log.line("setlvl 0 ;");
        }
        let denial = log.rup(&clause, [refuted, own.backward.id]);
        if is_one_of_many {
            log.line("wiplvl 1 ;");
        }
        Ok(denial)
    }
}

/// Copies the steps of the next case of a proof.
pub fn copy_steps(proof: &mut dyn BufRead, out: &mut dyn Write) -> io::Result<()> {
    let mut is_inside = false;
    for line in proof.lines() {
        match line?.trim_end() {
            BEGIN => is_inside = true,
            END => break,
            step if is_inside => writeln!(out, "{step}")?,
            _ => {}
        }
    }
    out.flush()
}
