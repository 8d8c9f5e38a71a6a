//! Whether some of a job's parts cover all of it, and what is open if they do not.

use trefoil_proof::{Choice, uncovered};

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

pub(super) struct Leaf<'a> {
    pub name: &'a str,
    /// Its choices below the cube that is being merged.
    pub cube: &'a [Choice],
    pub shown: Shown,
}

fn cubes<'a>(leaves: &[Leaf<'a>], least: Shown) -> Vec<&'a [Choice]> {
    leaves.iter().filter(|leaf| leaf.shown >= least).map(|leaf| leaf.cube).collect()
}

/// The most that is shown of everything: the weakest result of the parts that it takes to cover it. A part that was split
/// again counts by its own answer or by its parts', whichever shows more.
pub(super) fn weakest(leaves: &[Leaf<'_>]) -> Shown {
    let mut results = Vec::from_iter(leaves.iter().map(|leaf| leaf.shown));
    results.sort_unstable();
    results.dedup();
    let covering = results.partition_point(|&least| uncovered(&cubes(leaves, least)).is_empty());
    covering.checked_sub(1).map_or(Shown::NoAnswer, |last| results[last])
}

/// The places of the parts that show at least so much, and lie within no other that does.
pub(super) fn outermost(leaves: &[Leaf<'_>], least: Shown) -> Vec<usize> {
    let mut places = Vec::from_iter((0..leaves.len()).filter(|&place| leaves[place].shown >= least));
    places.sort_by_key(|&place| leaves[place].cube);
    places.dedup_by(|inner, outer| leaves[*inner].cube.starts_with(leaves[*outer].cube));
    places
}

/// In words, what keeps the parts from showing so much of everything. `root` is the cube that is being merged.
pub(super) fn what_is_open(leaves: &[Leaf<'_>], wanted: Shown, root: &[Choice]) -> Option<String> {
    let (mut unanswered, mut unproven, mut missing) = (Vec::new(), Vec::new(), Vec::new());
    for gap in uncovered(&cubes(leaves, wanted)) {
        let within = Vec::from_iter(leaves.iter().filter(|leaf| leaf.cube.starts_with(&gap)));
        let is_split = |leaf: &Leaf<'_>| {
            within.iter().any(|other| other.cube.len() > leaf.cube.len() && other.cube.starts_with(leaf.cube))
        };
        for leaf in within.iter().filter(|leaf| !is_split(leaf)) {
            if leaf.shown == Shown::NoAnswer { &mut unanswered } else { &mut unproven }
                .push(leaf.name.to_owned());
        }
        let finest =
            Vec::from_iter(within.iter().filter(|leaf| !is_split(leaf)).map(|leaf| &leaf.cube[gap.len()..]));
        let signed = |rest: Vec<Choice>| {
            Vec::from_iter(root.iter().chain(&gap).chain(&rest).map(|choice| choice.signed()))
        };
        missing.extend(uncovered(&finest).into_iter().map(|rest| format!("{:?}", signed(rest))));
    }
    let lists =
        [("no answer to", unanswered), ("no proof for", unproven), ("no part with the cube", missing)];
    let sentences =
        Vec::from_iter(lists.into_iter().filter(|list| !list.1.is_empty()).map(|(lack, mut names)| {
            names.sort();
            format!("there is {lack} {}", names.join(", "))
        }));
    (!sentences.is_empty()).then(|| sentences.join("; "))
}
