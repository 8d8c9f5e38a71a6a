//! A path cover as a constraint model: one closed walk that passes through an outside node between paths.

use std::borrow::Cow;
use std::rc::Rc;

use trefoil_control::Control;
use trefoil_engine::{Encoding, Paradigm, Request, SolveError, Strategy};
use trefoil_graph_io::Graph;
use trefoil_model::{Lit, Model};

use super::penalties;
use super::variables::Variables;
use crate::methods::cover::lagrangian::Relaxation;
use crate::methods::cover::merge::merge_cycles;
use crate::methods::cover::part::{Cover, Part};
use crate::methods::cover::reduce::Kernel;
use crate::rules::Solution;

/// The passes spent on multipliers before a listing, which turn a count over the whole graph into small ones.
const LISTING_PASSES: u64 = 500;
/// With so few paths between cover and bound, asking for a better cover outright beats collecting cores.
const NARROW_GAP: i64 = 2;

/// The complete model, whose objective is the number of paths.
///
/// It counts every other end, in the order of the vertices. A bound on that sum is as small a constraint as
/// the bound itself, where one on the number of edges would be as large as the graph.
pub(crate) fn encode(graph: &Graph, control: &Control) -> Result<Encoding<'static, Solution>, SolveError> {
    let mut model = Model::new();
    let variables =
        Variables::new(&mut model, &Part::whole(graph), Some((&|vertex| graph.name(vertex), "")), control)?;
    let (mut odd, mut counted) = (!model.truth(), Vec::new());
    for (vertex, &[end, alone]) in (0..).zip(&variables.ends) {
        control.check()?;
        let name = graph.name(vertex);
        let before = odd;
        odd = model.named_var(format_args!("the path ends up to vertex {name} are odd in number"));
        let opens = model.named_var(format_args!("vertex {name} holds an odd-numbered path end"));
        model.linear([(1, end), (1, alone), (1, odd), (-1, before), (-2, opens)], 0..=0);
        counted.push((1, opens));
    }
    model.clause([!odd]);
    model.minimize(counted, 0);
    Ok(variables.into_encoding(model))
}

/// The model that a backend searches. `multipliers` are those of a Lagrangian bound, in halves.
pub(crate) fn encode_part<'a>(
    part: Cow<'a, Part>,
    multipliers: Option<Vec<u8>>,
    request: &Request<'_, Solution>,
) -> Result<Encoding<'a, Solution>, SolveError> {
    let mut model = Model::new();
    let variables = Rc::new(Variables::new(&mut model, &part, None, request.control())?);
    let paths = request.value.unwrap_or(part.len() as i64);
    // An ILP solver can round its bound on the edges. A SAT solver needs small cores.
    let scale = if request.paradigm == Paradigm::Ilp {
        model.minimize(variables.edges.iter().map(|&(_, lit)| (-1, lit)), part.len() as i64);
        1
    } else {
        let multipliers = multipliers.unwrap_or_else(|| vec![1; part.len()]);
        penalties::minimize(&mut model, &variables, &part, &multipliers, paths as usize);
        2
    };
    if let Some(best) = request.best {
        model.hint(variables.literals(&Cover::of(best)));
    }
    let decoding = Rc::clone(&variables);
    let mut encoding =
        Encoding::new(model, Vec::new(), move |assignment| decoding.cover(assignment).solution());
    (encoding.scale, encoding.choices) = (scale, variables.edges.iter().map(|edge| edge.1).collect());
    if request.bound.is_some_and(|bound| paths <= bound + NARROW_GAP) {
        encoding.strategy = Strategy::Improving;
    }
    encoding.repair_with(move |assignment| {
        let mut cover = variables.cover(assignment);
        merge_cycles(&part, &mut cover);
        // With one edge less in each cycle that is left, it may still be the best cover so far.
        (
            variables.literals(&cover).collect(),
            Some(part.greedy(cover.edges().chain(part.graph.edges())).solution()),
        )
    });
    Ok(encoding)
}

/// A model of the covers that are as good as `best`.
pub(crate) fn encode_optima(
    graph: &Graph,
    best: &Cover,
    control: &Control,
) -> Result<Encoding<'static, Solution>, SolveError> {
    let (part, mut model) = (Part::whole(graph), Model::new());
    let variables = Variables::new(&mut model, &part, None, control)?;
    let mut relaxation = Relaxation::new(&part);
    relaxation.tighten(usize::MAX, LISTING_PASSES, control, &|_| {});
    penalties::minimize(&mut model, &variables, &part, relaxation.halves(), best.count());
    model.require_value(2 * best.count() as i64);
    model.hint(variables.literals(best));
    Ok(variables.into_encoding(model))
}

/// A model that is satisfiable exactly if some cover has fewer than `paths` paths, for certificates.
///
/// It states what the local reductions leave. On the graph itself, a SAT solver would have to rediscover
/// them by counting, which it cannot do for hundreds of leaves.
pub(crate) fn fewer_than(graph: &Graph, paths: Option<i64>, control: &Control) -> Result<Model, SolveError> {
    let (kernel, mut model) = (Kernel::by_local_rules(graph, control)?, Model::new());
    let (mut all_forced, mut optional) = (0, Vec::new());
    for (part, origins) in kernel.parts.iter().zip(&kernel.origins) {
        let name = |vertex: u32| graph.name(origins[vertex as usize]);
        let variables = Variables::new(
            &mut model,
            part,
            Some((&name, ", in the graph that the reductions leave")),
            control,
        )?;
        let chosen: Vec<Lit> =
            part.graph.vertices().flat_map(|vertex| variables.unused_degree(part, vertex)).copied().collect();
        // Ends come in pairs, and there is at least one pair.
        let forced = part.forced_ends();
        model.count(chosen.iter().copied(), (forced.next_multiple_of(2).max(2) - forced) as i64..);
        all_forced += forced as i64;
        optional.extend(chosen);
    }
    if let Some(paths) = paths {
        let allowed = paths.saturating_sub(kernel.offset() as i64 + 1).saturating_mul(2);
        model.count(optional, ..=allowed.saturating_sub(all_forced));
    }
    Ok(model)
}
