//! The variables of a path cover, and the constraints that make their edges paths.

use trefoil_control::Control;
use trefoil_engine::{Encoding, SolveError};
use trefoil_model::{Assignment, Lit, Model};

use crate::encodings::edges::{Naming, edge_variable, ensure_model_fits};
use crate::methods::cover::part::{Cover, Part};
use crate::rules::Solution;

/// The variables of a cover.
pub(crate) struct Variables {
    pub edges: Vec<([u32; 2], Lit)>,
    /// For each vertex, its edges to the outside: it is an end, and it is both ends.
    pub ends: Vec<[Lit; 2]>,
}

impl Variables {
    /// States that the edges are paths, with no objective. `named` gives the variables their meanings.
    pub fn new(
        model: &mut Model,
        part: &Part,
        named: Option<Naming<'_>>,
        control: &Control,
    ) -> Result<Self, SolveError> {
        ensure_model_fits(part.graph.vertex_count(), part.graph.edge_count())?;
        let (mut edges, mut ends) = (Vec::new(), Vec::new());
        let mut at_vertex = vec![Vec::new(); part.len()];
        for [a, b] in part.graph.edges() {
            control.check()?;
            let lit = match named {
                Some(naming) => edge_variable(model, naming, [a, b]),
                None => model.var(),
            };
            edges.push(([a, b], lit));
            at_vertex[a as usize].push(lit);
            at_vertex[b as usize].push(lit);
        }
        for (vertex, lits) in (0..).zip(at_vertex) {
            control.check()?;
            let [end, alone] = ["ends a path", "is a path by itself"].map(|meaning| match named {
                Some((name, end)) => model.named_var(format_args!("vertex {} {meaning}{end}", name(vertex))),
                None => model.var(),
            });
            model.clause([end, !alone]);
            if part.residual_degree[vertex as usize] == 1 {
                model.clause([end]);
            }
            model.count(lits.into_iter().chain([end, alone]), 2..=2);
            ends.push([end, alone]);
        }
        model.clause(ends.iter().map(|&[end, _]| end));
        let outside = part.len() as u32;
        let outward = (0..).zip(&ends).flat_map(|(vertex, lits)| lits.map(|lit| (vertex, outside, lit)));
        model.closed_walk(edges.iter().map(|&([a, b], lit)| (a, b, lit)).chain(outward));
        Ok(Self { edges, ends })
    }

    /// One literal for each edge that a vertex may take and does not.
    pub fn unused_degree(&self, part: &Part, vertex: u32) -> &[Lit] {
        &self.ends[vertex as usize][2 - usize::from(part.residual_degree[vertex as usize])..]
    }

    /// The edges that an assignment takes.
    pub fn cover(&self, assignment: &Assignment) -> Cover {
        Cover::from_edges(
            self.ends.len(),
            self.edges.iter().filter(|edge| assignment[edge.1]).map(|edge| edge.0),
        )
    }

    /// The literals that a cover makes true.
    pub fn literals(&self, cover: &Cover) -> impl Iterator<Item = Lit> {
        let ends = (0..).zip(&self.ends).flat_map(|(vertex, [end, alone])| {
            [end.is(cover.degree(vertex) < 2), alone.is(cover.degree(vertex) == 0)]
        });
        self.edges.iter().map(|&([a, b], lit)| lit.is(cover.has(a, b))).chain(ends)
    }

    pub fn into_encoding(self, model: Model) -> Encoding<'static, Solution> {
        let decisions = self.edges.iter().map(|edge| edge.1).collect();
        Encoding::new(model, decisions, move |assignment| self.cover(assignment).solution())
    }
}
