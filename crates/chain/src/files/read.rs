//! The keys of the chain.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;
use trefoil_formats::keys::{At, Keys, Scalar, Switch};
use trefoil_formats::{Asked, BadValue, Fault, Notes, Parsed, ReadOptions, choose, quoted};
use trefoil_graph_io::Graph;
use trefoil_graph_io::keys::{Links, Vertices};

use crate::rules::{Chain, Rule, Task};

type Paths = At<Vec<Vec<At<Scalar>>>>;

/// A chain, or any graph.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    /// Pairs of numbers or names.
    links: Links,
    /// Vertices that no link needs to name; or how many there are, if they are numbered.
    vertices: Option<Vertices>,
    /// keep-end by default.
    #[schemars(extend("enum" = Vec::from_iter(Rule::ALL.iter().map(|rule| rule.name()))))]
    rule: Option<At<String>>,
    /// Whether each link leads only from its first vertex to its second.
    directed: Option<Switch>,
    /// The vertex at which a `path` has to begin.
    from: Option<At<Scalar>>,
    /// The vertex at which it has to end.
    to: Option<At<Scalar>>,
    /// The paths that a player of a `cover` begins with, each a list of vertices.
    start: Option<Paths>,
}

pub(super) fn read(keys: Keys, options: &ReadOptions, notes: &mut Notes) -> Parsed<Chain> {
    let bytes = keys.bytes;
    let states_path = keys.task.as_ref().is_none_or(|task| Task::named(task) == Ok(Task::Path));
    let File { links, vertices, rule, directed, from, to, start } = keys.read()?;
    let stated = rule.map(|rule| rule.choice("rule", Rule::ALL, Rule::name).map(Rule::name)).transpose()?;
    let links_place = links.place;
    // A flag that asks for another task leaves the file's ends nothing to apply to.
    let mut ends = [from, to];
    if states_path
        && options.asked.task.is_some_and(|task| task != "path")
        && ends.iter().any(Option::is_some)
    {
        notes.add("`from` and `to` apply only to a `path`, and were ignored");
        ends = [None, None];
    }
    let written = ends.each_ref().map(|end| end.as_ref().map(|end| end.to_string()));
    let stated = Asked { task: None, rule: stated, directed: directed.map(|switch| switch.0), ends: written };
    let asked = options.asked_of(stated);
    let (graph, dropped) =
        trefoil_graph_io::keys::read(links, vertices, asked.directed == Some(true), bytes)?;
    dropped.note().into_iter().for_each(|note| notes.add(note));
    let unknown = ends.iter().flatten().find(|end| vertex_named(&graph, &end.to_string()).is_none());
    let place = unknown.or(ends.iter().flatten().next()).map_or(links_place, |end| end.place);
    let chain = on_graph(graph, asked).map_err(|fault| fault.or_at(place))?;
    let Some(start) = start else { return Ok(chain) };
    if chain.task() != Task::Cover {
        notes.add("`start` applies only to a `cover`, and was ignored");
        return Ok(chain);
    }
    let paths = vertices_of(chain.graph(), &start)?;
    chain.with_start(paths).map_err(|invalid| Fault::from(invalid).or_at(start.place))
}

fn vertices_of(graph: &Graph, paths: &Paths) -> Parsed<Vec<Vec<u32>>> {
    let names = graph.names().index();
    let vertex = |written: &At<Scalar>| {
        let name = written.to_string();
        let missing = || format!("`start` has {}, but the graph has no such vertex", quoted(&name));
        names.find(&name).ok_or_else(|| Fault::at(written.place, missing()))
    };
    paths.iter().map(|path| path.iter().map(vertex).collect()).collect()
}

/// The chain on a graph file's graph. Each key that can be set of it has a flag, and comes as that.
pub(super) fn graph_file(graph: Graph, asked: Asked, keys: Keys) -> Parsed<Chain> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct NoMore {}

    keys.read().and_then(|NoMore {}| on_graph(graph, asked))
}

fn on_graph(graph: Graph, asked: Asked) -> Parsed<Chain> {
    let rule = asked.rule.map_or(Ok(Rule::default()), Rule::from_str).map_err(Fault::new)?;
    let [from, to] = [("from", &asked.ends[0]), ("to", &asked.ends[1])].map(|(key, name)| {
        let missing =
            |name| Fault::new(format!("`{key}` is {}, but the graph has no such vertex", quoted(name)));
        name.as_deref().map(|name| vertex_named(&graph, name).ok_or_else(|| missing(name)))
    });
    let ends = [from.transpose()?, to.transpose()?];
    let task =
        asked.task.map_or(Ok(if ends == [None; 2] { Task::Straighten } else { Task::Path }), Task::named)?;
    Ok(Chain::new(graph, rule, task)?.with_ends(ends)?)
}

/// For one name, a pass over them all is quicker than an index.
fn vertex_named(graph: &Graph, name: &str) -> Option<u32> {
    graph.vertices().find(|&vertex| graph.name(vertex) == name)
}

/// The rule with this name, in any letter case and with `-`, `_` or a space between words.
impl FromStr for Rule {
    type Err = BadValue;

    fn from_str(word: &str) -> Result<Self, BadValue> {
        choose("rule", word, Self::ALL, Self::name)
    }
}
