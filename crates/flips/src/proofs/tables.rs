//! The cost of each sub-lattice as a table, derived entry by entry.
//!
//! A few groups of a sub-lattice are its *inputs*. Each other is a *gate*: the XOR of a few that come before it. So for
//! each assignment of the inputs, unit propagation finds every group and with them the cost.

use rustc_hash::FxHashMap;
use trefoil_control::Control;
use trefoil_gf2::Groups;
use trefoil_model::Lit;
use trefoil_proof::{Counter, Definition, Fact, Inequality, Pol, ProveError, Prover};

use super::elimination::Elimination;

/// A table has an entry for each assignment of so many inputs, at most.
const MAX_INPUTS: usize = 16;

/// A group, by its first move.
#[derive(Clone, Copy)]
struct Member {
    index: usize,
    /// True in the group's heavier state.
    heavy: Lit,
    weight: i64,
    /// That literal is the parity of these inputs, or with `offset` its opposite.
    inputs: u32,
    offset: bool,
}

impl Member {
    fn is_heavy(&self, assignment: u32) -> bool {
        ((self.inputs & assignment).count_ones() % 2 == 1) != self.offset
    }
}

/// One sub-lattice.
pub(super) struct Class {
    members: Vec<Member>,
    /// The places of the inputs among the members.
    inputs: Vec<usize>,
    /// For each gate, its place and then those of the members that it is the XOR of.
    gates: Vec<Vec<usize>>,
}

/// The sub-lattices, if each has few inputs and short gates.
pub(super) fn plan(
    groups: &Groups,
    class: impl Fn(usize) -> u8,
    made: &[Lit],
    control: &Control,
) -> Option<Vec<Class>> {
    let columns = (groups.pivots.len() <= 64).then(|| groups.coset.columns())?;
    let own = |label| {
        let is_own = |&group: &usize| !groups.loose[group] && class(groups.firsts[group]) == label;
        let member = |group: usize| {
            let (index, weight) = (groups.firsts[group], groups.weights[group].into());
            let (heavy, offset) = (made[index].is(!groups.base.get(index)), groups.coset.offset.get(group));
            (columns[group], Member { index, heavy, weight, inputs: 0, offset })
        };
        Class::new((0..columns.len()).filter(is_own).map(member).collect(), control)
    };
    (0..4).map(own).collect()
}

impl Class {
    /// Each member comes with the kernel's basis vectors that hold it, and with its value in one solution as its offset.
    fn new(mut open: Vec<(u64, Member)>, control: &Control) -> Option<Self> {
        let mut class = Self { members: Vec::new(), inputs: Vec::new(), gates: Vec::new() };
        // The sums of up to two members, and a basis of all their sums.
        let (mut pairs, mut basis) = (FxHashMap::from_iter([(0, Vec::new())]), Vec::<u64>::new());
        let mut columns = Vec::new();
        while !open.is_empty() {
            control.check().ok()?;
            let as_gate = |column: u64| {
                let halves = pairs.iter().filter_map(|(sum, own)| Some([own, pairs.get(&(sum ^ column))?]));
                halves
                    .map(|[a, b]| [&a[..], b].concat())
                    .min_by_key(|parts: &Vec<usize>| (parts.len(), parts.clone()))
            };
            let rest = |column: u64| basis.iter().fold(column, |rest, &vector| rest.min(rest ^ vector));
            let gate = (0..open.len())
                .filter(|&at| rest(open[at].0) == 0)
                .find_map(|at| Some((at, as_gate(open[at].0)?)));
            let place = class.members.len();
            let (column, member) = if let Some((at, parts)) = gate {
                let (column, mut member) = open.remove(at);
                member.inputs = parts.iter().fold(0, |inputs, &part| inputs ^ class.members[part].inputs);
                class.gates.push([&[place], &parts[..]].concat());
                (column, member)
            } else {
                let at = open
                    .iter()
                    .position(|own| rest(own.0) != 0)
                    .filter(|_| class.inputs.len() < MAX_INPUTS)?;
                let (column, mut member) = open.remove(at);
                basis.push(rest(column));
                member.inputs = 1 << class.inputs.len();
                class.inputs.push(place);
                (column, member)
            };
            pairs.insert(column, vec![place]);
            (0..place)
                .for_each(|other| _ = pairs.entry(column ^ columns[other]).or_insert(vec![other, place]));
            columns.push(column);
            class.members.push(member);
        }
        Some(class)
    }

    fn cost(&self, assignment: u32) -> i64 {
        self.members.iter().filter(|member| member.is_heavy(assignment)).map(|member| member.weight).sum()
    }
}

/// Tells the solver the tables, and that their sum keeps the budget.
pub(super) fn tell(
    prover: &mut Prover<'_>,
    classes: &[Class],
    elimination: &Elimination<'_>,
    budget: &Fact,
) -> Result<(), ProveError> {
    let costs =
        |class: &Class| Vec::from_iter((0..1 << class.inputs.len()).map(|assignment| class.cost(assignment)));
    let costs = Vec::from_iter(classes.iter().map(costs));
    let least = |costs: &Vec<i64>| costs.iter().copied().min().unwrap_or(0);
    let room = (budget.slack() - costs.iter().map(least).sum::<i64>()).max(0);
    let mut counters = Vec::new();
    for (class, costs) in classes.iter().zip(&costs) {
        prover.say("The cost of a sub-lattice, for each assignment of its inputs.");
        let costs = Vec::from_iter(costs.iter().map({
            let most = least(costs) + room + 1;
            move |&cost| cost.min(most)
        }));
        counters.push(Table::new(prover, class, costs, elimination)?.into_counter(prover)?);
    }
    prover.limit(counters, budget.slack(), budget)
}

