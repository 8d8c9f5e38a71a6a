//! A tree's path cover as a constraint model. A tree has no cycle to forbid, so degrees say it all.

use std::collections::BTreeMap;

use trefoil_control::Control;
use trefoil_engine::{Encoding, SolveError};
use trefoil_model::{Lit, Model};

use crate::encodings::edges::{edge_variable, ensure_model_fits};
use crate::methods::tree::{Question, Tree};
use crate::rules::Solution;

impl<'a> Tree<'a> {
    /// The complete model. Its decisions are the edges, in the order of their places.
    pub fn encode(self, control: &Control) -> Result<Encoding<'a, Solution>, SolveError> {
        let (mut model, kept) = self.edge_variables(control)?;
        for place in self.rooted.places() {
            control.check()?;
            let (edges, residual) = match self.question {
                Question::KeepEnd => (self.rooted.children(place).map(|child| kept[child - 1]).collect(), 1),
                Question::Free | Question::Cover => (self.edges_at(place, &kept), 2),
            };
            if edges.len() > residual {
                model.count(edges, ..=residual as i64);
            }
        }
        model.minimize(kept.iter().map(|&lit| (1, !lit)), self.base_value());
        Ok(self.into_encoding(model, kept))
    }

    /// The decisions in the order of the graph's edges.
    pub fn in_order_of_edges(self, decisions: &[Lit]) -> Vec<Lit> {
        let of_edge = |(parent, child): (usize, usize)| {
            let [a, b] = [parent, child].map(|place| self.rooted.link(place));
            ([a.min(b), a.max(b)], decisions[child - 1])
        };
        BTreeMap::from_iter(self.rooted.edges().map(of_edge)).into_values().collect()
    }

    /// A model whose solutions are exactly the optimal ones. Its constraints are all local, so a solver
    /// lists them without counting dropped edges.
    pub fn encode_optima(self, control: &Control) -> Result<Encoding<'a, Solution>, SolveError> {
        let (mut model, kept) = self.edge_variables(control)?;
        let tree = self.rooted;
        if self.question == Question::KeepEnd {
            // Each link holds on to any two neighbours, of which its parent may be one.
            for place in tree.places().filter(|&place| !tree.children(place).is_empty()) {
                model.count(tree.children(place).map(|child| kept[child - 1]), 1..=2);
            }
            return Ok(self.into_encoding(model, kept));
        }
        // A cover meets the separator's bound when each piece is whole and each bend joins two pieces.
        let bends = self.bends();
        for (parent, child) in tree.edges().filter(|&(parent, child)| bends[parent] == bends[child]) {
            model.clause([kept[child - 1].is(!bends[parent])]);
        }
        for place in tree.places() {
            control.check()?;
            model.count(self.edges_at(place, &kept), if bends[place] { 2..=2 } else { 0..=2 });
        }
        Ok(self.into_encoding(model, kept))
    }

    fn edge_variables(&self, control: &Control) -> Result<(Model, Vec<Lit>), SolveError> {
        ensure_model_fits(self.graph.vertex_count(), self.graph.edge_count())?;
        let (mut model, mut kept) = (Model::new(), Vec::new());
        for (parent, child) in self.rooted.edges() {
            control.check()?;
            kept.push(edge_variable(
                &mut model,
                (&|link| self.graph.name(link), ""),
                [parent, child].map(|place| self.rooted.link(place)),
            ));
        }
        Ok((model, kept))
    }

    fn edges_at(&self, place: usize, kept: &[Lit]) -> Vec<Lit> {
        self.rooted.children(place).chain((place > 0).then_some(place)).map(|edge| kept[edge - 1]).collect()
    }

    fn into_encoding(self, model: Model, kept: Vec<Lit>) -> Encoding<'a, Solution> {
        Encoding::new(model, kept.clone(), move |assignment| {
            let edges = kept.iter().map(|&lit| assignment[lit]);
            self.solution(&std::iter::once(false).chain(edges).collect::<Vec<_>>())
        })
    }
}
