//! The dependents of each piece, as a transitive closure.

use trefoil_model::Lit;
use trefoil_proof::{Fact, Statement, unit};

use super::positions::{Positions, suffix};
use crate::rules::Dir;

pub(super) struct Dependents {
    /// By two pegs: the second's piece is a dependent of the first's. There is none for a peg and itself.
    waits: Vec<Vec<Option<Lit>>>,
    /// By peg: it is one with the most dependents. They are there if some limit is a lower one.
    tops: Vec<Lit>,
    pub rules: Vec<Fact>,
}

impl Dependents {
    /// With `is_exact`, nothing counts as a dependent that is none. An upper limit has no need of that.
    pub fn new(
        statement: &mut Statement,
        positions: &Positions<'_>,
        layout: Option<&[Dir]>,
        is_exact: bool,
    ) -> Self {
        let (board, pegs) = (positions.board, 0..positions.board.len());
        let (noun, mut waits, mut rules) = (board.noun(), Vec::new(), Vec::new());
        statement.explain(
            "waits_R_C_S_D",
            format_args!("the {noun} in row R and column C has that in row S and column D as a dependent."),
        );
        let mut counts = Vec::new();
        for peg in pegs.clone() {
            let dependents = layout.map_or(Vec::new(), |layout| board.with_dependents(layout, [peg]));
            let var = |other| {
                let name = format_args!("waits_{}_{}", suffix(board, peg), suffix(board, other));
                (other != peg).then(|| statement.var(name, dependents.contains(&other)))
            };
            waits.push(Vec::from_iter(pegs.clone().map(var)));
            counts.push(dependents.len());
        }
        let blocks = || pegs.clone().flat_map(|peg| board.positions().map(move |dir| (peg, dir)));
        statement.rule(format_args!(
            "What blocks a {noun} or one of its dependents is a dependent of it. None is its own."
        ));
        for own in &waits {
            for (blocker, dir) in blocks() {
                for target in board.targets(blocker, dir) {
                    let premises =
                        own[target].map(|lit| !lit).into_iter().chain([!positions.lit(blocker, dir)]);
                    rules.push(statement.clause(premises.chain(own[blocker])));
                }
            }
        }
        let mut tops = Vec::new();
        if is_exact {
            statement
                .rule(format_args!("A dependent blocks the {noun} itself, or another of its dependents."));
            for own in &waits {
                for (blocker, dir) in blocks() {
                    let targets =
                        board.targets(blocker, dir).map(|target| own[target]).collect::<Option<Vec<_>>>();
                    if let Some((dependent, targets)) = own[blocker].zip(targets) {
                        rules.push(
                            statement.clause(
                                [!dependent, !positions.lit(blocker, dir)].into_iter().chain(targets),
                            ),
                        );
                    }
                }
            }
            statement.explain("top_R_C", format_args!("that {noun} is one with the most dependents."));
            let top = pegs.clone().max_by_key(|&peg| counts[peg]);
            tops.extend(
                pegs.map(|peg| statement.var(format_args!("top_{}", suffix(board, peg)), Some(peg) == top)),
            );
            statement.rule(format_args!("Some {noun} is at the top."));
            rules.push(statement.clause(tops.iter().copied()));
        }
        Self { waits, tops, rules }
    }

    /// No piece has more than `constant` and the weights of `number`.
    pub fn at_most(&self, statement: &mut Statement, number: &[(i64, Lit)], constant: i64) -> Vec<Fact> {
        (0..self.waits.len()).map(|peg| statement.at_most(self.less(peg, number), constant)).collect()
    }

    /// One at the top has at least that many.
    pub fn at_least(&self, statement: &mut Statement, number: &[(i64, Lit)], constant: i64) -> Vec<Fact> {
        let enough = constant + number.iter().map(|term| term.0).sum::<i64>() + 1;
        let of_peg = |(peg, &top): (usize, &Lit)| {
            statement.at_least(self.less(peg, number).chain([(enough, !top)]), constant)
        };
        self.tops.iter().enumerate().map(of_peg).collect()
    }

    fn less(&self, peg: usize, number: &[(i64, Lit)]) -> impl Iterator<Item = (i64, Lit)> {
        unit(self.waits[peg].iter().flatten().copied())
            .chain(number.iter().map(|&(worth, lit)| (-worth, lit)))
    }
}
