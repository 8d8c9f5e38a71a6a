//! What can be asked of a puzzle before there is an instance of it.

use serde_json::value::RawValue;
use trefoil_formats::keys::{Describe, Dialect, Keys};
use trefoil_formats::{Asked, Fault, Notes, Parsed, ReadOptions};
use trefoil_graph_io::Graph;
use trefoil_puzzle::{FromGraph, Sketch};

use crate::erased::{Shared, erase_titled};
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
            from_keys: |keys, options, notes| {
                let title = keys.title.clone();
                Ok(erase_titled(P::from_keys(keys, options, notes)?, title))
            },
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
    let title = keys.title.clone();
    Ok(erase_titled(read(graph, asked, keys)?, title))
}
