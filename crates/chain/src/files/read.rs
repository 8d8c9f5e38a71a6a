//! The keys of the chain.

use std::borrow::Cow;

use trefoil_formats::text::is_digits;
use trefoil_formats::toml::{Table, Value};
use trefoil_formats::{BadValue, Fault, Notes, Parsed, ReadOptions, choose, fail};
use trefoil_graph_io::{Graph, Named, Numbered, note_dropped};

use crate::rules::{Chain, Rule, Task};

pub(super) fn read(
    table: &Table,
    file_bytes: usize,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Parsed<Chain> {
    let stated = table.get("rule").map(|rule| rule.choice("rule", Rule::ALL, Rule::name)).transpose()?;
    let Some(links) = table.get("links") else {
        let cause = "a chain needs `links`, a list of pairs such as `[[1, 2], [2, 3]]`";
        return Err(table.blame(Fault::new(cause), &["puzzle"]));
    };
    let pairs = links.list("`links`")?.map(|link| link.tuple("each of `links`", "a pair such as `[1, 2]`"));
    let edges = match table.get("vertices") {
        Some(count) if !count.is_list() => {
            let mut graph = Numbered::new(count.number("`vertices`")?.into(), count.into())?;
            for pair in pairs {
                let [a, b] = pair?;
                graph.add([&name(a)?, &name(b)?]).map_err(|fault| Fault::at(a, fault.cause))?;
            }
            graph.finish().map_err(|fault| Fault::at(links, fault.cause))?
        }
        listed => {
            let mut graph = Named::new(file_bytes);
            let mut keep_order = false;
            for vertex in listed.map(|listed| listed.list("`vertices`")).transpose()?.into_iter().flatten() {
                keep_order |= vertex.is_string();
                graph.vertex(&name(vertex)?)?;
            }
            for pair in pairs {
                let [a, b] = pair?;
                let ends = [name(a)?, name(b)?];
                // DOT has vertices with no name, but here one is a slip unless `vertices` lists it.
                if ends.iter().any(|end| end.is_empty() && graph.find(end).is_none()) {
                    fail!(a, "a link's name is empty");
                }
                let edge = [graph.vertex(&ends[0])?, graph.vertex(&ends[1])?];
                graph.join(edge)?;
            }
            if keep_order { graph.finish_in_order()? } else { graph.finish()? }
        }
    };
    let (graph, dropped) = edges.into_graph().map_err(|fault| fault.or_at(links))?;
    note_dropped(dropped, notes);
    with_options(graph, stated.unwrap_or_default(), options).map_err(|fault| fault.or_at(links))
}

/// The chain on a graph, under `rule` unless the options name another.
pub(super) fn with_options(graph: Graph, rule: Rule, options: &ReadOptions) -> Parsed<Chain> {
    let rule = options.rule.map_or(Ok(rule), parse_rule).map_err(Fault::new)?;
    Ok(Chain::new(graph, rule, options.task.map_or(Ok(Task::Straighten), Task::named)?)?)
}

/// The rule with this name, in any letter case and with `-`, `_` or a space between words.
pub fn parse_rule(word: &str) -> Result<Rule, BadValue> {
    choose("rule", word, Rule::ALL, Rule::name)
}

fn name(value: Value<'_>) -> Parsed<Cow<'_, str>> {
    let text = value.text("a link's name")?;

    if value.is_string() || is_digits(text.trim_start_matches('-')) && !text.starts_with('0') {
        return Ok(text);
    }
    // Any other spelling of a number, such as `1_000`, names the same link as the plain one.
    let number =
        value.number("").map_err(|_| value.mismatch("a link's name", "a whole number or text in quotes"))?;
    Ok(number.to_string().into())
}
