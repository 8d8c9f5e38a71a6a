//! The number of paths restated as the Lagrangian bound plus penalties, for SAT backends.
//!
//! A SAT solver cannot count, so it would never find the bound. Given the Lagrange multipliers, it need not: a
//! cover exceeds the bound by exactly the charge on the residual degree that it leaves unused, the loss on its
//! overcharged edges, and what its other edges lack of the heaviest forest. With all multipliers at one half,
//! that is just the number of ends.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;
use trefoil_model::{Lit, Model};

use super::variables::Variables;
use crate::methods::cover::part::Part;

/// Makes twice the number of paths the objective, and may exclude covers of more than `paths` paths.
/// The multipliers are in halves, from 0 to 2.
pub(crate) fn minimize(
    model: &mut Model,
    variables: &Variables,
    part: &Part,
    multipliers: &[u8],
    paths: usize,
) {
    let weight = |[a, b]: [u32; 2]| 2 - i32::from(multipliers[a as usize] + multipliers[b as usize]);
    let (mut least, mut penalties) = (2 * part.len() as i64, Vec::new());
    for (vertex, &multiplier) in (0..).zip(multipliers) {
        let unused = variables.unused_degree(part, vertex);
        least -= i64::from(multiplier) * unused.len() as i64;
        penalties.extend(unused.iter().map(|&lit| (i32::from(multiplier), lit)));
    }
    let edges = || variables.edges.iter().copied();
    penalties.extend(edges().map(|(edge, lit)| (-weight(edge), lit)).filter(|penalty| penalty.0 > 0));

    // The heaviest forest spans each component of the edges of weight 2, and each of those of weight 1 or more.
    let mut components: Vec<(i64, Vec<Lit>)> = Vec::new();
    for level in 1..=2 {
        let heavy = || edges().filter(|&(edge, _)| weight(edge) >= level);
        let (mut trees, mut places) = (UnionFind::<u32>::new(part.len()), FxHashMap::default());
        let spanning: Vec<bool> = heavy().map(|([a, b], _)| trees.union(a, b)).collect();
        for (([a, _], lit), spans) in heavy().zip(spanning) {
            let place = *places.entry(trees.find_mut(a)).or_insert(components.len());
            components.resize(components.len().max(place + 1), (0, Vec::new()));
            components[place].0 += i64::from(spans);
            components[place].1.push(lit);
            least -= i64::from(spans);
        }
    }
    let gap = 2 * paths as i64 - least;
    for (rank, lits) in components {
        let missing: Vec<Lit> = (0..rank.min(gap)).map(|_| model.var()).collect();
        missing.windows(2).for_each(|pair| model.clause([pair[0], !pair[1]]));
        penalties.extend(missing.iter().map(|&lit| (1, lit)));
        model.count(lits.into_iter().chain(missing), rank..=rank);
    }
    model.minimize(penalties, least);
}
