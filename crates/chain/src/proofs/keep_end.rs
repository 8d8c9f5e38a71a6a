//! `straighten` under `keep-end`. The proof adds up the model's constraints.

use trefoil_proof::{Cuts, Fact, Inequality, Pol, ProveError, Prover, Statement, Tactic, unit};

use super::paths::name_vertices;
use crate::rules::Chain;

pub(crate) struct MovedEnds {
    statement: Statement,
    links: Vec<Fact>,
}

impl MovedEnds {
    pub fn new(chain: &Chain) -> Result<Self, ProveError> {
        let graph = chain.graph();
        let question =
            "What are the fewest steps that straighten the chain? A step moves one end of one edge.";
        let mut statement = Statement::new(question, 4 * graph.edge_count() as u128)?;
        statement.explain(
            "moved_A_B",
            "some step takes the edge between links A and B off A, wherever its other end is by then.",
        );
        let names = name_vertices(&mut statement, graph);
        statement.rule("In the end no link has more than two edges, so at most two of its own stay. One with no more needs no row.");
        let (mut moved, mut links) = (Vec::new(), Vec::new());
        for link in graph.vertices() {
            let var = |(at, other): (usize, &u32)| {
                statement
                    .var(format_args!("moved_{}_{}", names[link as usize], names[*other as usize]), at >= 2)
            };
            let ends = Vec::from_iter(graph.neighbours(link).iter().enumerate().map(var));
            links.extend((ends.len() > 2).then(|| statement.at_most(unit(ends.iter().map(|&end| !end)), 2)));
            moved.extend(ends);
        }
        statement.minimize(unit(moved), 0);
        Ok(Self { statement, links })
    }
}

impl Cuts for MovedEnds {}

impl Tactic for MovedEnds {
    fn statement(&self) -> &Statement {
        &self.statement
    }

    fn choice(&self, _: u32) -> Option<Inequality> {
        None
    }

    fn refute(&self, prover: &mut Prover<'_>, better: Option<Fact>) -> Result<(), ProveError> {
        let better = better.ok_or(ProveError::Satisfiable)?;
        let sum = prover.derive(Pol::of(&better).plus_all(self.links.iter().map(|link| (1, link))));
        prover.tell(&sum)
    }
}
