//! The generalised totalizer, with its clauses derived (Vandesande, De Wulf and Bogaerts, LPNMR 2022).
//!
//! Each variable is defined as "this part of the sum reaches that value", and each clause is a sum of three definitions.

use std::collections::{BTreeMap, VecDeque};

use trefoil_control::ensure_memory;
use trefoil_model::Lit;

use crate::{Definition, Fact, Inequality, Pol, ProveError, Prover};

/// The most clauses that add up two parts of a sum.
const MAX_CLAUSES: usize = 1_000_000;

/// A literal that says that a sum reaches a value.
#[derive(Clone)]
struct Level {
    value: i64,
    lit: Lit,
    /// `None` if the sum is just this literal, so many times.
    definition: Option<Definition>,
}

/// A sum of weighted literals, with a literal for each value that it can have, up to some value.
pub struct Counter {
    terms: Vec<(i64, Lit)>,
    /// The fact that it is no less than its least value, unless that is 0.
    floor: Option<Fact>,
    /// Upwards, from above the floor.
    levels: Vec<Level>,
}

impl Counter {
    /// One term.
    pub fn leaf((weight, lit): (i64, Lit)) -> Self {
        Self {
            terms: vec![(weight, lit)],
            floor: None,
            levels: vec![Level { value: weight, lit, definition: None }],
        }
    }

    /// A sum whose levels the caller has defined, upwards, and has given the solver the means to find. The fact `floor`
    /// is the sum, in normal form, at or above its least value.
    pub fn known(floor: Fact, levels: impl IntoIterator<Item = (i64, Definition)>) -> Self {
        let level = |(value, definition): (i64, Definition)| Level {
            value,
            lit: definition.lit,
            definition: Some(definition),
        };
        Self {
            terms: floor.terms.clone(),
            floor: Some(floor),
            levels: levels.into_iter().map(level).collect(),
        }
    }

    /// The definitions of its levels, upwards. A single term has none.
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.levels.iter().filter_map(|level| level.definition.as_ref())
    }

    fn least(&self) -> i64 {
        self.floor.as_ref().map_or(0, |floor| floor.degree)
    }

    /// The floor, and then each level.
    fn values(&self) -> impl Iterator<Item = (i64, Option<&Level>)> + Clone {
        [(self.least(), None)].into_iter().chain(self.levels.iter().map(|level| (level.value, Some(level))))
    }

    /// Adds that the sum is at its floor or above; or with a level, that it reaches this if its literal is true.
    fn reaching(&self, level: Option<&Level>, pol: Pol) -> Pol {
        match (level, &self.floor) {
            (Some(level), _) => pol.plus_all(level.definition.iter().map(|own| (1, &own.forward))),
            (None, Some(floor)) => pol.plus(1, floor),
            (None, None) => pol.plus_axioms(self.terms.iter().copied()),
        }
    }

    /// Adds that the sum has at most `count` literals true, unless the next level's is. Its weights are 1.
    fn staying_within(&self, count: usize, pol: Pol) -> Pol {
        match self.levels.get(count) {
            Some(level) => pol.plus_all(level.definition.iter().map(|own| (1, &own.backward))),
            None => pol.plus_axioms(self.terms.iter().map(|&(weight, lit)| (weight, !lit))),
        }
    }
}

