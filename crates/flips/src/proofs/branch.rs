//! Branch and bound on how many moves each group gives, with every bound derived.
//!
//! The simplex method suggests multipliers for the quiet patterns. Their sum with the budget is one step of the proof,
//! which either contradicts the branch or fixes some groups. Branching is by pseudo-costs.

use rustc_hash::FxHashMap;
use trefoil_gf2::Bits;
use trefoil_gf2::simplex::{Simplex, TOLERANCE, UNIT};
use trefoil_model::Lit;
use trefoil_proof::{Definition, Fact, Inequality, Pol, ProveError, Prover, unit};

/// What a multiplier of 1 is written as. The first that is fine enough keeps the proof short.
const SCALES: [i64; 4] = [1 << 6, 1 << 9, 1 << 12, UNIT];
/// The pivots of one linear program, for each group.
const MAX_PIVOTS: usize = 40;
/// Small changes to the costs, which keep the simplex method from stalling among equal vertices.
const PERTURBATION: f64 = 1e-7;
/// A pattern that is overfilled by less is not worth a pivot, in single precision.
const LEAST_EXCESS: f32 = 1e-4;
/// A number of moves that is too small to count. Pivoting goes on until so many are lacking, which lets a coarse scale do.
const MARGIN: f64 = 0.05;
/// The work of a node, in conflicts.
const CONFLICTS_PER_NODE: u64 = 4;

type State<'a> = &'a dyn Fn(&mut Prover<'_>, &Bits) -> Result<Fact, ProveError>;

/// As many moves as can be, with at most half of each pattern.
pub(super) struct Packing<'a> {
    /// The moves of each group.
    members: Vec<Vec<Lit>>,
    patterns: Vec<Bits>,
    /// For each group, 1 at each pattern that has it.
    columns: Vec<Vec<f32>>,
    halves: Vec<i64>,
    /// There are at least so many moves.
    better: Fact,
    state: State<'a>,
    stated: Vec<Option<Fact>>,
    /// By group and number: at least so many are made.
    thresholds: FxHashMap<(usize, i32), Definition>,
    /// By group and branch: the sum of the losses so far for each unit that was cut off, and their number.
    pseudo_costs: Vec<[(f64, f64); 2]>,
}

#[derive(Clone)]
struct Node {
    simplex: Simplex<usize>,
    /// The negations of the decisions that lead here.
    clause: Vec<Lit>,
    /// For each group, the facts behind the two ends of its range, where its moves are not fixed one by one.
    ends: Vec<[Option<Fact>; 2]>,
    /// The facts that fix moves.
    hints: Vec<Fact>,
}

/// A sum of the budget and of patterns.
struct Bound {
    scale: i64,
    multipliers: Vec<(usize, i64)>,
    /// What each move of a group adds to it.
    slopes: Vec<i64>,
    /// How far it can exceed its degree within the ranges.
    room: i64,
}

enum Job {
    Visit(Box<Node>),
    /// The last two clauses give this one.
    Join(Vec<Lit>),
}

impl<'a> Packing<'a> {
    pub fn new(members: Vec<Vec<Lit>>, patterns: Vec<Bits>, better: Fact, state: State<'a>) -> Self {
        let column = |group| patterns.iter().map(|pattern| f32::from(pattern.get(group))).collect();
        let half = |pattern: &Bits| pattern.ones().map(|group| members[group].len() as i64).sum::<i64>() / 2;
        Self {
            columns: (0..members.len()).map(column).collect(),
            halves: patterns.iter().map(half).collect(),
            stated: vec![None; patterns.len()],
            thresholds: FxHashMap::default(),
            pseudo_costs: vec![[(1.0, 1.0); 2]; members.len()],
            members,
            patterns,
            better,
            state,
        }
    }

