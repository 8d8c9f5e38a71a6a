//! The independent pieces, and the identities that count those of Lotus, derived.

use trefoil_model::Lit;
use trefoil_proof::{Fact, Inequality, Parity, Pol, ProveError, Prover, Statement, unit};

use super::positions::{Positions, suffix};
use crate::methods::layouts::shape::{components, side};

pub(super) struct Independent {
    /// By peg.
    pub free: Vec<Lit>,
    pub rules: Vec<Fact>,
}

impl Independent {
    pub fn new(statement: &mut Statement, positions: &Positions<'_>) -> Self {
        let (board, mut free, mut rules) = (positions.board, Vec::new(), Vec::new());
        let noun = board.noun();
        statement.explain("free_R_C", format_args!("the {noun} in row R and column C is independent."));
        statement.rule(format_args!("A {noun} is independent if no neighbour blocks it, and not otherwise."));
        for peg in 0..board.len() {
            let is_free = !positions.incoming(peg).any(|lit| statement.value(lit));
            let own = statement.var(format_args!("free_{}", suffix(board, peg)), is_free);
            rules.push(statement.clause([own].into_iter().chain(positions.incoming(peg))));
            rules.extend(positions.incoming(peg).map(|lit| statement.clause([!own, !lit])));
            free.push(own);
        }
        Self { free, rules }
    }

    /// Restates a lower limit on them as a budget for the flowers that are blocked once, and for those on the rim that
    /// point inwards. At most two flowers block any one.
    pub fn many(
        &self,
        prover: &mut Prover<'_>,
        positions: &Positions<'_>,
        limit: &Fact,
    ) -> Result<Fact, ProveError> {
        let board = positions.board;
        if !board.is_lotus() {
            return Ok(limit.clone());
        }
        prover.say("A flower's blockers, twice its independence and its being blocked once add up to 2.");
        // For each peg, the equations of what comes in and of what goes out, and their faults.
        let mut equations = Vec::new();
        for peg in 0..board.len() {
            let terms = || unit(positions.incoming(peg)).chain([(2, self.free[peg])]);
            let inwards = || unit(board.neighbours(peg).map(|(dir, _)| positions.lit(peg, dir)));
            equations.push([fill(prover, terms().collect(), 2)?, fill(prover, inwards().collect(), 1)?]);
        }
        // What leaves the flowers of one type comes to those of the other. If the numbers differ by an odd one, there is a fault.
        for component in components(board) {
            for odd in (0..2).filter(|&odd| component.inner[odd] % 2 == 1) {
                let own = |&peg: &usize| (peg, side(board, peg) == odd);
                let own = Vec::from_iter(component.pegs.iter().map(own));
                let parity = |&(peg, leaves): &(usize, bool)| &equations[peg][usize::from(leaves)].0;
                let sum = prover.add_parities(parity(&own[0]), own[1..].iter().map(parity));
                let fault = |&(peg, leaves): &(usize, bool)| match equations[peg][usize::from(leaves)].1 {
                    lack if leaves && board.is_on_rim(peg) => !lack,
                    lack => lack,
                };
                let clause = prover.parity_clause(&sum, &Vec::from_iter(own.iter().map(fault)));
                prover.tell(&clause)?;
            }
        }
        let halves = equations
            .iter()
            .flat_map(|[(incoming, _), (outgoing, _)]| [(1, &incoming.0[1]), (1, &outgoing.0[0])]);
        Ok(prover.derive(Pol::of(limit).times(2).plus_all(halves)))
    }

    /// Restates an upper limit on them by the balance of the two types: those of one are its surplus of pegs, its flowers
    /// that are blocked twice, and the other type's roots.
    pub fn few(
        &self,
        prover: &mut Prover<'_>,
        positions: &Positions<'_>,
        limit: &Fact,
    ) -> Result<Fact, ProveError> {
        let (board, mut facts) = (positions.board, Vec::new());
        if !board.is_lotus() {
            return Ok(limit.clone());
        }
        prover.say("A flower's blockers and its independence add up to 1, and to 2 if it is blocked twice.");
        for component in components(board) {
            let rewritten = component.sides_to_balance();
            for &peg in &component.pegs {
                if rewritten[side(board, peg)] {
                    let twice = prover.define(Inequality::at_least(unit(positions.incoming(peg)), 2));
                    prover.tell_all([&twice.forward, &twice.backward])?;
                    let terms =
                        unit(positions.incoming(peg).chain([self.free[peg]])).chain([(-1, twice.lit)]);
                    facts.push(prover.lemma(Inequality::at_least(terms, 1))?);
                }
                facts.extend(rewritten[1 - side(board, peg)].then(|| positions.one_each[peg][1].clone()));
            }
        }
        Ok(prover.derive(Pol::of(limit).plus_all(facts.iter().map(|fact| (1, fact)))))
    }
}

/// A sum is `total` or one less. Returns the equation with a new variable for what it lacks, and that variable.
fn fill(
    prover: &mut Prover<'_>,
    mut terms: Vec<(i64, Lit)>,
    total: i64,
) -> Result<(Parity, Lit), ProveError> {
    let lack = prover.define(Inequality::at_most(terms.iter().copied(), total - 1));
    prover.tell_all([&lack.forward, &lack.backward])?;
    terms.push((1, lack.lit));
    let at_least = prover.lemma(Inequality::at_least(terms.iter().copied(), total))?;
    Ok((Parity([at_least, prover.lemma(Inequality::at_most(terms, total))?]), lack.lit))
}