impl Prover<'_> {
    /// Counts literals up to `most`. The solver learns that enough true literals make a level true; and if `is_exact`, that
    /// nothing else does. There must be a literal, and `most` must be positive.
    pub fn count(&mut self, lits: &[Lit], most: usize, is_exact: bool) -> Result<Counter, ProveError> {
        let leaves = lits.iter().map(|&lit| Counter::leaf((1, lit))).collect();
        let counter = self.merge_down_to(1, leaves, most as i64 - 1, is_exact)?.pop();
        let mut counter = counter.ok_or_else(|| ProveError::Refused("there is nothing to count".into()))?;
        if let [Level { lit, definition: definition @ None, .. }] = &mut counter.levels[..] {
            let own = self.define(Inequality::clause([*lit]));
            [&own.forward, &own.backward].into_iter().try_for_each(|half| self.tell_clause(half))?;
            (*lit, *definition) = (own.lit, Some(own));
        }
        Ok(counter)
    }

    /// Tells the solver a fact that keeps the sum of some counters within a limit. Its other literals must each be enough
    /// to meet it. Neighbouring counters are added up first.
    pub fn limit(&mut self, counters: Vec<Counter>, most: i64, fact: &Fact) -> Result<(), ProveError> {
        let room = most - counters.iter().map(Counter::least).sum::<i64>();
        let mut halves = self.merge_down_to(2, counters, room.max(0), false)?;
        halves.resize_with(2, || Counter { terms: Vec::new(), floor: None, levels: Vec::new() });
        let (left, right) = (&halves[0], &halves[1]);
        // The levels imply each other downwards, so the least pairs that are too much are enough.
        let mut last = i64::MAX;
        for (value, level) in left.values() {
            let excess = right.values().find(|&(other, _)| value + other > most);
            if let Some((other, other_level)) = excess.filter(|excess| excess.0 < last) {
                last = other;
                self.tell_sum(right.reaching(other_level, left.reaching(level, Pol::of(fact))))?;
            }
        }
        Ok(())
    }

    /// Has the levels of a counter imply each other downwards.
    pub fn order(&mut self, levels: &[&Definition]) -> Result<Vec<Fact>, ProveError> {
        let implications = levels.windows(2).map(|pair| Pol::of(&pair[1].forward).plus(1, &pair[0].backward));
        implications.map(|pol| self.tell_sum(pol)).collect()
    }

    /// From the fact that a count reaches some number, and the definitions of the next numbers in order: the count is
    /// at least that number plus the true ones among those. From 0, the first definition's forward half is that fact.
    pub fn unary<'d>(&mut self, floor: &Fact, levels: impl IntoIterator<Item = &'d Definition>) -> Fact {
        levels.into_iter().fold(floor.clone(), |fact, Definition { forward, .. }| {
            self.derive(Pol::of(&fact).times(forward.degree - 1).plus(1, forward).divided_by(forward.degree))
        })
    }

    /// Tells the solver the clause that a sum gives, in which only literals are left that each make it true.
    pub fn tell_sum(&mut self, pol: Pol) -> Result<Fact, ProveError> {
        let degree = pol.result().degree.max(1);
        let clause = self.derive(pol.saturated().divided_by(degree));
        self.tell_clause(&clause).map(|()| clause)
    }

    fn merge_down_to(
        &mut self,
        count: usize,
        counters: Vec<Counter>,
        room: i64,
        is_exact: bool,
    ) -> Result<Vec<Counter>, ProveError> {
        let mut queue = VecDeque::from(counters);
        while queue.len() > count
            && let Some((left, right)) = queue.pop_front().zip(queue.pop_front())
        {
            self.spend(0)?;
            queue.push_back(self.merge(&left, &right, room, is_exact)?);
        }
        Ok(queue.into())
    }

    /// The sum of two counters. Values that are more than `room` above its least are all one.
    fn merge(
        &mut self,
        left: &Counter,
        right: &Counter,
        room: i64,
        is_exact: bool,
    ) -> Result<Counter, ProveError> {
        let clauses = (left.levels.len() + 1) * (right.levels.len() + 1);
        if clauses > MAX_CLAUSES {
            return Err(ProveError::Refused(format!(
                "a sum would take over {MAX_CLAUSES} clauses at one node"
            )));
        }
        let (terms, least) = ([&left.terms[..], &right.terms].concat(), left.least() + right.least());
        let pairs = || left.values().flat_map(|a| right.values().map(move |b| (a.0 + b.0, a.1, b.1))).skip(1);
        let overflow = least + room + 1;
        let mut levels = BTreeMap::from_iter(pairs().map(|pair| (pair.0.min(overflow), None)));
        ensure_memory("a sum in a proof", 64 * (levels.len() * terms.len()) as u128)?;
        for (&value, level) in &mut levels {
            *level = Some(self.define(Inequality::at_least(terms.iter().copied(), value)));
        }
        let mut first_excess = None;
        for (value, own, other) in pairs() {
            // Past the first excess in a row, the order of the levels says the rest.
            let row = Some(own.map(|level| level.lit));
            if value >= overflow && std::mem::replace(&mut first_excess, row) == row {
                continue;
            }
            if let Some(Some(sum)) = levels.get(&value.min(overflow)) {
                self.tell_sum(right.reaching(other, left.reaching(own, Pol::of(&sum.backward))))?;
            }
        }
        let defined = Vec::from_iter(levels.values().flatten());
        self.order(&defined)?;
        for (count, sum) in defined.iter().enumerate().filter(|_| is_exact) {
            for own in (0..=count.min(left.terms.len())).filter(|own| count - own <= right.terms.len()) {
                self.tell_sum(
                    right.staying_within(count - own, left.staying_within(own, Pol::of(&sum.forward))),
                )?;
            }
        }
        let floor = match (&left.floor, &right.floor) {
            (Some(floor), _) => Some(self.derive(right.reaching(None, Pol::of(floor)))),
            (None, Some(floor)) => Some(self.derive(left.reaching(None, Pol::of(floor)))),
            (None, None) => None,
        };
        let level = |(value, own): (i64, Option<Definition>)| {
            Some(Level { value, lit: own.as_ref()?.lit, definition: own })
        };
        Ok(Counter { terms, floor, levels: levels.into_iter().filter_map(level).collect() })
    }
}
