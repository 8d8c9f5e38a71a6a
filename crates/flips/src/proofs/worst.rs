//! `worst`: the largest set of moves that is a shortest solution. The proof is by branch and bound.

use trefoil_gf2::{Bits, Groups};
use trefoil_model::Lit;
use trefoil_proof::{Constraint, Cut, Cuts, Fact, Inequality, ProveError, Prover, Statement, Tactic, unit};

use super::branch::Packing;
use super::moves;
use crate::methods::system;
use crate::rules::{Answer, Flip, Shape, Solution};

/// The search looks through all the kernel's vectors, up to this dimension.
const MAX_DIMENSION: usize = 14;
/// A wheel needs only those of one or two of its cycles.
const MAX_DIMENSION_OF_WHEEL: usize = 128;
/// Each node has a square matrix with a row for each group.
const MAX_GROUPS: usize = 512;

pub(crate) struct QuietPatterns<'a> {
    shape: &'a Shape,
    statement: Statement,
    made: Vec<Lit>,
}

impl<'a> QuietPatterns<'a> {
    pub fn new(flip: &'a Flip, answer: &Answer) -> Result<Self, ProveError> {
        let shape = flip.shape();
        let question =
            "How many moves can the shortest solution of a start have? The variables are such a solution.";
        let mut statement = Statement::new(question, 64 * shape.moves() as u128)?;
        let solution =
            if let Some(Solution::Worst { moves, .. }) = &answer.solution { &moves[..] } else { &[] };
        let made = moves::declare(&mut statement, shape, solution);
        statement.maximize(unit(made.iter().copied()));
        statement.lazy_rule(
            "The moves of a quiet pattern together change nothing, as anyone can try. A shortest solution has at most half \
             of them, since the others would do as well.",
        );
        Ok(Self { shape, statement, made })
    }

    /// The kernel vectors that can matter, as sets of groups.
    fn patterns(&self, groups: &Groups) -> Result<Vec<Bits>, ProveError> {
        let (basis, is_wheel) = (&groups.coset.basis, matches!(self.shape, Shape::Wheel { .. }));
        let most = if is_wheel { MAX_DIMENSION_OF_WHEEL } else { MAX_DIMENSION };
        if basis.len() > most || groups.sizes.len() > MAX_GROUPS {
            return Err(ProveError::Refused(format!(
                "a proof of `worst` takes a kernel of dimension {most}, with up to {MAX_GROUPS} groups of moves"
            )));
        }
        let mut patterns = Vec::<Bits>::new();
        for (number, vector) in basis.iter().enumerate() {
            let mut sums = if is_wheel { basis[..number].to_vec() } else { patterns.clone() };
            sums.iter_mut().for_each(|sum| sum.add_at(0, vector));
            patterns.extend(sums.into_iter().chain([vector.clone()]));
        }
        Ok(patterns)
    }
}

impl Cuts for QuietPatterns<'_> {
    /// A pattern's name is its moves, in order.
    fn cut(&self, pattern: &[u32]) -> Option<Cut> {
        let mut state = vec![false; self.shape.cells()];
        self.shape.play(&mut state, pattern).ok()?;
        (pattern.is_sorted_by(|a, b| a < b) && !state.contains(&true)).then(|| Cut {
            words: format!("A quiet pattern of {} moves.", pattern.len()),
            constraint: Constraint::at_most(
                unit(pattern.iter().map(|&index| self.made[index as usize])),
                pattern.len() as i64 / 2,
            ),
        })
    }
}

impl Tactic for QuietPatterns<'_> {
    fn statement(&self) -> &Statement {
        &self.statement
    }

    /// The backends' model may take any solution of a start, so its choices say nothing of the shortest.
    fn choice(&self, _: u32) -> Option<Inequality> {
        None
    }

    fn refute(&self, prover: &mut Prover<'_>, better: Option<Fact>) -> Result<(), ProveError> {
        let (better, groups) =
            (better.ok_or(ProveError::Satisfiable)?, system::groups(self.shape, prover.control())?);
        let patterns = self.patterns(&groups)?;
        let mut members = vec![Vec::new(); groups.sizes.len()];
        groups.group_of.iter().zip(&self.made).for_each(|(&group, &lit)| members[group as usize].push(lit));
        let state = |prover: &mut Prover<'_>, pattern: &Bits| {
            let name = (0..)
                .zip(&groups.group_of)
                .filter(|&(_, &group)| pattern.get(group as usize))
                .map(|own| own.0);
            prover.state(self, name.collect())
        };
        Packing::new(members, patterns, better, &state).refute(prover)
    }
}