struct Table<'a> {
    class: &'a Class,
    /// By assignment of the inputs, as far as it matters.
    costs: Vec<i64>,
    /// Each of those, upwards, and the variable that says that it is reached.
    levels: Vec<(i64, Definition)>,
    /// Each level implies the one before it.
    order: Vec<Fact>,
    /// For each gate: its members in the order of their moves, and its clause against each wrong set of those moves.
    clauses: Vec<(Vec<usize>, FxHashMap<u32, Fact>)>,
}

impl<'a> Table<'a> {
    fn new(
        prover: &mut Prover<'_>,
        class: &'a Class,
        costs: Vec<i64>,
        elimination: &Elimination<'_>,
    ) -> Result<Self, ProveError> {
        let mut clauses = Vec::new();
        for gate in &class.gates {
            let mut places = gate.clone();
            places.sort_by_key(|&place| class.members[place].index);
            let own = elimination
                .clauses(prover, &Vec::from_iter(places.iter().map(|&place| class.members[place].index)));
            prover.tell_all(own.iter().map(|(_, clause)| clause))?;
            clauses.push((places, own.into_iter().collect()));
        }
        let terms = || class.members.iter().map(|member| (member.weight, member.heavy));
        let values = std::collections::BTreeSet::from_iter(costs.iter().copied());
        let levels = Vec::from_iter(
            values.into_iter().map(|value| (value, prover.define(Inequality::at_least(terms(), value)))),
        );
        let order = prover.order(&Vec::from_iter(levels.iter().map(|level| &level.1)))?;
        Ok(Self { class, costs, levels, order, clauses })
    }

    fn into_counter(self, prover: &mut Prover<'_>) -> Result<Counter, ProveError> {
        let (_, is_reached) = self.derive(prover, 0, 0)?;
        let least = &self.levels[0].1.forward;
        let floor = prover.derive(Pol::of(least).plus(least.degree.max(1), &is_reached));
        Ok(Counter::known(floor, self.levels.into_iter().skip(1)))
    }

    /// The least level where the first `depth` inputs are as in `assignment`, and the clause which says so. The solver
    /// is told those of the longer prefixes that raise the level. It calls itself for one more input.
    fn derive(
        &self,
        prover: &mut Prover<'_>,
        depth: usize,
        assignment: u32,
    ) -> Result<(usize, Fact), ProveError> {
        let Class { members, inputs, .. } = self.class;
        let prefix = inputs[..depth]
            .iter()
            .map(|&place| !members[place].heavy.is(members[place].is_heavy(assignment)));
        let clause = |level: usize| Vec::from_iter(prefix.clone().chain([self.levels[level].1.lit]));
        if depth == inputs.len() {
            let level = self.levels.partition_point(|level| level.0 < self.costs[assignment as usize]);
            let hints = self.gates(assignment).into_iter().chain([&self.levels[level].1.backward]);
            return Ok((level, prover.propagate(&clause(level), hints)));
        }
        prover.spend(0)?;
        let mut halves = [
            self.derive(prover, depth + 1, assignment)?,
            self.derive(prover, depth + 1, assignment | 1 << depth)?,
        ];
        halves.sort_by_key(|half| half.0);
        let [(low, lower), (high, higher)] = halves;
        let both = prover.propagate(&clause(low), self.order[low..high].iter().chain([&lower, &higher]));
        prover.forget(lower);
        if high > low {
            prover.tell(&higher)?
        } else {
            prover.forget(higher)
        }
        Ok((low, both))
    }

    /// The clauses by which an assignment of the inputs gives its cost, in order.
    fn gates(&self, assignment: u32) -> Vec<&Fact> {
        let Class { members, inputs, gates } = self.class;
        let weight = |place: usize| i64::from(members[place].is_heavy(assignment)) * members[place].weight;
        // Gates are taken until the cost is reached. Then those are dropped that add nothing and lead to none that does.
        let mut lack =
            self.costs[assignment as usize] - inputs.iter().map(|&place| weight(place)).sum::<i64>();
        let enough = gates
            .iter()
            .take_while(|gate| {
                let rest = lack - weight(gate[0]);
                std::mem::replace(&mut lack, rest) > 0
            })
            .count();
        let (mut is_needed, mut hints) = (vec![false; members.len()], Vec::new());
        for (gate, (places, clauses)) in gates.iter().zip(&self.clauses).take(enough).rev() {
            if is_needed[gate[0]] || weight(gate[0]) > 0 {
                gate.iter().for_each(|&place| is_needed[place] = true);
                let is_made =
                    |place: usize| members[place].is_heavy(assignment) == members[place].heavy.is_positive();
                let wrong = (0..)
                    .zip(places)
                    .map(|(at, &place)| u32::from(is_made(place) != (place == gate[0])) << at);
                hints.extend(clauses.get(&wrong.sum()));
            }
        }
        hints.reverse();
        hints
    }
}
