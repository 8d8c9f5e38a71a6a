//! Chains and graphs to order. Links are numbered from 1, in a random order.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;
use trefoil_graph_io::{Graph, MAX_EDGES, MAX_VERTICES, Names};

use crate::rules::Rule;

/// A tree drawn uniformly from all trees on `links` numbered links.
pub fn random_tree(links: usize, rng: &mut ChaCha8Rng, control: &Control) -> Result<Graph, SolveError> {
    require_size(links, 0)?;
    let code: Vec<u32> = (2..links).map(|_| rng.random_range(0..links as u32)).collect();
    shuffled(links, from_pruefer(links, &code, control)?, rng, control)
}

/// A random tree that needs exactly `steps` steps under `rule`.
pub fn tree_with_steps(
    links: usize,
    steps: usize,
    rule: Rule,
    rng: &mut ChaCha8Rng,
    control: &Control,
) -> Result<Graph, SolveError> {
    require_size(links, 0)?;
    let most = links.saturating_sub(3);
    if steps > most {
        return Err(SolveError::Refused(format!(
            "a chain of {links} links needs 0 to {most} steps, never {steps}"
        )));
    }
    if rule == Rule::Free {
        return planted_cover(links, steps + 1, 0, rng, control);
    }
    // The tree needs two leaves more than steps, and the leaves are the links that its code leaves out.
    let inner = links.saturating_sub(steps + 2) as u32;
    let mut code: Vec<u32> = (0..inner).chain((0..steps).map(|_| rng.random_range(0..inner))).collect();
    code.shuffle(rng);
    shuffled(links, from_pruefer(links, &code, control)?, rng, control)
}

/// A random tree on which `keep-end` needs the most steps more than `free`: `links / 3 - 1` more.
///
/// The difference is one less than the leaves less the paths of a best cover. Only a path with a leaf at
/// each end adds to that, and it takes three links.
pub fn tree_where_rules_differ_most(
    links: usize,
    rng: &mut ChaCha8Rng,
    control: &Control,
) -> Result<Graph, SolveError> {
    require_size(links, 0)?;
    let centres = (links / 3).max(1) as u32;
    let code: Vec<u32> = (2..centres).map(|_| rng.random_range(0..centres)).collect();
    let mut edges = from_pruefer(centres as usize, &code, control)?;
    for leaf in centres..links as u32 {
        edges.push([leaf, if leaf < 3 * centres { leaf % centres } else { rng.random_range(0..centres) }]);
    }
    shuffled(links, edges, rng, control)
}

/// A random connected graph whose best cover has exactly `paths` paths: a tree that holds the planted
/// paths, and `extra_edges` random edges more, less any that are drawn twice.
///
/// Some vertices are hubs, which cut the paths into pieces. No edge joins two pieces, so the hubs are a
/// separator that proves the cover best. A single path needs no hubs, and its edges go anywhere.
pub fn planted_cover(
    vertices: usize,
    paths: usize,
    extra_edges: usize,
    rng: &mut ChaCha8Rng,
    control: &Control,
) -> Result<Graph, SolveError> {
    require_size(vertices, extra_edges)?;
    let most = vertices.saturating_sub(2).max(1);
    if !(1..=most).contains(&paths) {
        return Err(SolveError::Refused(format!(
            "a connected graph of {vertices} vertices is covered by 1 to {most} paths, never {paths}"
        )));
    }
    let hub_count = if paths == 1 { 0 } else { rng.random_range(1..=paths.min((vertices - paths) / 2)) };
    // The hubs are numbered first, then the pieces one after another.
    let (hubs, all) = (hub_count as u32, vertices as u32);
    let mut starts: Vec<u32> = (hubs + 1..all).collect();
    starts.shuffle(rng);
    starts.truncate(paths + hub_count - 1);
    starts.extend([hubs, all]);
    starts.sort_unstable();
    control.check()?;
    let piece_of = |vertex| starts.partition_point(|&start| start <= vertex) - 1;
    let mut edges: Vec<[u32; 2]> = Vec::with_capacity(vertices + extra_edges);
    edges.extend(starts.windows(2).flat_map(|piece| (piece[0] + 1..piece[1]).map(|at| [at - 1, at])));

    // Between two pieces comes a hub, which continues the path, or a new path, which hangs from a hub.
    let mut continues: Vec<bool> = (1..paths + hub_count).map(|gap| gap <= hub_count).collect();
    if let Some(later) = continues.get_mut(1..) {
        later.shuffle(rng);
    }
    let mut placed = 0;
    for (piece, continues) in starts[1..].windows(2).zip(continues) {
        if continues {
            edges.extend([[piece[0] - 1, placed], [placed, piece[0]]]);
            placed += 1;
        } else {
            edges.push([rng.random_range(0..placed), rng.random_range(piece[0]..piece[1])]);
        }
    }
    for drawn in 0..extra_edges {
        poll(drawn, control)?;
        let from = rng.random_range(0..all);
        let to = if from < hubs {
            rng.random_range(0..all)
        } else if hubs > 0 && rng.random() {
            rng.random_range(0..hubs)
        } else {
            rng.random_range(starts[piece_of(from)]..starts[piece_of(from) + 1])
        };
        edges.push([from, to]);
    }
    shuffled(vertices, edges, rng, control)
}

fn require_size(vertices: usize, extra_edges: usize) -> Result<(), SolveError> {
    let edges = vertices.saturating_add(extra_edges);
    if !(1..=MAX_VERTICES).contains(&vertices) {
        return Err(SolveError::Refused(format!("a chain has 1 to {MAX_VERTICES} links, not {vertices}")));
    }
    if edges > MAX_EDGES {
        let most = MAX_EDGES - vertices;
        return Err(SolveError::Refused(format!(
            "there is room for 0 to {most} extra edges, not {extra_edges}"
        )));
    }
    Ok(ensure_memory(format_args!("a graph of {vertices} vertices"), 16 * (vertices + edges) as u128)?)
}

/// The tree with this Prüfer code, in linear time.
fn from_pruefer(links: usize, code: &[u32], control: &Control) -> Result<Vec<[u32; 2]>, SolveError> {
    let mut uses = vec![0u32; links];
    code.iter().for_each(|&link| uses[link as usize] += 1);
    let mut edges = Vec::with_capacity(links);
    let (mut scanned, mut freed) = (0, None);
    for &inner in code.iter().chain(&[links as u32 - 1]).take(links - 1) {
        poll(edges.len(), control)?;
        let leaf = freed.take().unwrap_or_else(|| {
            scanned += uses[scanned..].iter().take_while(|&&uses| uses > 0).count() + 1;
            scanned as u32 - 1
        });
        edges.push([leaf, inner]);
        uses[inner as usize] = uses[inner as usize].saturating_sub(1);
        freed = (uses[inner as usize] == 0 && (inner as usize) < scanned).then_some(inner);
    }
    Ok(edges)
}

fn shuffled(
    vertices: usize,
    mut edges: Vec<[u32; 2]>,
    rng: &mut ChaCha8Rng,
    control: &Control,
) -> Result<Graph, SolveError> {
    let mut numbers: Vec<u32> = (0..vertices as u32).collect();
    numbers.shuffle(rng);
    control.check()?;
    edges.iter_mut().flatten().for_each(|end| *end = numbers[*end as usize]);
    control.check()?;
    Ok(Graph::new(Names::numbered(1, vertices), &edges)?.0)
}

fn poll(done: usize, control: &Control) -> Result<(), SolveError> {
    if done.is_multiple_of(1 << 16) {
        control.report_stage("drawing edges", done as u64, 0);
        control.check()?;
    }
    Ok(())
}
