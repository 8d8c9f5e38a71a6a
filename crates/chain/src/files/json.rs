//! Solutions as JSON, with vertices by their names.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use trefoil_formats::json::{List, each, needed, scalar, solution_keys, typed};
use trefoil_formats::{Fault, Parsed, quoted};
use trefoil_graph_io::NameIndex;
use trefoil_puzzle::Asked;

use crate::rules::{Chain, Rule, Solution, Step, Task};

/// The keys that any task's solution can have.
#[derive(Deserialize)]
struct Keys<'a> {
    #[serde(borrow)]
    steps: Option<&'a RawValue>,
    paths: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct StepKeys<'a> {
    #[serde(borrow)]
    link: Option<&'a RawValue>,
    from: Option<&'a RawValue>,
    to: Option<&'a RawValue>,
    cut: Option<[&'a RawValue; 2]>,
    join: Option<[&'a RawValue; 2]>,
}

pub(super) fn read(raw: &RawValue, chain: &Chain, names: &NameIndex) -> Parsed<Solution> {
    solution_keys::<Keys>(raw)?.solution(chain, names)
}

/// Paths show the task, and the form of the first step shows the rule.
pub(super) fn implied(raw: &RawValue) -> Asked {
    let Ok(keys) = solution_keys::<Keys>(raw) else { return Asked::default() };
    let rule = keys.steps.and_then(|steps| {
        let steps = steps.get().strip_prefix('[')?;
        let first = StepKeys::deserialize(&mut serde_json::Deserializer::from_str(steps)).ok()?;
        Some(if first.cut.is_some() { Rule::Free } else { Rule::KeepEnd })
    });
    Asked { task: keys.paths.map(|_| Task::Cover.name()), rule: rule.map(Rule::name) }
}

impl Keys<'_> {
    fn solution(&self, chain: &Chain, names: &NameIndex) -> Parsed<Solution> {
        if chain.task() == Task::Cover {
            let path = |raw| each(raw, "vertex", |raw| vertex(raw, names));
            return each(needed(self.paths, "paths")?, "path", path).map(Solution::Paths);
        }
        let edge = |[a, b]: [&RawValue; 2]| Ok::<_, Fault>([vertex(a, names)?, vertex(b, names)?]);
        let step = |raw: &RawValue| match typed(raw, "a step")? {
            StepKeys { link: Some(link), from: Some(from), to: Some(to), .. } => {
                Ok(Step { cut: edge([link, from])?, join: edge([link, to])? })
            }
            StepKeys { cut: Some(cut), join: Some(join), .. } => {
                let (mut cut, mut join) = (edge(cut)?, edge(join)?);
                // Under `keep-end`, the end that the two edges share comes first in both.
                if chain.rule() == Rule::KeepEnd {
                    if !join.contains(&cut[0]) {
                        cut.reverse();
                    }
                    if join[0] != cut[0] {
                        join.reverse();
                    }
                }
                Ok(Step { cut, join })
            }
            _ => Err(Fault::new("a step has `link`, `from` and `to`, or `cut` and `join`")),
        };
        each(needed(self.steps, "steps")?, "step", step).map(Solution::Steps)
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum ShownStep<N> {
    KeepEnd { link: N, from: N, to: N },
    Free { cut: [N; 2], join: [N; 2] },
}

pub(super) fn write<M: SerializeMap>(
    map: &mut M,
    chain: &Chain,
    solution: &Solution,
) -> Result<(), M::Error> {
    let name = |vertex| chain.graph().name(vertex);
    let step = |&Step { cut, join }: &Step| {
        if chain.rule() == Rule::KeepEnd && cut[0] == join[0] {
            ShownStep::KeepEnd { link: name(cut[0]), from: name(cut[1]), to: name(join[1]) }
        } else {
            ShownStep::Free { cut: cut.map(name), join: join.map(name) }
        }
    };
    match solution {
        Solution::Steps(steps) => map.serialize_entry("steps", &List(steps.iter().map(step))),
        Solution::Paths(paths) => {
            map.serialize_entry("paths", &List(paths.iter().map(|path| List(path.iter().copied().map(name)))))
        }
    }
}

pub(super) fn vertex(raw: &RawValue, names: &NameIndex) -> Parsed<u32> {
    let name = scalar(raw, "a name")?;
    names
        .find(&name)
        .ok_or_else(|| Fault::at(raw.get(), format!("the graph has no vertex {}", quoted(&name))))
}
