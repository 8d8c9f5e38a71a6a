//! What can be asked of a puzzle before there is an instance of it.

use std::sync::Arc;

use serde_json::value::RawValue;
use trefoil_formats::keys::{At, Describe, Dialect, Keys};
use trefoil_formats::{Asked, Fault, Notes, Parsed, ReadOptions};
use trefoil_graph_io::Graph;
use trefoil_puzzle::{FromGraph, Sketch};

use crate::erased::Shared;
use crate::parts::Part;
use crate::posed::Posed;
use crate::solution::Typed;

/// One puzzle's ways of reading, with its type erased.
pub(crate) struct Kind {
    pub dialects: &'static [Dialect],
    pub task_names: fn() -> Vec<&'static str>,
    pub rule_names: fn() -> Vec<&'static str>,
    pub from_keys: fn(Keys, &ReadOptions, &mut Notes) -> Parsed<Shared>,
    /// The dialect as which a graph file can be read, and how.
    pub from_graph: Option<(&'static str, FromGraph<Shared>)>,
    pub solution_schema: Describe,
    pub implied_by: fn(&RawValue) -> Asked,
    pub sketch: fn(Keys) -> Option<Box<dyn Sketch>>,
}

impl Kind {
    pub const fn of<P: Typed>() -> Self {
        Self {
            dialects: P::DIALECTS,
            task_names: P::task_names,
            rule_names: P::rule_names,
            from_keys: |keys, options, notes| pose(keys, |keys| P::from_keys(keys, options, notes)),
            from_graph: if let Some((dialect, _)) = P::FROM_GRAPH {
                Some((dialect, from_graph::<P>))
            } else {
                None
            },
            solution_schema: P::SOLUTION_SCHEMA,
            implied_by: P::implied_by,
            sketch: P::sketch,
        }
    }
}

fn from_graph<P: Typed>(graph: Graph, asked: Asked, keys: Keys) -> Parsed<Shared> {
    let (_, read) = P::FROM_GRAPH.ok_or_else(|| Fault::new("this puzzle is not read from a graph file"))?;
    pose(keys, |keys| read(graph, asked, keys))
}

/// The puzzle that `read` makes of some keys, with their title and their part of a job.
fn pose<P: Typed>(mut keys: Keys, read: impl FnOnce(Keys) -> Parsed<P>) -> Parsed<Shared> {
    let (title, part) = (keys.title.take(), keys.part.take());
    let puzzle = read(keys)?;
    let part = part.map(|At { value, place }| {
        Part::read(&puzzle, value).map_err(|error| Fault::at(place, error.reason()))
    });
    Ok(Arc::new(Posed { part: part.transpose()?, puzzle: Arc::new(puzzle), title }))
}