    pub fn refute(mut self, prover: &mut Prover<'_>) -> Result<(), ProveError> {
        prover.say("Branch and bound. Each sum is the budget and some quiet patterns, and each clause closes a branch.");
        let ranges = self.members.iter().map(|own| [0, own.len() as i32]).collect();
        let ends = vec![[None, None]; self.members.len()];
        let root = Node { simplex: self.begin(ranges), clause: Vec::new(), ends, hints: Vec::new() };
        let (mut jobs, mut closed) = (vec![Job::Visit(Box::new(root))], Vec::new());
        while let Some(job) = jobs.pop() {
            match job {
                Job::Join(clause) => {
                    let branches = closed.split_off(closed.len() - 2);
                    closed.push(prover.propagate(&clause, &branches));
                    branches.into_iter().for_each(|branch| prover.forget(branch));
                }
                Job::Visit(mut node) => {
                    prover.spend(CONFLICTS_PER_NODE)?;
                    if let Some(clause) = self.close(prover, &mut node)? {
                        closed.push(clause);
                        continue;
                    }
                    let children = self.branch(prover, &node)?;
                    jobs.push(Job::Join(node.clause));
                    jobs.extend(children.map(|child| Job::Visit(Box::new(child))));
                }
            }
        }
        Ok(())
    }

    fn begin(&self, ranges: Vec<[i32; 2]>) -> Simplex<usize> {
        let costs = Vec::from_iter((0..ranges.len()).map(|group| PERTURBATION * (group as f64).sin() - 1.0));
        let mut simplex = Simplex::new(&costs, ranges);
        self.solve(&mut simplex);
        simplex
    }

    /// How many more moves a vertex has than the budget asks for.
    fn surplus(&self, simplex: &Simplex<usize>) -> f64 {
        if simplex.is_stuck() { -1.0 } else { -simplex.objective - self.better.degree as f64 }
    }

    /// Pivots until no pattern is overfilled, or too few moves are left.
    fn solve(&self, simplex: &mut Simplex<usize>) {
        let mut excesses = Vec::from_iter(self.halves.iter().map(|&half| -half as f32));
        let mut counted = vec![0f32; self.members.len()];
        for _ in 0..MAX_PIVOTS * self.members.len() {
            if self.surplus(simplex) < -MARGIN {
                return;
            }
            for ((column, counted), &count) in self.columns.iter().zip(&mut counted).zip(&simplex.point) {
                let change = count as f32 - std::mem::replace(counted, count as f32);
                if change != 0.0 {
                    excesses.iter_mut().zip(column).for_each(|(excess, one)| *excess += change * one);
                }
            }
            let worst =
                excesses.iter().copied().enumerate().fold((0, 0f32), |a, b| if b.1 > a.1 { b } else { a });
            // A pattern's constraint has many terms, so the same excess is a shorter way from it.
            let reach = f64::from(worst.1) / (simplex.free.len() as f64 / 4.0).sqrt().max(1.0);
            if let Some((group, _)) = simplex.outlier().filter(|outlier| outlier.1 > reach) {
                simplex.clamp(group);
            } else if worst.1 > LEAST_EXCESS {
                let groups = || self.patterns[worst.0].ones();
                let excess =
                    groups().map(|group| simplex.point[group]).sum::<f64>() - self.halves[worst.0] as f64;
                simplex.enter(worst.0, groups().map(|group| (group, -1.0)), excess);
            } else {
                return;
            }
        }
    }

    fn bound(&self, simplex: &Simplex<usize>, scale: i64) -> Bound {
        let rounded =
            simplex.multipliers().map(|(&pattern, value)| (pattern, (value * scale + UNIT / 2) / UNIT));
        let multipliers = Vec::from_iter(rounded.filter(|own| own.1 > 0));
        let (mut slopes, mut room) = (vec![scale; self.members.len()], -scale * self.better.degree);
        for &(pattern, times) in &multipliers {
            room += times * self.halves[pattern];
            self.patterns[pattern].ones().for_each(|group| slopes[group] -= times);
        }
        let most = slopes
            .iter()
            .zip(&simplex.ranges)
            .map(|(&slope, range)| slope * i64::from(range[usize::from(slope > 0)]));
        Bound { room: room + most.sum::<i64>(), scale, multipliers, slopes }
    }

    /// The node's clause, if a bound rules it out.
    fn close(&mut self, prover: &mut Prover<'_>, node: &mut Node) -> Result<Option<Fact>, ProveError> {
        let closing = |simplex: &Simplex<usize>| {
            SCALES.iter().map(|&scale| self.bound(simplex, scale)).find(|bound| bound.room < 0)
        };
        let mut bound = closing(&node.simplex);
        if bound.is_none() && self.surplus(&node.simplex) < -MARGIN {
            // The integers do not bear the vertex out, so rounding errors have built up.
            node.simplex = self.begin(node.simplex.ranges.clone());
            bound = closing(&node.simplex);
        }
        let Some(bound) = bound else { return self.fix(prover, node).map(|()| None) };
        let sum = self.derive(prover, node, &bound)?;
        let clause = prover.propagate(&node.clause, node.hints.iter().chain([&sum]));
        prover.forget(sum);
        Ok(Some(clause))
    }

