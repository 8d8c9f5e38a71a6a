//! Whether a job's parts cover all of it, and what is open if they do not.

use std::path::Path;

use trefoil_answer::{Answer, Sense, Status};
use trefoil_proof::{Choice, Cube, uncovered};

use super::part::Part;

/// The most cubes without a part that a reason names.
const NAMED_CUBES: usize = 8;

/// A part, and its answer if that has come. `A` is the answer's type.
pub struct Returned<'a, A> {
    pub(crate) name: &'a str,
    pub(crate) part: &'a Part,
    pub(crate) answer: Option<&'a A>,
    pub(crate) certificate: Option<&'a Path>,
}

/// What a part's answer shows of its cube.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shown {
    /// It has no answer.
    NoAnswer,
    /// Its answer has no bound.
    Nothing,
    /// Nothing costs less. The cost is the value, or its negation if that is maximised.
    Cost(i64),
    NoSolution,
}

struct Leaf<'a> {
    name: &'a str,
    /// Its choices below the root.
    cube: &'a [Choice],
    shown: Shown,
}

/// What the answers to some parts claim. A part that was split again counts by its own answer or by its parts', whichever
/// shows more.
pub(crate) struct Coverage<'a> {
    root: &'a [Choice],
    leaves: Vec<Leaf<'a>>,
    /// What has to be shown everywhere: the cost of the best solution.
    wanted: Shown,
}

/// The cost of a value, or the value of a cost.
pub(super) fn cost(sense: Option<Sense>, value: i64) -> i64 {
    if sense == Some(Sense::Maximize) { value.saturating_neg() } else { value }
}

impl<'a> Coverage<'a> {
    /// The parts lie within the cube `root`.
    pub fn new<S>(root: &'a [Choice], parts: &[Returned<'a, Answer<S>>], sense: Option<Sense>) -> Self {
        let shown = |answer: &Answer<S>| match (answer.status, answer.claimed_bound()) {
            // A part of a decision that has found a solution has done all that it can.
            (Status::Infeasible, _) | (Status::Optimal, None) => Shown::NoSolution,
            (_, bound) => bound.map_or(Shown::Nothing, |bound| Shown::Cost(cost(sense, bound))),
        };
        let leaf = |own: &Returned<'a, _>| Leaf {
            name: own.name,
            cube: &own.part.cube[root.len()..],
            shown: own.answer.map_or(Shown::NoAnswer, shown),
        };
        let values =
            parts.iter().flat_map(|own| [own.part.keys.best, own.answer.and_then(|answer| answer.value)]);
        let wanted = values.flatten().map(|value| Shown::Cost(cost(sense, value))).min();
        Self { root, leaves: parts.iter().map(leaf).collect(), wanted: wanted.unwrap_or(Shown::NoSolution) }
    }

    /// The most that is shown of everything: the weakest result of the parts that it takes to cover it.
    pub(super) fn shown(&self) -> Shown {
        let mut results = Vec::from_iter(self.leaves.iter().map(|leaf| leaf.shown));
        results.sort_unstable();
        results.dedup();
        let covering = results.partition_point(|&least| self.gaps(least).is_empty());
        covering.checked_sub(1).map_or(Shown::NoAnswer, |last| results[last]).min(self.wanted)
    }

    /// The places of the parts that show at least so much, and lie within no other that does.
    pub(super) fn outermost(&self, least: Shown) -> Vec<usize> {
        let mut places = self.in_order(|leaf| leaf.shown >= least);
        places.dedup_by(|inner, outer| self.leaves[*inner].cube.starts_with(self.leaves[*outer].cube));
        places
    }

    /// The places of the parts that are still to be solved.
    pub fn open(&self) -> Vec<usize> {
        let mut gaps = self.gaps(self.wanted);
        gaps.sort();
        let is_open = |leaf: &Leaf<'_>| {
            let before = gaps.partition_point(|gap| &gap[..] <= leaf.cube);
            before > 0 && leaf.cube.starts_with(&gaps[before - 1])
        };
        // A part that has been split again comes just before its own parts.
        let mut places = self.in_order(is_open);
        places.reverse();
        places.dedup_by(|outer, inner| self.leaves[*inner].cube.starts_with(self.leaves[*outer].cube));
        places.sort_unstable();
        places
    }

    /// In words, what keeps the answer from being proven.
    pub(super) fn lacks(&self) -> Option<String> {
        let open = Vec::from_iter(self.open().into_iter().map(|place| &self.leaves[place]));
        let settled = self.leaves.iter().filter(|leaf| leaf.shown >= self.wanted);
        let gone = uncovered(&Vec::from_iter(settled.chain(open.iter().copied()).map(|leaf| leaf.cube)));
        let signed = |cube: &Cube| Vec::from_iter(self.root.iter().chain(cube).map(|choice| choice.signed()));
        let more = (gone.len() > NAMED_CUBES).then(|| format!("and {} more", gone.len() - NAMED_CUBES));
        let gone =
            gone.iter().take(NAMED_CUBES).map(|cube| format!("{:?}", signed(cube))).chain(more).collect();
        let named = |has_answer| {
            let own = open.iter().filter(|leaf| (leaf.shown > Shown::NoAnswer) == has_answer);
            Vec::from_iter(own.map(|leaf| leaf.name.to_owned()))
        };
        let lists =
            [("no answer to", named(false)), ("no proof for", named(true)), ("no part with the cube", gone)];
        let lacks = lists.into_iter().filter(|list| !list.1.is_empty());
        let sentences =
            Vec::from_iter(lacks.map(|(lack, names)| format!("there is {lack} {}", names.join(", "))));
        (!sentences.is_empty()).then(|| sentences.join("; "))
    }

    /// The cubes that the parts which show so much leave out.
    fn gaps(&self, least: Shown) -> Vec<Cube> {
        uncovered(&Vec::from_iter(
            self.leaves.iter().filter(|leaf| leaf.shown >= least).map(|leaf| leaf.cube),
        ))
    }

    fn in_order(&self, is_wanted: impl Fn(&Leaf<'_>) -> bool) -> Vec<usize> {
        let mut places =
            Vec::from_iter((0..self.leaves.len()).filter(|&place| is_wanted(&self.leaves[place])));
        places.sort_by_key(|&place| self.leaves[place].cube);
        places
    }
}
