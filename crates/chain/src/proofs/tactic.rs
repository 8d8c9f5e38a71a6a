//! The proof that there are no fewer paths: the Lagrangian bound as a sum, and a search of the gap that it leaves.

use trefoil_answer::Argument;
use trefoil_control::Control;
use trefoil_proof::{Cut, Cuts, Fact, Inequality, Pol, ProveError, Prover, Search, Statement, Tactic};

use super::degrees::{Degree, cut_cycles};
use super::multipliers::{Multipliers, Set, components};
use super::paths::Paths;
use super::penalties::with_missing_edges;
use crate::rules::{Answer, Chain};

/// The conflicts that a core may take.
const PATIENCE: u64 = 50_000;

type Argue<'a> = Box<dyn Fn(&Control) -> Option<Argument> + 'a>;

pub(crate) struct Lagrangian<'a> {
    paths: Paths<'a>,
    argue: Argue<'a>,
}

impl<'a> Lagrangian<'a> {
    /// `argue` seeks a short argument, whose vertices then give the multipliers.
    pub fn new(
        chain: &'a Chain,
        answer: &Answer,
        argue: impl Fn(&Control) -> Option<Argument> + 'a,
    ) -> Result<Self, ProveError> {
        Ok(Self { paths: Paths::new(chain, answer)?, argue: Box::new(argue) })
    }

    /// The fact that a component has at most so many edges, by the multipliers and rounding.
    fn bound(
        &self,
        prover: &mut Prover<'_>,
        component: &[u32],
        multipliers: &Multipliers,
        sets: &[&Set],
    ) -> Option<Fact> {
        let mut ports = Vec::from_iter(component.iter().flat_map(|&vertex| self.paths.ports_of(vertex)));
        ports.dedup();
        let limits = ports
            .iter()
            .filter_map(|&port| Some((multipliers.0[port], self.paths.ports[port].at_most.as_ref()?)));
        let mut parts =
            limits.chain(sets.iter().map(|set| (set.halves, &set.fact))).filter(|part| part.0 > 0);
        let (times, first) = parts.next()?;
        let sum = Pol::of(first).times(times).plus_all(parts);
        // Each edge is brought to the weight 2, by its own limits of 0 and 1.
        let weights =
            rustc_hash::FxHashMap::from_iter(sum.result().terms.iter().map(|&(weight, lit)| (!lit, weight)));
        let lits = std::collections::BTreeSet::from_iter(
            ports.iter().flat_map(|&port| &self.paths.ports[port].lits),
        );
        let to_two = |&lit| match weights.get(&lit).copied().unwrap_or(0) {
            weight @ ..=2 => (2 - weight, !lit),
            weight => (weight - 2, lit),
        };
        Some(prover.derive(sum.plus_axioms(lits.into_iter().map(to_two)).divided_by(2)))
    }
}

impl Cuts for Lagrangian<'_> {
    fn cut(&self, name: &[u32]) -> Option<Cut> {
        self.paths.cut(name)
    }
}

impl Tactic for Lagrangian<'_> {
    fn statement(&self) -> &Statement {
        &self.paths.statement
    }

    fn choice(&self, number: u32) -> Option<Inequality> {
        Some(Inequality::clause([self.paths.links.get(number as usize)?.1]))
    }

    fn refute(&self, prover: &mut Prover<'_>, better: Option<Fact>) -> Result<(), ProveError> {
        let (paths, control) = (&self.paths, prover.control());
        let vertices = paths.chain.graph().vertex_count();
        let components = components(vertices, paths.links.iter().map(|link| link.0));
        let multipliers = match (self.argue)(control).and_then(|argument| Multipliers::of(paths, &argument)) {
            Some(multipliers) => multipliers,
            None if better.is_some() && !paths.is_directed() => {
                Multipliers::seek(paths, &components, control)?
            }
            None => Multipliers(vec![1; paths.ports.len()]),
        };
        // A part of a job may need any component for its proof.
        let can_settle = better.is_some() && prover.choices.is_empty();
        let has_budget = better.is_some() || paths.enough.is_some();
        let mut least = paths.ports.iter().filter_map(|port| port.at_least.as_ref());
        let all_ports =
            least.next().map(|first| Pol::of(first).plus_all(least.map(|fact| (1, fact))).divided_by(2));
        // With no value to beat, only a part's choices can rule out every cover.
        let enough = better.or(paths.enough.clone()).or(all_ports.map(|sum| prover.derive(sum)));
        let enough = enough.or_else(|| prover.choices.first().cloned()).ok_or(ProveError::Satisfiable)?;
        let sets = multipliers.sets(paths, prover)?;

        prover.say("Each component's edges are bounded by a sum of limits at vertices and on sets.");
        let mut sets_of = vec![Vec::new(); vertices];
        sets.iter().for_each(|set| sets_of[set.members[0] as usize].push(set));
        let (mut bounds, mut settled, mut open) = (Vec::new(), Vec::new(), Vec::new());
        for component in &components {
            let own =
                Vec::from_iter(component.iter().flat_map(|&vertex| sets_of[vertex as usize].iter().copied()));
            let bound = self.bound(prover, component, &multipliers, &own);
            let is_met = |bound: &Fact| {
                bound.lits().filter(|&lit| paths.statement.value(lit)).count() as i64 == bound.degree
            };
            if can_settle && bound.as_ref().is_some_and(is_met) {
                settled.extend(bound.clone());
            } else {
                open.push((component, own));
            }
            bounds.extend(bound);
        }
        let total = Pol::of(&enough).plus_all(bounds.iter().map(|bound| (1, bound)));
        if total.result().slack() < 0 {
            let total = prover.derive(total);
            return prover.tell(&total);
        }

        prover.say("Where that leaves a gap, the same sum is taken with a variable for whatever a limit has to spare.");
        let rest = prover.derive(Pol::of(&enough).plus_all(settled.iter().map(|bound| (1, bound))));
        let (mut degrees, mut parts) = (Vec::from_iter(paths.ports.iter().map(|_| None)), Vec::new());
        let isolated = (0..paths.ports.len()).filter(|&port| paths.ports[port].lits.is_empty());
        for port in
            open.iter().flat_map(|own| own.0).flat_map(|&vertex| paths.ports_of(vertex)).chain(isolated)
        {
            if degrees[port].is_none() {
                let degree = Degree::tell(prover, &paths.ports[port])?;
                parts.extend(degree.filled.clone().map(|filled| (multipliers.0[port], filled)));
                degrees[port] = Some(degree);
            }
        }
        prover.tell_choices()?;
        let separate = Box::new(|prover: &mut Prover<'_>, assignment: &_| {
            cut_cycles(paths, &degrees, prover, assignment)
        });
        if !has_budget {
            return Search { lazy: Vec::new(), separate }.refute(prover);
        }
        for set in open.iter().flat_map(|own| &own.1) {
            parts.push((set.halves, with_missing_edges(paths, &degrees, prover, set)?));
        }
        let budget =
            prover.derive(Pol::of(&rest).times(2).plus_all(parts.iter().map(|(times, fact)| (*times, fact))));
        Search { lazy: vec![rest], separate }.exceed(prover, budget, PATIENCE)
    }
}
