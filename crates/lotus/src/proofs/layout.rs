//! What a layout must be: valid, and within its side conditions.

use trefoil_answer::Sense;
use trefoil_proof::{Constraint, Cut, Fact, Pol, ProveError, Prover, Statement, unit};

use super::dependents::Dependents;
use super::independent::Independent;
use super::positions::{Positions, place};
use crate::methods::layouts::space::{Aim, Measure};
use crate::rules::{Board, Dir, Require};

/// About how many terms the conditions take.
pub(super) fn terms(board: &Board, require: &Require, aim: Option<Aim>) -> u128 {
    let has_dependents =
        require.dependents.is_some() || aim.is_some_and(|aim| aim.measure == Measure::Dependents);
    let pegs = board.len() as u128;
    40 * pegs + u128::from(has_dependents) * 8 * board.design().positions() as u128 * pegs * pegs
}

pub(super) struct Conditions {
    rules: Vec<Fact>,
    pub independent: Option<Independent>,
    pub dependents: Option<Dependents>,
    /// The lower and the upper limit on the independent pieces.
    independent_limits: Option<[Fact; 2]>,
    dependent_limits: Vec<Fact>,
}

impl Conditions {
    /// It has the measures that the conditions or the `aim` need.
    pub fn new(
        statement: &mut Statement,
        positions: &Positions<'_>,
        require: &Require,
        aim: Option<Aim>,
        layout: Option<&[Dir]>,
    ) -> Self {
        let (board, pegs, mut rules) = (positions.board, 0..positions.board.len(), Vec::new());
        let noun = board.noun();
        statement.rule(format_args!("No two {noun}s block each other."));
        for peg in pegs.clone() {
            for (_, other) in board.neighbours(peg).filter(|&(_, other)| other > peg) {
                rules.push(
                    statement.at_most(
                        unit(positions.blocking(peg, other).chain(positions.blocking(other, peg))),
                        1,
                    ),
                );
            }
        }
        statement.rule(format_args!(
            "These {noun}s never turn: they are locked, or one that never turns blocks them."
        ));
        rules.extend(
            pegs.clone().filter_map(|peg| Some(statement.clause([positions.lit(peg, board.held(peg)?)]))),
        );
        statement.rule(if aim.is_some() { "These are pinned." } else { "The goal gives these positions." });
        rules.extend(require.pinned.iter().map(|&(peg, dir)| statement.clause([positions.lit(peg, dir)])));
        if let Some(symmetry) = require.symmetry.and_then(|wanted| wanted.on(board)) {
            statement.rule(format_args!("The symmetry takes each {noun}'s position to that of its image."));
            for peg in pegs.filter(|&peg| symmetry.peg(peg) != peg) {
                let image = |dir| positions.lit(symmetry.peg(peg), symmetry.dir(peg, dir));
                rules.extend(
                    board.positions().map(|dir| statement.clause([!positions.lit(peg, dir), image(dir)])),
                );
            }
        }
        statement.lazy_rule(format_args!("The {noun}s of a loop cannot each block the next."));

        let is_aim = |measure| aim.is_some_and(|aim| aim.measure == measure);
        let independent = (require.independent.is_some() || is_aim(Measure::Independent))
            .then(|| Independent::new(statement, positions));
        let independent_limits =
            independent.as_ref().zip(require.independent.as_ref()).map(|(own, range)| {
                statement.rule(format_args!("The independent {noun}s are as many as is required."));
                let free = || unit(own.free.iter().copied());
                [
                    statement.at_least(free(), (*range.start()).into()),
                    statement.at_most(free(), (*range.end()).into()),
                ]
            });
        let least = require.dependents.as_ref().map_or(0, |range| *range.start());
        let is_exact =
            least > 0 || is_aim(Measure::Dependents) && aim.is_some_and(|aim| aim.sense == Sense::Maximize);
        let dependents = (require.dependents.is_some() || is_aim(Measure::Dependents))
            .then(|| Dependents::new(statement, positions, layout, is_exact));
        let mut dependent_limits = Vec::new();
        if let Some((own, range)) = dependents.as_ref().zip(require.dependents.as_ref()) {
            statement.rule(format_args!("No {noun} has more dependents than is allowed."));
            dependent_limits = own.at_most(statement, &[], (*range.end()).into());
            statement.rule("One at the top has as many as is required.");
            dependent_limits.extend(own.at_least(statement, &[], least.into()));
        }
        Self { rules, independent, dependents, independent_limits, dependent_limits }
    }

    /// Tells the solver where a required limit rules out a better value, which it would take long to count. `better` is one
    /// fact for the independent pieces, or one for each piece's dependents.
    pub fn tell_clashes(&self, prover: &mut Prover<'_>, better: &[Fact]) -> Result<(), ProveError> {
        let limits = self.dependent_limits.iter().zip(better.iter().cycle());
        for (limit, better) in
            limits.chain(self.independent_limits.iter().flatten().zip(better.iter().cycle()))
        {
            let sum = Pol::of(limit).plus(1, better);
            if sum.result().is_clause() {
                prover.tell_sum(sum)?;
            }
        }
        Ok(())
    }

    /// Tells the solver all of it but the loops and the counts of dependents, which are returned.
    pub fn tell(&self, prover: &mut Prover<'_>, positions: &Positions<'_>) -> Result<Vec<Fact>, ProveError> {
        prover.tell_all(positions.one_each.iter().flatten().chain(&self.rules))?;
        prover.tell_all(self.independent.iter().flat_map(|own| &own.rules))?;
        if let Some((own, [lower, upper])) = self.independent.as_ref().zip(self.independent_limits.as_ref()) {
            let many = (lower.degree > 0).then(|| own.many(prover, positions, lower)).transpose()?;
            let few = (upper.degree > 0).then(|| own.few(prover, positions, upper)).transpose()?;
            prover.tell_all(many.iter().chain(&few))?;
        }
        prover.tell_all(self.dependents.iter().flat_map(|own| &own.rules))?;
        Ok(self.dependent_limits.clone())
    }
}

/// The cut against a loop, whose name is its pegs in order.
pub(super) fn loop_cut(positions: &Positions<'_>, name: &[u32]) -> Option<Cut> {
    let (board, pegs) = (positions.board, Vec::from_iter(name.iter().map(|&peg| peg as usize)));
    let distinct = rustc_hash::FxHashSet::from_iter(&pegs).len();
    (distinct == pegs.len() && distinct > 1 && pegs.iter().all(|&peg| peg < board.len())).then(|| {
        let arcs = pegs
            .iter()
            .zip(pegs.iter().cycle().skip(1))
            .flat_map(|(&peg, &next)| positions.blocking(peg, next));
        let places = Vec::from_iter(pegs.iter().map(|&peg| place(board, peg)));
        Cut {
            words: format!("The loop {}.", places.join(" ")),
            constraint: Constraint::at_most(unit(arcs), pegs.len() as i64 - 1),
        }
    })
}