    /// Fixes the groups that have to give all their moves, or none.
    fn fix(&mut self, prover: &mut Prover<'_>, node: &mut Node) -> Result<(), ProveError> {
        let bound = self.bound(&node.simplex, SCALES[1]);
        let forced = |&group: &usize| {
            let slope = bound.slopes[group];
            slope.abs() > bound.room && node.ends[group][usize::from(slope > 0)].is_none()
        };
        let fixed = Vec::from_iter(node.simplex.free.iter().copied().filter(forced));
        if !fixed.is_empty() {
            let sum = self.derive(prover, node, &bound)?;
            node.hints.push(sum);
        }
        for group in fixed {
            node.simplex
                .restrict(group, [node.simplex.ranges[group][usize::from(bound.slopes[group] > 0)]; 2]);
            node.ends[group] = [None, None];
        }
        self.solve(&mut node.simplex);
        Ok(())
    }

    fn derive(&mut self, prover: &mut Prover<'_>, node: &Node, bound: &Bound) -> Result<Fact, ProveError> {
        for &(pattern, _) in &bound.multipliers {
            if self.stated[pattern].is_none() {
                self.stated[pattern] = Some((self.state)(prover, &self.patterns[pattern])?);
            }
        }
        let patterns = bound
            .multipliers
            .iter()
            .filter_map(|&(pattern, times)| Some((times, self.stated[pattern].as_ref()?)));
        let ends = bound.slopes.iter().zip(&node.ends);
        let ends =
            ends.filter_map(|(&slope, ends)| Some((slope.abs(), ends[usize::from(slope > 0)].as_ref()?)));
        Ok(prover.derive(Pol::of(&self.better).times(bound.scale).plus_all(patterns.chain(ends))))
    }

    /// The two sides of the best cut through one group's range.
    fn branch(&mut self, prover: &mut Prover<'_>, node: &Node) -> Result<[Node; 2], ProveError> {
        let simplex = &node.simplex;
        let cut = |group: usize| {
            let ([low, high], count) = (simplex.ranges[group], simplex.point[group]);
            let below = ((count + TOLERANCE) as i32).clamp(low, high - 1);
            let distances =
                [count - f64::from(below), f64::from(below + 1) - count].map(|own| own.max(TOLERANCE));
            let losses = [0, 1].map(|side| {
                distances[side] * self.pseudo_costs[group][side].0 / self.pseudo_costs[group][side].1
            });
            (losses[0] * losses[1], group, below, distances)
        };
        let best = simplex.free.iter().copied().map(cut).max_by(|a, b| a.0.total_cmp(&b.0));
        let (_, group, below, distances) = best.ok_or(ProveError::Satisfiable)?;
        let ([low, high], surplus) = (simplex.ranges[group], self.surplus(simplex));
        let [lower, upper] = [(0, [low, below]), (1, [below + 1, high])].map(|(side, range)| {
            let mut child = simplex.clone();
            child.restrict(group, range);
            self.solve(&mut child);
            if distances[side] > MARGIN {
                let loss = (surplus - self.surplus(&child)).clamp(TOLERANCE, surplus.abs() + MARGIN);
                let (sum, count) = self.pseudo_costs[group][side];
                self.pseudo_costs[group][side] = (sum + loss / distances[side], count + 1.0);
            }
            child
        });
        let members = &self.members[group];
        let threshold = (members.len() > 1).then(|| {
            let define =
                || prover.define(Inequality::at_least(unit(members.iter().copied()), (below + 1).into()));
            &*self.thresholds.entry((group, below + 1)).or_insert_with(define)
        });
        Ok([(false, lower), (true, upper)].map(|(is_upper, simplex)| {
            let (mut clause, mut ends) = (node.clause.clone(), node.ends.clone());
            clause.push(threshold.map_or(members[0], |own| own.lit).is(!is_upper));
            ends[group][usize::from(!is_upper)] = threshold.map(|own| own.half(is_upper).clone());
            Node { simplex, clause, ends, hints: node.hints.clone() }
        }))
    }
}
