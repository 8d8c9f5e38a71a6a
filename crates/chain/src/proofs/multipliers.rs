//! Lagrange multipliers in halves, and the bound that they give as a sum of the model's constraints.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;
use trefoil_answer::Argument;
use trefoil_control::Control;
use trefoil_graph_io::Adjacency;
use trefoil_proof::{Fact, ProveError, Prover};

use super::paths::Paths;
use crate::methods::cover::lagrangian::Relaxation;
use crate::methods::cover::part::{Cover, Part};
use crate::rules::{HALL, SEPARATOR, Task};

/// The passes of the subgradient method: as many as take so many steps along edges, within these limits.
const SUBGRADIENT_STEPS: u64 = 1 << 24;
const PASSES: [u64; 2] = [100, 1_000];

/// The sets of vertices that some links join, each in order. A vertex with no link is in none.
pub(super) fn components(vertices: usize, links: impl Iterator<Item = [u32; 2]> + Clone) -> Vec<Vec<u32>> {
    let (mut trees, mut sets) = (UnionFind::<u32>::new(vertices), BTreeMap::<u32, Vec<u32>>::new());
    links.clone().for_each(|[a, b]| _ = trees.union(a, b));
    links.flatten().for_each(|vertex| sets.entry(trees.find_mut(vertex)).or_default().push(vertex));
    let tidy = |mut set: Vec<u32>| {
        set.sort_unstable();
        set.dedup();
        set
    };
    sets.into_values().map(tidy).collect()
}

/// By port, from 0 to 2.
pub(super) struct Multipliers(pub Vec<i64>);

impl Multipliers {
    /// Those of a short argument, if it is one that has any.
    pub fn of(paths: &Paths<'_>, argument: &Argument) -> Option<Self> {
        let (graph, mut halves) = (paths.chain.graph(), vec![0; paths.ports.len()]);
        let listed = argument.witness.iter().copied();
        match argument.kind {
            SEPARATOR => listed.flat_map(|vertex| paths.ports_of(vertex)).for_each(|port| halves[port] = 2),
            HALL if paths.is_directed() => {
                graph.vertices().for_each(|vertex| halves[paths.ports_of(vertex)[0]] = 2);
                for vertex in listed {
                    halves[paths.ports_of(vertex)[0]] = 0;
                    graph.successors(vertex).iter().for_each(|&next| halves[paths.ports_of(next)[1]] = 2);
                }
            }
            HALL => {
                halves.fill(1);
                listed.clone().for_each(|vertex| halves[vertex as usize] -= 1);
                let next =
                    rustc_hash::FxHashSet::from_iter(listed.flat_map(|vertex| graph.successors(vertex)));
                next.into_iter().for_each(|&next| halves[next as usize] += 1);
            }
            _ => return None,
        }
        Some(Self(halves))
    }

    /// The best that are found for each component of an undirected graph, whose bound is sought to meet the statement's cover.
    pub fn seek(paths: &Paths<'_>, components: &[Vec<u32>], control: &Control) -> Result<Self, ProveError> {
        let mut halves = vec![0; paths.ports.len()];
        for set in components {
            let local = |lit: &trefoil_model::Lit| {
                paths.links[lit.index()].0.map(|end| set.partition_point(|&own| own < end) as u32)
            };
            let lits = || set.iter().flat_map(|&vertex| &paths.ports[vertex as usize].lits);
            let part = Part::whole(&Adjacency::new(set.len(), &Vec::from_iter(lits().map(local))));
            let taken = std::collections::BTreeSet::from_iter(
                lits().filter(|&&lit| paths.statement.value(lit)).map(local),
            );
            let cover = Cover::from_edges(set.len(), taken);
            if cover.count() > 1 {
                let mut relaxation = Relaxation::new(&part);
                relaxation.try_cover(&cover);
                let passes = (SUBGRADIENT_STEPS / part.size()).clamp(PASSES[0], PASSES[1]);
                relaxation.tighten(usize::MAX, passes, control, &|_| {});
                set.iter()
                    .zip(relaxation.halves())
                    .for_each(|(&vertex, &own)| halves[vertex as usize] = own.into());
            }
            control.check()?;
        }
        Ok(Self(halves))
    }

    /// The sets that the heaviest forest spans, if they have a cycle, each with its own multiplier. An edge weighs 2 halves,
    /// less the multipliers of its ends.
    pub fn sets(&self, paths: &Paths<'_>, prover: &mut Prover<'_>) -> Result<Vec<Set>, ProveError> {
        let (vertices, mut sets) = (paths.chain.graph().vertex_count(), BTreeMap::<Vec<u32>, i64>::new());
        for level in 1..=2 {
            let is_heavy = |&link: &[u32; 2]| {
                2 - paths.ends(link).iter().map(|&port| self.0[port]).sum::<i64>() >= level
            };
            let heavy = paths.links.iter().map(|link| link.0).filter(is_heavy);
            components(vertices, heavy).into_iter().for_each(|set| *sets.entry(set).or_default() += 1);
        }
        let mut stated = Vec::new();
        for (members, halves) in sets {
            let degree = |&vertex: &u32| {
                paths
                    .chain
                    .graph()
                    .successors(vertex)
                    .iter()
                    .filter(|next| members.binary_search(next).is_ok())
                    .count()
            };
            let links = members.iter().map(degree).sum::<usize>() / if paths.is_directed() { 1 } else { 2 };
            if links >= members.len() && (paths.chain.task() != Task::Cycle || members.len() < vertices) {
                stated.push(Set { fact: prover.state(paths, members.clone())?, members, halves });
            }
        }
        Ok(stated)
    }
}

/// Some vertices, the fact that they have no cycle, and its multiplier.
pub(super) struct Set {
    pub members: Vec<u32>,
    pub fact: Fact,
    pub halves: i64,
}
